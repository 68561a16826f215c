//! Spans, instants, and who gets the rest of a step.

use std::time::Duration;

use wits_core::{IntoTicks, Ticks};
use wits_decide::tree::*;
use wits_decide::{Context, Progress, Status};

use crate::rig::*;

#[test]
fn work_starts_at_the_beginning_of_the_span() {
    expect(&mut Rig::new(wait(1.0)), &[(0.5, "@0 +root"), (0.5, "@1 root.ok")]);
}

#[test]
fn a_step_of_zero_runs_guards_events_and_tasks_and_passes_no_time() {
    let turn = sequence([wait_for_event("go"), work("move", 2), wait(0.1)]);
    let mut rig = Rig::new(guarded([!is(var("a"))], turn));
    assert_eq!(rig.step(0.0), "@0 +root +sequence +wait_for_event");
    rig.mind.send("go");
    expect(&mut rig, &[(0.0, "@0 wait_for_event.ok +move"), (0.0, "@0 move.ok +wait"), (0.0, "")]);
    assert_eq!(
        rig.set("a", true).step(0.0),
        "@0 wait.cancelled(needs not a) sequence.cancelled(needs not a) root.failed(ConditionFalse)"
    );
    assert_eq!(rig.mind.now(), Ticks::ZERO);
}

#[test]
fn what_follows_a_wait_gets_the_rest_of_the_span_even_when_that_is_zero() {
    for (dt, rest) in [(1.0, "0.75"), (0.25, "0")] {
        let mut rig = Rig::new(sequence([wait(0.25), work("next", 9)]));
        assert_eq!(rig.step(dt), "@0 +root +wait @0.25 wait.ok +next");
        assert_eq!(rig.calls(), format!("next starts, next gets {rest}"));
    }
}

#[test]
fn chains_of_waits_do_not_drift_with_the_frame_rate() {
    let traces = [1, 30, 60, 144].map(|rate| {
        let mut rig = Rig::new(repeat(sequence([wait(0.013), wait(0.31)])));
        for _ in 0..10 * rate {
            rig.mind
                .step_into(1.0 / f64::from(rate), &mut rig.calls, &(), &mut rig.output)
                .unwrap();
        }
        rig.trace()
    });
    assert!(
        traces[0].ends_with("@9.69 wait#2.ok sequence.ok +sequence +wait @9.703 wait.ok +wait#2")
    );
    assert!(traces.iter().all(|trace| *trace == traces[0]));
}

#[test]
fn a_task_that_ends_in_its_first_call_took_no_time_and_a_later_one_took_the_span() {
    let mut rig = Rig::new(sequence([work("quick", 1), work("slow", 2), idle()]));
    expect(&mut rig, &[(1.0, "@0 +root +quick quick.ok +slow"), (1.0, "@2 slow.ok +wait")]);
}

#[test]
fn a_task_may_say_how_much_of_the_span_it_used_in_any_call() {
    let spender = |from: Ticks, millis| {
        action(move |cx: &mut Context<Game>| {
            let is_due = cx.now() >= from;
            cx.spend(Ticks::from_millis(millis));
            if is_due { Progress::Succeeded } else { Progress::Running }
        })
    };
    let tasks =
        [spender(Ticks::ZERO, 250), spender(Ticks::SECOND, 500), spender(Ticks::ZERO, 9000)];
    expect(
        &mut Rig::new(sequence(tasks)),
        &[
            (1.0, "@0 +root +action @0.25 action.ok +action#2"),
            (1.0, "@1.5 action#2.ok +action#3 @2 action#3.ok root.ok"),
        ],
    );
}

#[test]
fn four_tenths_of_a_second_are_24_frames_however_the_frame_is_given() {
    fn frames(dt: impl IntoTicks + Copy) -> usize {
        let mut rig = Rig::new(wait(0.4));
        (1..99).find(|_| rig.step(dt).ends_with("root.ok")).unwrap()
    }
    let counts = [frames(1.0_f32 / 60.0), frames(1.0 / 60.0), frames(Duration::from_secs(1) / 60)];
    assert_eq!(counts, [24; 3]);
}

#[test]
fn a_dt_that_is_no_time_is_refused_and_changes_nothing() {
    let mut rig = Rig::new(wait(1.0));
    for dt in [-0.1, f64::NAN, f64::INFINITY] {
        assert!(rig.mind.step(dt, &mut rig.calls, &()).is_err());
    }
    assert_eq!((rig.mind.status(), rig.mind.now()), (Status::NotStarted, Ticks::ZERO));
}

#[test]
fn a_loop_runs_every_pass_that_fits() {
    assert_eq!(
        first_step(1.0, repeat(wait(0.4))),
        "@0 +root +wait @0.4 wait.ok +wait @0.8 wait.ok +wait"
    );
}

#[test]
fn a_loop_whose_pass_took_no_time_continues_in_the_next_step() {
    let loops = [
        (repeat(succeed().id("it")), "+it it.ok"),
        (repeat(wait(0.0).id("it")), "+it it.ok"),
        (repeat_until_failure(succeed().id("it")), "+it it.ok"),
        (retry(fail("no").id("it")), "+it it.failed(no)"),
    ];
    for (tree, pass) in loops {
        let steps = [(1.0, &*format!("@0 +root {pass}")), (1.0, &format!("@1 {pass}"))];
        expect(&mut Rig::new(tree), &steps);
    }
}
