//! Two characters wait for a door. A porter asks the game to open it, and then tells everyone.
#![allow(clippy::print_stdout)]

use wits::prelude::*;
use wits::world::WorldEvent;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::<()>::new(Grid::from_rows(["...#...", ".......", "...#..."])?, 1, ());
    let (door, beyond) = ([2.5, 0.0, 1.5], [6.5, 0.0, 1.5]);

    let porter =
        sequence([task(Move::go_to(door)), request("open_door"), send_event("door_open").to_all()]);
    let guest = sequence([wait_for_event("door_open"), task(Move::go_to(beyond)), log("through")]);
    let (porter, guest) = (world.add_brain(porter.build()?), world.add_brain(guest.build()?));
    let porter = world.spawn(&Spawn::at([0.5, 0.0, 1.5]).brain(porter), ())?;
    for z in [0.5, 2.5] {
        world.spawn(&Spawn::at([0.5, 0.0, z]).brain(guest), ())?;
    }

    let mut through = Vec::new();
    for frame in 0..600 {
        world.step(1.0 / 60.0)?;
        // The door's animation ends after three seconds.
        let mind = world.character_mut(porter)?.mind_mut()?;
        let ticket = mind.requests().next().map(|request| request.ticket);
        if let Some(ticket) = ticket.filter(|_| frame >= 180) {
            mind.answer(ticket, Ok(None));
        }
        for (id, event) in world.events() {
            if let WorldEvent::Brain(Notice::Log(line)) = event {
                println!("{}  {id} is {line}", world.now());
                through.push(world.now().secs().round());
            }
        }
    }
    assert_eq!(through, [7.0, 7.0]);
    Ok(())
}
