//! A brain past a limit is refused in few words, without the work that it asks for.

use serde_json::{Map, Value as Json, json};
use wits_decide::Status;
use wits_decide::limits::*;

use crate::rig::{Rig, load};

fn with(key: &str, value: Json) -> String {
    let mut file = json!({ "version": 1, "trees": { "t0": { "type": "succeed" } }, "root": "t0" });
    file[key] = value;
    file.to_string()
}

fn lone(root: Json) -> String {
    with("trees", json!({ "t0": root }))
}

fn numbered(prefix: &str, count: usize, make: impl Fn(usize) -> Json) -> Json {
    Map::from_iter((0..count).map(|at| (format!("{prefix}{at}"), make(at)))).into()
}

#[track_caller]
fn assert_refused(file: &str, message: &str) {
    let problems = load(file).unwrap_err();
    assert_eq!(Vec::from_iter(problems.0.iter().map(|it| &it.message)), [message]);
}

#[test]
fn width() {
    let wide = |count| {
        lone(json!({ "type": "sequence", "children": vec![json!({ "type": "succeed" }); count] }))
    };
    let mut rig = Rig::of(&load(&wide(MAX_CHILDREN)).unwrap());
    rig.step(0.0);
    assert_eq!(rig.mind.status(), Status::Succeeded);
    assert_refused(&wide(MAX_CHILDREN + 1), "a sequence node takes at most 30000 children");
}

#[test]
fn depth() {
    let deep = |depth: usize| {
        let (open, close) =
            (r#"{"type": "sequence", "children": ["#.repeat(depth - 1), "]}".repeat(depth - 1));
        format!(r#"{{"version": 1, "trees": {{"t": {open}{{"type": "wait"}}{close}}}}}"#)
    };
    assert_eq!(Rig::of(&load(&deep(MAX_DEPTH)).unwrap()).step(0.0).len(), MAX_DEPTH);
    assert_refused(&deep(MAX_DEPTH + 1), "the tree is more than 128 nodes deep");
    assert_eq!(load(&deep(250)).unwrap_err().0.len(), 1);
    assert_eq!(load(&deep(100_000)).unwrap_err().0.len(), 1);
}

#[test]
fn a_long_chain_of_ids() {
    let link = |at: usize| json!({ "id": format!("n{at}"), "type": "invert", "child": format!("n{}", at + 1) });
    let mut nodes = Vec::from_iter((0..20_000).map(link));
    nodes.push(json!({ "id": "n20000", "type": "succeed" }));
    let file = lone(json!({ "root": "n0", "nodes": nodes }));
    assert_refused(&file, "the tree is more than 128 nodes deep");
}

fn uses(at: usize) -> Json {
    json!({ "type": "subtree", "tree": format!("t{}", at + 1) })
}

#[test]
fn a_long_chain_of_subtrees() {
    let tree = |at| if at < 5_000 { uses(at) } else { json!({ "type": "succeed" }) };
    let problems = load(&with("trees", numbered("t", 5_001, tree))).unwrap_err();
    assert_eq!(problems.0[0].message, "the tree is more than 128 nodes deep");
}

#[test]
fn subtrees_that_multiply() {
    let doubling = |levels: usize, last: Json| {
        let pair = |at| json!({ "type": "sequence", "children": [uses(at), uses(at)] });
        with(
            "trees",
            numbered("t", levels + 1, |at| if at < levels { pair(at) } else { last.clone() }),
        )
    };
    let message = "the brain has more than 200000 nodes, counting each use of a subtree";
    assert_refused(&doubling(50, json!({ "type": "succeed" })), message);
    let conditions = vec![json!({ "field": "health", "value": 1 }); 5_000];
    let guarded =
        json!({ "type": "guarded", "conditions": conditions, "child": { "type": "succeed" } });
    assert_refused(&doubling(14, guarded), message);
}

#[test]
fn variables_and_their_nesting() {
    let many = |count| with("memory", numbered("v", count, |_| json!({ "type": "number" })));
    assert_eq!(load(&many(MAX_VARIABLES)).unwrap().memory().keys().count(), MAX_VARIABLES);
    assert_refused(&many(MAX_VARIABLES + 9), "a brain has at most 4096 variables");

    let nested = |depth| {
        let ty = (0..depth).fold(json!("bool"), |it, _| json!({ "record": { "x": it } }));
        with("memory", json!({ "v": { "type": ty } }))
    };
    Rig::of(&load(&nested(MAX_VALUE_DEPTH)).unwrap()).reload(&[]);
    let message = r#"the variable "v" takes only finite numbers, nested at most 16 deep"#;
    assert_refused(&nested(MAX_VALUE_DEPTH + 1), message);
}

#[test]
fn states_transitions_and_entry_actions() {
    let file = |states: Json, transitions: Json| {
        json!({ "version": 1, "states": states, "transitions": transitions }).to_string()
    };
    let message = "a brain has at most 1000 states and 10000 transitions";
    let states = (0..=MAX_STATES).map(|at| json!({ "name": at.to_string() }));
    assert_refused(&file(states.collect(), json!([])), message);
    let transitions = vec![json!({ "to": "A", "on": "failed" }); MAX_TRANSITIONS + 1];
    assert_refused(&file(json!([{ "name": "A" }]), transitions.into()), message);

    let entering = |count| {
        file(json!([{ "name": "A", "entry": vec![json!({ "type": "wait" }); count] }]), json!([]))
    };
    let mut rig = Rig::of(&load(&entering(MAX_ENTRY_ACTIONS)).unwrap());
    rig.step(1.0);
    assert_eq!(rig.stop().len(), MAX_ENTRY_ACTIONS);
    assert_refused(&entering(MAX_ENTRY_ACTIONS + 1), "a state has at most 64 entry actions");
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let children = (0..20_000).map(|at| json!({ "type": "condition", "var": format!("w{at}") }));
    let file = lone(json!({ "type": "sequence", "children": Json::from_iter(children) }));
    let mut file: Json = serde_json::from_str(&file).unwrap();
    file["memory"] = numbered("v", 500, |_| json!({ "type": "bool" }));
    let problems = load(&file.to_string()).unwrap_err();
    assert_eq!(problems.0.len(), 201);
    assert_eq!(problems.0[200].message, "and 800 more problems");
}

#[test]
fn the_size_of_a_file() {
    let file = " ".repeat(MAX_FILE_BYTES as usize + 1);
    assert_refused(&file, "the file is over the limit of 16777216 bytes");
}
