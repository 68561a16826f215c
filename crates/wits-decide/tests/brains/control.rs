//! What the game does to a brain from outside, global states, and a brain that stops itself.

use wits_decide::tree::*;
use wits_decide::{Clock, Notice, State, Status, Transition};

use crate::rig::{NOTHING, Rig, builder};

fn two_states() -> wits_decide::BrainBuilder<crate::rig::Game> {
    builder()
        .state(State::new("A").task(wait(1.0)).on_exit(call("heal")))
        .state(State::new("B"))
        .transition(Transition::event("go", "B"))
}

#[test]
fn a_failure_that_no_transition_takes_stops_the_brain_until_it_is_restarted() {
    let task = guarded([!is(var("a"))], sequence([wait(0.5), fail("no route").id("walk")]));
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").on_entry(idle()).task(task).on_exit(call("heal")))
            .state(State::new("B"))
            .transition(Transition::failed("B").only_if(is(var("b"))))
            .transition(Transition::event("go", "B")),
    );
    rig.step(0.25);
    assert_eq!(
        rig.step(0.75),
        [
            "0.5 succeeded A/task/sequence/wait",
            "0.5 started A/walk",
            "0.5 failed A/walk: no route",
            "0.5 failed A/task/sequence: a child failed",
            "0.5 failed A/task: a child failed",
            "0.5 cancelled A/entry/wait: the mind was stopped or restarted",
        ]
    );
    let diagnostic = rig.mind.diagnostic().unwrap();
    assert_eq!(diagnostic.to_string(), "A/walk failed: no route");
    assert_eq!(rig.notices().last(), Some(&Notice::Stopped(diagnostic.clone())));

    rig.reload(&[]);
    rig.set("b", true);
    rig.mind.send("go");
    assert_eq!(rig.step(1.0), NOTHING);
    assert_eq!((rig.mind.status(), rig.mind.diagnostic()), (Status::Failed, Some(diagnostic)));

    rig.restart();
    assert_eq!(rig.entries(1.0), ["2 A", "2.5 B"]);
    assert_eq!(rig.mind.diagnostic(), None);
}

#[test]
fn set_state_and_revert_need_no_transition_and_take_turns_at_the_next_step() {
    let mut rig = Rig::new(two_states());
    rig.mind.revert_state();
    assert_eq!(rig.entries(1.0), ["0 A"]);
    rig.mind.set_state("B").unwrap();
    rig.mind.revert_state();
    rig.mind.revert_state();
    assert_eq!(rig.mind.state(), Some("A"));
    assert_eq!(rig.entries(1.0), ["1 B", "1 A", "1 B"]);
    assert_eq!((rig.mind.state(), rig.mind.previous_state()), (Some("B"), Some("A")));
    assert_eq!(
        rig.mind.set_state("b").unwrap_err().to_string(),
        r#"no state "b"; did you mean "B"?"#
    );
}

#[test]
fn a_state_set_before_the_first_step_takes_the_place_of_the_initial_one() {
    let mut rig = Rig::new(two_states());
    rig.mind.set_state("B").unwrap();
    assert_eq!(rig.step(1.0), ["0 entered B"]);
}

#[test]
fn a_pause_holds_the_clock_and_keeps_events() {
    let mut rig = Rig::new(two_states());
    rig.step(0.5);
    rig.mind.set_paused(true);
    assert_eq!(rig.step(9.0), NOTHING);
    assert_eq!(rig.mind.status(), Status::Suspended);
    rig.mind.set_paused(false);
    assert_eq!(rig.step(0.5), ["1 succeeded A/task"]);

    rig.mind.set_paused(true);
    rig.mind.send("go");
    assert_eq!(rig.step(9.0), NOTHING);
    rig.reload(&[]);
    rig.mind.set_paused(false);
    assert_eq!(rig.entries(1.0), ["1 B"]);
}

#[test]
fn a_minds_clock_outlives_a_pause_and_a_save() {
    let mut rig = Rig::new(two_states().clock(Clock::Real));
    rig.mind.set_paused(true);
    assert_eq!(rig.mind.clock(), Clock::Real);
    rig.mind.set_clock(Clock::Simulation);
    rig.reload(&[]);
    assert_eq!((rig.mind.clock(), rig.mind.status()), (Clock::Simulation, Status::Suspended));
}

#[test]
fn stop_cancels_at_once_and_runs_no_exit_action() {
    let mut rig = Rig::new(two_states());
    rig.step(0.5);
    assert_eq!(rig.stop(), ["0.5 cancelled A/task: the mind was stopped or restarted"]);
    rig.mind.send("go");
    assert_eq!(rig.step(1.0), NOTHING);
    assert_eq!(rig.stop(), NOTHING);
    assert_eq!((rig.mind.status(), rig.npc.health), (Status::Cancelled, 0.0));
}

#[test]
fn only_a_restart_of_the_brain_resets_cooldowns_and_memory_outlives_even_that() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(ignore_failure(cooldown(60.0, call("heal")))))
            .transition(Transition::after(1.0, "A").from("A")),
    );
    rig.set("a", true);
    rig.step(3.5);
    rig.mind.restart_tree(&mut rig.npc, &(), None);
    assert_eq!(rig.step(0.0)[0], "3.5 started A/task");
    assert_eq!(rig.npc.health, 10.0);
    rig.restart();
    assert_eq!(rig.mind.state(), None);
    rig.step(0.0);
    assert_eq!((rig.npc.health, rig.mind.memory().get("a")), (20.0, Ok(true)));
}

#[test]
fn a_global_state_runs_first_outlasts_changes_and_can_be_replaced() {
    let say = |word: &'static str| every_step(move |cx| cx.log(word));
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(say("a")))
            .state(State::new("B").task(say("b")))
            .global_state(State::new("G").task(say("g")).on_exit(succeed()))
            .global_state(State::new("H"))
            .transition(Transition::event("go", "B")),
    );
    assert_eq!(rig.entries(1.0), ["0 G", "0 A"]);
    rig.notices();
    rig.step(1.0);
    assert_eq!(rig.notices(), [Notice::Log("g".into()), Notice::Log("a".into())]);
    rig.mind.send("go");
    assert_eq!(rig.entries(1.0), ["2 B"]);

    rig.mind.set_global_state(Some("H")).unwrap();
    assert_eq!(
        rig.step(1.0),
        [
            "3 cancelled G/task: the state was left",
            "3 started G/exit/succeed",
            "3 succeeded G/exit/succeed",
            "3 exited G",
            "3 entered H"
        ]
    );
    rig.mind.set_global_state(None).unwrap();
    assert_eq!(rig.step(1.0), ["4 exited H"]);
    assert_eq!((rig.mind.global_state(), rig.mind.state()), (None, Some("B")));
    assert!(rig.mind.set_state("G").is_err() && rig.mind.set_global_state(Some("A")).is_err());
}

#[test]
fn a_global_state_can_request_a_state_and_its_failure_stops_the_brain() {
    let task = sequence([wait_for_event("ask"), request_state("B"), wait(1.5), fail("tired")]);
    let mut rig = Rig::new(
        builder()
            .global_state(State::new("G").task(task))
            .state(State::new("A"))
            .state(State::new("B"))
            .transition(Transition::requested("B"))
            .transition(Transition::failed("A")),
    );
    rig.step(1.0);
    rig.mind.send("ask");
    assert_eq!(rig.entries(1.0), ["1 B"]);
    assert_eq!(rig.entries(1.0), NOTHING);
    assert_eq!(rig.mind.diagnostic().unwrap().to_string(), "G/task/fail failed: tired");
}

#[test]
fn a_snapshot_shows_the_state_its_time_and_what_runs() {
    let mut rig = Rig::new(two_states());
    rig.step(0.25);
    let snapshot = rig.mind.snapshot();
    assert_eq!(snapshot.state.as_deref(), Some("A"));
    assert_eq!(snapshot.time_in_state.map(|it| it.secs()), Some(0.25));
    assert_eq!(snapshot.node("A/task").unwrap().time_left.map(|it| it.secs()), Some(0.75));
    assert_eq!(rig.mind.active_nodes(), ["A/task"]);
}
