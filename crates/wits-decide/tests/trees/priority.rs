//! Guards, interruptions and failed branches.

use wits_decide::tree::*;

use crate::rig::*;

fn a() -> Node<Game> {
    is(var("a")).id("a")
}

/// A priority of one branch, `high`, over an endless `low`.
fn over_idle(branch: Node<Game>) -> Node<Game> {
    priority([branch.id("high"), idle().id("low")])
}

#[test]
fn a_higher_branch_interrupts_and_the_old_work_ends_first_from_the_leaves_up() {
    let chase = sequence([a(), work("chase", 9)]).id("high");
    let mut rig = Rig::new(priority([chase, repeat(work("patrol", 9))]));
    assert_eq!(rig.step(1.0), "@0 +root +repeat +patrol");
    rig.calls();
    assert_eq!(
        rig.set("a", true).step(1.0),
        "@1 patrol.cancelled(by high) repeat.cancelled(by high) +high +a a.ok +chase"
    );
    assert_eq!(rig.calls(), "patrol Cancelled, chase starts, chase gets 1");
}

#[test]
fn a_branch_is_cancelled_when_its_own_guard_stops_holding() {
    let mut rig = Rig::new(over_idle(sequence([a(), idle()])));
    assert_eq!(rig.set("a", true).step(1.0), "@0 +root +high +a a.ok +wait");
    assert_eq!(
        rig.set("a", false).step(1.0),
        "@1 wait.cancelled(needs a) high.cancelled(needs a) +low"
    );
}

#[test]
fn guards_are_found_through_sequences_guarded_nodes_cooldowns_and_subtrees() {
    let inner = cooldown(1.0, guarded([is(var("b"))], sequence([sequence([a()]), work("act", 9)])));
    let mut rig = Rig::of(builder().root(over_idle(subtree("inner"))).tree("inner", (), inner));
    assert_eq!(rig.set("a", true).step(1.0), "@0 +root +low");
    assert_eq!(rig.set("a", false).set("b", true).step(1.0), "");
    assert_eq!(rig.calls(), "");
    assert_eq!(
        rig.set("a", true).step(1.0),
        "@2 low.cancelled(by high) +high +cooldown +guarded +sequence +sequence +a a.ok sequence.ok +act"
    );
}

#[test]
fn a_condition_after_an_action_is_no_guard() {
    let mut rig = Rig::new(over_idle(sequence([succeed(), a(), idle()])));
    assert_eq!(rig.set("a", true).step(1.0), "@0 +root +high +succeed succeed.ok +a a.ok +wait");
    assert_eq!(rig.set("a", false).step(1.0), "");
}

#[test]
fn a_branch_that_breaks_its_own_guard_runs_on_for_that_step() {
    let mut rig = Rig::new(over_idle(sequence([a(), set(var("a"), false), wait(0.5), idle()])));
    expect(
        rig.set("a", true),
        &[
            (1.0, "@0 +root +high +a a.ok +set set.ok +wait @0.5 wait.ok +wait#2"),
            (1.0, "@1 wait#2.cancelled(needs a) high.cancelled(needs a) +low"),
        ],
    );
}

#[test]
fn a_cooldown_that_ends_inside_a_span_interrupts_at_the_next_step() {
    let tree = repeat(over_idle(cooldown(1.0, wait(0.5))));
    expect(
        &mut Rig::new(tree),
        &[
            (1.0, "@0 +root +priority +high +wait @0.5 wait.ok high.ok priority.ok +priority +low"),
            (1.0, ""),
            (0.0, "@2 low.cancelled(by high) +high +wait"),
        ],
    );
}

#[test]
fn a_choice_made_after_a_cooldown_ends_sees_it_ready() {
    let tree = repeat(priority([cooldown(0.5, wait(0.25).id("hit")), wait(0.5)]));
    assert_eq!(
        first_step(0.875, tree),
        "@0 +root +priority +cooldown +hit @0.25 hit.ok cooldown.ok priority.ok +priority +wait \
         @0.75 wait.ok priority.ok +priority +cooldown +hit"
    );
}

#[test]
fn a_once_condition_starts_its_branch_but_does_not_end_it() {
    let mut rig = Rig::new(over_idle(sequence([a().once(), idle()])));
    assert_eq!(rig.step(1.0), "@0 +root +low");
    assert_eq!(rig.set("a", true).step(1.0), "@1 low.cancelled(by high) +high +a a.ok +wait");
    assert_eq!(rig.set("a", false).step(1.0), "");
}

#[test]
fn after_a_failure_the_next_eligible_branch_runs_in_the_same_step() {
    let branches = |last| priority([fail("no"), a(), last]);
    let start = "@0 +root +fail fail.failed(no) +last";
    assert_eq!(first_step(1.0, branches(succeed().id("last"))), format!("{start} last.ok root.ok"));
    assert_eq!(
        first_step(1.0, branches(fail("no").id("last"))),
        format!("{start} last.failed(no) root.failed")
    );
    assert_eq!(first_step(1.0, priority([a()])), "@0 +root root.failed(NoChild)");
}

#[test]
fn the_scan_goes_on_downwards_after_an_instant_failure_and_from_the_top_after_a_slow_one() {
    let tree = |delay: f64| {
        let setter = force_failure(sequence([set(var("a"), true), wait(delay)]));
        Rig::new(priority([guarded([a()], idle()), setter.id("it"), idle().id("low")]))
    };
    let start = "@0 +root +it +sequence +set set.ok +wait";
    let end = "wait.ok sequence.ok it.failed(ChildSucceeded)";
    assert_eq!(tree(0.0).step(1.0), format!("{start} {end} +low"));
    assert_eq!(tree(0.5).step(1.0), format!("{start} @0.5 {end} +guarded +wait"));
}

#[test]
fn a_failed_branch_is_skipped_until_its_guards_have_stopped_holding_and_hold_again() {
    let mut rig = Rig::new(over_idle(guarded([a()], timeout(var("x"), fail("no")))));
    let attempt = "+high +timeout +fail fail.failed(no) timeout.failed high.failed +low";
    assert_eq!(rig.set("a", true).step(1.0), format!("@0 +root {attempt}"));
    assert_eq!(
        rig.set("x", 2.0).reload().step(1.0),
        "",
        "a changed argument does not bring it back"
    );
    assert!(rig.mind.snapshot().node("root/high").unwrap().skipped);
    assert_eq!(rig.set("a", false).step(1.0), "");
    assert_eq!(rig.set("a", true).step(1.0), format!("@3 low.cancelled(by high) {attempt}"));
    rig.restart_tree();
    assert_eq!(rig.step(1.0), format!("@4 +root {attempt}"));
}

#[test]
fn all_that_a_step_interrupts_ends_before_anything_starts() {
    let side = |name| priority([guarded([is(var("a"))], idle()), idle().id(name)]);
    let mut rig = Rig::new(parallel([side("left"), side("right")]));
    rig.step(1.0);
    assert_eq!(
        rig.set("a", true).step(1.0),
        "@1 left.cancelled(by guarded) right.cancelled(by guarded) +guarded +wait +guarded +wait"
    );
}
