//! Brains as GraphViz DOT.

use wits_decide::tree::*;
use wits_decide::{State, Transition};

use crate::rig::builder;

#[test]
fn dot_shows_states_their_work_and_transitions_in_order() {
    let brain = builder()
        .state(State::new("A").task(sequence([wait(1.0).id("rest"), call("heal")])))
        .state(State::new("B"))
        .transition(Transition::completed("A").from("A"))
        .transition(Transition::event("go", "B").only_if(!is(var("a"))));
    let dot = brain.build().unwrap().to_dot();
    assert_eq!(
        Vec::from_iter(dot.lines().map(str::trim).filter(|line| line.contains("->"))),
        [
            "start -> s0;",
            r#"s0 -> n0 [label="task", style=dashed];"#,
            r#"s0 -> s0 [label="1. completed", color=steelblue];"#,
            r#"any -> s1 [label="2. event go\nnot a", color=steelblue];"#,
            r#"n0 -> n1 [label="1"];"#,
            r#"n0 -> n2 [label="2"];"#,
        ]
    );
    assert!(dot.contains(r#"n1 [label="rest\nwait seconds: 1""#));
}

#[test]
fn a_name_stays_text() {
    let name = "\"]; x -> y [label=<b>\\N &lt;\n\0é\\";
    let brain = builder()
        .state(State::new(name).task(wait_for_event(name).id(name)))
        .transition(Transition::event(name, name).from(name));
    let dot = brain.build().unwrap().to_dot();
    let escaped = "\\\"]; x -> y [label=<b>\\\\N &amp;lt;\\n\u{fffd}é\\\\";
    assert_eq!(dot.matches(escaped).count(), 4);
    assert!(!dot.replace(escaped, "").contains("x -> y"));
}
