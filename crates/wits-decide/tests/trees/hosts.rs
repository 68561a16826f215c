//! Contexts that borrow, and trees that run against a part of one.

use wits_decide::tree::*;
use wits_decide::{Context, Host, Output, Plain, Status};

use crate::rig::work;

struct Engine;

struct Body<'a> {
    health: &'a mut i32,
    calls: &'a mut Vec<String>,
}

struct Scene<'a> {
    threats: &'a [i32],
}

impl Host for Engine {
    type Me<'a> = Body<'a>;
    type Shared<'a> = Scene<'a>;
    type Command = i32;
}

#[test]
fn a_host_may_hold_borrows_that_last_for_one_step() {
    let fight = sequence([
        condition(|cx: &Context<Engine>| !cx.shared.threats.is_empty()),
        every_step(|cx: &mut Context<Engine>| {
            *cx.me.health -= 1;
            cx.command(cx.shared.threats[0]);
        }),
    ]);
    let mut mind = priority([fight, idle()]).build().unwrap().spawn(1);
    let (mut health, mut output) = (10, Output::new());
    for threats in [vec![], vec![4], vec![5, 6], vec![]] {
        let mut body = Body { health: &mut health, calls: &mut Vec::new() };
        mind.step_into(1.0, &mut body, &Scene { threats: &threats }, &mut output).unwrap();
    }
    assert_eq!((health, output.commands), (8, vec![4, 5]));
}

#[test]
fn a_projection_reaches_through_borrows_and_passes_commands_and_time_on() {
    type Part = Plain<Vec<String>, i32, i32>;
    let report = action(|cx: &mut Context<Part>| {
        cx.me.push(format!("at {}", cx.now().secs()));
        cx.command(*cx.shared);
        cx.spend(wits_core::Ticks::SECOND);
    });
    let delay = wait(computed(|cx: &Context<Part>| *cx.shared));
    let tree: Node<Engine> = project(
        |body: &mut Body| body.calls,
        |scene: &Scene| &scene.threats[0],
        sequence([delay, report.clone(), report]),
    );
    let (mut calls, mut output) = (Vec::new(), Output::new());
    let (mut body, scene) = (Body { health: &mut 0, calls: &mut calls }, Scene { threats: &[2] });
    let status = tree.build().unwrap().spawn(1).step_into(9.0, &mut body, &scene, &mut output);
    assert_eq!((status, output.commands), (Ok(Status::Succeeded), vec![2, 2]));
    assert_eq!(calls, ["at 2", "at 3"]);
}

#[test]
fn a_projected_task_is_guarded_saved_and_cancelled_like_any_other() {
    type Pair = (u8, Vec<String>);
    let inner = guarded([when(|calls: &Vec<String>| calls.len() < 3)], work("dig", 9));
    let tree: Node<Plain<Pair>> = project(|pair: &mut Pair| &mut pair.1, |shared| shared, inner);
    let (brain, mut pair) = (tree.build().unwrap(), Pair::default());
    let mut mind = brain.spawn(1);
    for status in [Status::Running, Status::Running, Status::Failed] {
        mind = brain.restore(&mind.save().unwrap(), &[]).unwrap();
        assert_eq!(mind.step(1.0, &mut pair, &()), Ok(status));
    }
    assert_eq!(pair.1, ["dig starts", "dig gets 1", "dig gets 1", "dig Cancelled"]);
}
