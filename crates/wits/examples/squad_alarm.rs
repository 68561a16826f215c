//! A squad shares an alarm. When one sentry sees the intruder, all of them run there.
#![allow(clippy::print_stdout)]

use wits::prelude::*;
use wits::world::{Sight, Team, catalogue};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut memory = Memory::new();
    // Sight writes these two.
    let (alert, target) = (memory.acquire("alert", false)?, memory.acquire("target", [0.0; 3])?);
    let alarm = memory.acquire_shared("squad", "alarm", false)?;
    let rally = memory.acquire_shared("squad", "rally", [0.0; 3])?;
    let sentry = priority([
        sequence([is(alarm), call("go_to").arg("to", rally).arg("pace", 3), idle()]),
        sequence([is(alert), set(rally, target), set(alarm, true), idle()]),
        call("rotate").arg("speed", 60),
    ]);

    let mut world = World::<()>::new(Grid::from_fn(40, 10, |x, z| x != 20 || z == 0)?, 1, ());
    let sentry = world
        .add_brain(Brain::builder().memory(memory).catalogue(&catalogue()).root(sentry).build()?);
    let (squad, intruder) = (world.add_scope("squad", Memory::new()), [8.5, 0.0, 5.5]);
    world.spawn(&Spawn::at(intruder).team(Team(1)), ())?;
    for x in [3.5, 25.5, 35.5] {
        let id = world
            .spawn(&Spawn::at([x, 0.0, 5.5]).brain(sentry).sight(Team(1), Sight::default()), ())?;
        world.join(id, squad)?;
    }

    for _ in 0..600 {
        world.step(1.0 / 60.0)?;
    }
    println!("{:?}", world.scope(squad)?);
    assert!(world.characters().all(|character| character.mover().position() == intruder));
    Ok(())
}
