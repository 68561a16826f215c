//! When a brain changes state, and in which order things happen then.

use wits_core::Ticks;
use wits_decide::tree::*;
use wits_decide::{Event, Notice, Progress, State, Status, Transition};

use crate::rig::{Game, NOTHING, Rig, builder};

fn states(names: &[&str]) -> wits_decide::BrainBuilder<Game> {
    names.iter().fold(builder(), |brain, name| brain.state(State::new(name)))
}

#[test]
fn a_change_cancels_the_task_and_entry_tasks_then_exits_then_enters_then_starts() {
    let old = State::new("A").on_entry(idle()).task(sequence([idle()]));
    let mut rig = Rig::new(
        builder()
            .state(old.on_exit(log("one")).on_exit(call("heal")))
            .state(State::new("B").on_entry(log("two")).task(idle()))
            .transition(Transition::event("go", "B")),
    );
    rig.step(1.0);
    rig.mind.send("go");
    assert_eq!(
        rig.step(1.0),
        [
            "1 cancelled A/task/wait: the state was left",
            "1 cancelled A/task: the state was left",
            "1 cancelled A/entry/wait: the state was left",
            "1 started A/exit/log",
            "1 succeeded A/exit/log",
            "1 started A/exit/heal",
            "1 succeeded A/exit/heal",
            "1 exited A",
            "1 entered B",
            "1 started B/entry/log",
            "1 succeeded B/entry/log",
            "1 started B/task",
        ]
    );
    let (entered, logged) =
        (|it: &str| Notice::StateEntered(it.into()), |it: &str| Notice::Log(it.into()));
    assert_eq!(rig.notices(), [entered("A"), logged("one"), entered("B"), logged("two")]);
}

#[test]
fn completed_and_failed_fire_at_the_instant_the_task_ends() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(wait(0.25)))
            .state(State::new("B").task(timeout(0.5, idle())))
            .state(State::new("C").task(idle()))
            .transition(Transition::failed("C").from("A").from("B"))
            .transition(Transition::completed("B").from("A")),
    );
    assert_eq!(
        rig.step(1.0),
        [
            "0 entered A",
            "0 started A/task",
            "0.25 succeeded A/task",
            "0.25 exited A",
            "0.25 entered B",
            "0.25 started B/task",
            "0.25 started B/task/wait",
            "0.75 cancelled B/task/wait: the time was up",
            "0.75 failed B/task: its time is up",
            "0.75 exited B",
            "0.75 entered C",
            "0.75 started C/task",
        ]
    );
}

#[test]
fn a_task_runs_once_and_a_completed_transition_waits_for_its_conditions() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(succeed()))
            .state(State::new("B"))
            .transition(Transition::completed("B").only_if(is(var("a")))),
    );
    assert_eq!(rig.step(1.0), ["0 entered A", "0 started A/task", "0 succeeded A/task"]);
    assert_eq!(rig.step(1.0), NOTHING);
    rig.set("a", true);
    assert_eq!(rig.step(1.0), ["2 exited A", "2 entered B"]);
}

#[test]
fn an_event_lasts_one_step_fires_one_transition_and_can_store_its_value() {
    let mut rig = Rig::new(
        states(&["A", "B", "C"])
            .transition(Transition::event("go", "B").from("A").only_if(is(var("a"))))
            .transition(Transition::event("go", "C").from("B").store(var("n"))),
    );
    rig.mind.send("go");
    assert_eq!(rig.entries(1.0), ["0 A"]);
    rig.set("a", true);
    assert_eq!(rig.entries(1.0), NOTHING);
    rig.mind.send("go");
    assert_eq!(rig.entries(1.0), ["2 B"]);
    rig.mind.send(Event::new("go").with(7));
    assert_eq!(rig.entries(1.0), ["3 C"]);
    assert_eq!(rig.mind.memory().get("n"), Ok(7));
}

#[test]
fn an_event_value_of_the_wrong_type_is_reported_and_the_transition_still_fires() {
    let go = Transition::event("go", "B").store(var("n"));
    let mut rig = Rig::new(states(&["A", "B"]).transition(go));
    rig.mind.send(Event::new("go").with(true));
    assert_eq!(rig.entries(1.0), ["0 A", "0 B"]);
    let Notice::ActionFailed(failure) = &rig.notices()[1] else { panic!("no failure") };
    assert_eq!(
        failure.to_string(),
        r#"the transition from A on go failed: the variable "n" has the type integer, not bool"#
    );
}

#[test]
fn conditions_are_judged_after_the_entry_actions_and_before_the_task_starts() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").on_entry(set(var("a"), true)).task(idle()))
            .state(State::new("B"))
            .transition(Transition::when(is(var("a")), "B")),
    );
    assert_eq!(
        rig.step(1.0),
        [
            "0 entered A",
            "0 started A/entry/set",
            "0 succeeded A/entry/set",
            "0 exited A",
            "0 entered B"
        ]
    );
}

#[test]
fn what_an_entry_action_does_later_decides_no_transition_at_the_entry() {
    let late = || State::new("A").on_entry(sequence([wait(0.5), set(var("a"), true)]));
    let leaving = |condition| {
        let brain = builder().state(late()).state(State::new("B"));
        Rig::new(brain.transition(Transition::when(condition, "B")))
    };
    let mut rig = leaving(is(var("a")));
    assert_eq!([rig.entries(1.0), rig.entries(1.0)], [["0 A"], ["1 B"]]);
    let mut rig = leaving(!is(var("b")));
    assert_eq!(rig.entries(1.0), ["0 A", "0 B"]);
    assert_eq!(rig.mind.memory().get("a"), Ok(false));
}

#[test]
fn an_entry_action_never_runs_past_the_end_of_its_visit() {
    for rate in [1, 60] {
        let heal = sequence([wait(0.1), call("heal")]);
        let mut rig = Rig::new(
            builder()
                .state(State::new("A").on_entry(repeat(heal)).task(wait(0.35)))
                .state(State::new("B"))
                .transition(Transition::completed("B")),
        );
        (0..rate).for_each(|_| _ = rig.step(1.0 / f64::from(rate)));
        assert_eq!(rig.npc.health, 30.0, "{rate} Hz");
    }
}

#[test]
fn an_entry_action_does_not_see_the_event_that_led_to_its_state() {
    let mut rig = Rig::new(
        states(&["A"])
            .state(State::new("B").on_entry(wait_for_event("go")))
            .transition(Transition::event("go", "B")),
    );
    rig.mind.send("go");
    rig.step(1.0);
    assert_eq!(rig.mind.active_nodes(), ["B/entry/wait_for_event"]);
}

#[test]
fn a_request_does_not_outlive_its_step() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(succeed()).on_exit(request_state("B")))
            .state(State::new("B"))
            .transition(Transition::completed("A").from("A"))
            .transition(Transition::requested("B")),
    );
    assert_eq!(rig.step(1.0)[5..], ["0 exited A", "0 refused B"]);
    assert_eq!(rig.entries(1.0), ["1 A"]);
}

#[test]
fn a_condition_of_the_games_is_judged_in_every_step() {
    let hurt = check("below").arg("limit", 0.0);
    let mut rig = Rig::new(states(&["A", "B"]).transition(Transition::when(hurt, "B")));
    rig.step(1.0);
    assert_eq!(rig.step(1.0), NOTHING);
    rig.npc.health = -1.0;
    assert_eq!(rig.entries(1.0), ["2 B"]);
}

#[test]
fn an_any_state_transition_leaves_every_state_but_its_own_target() {
    let mut rig = Rig::new(
        states(&["A", "B", "Dead"])
            .transition(Transition::event("die", "Dead"))
            .transition(Transition::event("go", "B").from("A")),
    );
    for from in ["A", "B"] {
        rig.mind.set_state(from).unwrap();
        rig.step(0.0);
        rig.mind.send("die");
        assert_eq!(rig.step(0.0), [format!("0 exited {from}"), "0 entered Dead".into()]);
        rig.mind.send("die");
        assert_eq!(rig.step(0.0), NOTHING);
    }
}

#[test]
fn the_first_transition_that_matches_wins_whatever_its_kind() {
    let make = |kind: usize| match kind {
        0 => Transition::event("go", "B").from("A"),
        1 => Transition::when(!is(var("a")), "C").from("A"),
        _ => Transition::after(0.0, "D").from("A"),
    };
    for (first, winner) in ["B", "C", "D"].into_iter().enumerate() {
        let brain = states(&["A", "B", "C", "D"]);
        let mut rig = Rig::new((0..3).fold(brain, |it, at| it.transition(make((first + at) % 3))));
        rig.mind.send("go");
        assert_eq!(rig.entries(1.0), ["0 A".into(), format!("0 {winner}")]);
    }
}

#[test]
fn a_result_belongs_to_the_visit_that_started_it() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(wait(1.0)))
            .state(State::new("B"))
            .transition(Transition::event("again", "A").from("A"))
            .transition(Transition::completed("B").only_if(is(var("a")))),
    );
    assert_eq!(rig.step(2.0), ["0 entered A", "0 started A/task", "1 succeeded A/task"]);
    rig.set("a", true);
    rig.mind.send("again");
    assert_eq!(rig.step(0.5), ["2 exited A", "2 entered A", "2 started A/task"]);
    assert_eq!(rig.step(0.5), ["3 succeeded A/task", "3 exited A", "3 entered B"]);
}

fn asking() -> Rig {
    Rig::new(
        builder()
            .state(State::new("A").task(sequence([wait(0.5), request_state("Asked")])))
            .state(State::new("Done"))
            .state(State::new("Asked"))
            .transition(Transition::completed("Done").from("A"))
            .transition(Transition::requested("Asked").only_if(is(var("a")))),
    )
}

#[test]
fn a_request_is_tried_in_the_same_step_and_before_completed() {
    let mut rig = asking();
    rig.set("a", true);
    assert_eq!(rig.entries(1.0), ["0 A", "0.5 Asked"]);
}

#[test]
fn a_refused_request_is_traced_and_forgotten() {
    let mut rig = asking();
    rig.step(0.25);
    assert_eq!(
        rig.step(0.75),
        [
            "0.5 succeeded A/task/wait",
            "0.5 started A/task/request_state",
            "0.5 succeeded A/task/request_state",
            "0.5 succeeded A/task",
            "0.5 refused Asked",
            "0.5 exited A",
            "0.5 entered Done",
        ]
    );
    rig.set("a", true);
    assert_eq!(rig.step(1.0), NOTHING);
}

#[test]
fn an_entry_task_runs_beside_the_task_and_does_not_complete_the_state() {
    let work = |seconds: f64| call("work").arg("seconds", seconds);
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").on_entry(work(0.5)).on_entry(work(9.0)).task(wait(1.5)))
            .state(State::new("B"))
            .transition(Transition::completed("B")),
    );
    rig.step(0.25);
    assert_eq!(rig.step(0.75), ["0.5 succeeded A/entry/work"]);
    assert_eq!(
        rig.step(0.5),
        [
            "1.5 succeeded A/task",
            "1.5 cancelled A/entry/work#2: the state was left",
            "1.5 exited A",
            "1.5 entered B"
        ]
    );
    assert_eq!(rig.npc.open_tasks, 0);
}

#[test]
fn a_failed_entry_or_exit_action_is_a_notice_and_an_exit_action_cannot_linger() {
    let a = State::new("A").on_entry(fail("in")).on_exit(fail("out"));
    let mut rig = Rig::new(
        builder()
            .state(a.on_exit(action(|_| Progress::Running)))
            .state(State::new("B"))
            .transition(Transition::completed("B")),
    );
    assert_eq!(
        rig.step(1.0),
        [
            "0 entered A",
            "0 started A/entry/fail",
            "0 failed A/entry/fail: in",
            "0 started A/exit/fail",
            "0 failed A/exit/fail: out",
            "0 started A/exit/action",
            "0 cancelled A/exit/action: the state was left",
            "0 exited A",
            "0 entered B",
        ]
    );
    let failures = rig.notices().into_iter().filter_map(|notice| match notice {
        Notice::ActionFailed(failure) => Some(failure.to_string()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(failures), ["A/entry/fail failed: in", "A/exit/fail failed: out"]);
    assert_eq!(rig.mind.status(), Status::Running);
}

#[test]
fn timed_transitions_fire_at_the_same_instants_at_any_frame_rate() {
    for rate in [1, 7, 30, 60, 144] {
        let mut rig = Rig::new(
            builder()
                .state(State::new("A").task(call("work").arg("seconds", 9.0)))
                .state(State::new("B"))
                .transition(Transition::after(0.37, "B"))
                .transition(Transition::after(0.21, "A")),
        );
        let entries = Vec::from_iter((0..rate).flat_map(|_| rig.entries(1.0 / f64::from(rate))));
        assert_eq!(entries, ["0 A", "0.37 B", "0.58 A", "0.95 B"], "{rate} Hz");
    }
}

#[test]
fn a_timer_whose_conditions_fail_stays_due_and_costs_the_task_no_time() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(call("work").arg("seconds", 0.75)))
            .state(State::new("B"))
            .transition(Transition::after(0.5, "B").only_if(is(var("a")))),
    );
    assert_eq!(rig.step(1.0), ["0 entered A", "0 started A/task", "0.75 succeeded A/task"]);
    rig.set("a", true);
    assert_eq!(rig.entries(1.0), ["1 B"]);
}

#[test]
fn a_task_that_ends_at_its_timers_instant_keeps_its_result() {
    let mut rig = Rig::new(
        builder()
            .state(State::new("A").task(wait(0.5)))
            .state(State::new("Done"))
            .state(State::new("Late"))
            .transition(Transition::completed("Done").from("A"))
            .transition(Transition::after(0.5, "Late").from("A")),
    );
    assert_eq!(rig.entries(1.0), ["0 A", "0.5 Done"]);
}

#[test]
fn a_round_of_states_that_takes_no_time_goes_on_in_the_next_step() {
    let mut rig = Rig::new(
        states(&["A", "B"])
            .transition(Transition::completed("B"))
            .transition(Transition::completed("A")),
    );
    assert_eq!(rig.step(1.0), ["0 entered A", "0 exited A", "0 entered B", "0 exited B"]);
    assert_eq!(rig.mind.state(), Some("A"));
    assert_eq!(rig.step(1.0), ["1 entered A", "1 exited A", "1 entered B", "1 exited B"]);
}

#[test]
fn events_can_enter_a_state_twice_at_one_instant() {
    let mut rig = Rig::new(states(&["A"]).transition(Transition::event("hit", "A").from("A")));
    rig.mind.send("hit");
    rig.mind.send("hit");
    assert_eq!(rig.entries(1.0), ["0 A", "0 A", "0 A"]);
}

#[test]
fn a_round_of_states_that_takes_one_tick_ends_at_the_bound_on_a_steps_work() {
    let again = Transition::after(Ticks(1).secs(), "A").from("A");
    let brain = states(&["A"]).transition(again).build().unwrap();
    let mut rig = Rig { output: Default::default(), ..Rig::of(&brain) };
    rig.step(1e6);
    assert_eq!(rig.notices().last(), Some(&Notice::Overrun));
    assert_eq!(rig.mind.now().secs(), 1e6);
}

#[test]
fn states_that_name_one_tree_share_its_cooldowns_and_subtree_uses_do_not() {
    let successes = |a: State<Game>, b: State<Game>| {
        let mut rig = Rig::new(
            builder()
                .tree("heal", (), ignore_failure(cooldown(5.0, call("heal"))))
                .state(a)
                .state(b)
                .transition(Transition::completed("B")),
        );
        rig.step(1.0);
        rig.npc.health / 10.0
    };
    let (a, b) = (|| State::new("A"), || State::new("B"));
    assert_eq!(successes(a().tree("heal"), b().tree("heal")), 1.0);
    assert_eq!(successes(a().task(subtree("heal")), b().task(subtree("heal"))), 2.0);
}
