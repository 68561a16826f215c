//! A rabbit whose states are objects. A global state watches for the fox, and the rabbit is saved
//! and loaded in the middle of its flight.
#![allow(clippy::print_stdout)]

use serde::{Deserialize, Serialize};
use wits::decide::machine::{Control, StateFactory, StateObject};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Mode {
    Graze,
    Sleep,
    Flee,
    Watch,
}

#[derive(Default)]
struct Rabbit {
    food: u32,
    smells_fox: bool,
}

#[derive(Clone, Serialize, Deserialize)]
enum Doing {
    Graze,
    Sleep,
    Flee { hops_left: u32 },
    Watch,
}

impl StateObject<Mode, Rabbit> for Doing {
    fn enter(&mut self, _: &mut Rabbit, machine: &mut Control<Mode>) {
        if let Self::Flee { .. } = self {
            println!("startled from {:?}", machine.previous_state());
        }
    }

    fn execute(&mut self, rabbit: &mut Rabbit, machine: &mut Control<Mode>) {
        match self {
            Self::Graze if rabbit.food == 3 => machine.change_state(Mode::Sleep),
            Self::Graze => rabbit.food += 1,
            Self::Sleep => {}
            Self::Flee { hops_left: 0 } => machine.revert_state(),
            Self::Flee { hops_left } => *hops_left -= 1,
            Self::Watch if rabbit.smells_fox && !machine.is_in_state(&Mode::Flee) => {
                machine.change_state(Mode::Flee)
            }
            Self::Watch => {}
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let factory = StateFactory::fresh(|mode| match mode {
        Mode::Graze => Doing::Graze,
        Mode::Sleep => Doing::Sleep,
        Mode::Flee => Doing::Flee { hops_left: 2 },
        Mode::Watch => Doing::Watch,
    });
    let mut rabbit = Rabbit::default();
    let mut machine = factory.start(Mode::Graze, &mut rabbit)?;
    machine.set_global_state(Some(Mode::Watch), &mut rabbit)?;

    let mut story = Vec::new();
    for step in 0..7 {
        rabbit.smells_fox = step == 1;
        machine.step(&mut rabbit)?;
        story.extend(machine.state().copied());
        if step == 1 {
            machine = factory.restore(wits::decode(&wits::encode(&machine.save())?)?);
        }
    }
    println!("{story:?}");
    assert_eq!(
        story,
        [Mode::Graze, Mode::Flee, Mode::Flee, Mode::Graze, Mode::Graze, Mode::Graze, Mode::Sleep]
    );
    Ok(())
}
