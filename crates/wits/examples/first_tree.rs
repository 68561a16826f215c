//! A guard who paces and pauses, until the player shows.
#![allow(clippy::print_stdout)]

use wits::prelude::*;

#[derive(Default)]
struct Npc {
    sees_player: bool,
    legs: u32,
    chased: f64,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let chase = every_step(|cx: &mut Context<Plain<Npc>>| cx.me.chased += cx.dt().secs());
    let guard = priority([
        sequence([when(|npc: &Npc| npc.sees_player), chase.id("chase")]),
        repeat(sequence([act(|npc: &mut Npc| npc.legs += 1).id("walk"), wait(2.0).id("pause")])),
    ])
    .build()?;

    let (mut npc, mut mind, mut output) = (Npc::default(), guard.spawn(1), Output::traced());
    for second in 0..5 {
        npc.sees_player = second >= 3;
        mind.step_into(1.0, &mut npc, &(), &mut output)?;
    }
    for entry in output.take_trace() {
        println!("{}  {entry}", entry.at);
    }
    assert_eq!((npc.legs, npc.chased), (2, 2.0));
    Ok(())
}
