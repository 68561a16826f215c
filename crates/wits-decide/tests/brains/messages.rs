//! What a designer is told about a wrong brain: all of it in one pass, and each thing once.

use wits_decide::tree::*;
use wits_decide::{State, Transition};

use crate::rig::{builder, load};

/// `expected` has a line for each problem, without the file's name.
#[track_caller]
fn assert_problems(file: &str, expected: &str) {
    let problems = load(file).unwrap_err().to_string();
    let lines = problems.lines().map(|line| line.strip_prefix("npc.brain.json:").unwrap());
    let lines = Vec::from_iter(lines);
    assert_eq!(lines, Vec::from_iter(expected.lines()));
}

#[test]
fn unknown_names_get_suggestions() {
    assert_problems(
        r#"{"version": 1, "clock": "rael", "memory": {"alert": {"type": "bool"}},
"trees": {"patrol": {"params": {"pause": {"type": "number"}}, "root": {"type": "wait", "seconds": {"var": "puase"}}},
"think": {"type": "priority", "children": [
  {"type": "sequense", "children": [
    {"type": "action", "action": "hael"}]},
  {"type": "condition", "var": "alret"},
  {"type": "condition", "field": "helth", "op": "<", "value": 1},
  {"type": "condition", "call": "above"},
  {"type": "action", "action": "work", "args": {"secs": 1}},
  {"type": "subtree", "tree": "partol"},
  {"type": "request_state", "state": "Strike"},
  {"type": "request_state", "state": "Daed"}]}},
"states": [{"name": "Think", "tree": "think"}, {"name": "Strike"}, {"name": "Dead"}],
"transitions": [
  {"to": "Stirke", "on": "request"},
  {"from": "Thnik", "to": "Dead", "on": "complete"}]}"#,
        r#"1:16: no clock "rael"; did you mean "real"?
2:100: no variable "puase"; did you mean "pause"?
4:4: no node type "sequense"; did you mean "sequence"?
5:24: no action "hael"; did you mean "heal"?
6:25: no variable "alret"; did you mean "alert"?
7:25: no field "helth"; did you mean "health"?
8:25: no condition "above"; the choices are "below"
9:49: "work" has no parameter "secs"; the choices are "seconds"
10:23: no tree "partol"; did you mean "patrol"?
12:29: no state "Daed"; did you mean "Dead"?
15:4: no state "Stirke"; did you mean "Strike"?
16:4: no state "Thnik"; did you mean "Think"?
16:35: no trigger "complete"; did you mean "completed"?"#,
    );
}

#[test]
fn a_misspelt_key_is_named_and_what_it_holds_is_still_checked() {
    assert_problems(
        r#"{"verison": 1, "memroy": {"n": {"tpye": "integer"}},
"tress": {"t": {"type": "weighted_random", "chidlren": [
  {"type": "timeout", "secnods": 1, "chlid":
    {"type": "action", "actoin": "haal"}},
  {"type": "set", "var": "n", "value": 1, "wieght": 2},
  {"type": "invert", "children": [{"type": "succeed"}]},
  {"type": "succeed", "colour": "red"},
  {"type": "log", "message": {"vra": "n"}}]}}}"#,
        r#"1:2: a brain has no key "verison"; did you mean "version"?
1:16: a brain has no key "memroy"; did you mean "memory"?
1:33: a variable has no key "tpye"; did you mean "type"?
2:1: a brain has no key "tress"; did you mean "trees"?
2:44: a weighted_random node has no key "chidlren"; did you mean "children"?
3:23: a timeout node has no key "secnods"; did you mean "seconds"?
3:37: a timeout node has no key "chlid"; did you mean "child"?
3:37: no action "haal"; did you mean "heal"?
4:24: an action node has no key "actoin"; did you mean "action"?
5:43: a set node has no key "wieght"; did you mean "weight"?
6:22: an invert node has no key "children"; did you mean "child"?
7:23: a succeed node has no key "colour"; the choices are "type", "id", "about", "weight"
8:31: an argument has no key "vra"; did you mean "var"? A record of that shape goes inside {"literal": …}"#,
    );
}

#[test]
fn wrong_types_name_both() {
    assert_problems(
        r#"{"version": 1, "memory": {
  "pause": {"type": "number"}, "alert": {"type": "bool", "default": "no"}, "home": {"type": "point"}},
"trees": {"t": {"type": "sequence", "children": [
  {"type": "wait", "seconds": "pause"},
  {"type": "wait", "seconds": {"var": "alert"}},
  {"type": "action", "action": "throw", "args": {"what": 3, "at": [1]}},
  {"type": "set", "var": "alert", "value": 1},
  {"type": "condition", "var": "pause"},
  {"type": "condition", "var": "pause", "value": "long"},
  {"type": "condition", "var": "home", "op": "<", "value": [0, 0]},
  {"type": "condition", "var": "alert", "expect": "false"},
  {"type": "repeat", "times": 1.5, "child": 7}]}}}"#,
        r#"2:58: the default of "alert" must have the type bool, not text
4:20: "seconds" takes the type number, but "pause" has the type text; to read the variable, write {"var": "pause"}
5:32: "seconds" takes the type number, but alert has the type bool
6:50: "what" of "throw" takes the type asset, but 3 has the type integer
6:61: "at" of "throw" takes the type point, but [1] has the type list of integer
7:35: the variable "alert" takes the type bool, but 1 has the type integer
8:25: pause has the type number, so the condition needs a "value" to compare it with
9:41: a comparison with pause takes the type number, but "long" has the type text
10:25: < orders only numbers and texts, but home has the type point
11:41: expected true or false, but found "false"
12:22: "times" takes the type integer, but 1.5 has the type number
12:36: expected a node, which is an object, but found 7"#,
    );
}

#[test]
fn values_out_of_range_and_missing_parts() {
    assert_problems(
        r#"{"version": 1, "trees": {"t": {"type": "sequence", "children": [
  {"type": "wait", "seconds": -1},
  {"type": "random_wait", "min": 2, "max": 1},
  {"type": "chance", "probability": 50, "child": {"type": "succeed"}},
  {"type": "parallel", "min_successes": 2, "children": [{"type": "succeed"}]},
  {"type": "action"},
  {"type": "action", "action": "work"},
  {"type": "invert"},
  {"type": "branch", "children": []},
  {"type": "condition"},
  {"type": "succeed", "weight": 2},
  {"seconds": 1}]}}}"#,
        r#"2:20: -1 is out of range: a time is from 0 to 1e9 seconds
3:3: "min" is more than "max"
4:22: 50 is out of range: a probability is from 0 to 1
5:24: "min_successes" is 2, but must be from 1 to the number of children, 1
6:3: an action node needs "action"
7:3: "work" needs the argument "seconds" (number)
8:3: an invert node needs one child
9:3: a branch node needs three children: the test, then one for each result
10:3: a condition needs exactly one of "var", "field" and "call"
11:23: "weight" means nothing under a sequence node
12:3: a node needs a "type", such as "sequence" or "action""#,
    );
}

#[test]
fn a_wrong_declaration_is_not_blamed_on_its_uses() {
    assert_problems(
        r#"{"version": 1, "root": "t", "memory": {"pause": {"type": "float"}, "alert": false},
"trees": {"broken": {"nodes": []}, "t": {"type": "schedule", "by": 12, "children": [
  {"type": "wait", "phase": 0, "seconds": {"var": "pause"}},
  {"type": "condition", "phase": 6, "var": "alert"},
  {"type": "subtree", "phase": 9, "tree": "broken"},
  {"type": "wiat", "phase": 18}]}}}"#,
        r#"1:50: no type "float"; the choices are "bool", "integer", "number", "text", "point", "character", "asset", "any"
1:68: expected a variable, which is an object, but found false
2:11: a tree needs "root"
6:4: no node type "wiat"; did you mean "wait"?"#,
    );
}

#[test]
fn loose_nodes_second_parents_and_cycles() {
    assert_problems(
        r#"{"version": 1, "trees": {"t": {"root": "top", "nodes": [
  {"id": "top", "type": "sequence", "children": ["twice", "middle", "patorl"]},
  {"id": "twice", "type": "succeed"},
  {"id": "middle", "type": "selector", "children": ["twice", "top"]},
  {"id": "patrol", "type": "wait"},
  {"id": "loose", "type": "invert", "child": {"type": "succeed"}}]}}}"#,
        r#"2:69: no node has the id "patorl"; did you mean "patrol"?
4:3: the node "twice" has two parents; make it a subtree to use it twice
4:3: a cycle: the node "top" is beneath itself; use a repeat node to loop
6:3: the node "loose" cannot be reached from its tree's root; connect it or delete it"#,
    );
}

#[test]
fn a_repeated_id_or_state_is_one_problem() {
    assert_problems(
        r#"{"version": 1, "states": [
  {"name": "A", "task": {"type": "sequence", "children": [
    {"id": "x", "type": "invert", "child": {"type": "succeed"}},
    {"id": "x", "type": "invert", "child": {"type": "succeed"}}]}},
  {"name": "A", "task": {"type": "invert", "child": {"type": "succeed"}}}]}"#,
        r#"4:5: two nodes have the id "x"
5:4: two states are named "A""#,
    );
}

#[test]
fn recursion_shows_its_chain() {
    assert_problems(
        r#"{"version": 1, "root": "a", "trees": {
  "a": {"type": "subtree", "tree": "b"},
  "b": {"type": "invert", "child": {"type": "subtree", "tree": "a"}},
  "unused": {"type": "subtree", "tree": "unused"}}}"#,
        r#"3:56: a recursive subtree: a -> b -> a; use a repeat node to loop
4:33: a recursive subtree: unused -> unused; use a repeat node to loop"#,
    );
}

#[test]
fn mistakes_in_states_and_transitions() {
    assert_problems(
        r#"{"version": 1, "trees": {"rest": {"type": "wait", "seconds": 1}}, "states": [
  {"name": "A", "exit": [
    {"type": "action", "action": "heal"},
    {"type": "action", "action": "work", "args": {"seconds": 1}},
    {"type": "subtree", "tree": "rest"}]},
  {"name": "B", "task": {"type": "request_state", "state": "A"}},
  {"name": "Lost", "tree": "rest", "task": {"type": "succeed"}}],
"transitions": [
  {"to": "B", "on": "conditions"},
  {"to": "B", "on": "event"},
  {"to": "B", "on": "completed", "seconds": 2},
  {"to": "B", "on": "time", "seconds": -2},
  {"to": "B", "on": "conditions", "conditions": [{"type": "wait"}]},
  {"to": "B", "on": "conditions", "conditions": ["alert"]}]}"#,
        r#"1:26: an exit action must finish at once, but a wait node takes time; make it an entry action of the next state
4:5: an exit action must finish at once, but "work" takes time; make it an entry action of the next state
6:51: no transition to "A" fires on a request; add one
7:4: the state "Lost" cannot be reached; add a transition to it, or delete it
7:36: a state has a "tree" or a "task", not both
9:3: this transition would always fire: give it conditions, or say what it fires on
10:3: a transition on an event needs "event"
11:34: "seconds" goes with "on": "time"
12:29: -2 is not a time: give between 0 and 1000000000 seconds
13:50: only conditions can stand here, not a wait node
14:50: expected a node, which is an object, but found "alert""#,
    );
}

#[test]
fn a_transition_that_cannot_be_read_leaves_no_state_unreachable() {
    assert_problems(
        r#"{"version": 1, "states": [{"name": "A"}, {"name": "B"}, {"name": "G", "global": true}],
"transitions": [
  {"on": "completed"},
  {"from": "G", "to": "B", "on": "completed"}]}"#,
        r#"3:3: a transition needs "to"
4:4: "G" is a global state, so it is never the current one"#,
    );
}

#[test]
fn a_state_without_a_name_is_not_blamed_on_its_transitions() {
    assert_problems(
        r#"{"version": 1.0, "states": [{"name": null}, {"name": "B"}],
"transitions": [{"from": "A", "to": "B", "on": "completed"}]}"#,
        "1:30: expected a name in quotes, but found null",
    );
}

#[test]
fn a_later_version_is_the_only_thing_said() {
    assert_problems(
        r#"{"version": 2, "goals": []}"#,
        r#"1:2: this release reads brains of version 1, not 2"#,
    );
}

#[test]
fn a_brain_needs_something_to_run() {
    assert_problems(
        r#"{"version": 1, "trees": {"a": {"type": "wait"}, "b": {"type": "wait"}}}"#,
        r#"1:1: the brain has nothing to run: say which tree is its "root""#,
    );
}

#[test]
fn broken_json_is_pointed_at() {
    assert_problems(
        r#"{"version": 1,
  "states": [{"name": "A"},]}"#,
        r#"2:27: broken JSON: Trailing commas are not allowed"#,
    );
}

#[test]
fn a_brain_made_in_code_names_the_node_or_the_transition() {
    let brain = builder()
        .state(State::new("A").task(sequence([call("hael"), call("heal").once()])))
        .transition(Transition::completed("a"));
    assert_eq!(
        Vec::from_iter(brain.build().unwrap_err().to_string().lines()),
        [
            r#"A/task/hael: no action "hael"; did you mean "heal"?"#,
            "A/task/heal: an action node has no `once`",
            r#"transition 1: no state "a"; did you mean "A"?"#,
        ]
    );
}
