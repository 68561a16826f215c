//! Pausing, stopping, restarting and looking inside.

use wits_core::Ticks;
use wits_decide::tree::*;
use wits_decide::{Clock, ControlError, Status, Value};

use crate::rig::*;

#[test]
fn a_finished_tree_keeps_its_result_until_it_is_restarted() {
    let mut rig = Rig::new(is(var("a")));
    assert_eq!(rig.step(1.0), "@0 +root root.failed(ConditionFalse)");
    assert_eq!(rig.set("a", true).step(1.0), "");
    assert_eq!(rig.mind.status(), Status::Failed);
    assert_eq!(rig.mind.diagnostic().unwrap().node, "root");
    rig.restart_tree();
    assert_eq!((rig.mind.status(), rig.mind.diagnostic()), (Status::NotStarted, None));
    assert_eq!(rig.step(1.0), "@2 +root root.ok");
}

#[test]
fn a_tree_that_restarts_by_itself_drops_the_rest_of_the_span() {
    let mut rig = Rig::of(builder().root(wait(0.25)).restarting());
    expect(&mut rig, &[(1.0, "@0 +root @0.25 root.ok"), (1.0, "@1 +root @1.25 root.ok")]);
}

#[test]
fn stopping_cancels_from_the_leaves_up_and_is_no_failure() {
    let mut rig = Rig::new(selector([work("dig", 9), succeed()]));
    rig.step(1.0);
    rig.mind.stop(&mut rig.calls, &(), Some(&mut rig.output));
    assert_eq!(rig.trace(), "@1 dig.cancelled(Stopped) root.cancelled(Stopped)");
    assert_eq!(rig.step(1.0), "");
    assert_eq!((rig.mind.status(), rig.mind.diagnostic()), (Status::Cancelled, None));
    assert_eq!(rig.calls(), "dig starts, dig gets 1, dig Cancelled");
}

#[test]
fn both_restarts_cancel_at_once_keep_memory_and_begin_in_the_next_step() {
    for restart in [Rig::restart, Rig::restart_tree] {
        let mut rig = Rig::new(wait(var("x")));
        rig.set("x", 2.0).step(1.0);
        assert_eq!(restart(&mut rig), "@1 root.cancelled(Stopped)");
        assert_eq!(rig.step(9.0), "@1 +root @3 root.ok");
    }
}

#[test]
fn a_pause_stops_the_clock_with_its_waits_cooldowns_and_events() {
    let tree = sequence([
        cooldown(5.0, succeed()),
        parallel([wait(2.0), wait_for_event("go").id("hear")]),
    ]);
    let mut rig = Rig::new(tree);
    rig.step(1.0);
    rig.mind.set_paused(true);
    rig.mind.send("go");
    assert_eq!(rig.reload().step(9.0), "");
    assert_eq!(rig.mind.status(), Status::Suspended);
    let snapshot = rig.mind.snapshot();
    assert_eq!(snapshot.node("root/cooldown").unwrap().time_left, Some(Ticks::SECOND * 4));
    assert_eq!(snapshot.node("root/parallel/wait").unwrap().status, Status::Suspended);
    rig.mind.set_paused(false);
    expect(&mut rig, &[(0.5, "@1 hear.ok"), (0.5, "@2 wait.ok parallel.ok root.ok")]);
}

#[test]
fn the_choice_of_the_real_clock_outlives_a_pause_and_a_save() {
    let mut rig = Rig::of(builder().root(idle()).clock(Clock::Real));
    rig.mind.set_paused(true);
    rig.reload().mind.set_paused(false);
    assert_eq!(rig.mind.clock(), Clock::Real);
}

#[test]
fn run_to_completion_stops_at_the_end_or_at_its_limit() {
    let Rig { mut mind, mut calls, .. } = Rig::new(wait(5.0));
    let mut run = |steps| mind.run_to_completion(1.0, steps, &mut calls, &());
    assert_eq!(run(3), Err(ControlError::StillRunning { steps: 3 }));
    assert_eq!(run(99), Ok(Status::Succeeded));
    assert_eq!(mind.now(), Ticks::SECOND * 5);
}

#[test]
fn a_snapshot_with_history_says_how_each_node_last_ended() {
    let flee = sequence([is(var("a")).id("hurt"), wait(3.0).id("run")]).id("flee");
    let mut rig = Rig::new(priority([fail("no"), flee, idle().id("rest"), succeed()]));
    rig.output.trace = None;
    rig.mind.keep_history(true);
    rig.step(1.0);
    rig.set("a", true).step(1.0);

    let snapshot = rig.mind.snapshot();
    let mut nodes: Vec<_> = (snapshot.nodes.iter())
        .map(|node| (&*node.id, node.status, node.last.as_ref().map(ToString::to_string)))
        .collect();
    nodes.sort_by_key(|node| node.0);
    let last = |text: &str| Some(text.to_owned());
    let expected = [
        ("root", Status::Running, None),
        ("root/fail", Status::Failed, last("failed root/fail: no")),
        ("root/flee", Status::Running, None),
        ("root/hurt", Status::Succeeded, last("succeeded root/hurt")),
        ("root/rest", Status::Cancelled, last("cancelled root/rest: root/flee took over")),
        ("root/run", Status::Running, None),
        ("root/succeed", Status::NotStarted, None),
    ];
    assert_eq!(nodes, expected);
    assert_eq!(snapshot.node("root/run").unwrap().time_left, Some(Ticks::SECOND * 2));
    assert_eq!(snapshot.memory["a"], Value::Bool(true));
    assert_eq!(rig.mind.active_nodes(), ["root", "root/flee", "root/run"]);
    assert_eq!(rig.mind.activity(), Some("run"));

    rig.mind.keep_history(false);
    assert!(rig.mind.snapshot().nodes.iter().all(|node| node.last.is_none()));
}
