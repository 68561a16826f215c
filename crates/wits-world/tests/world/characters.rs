use serde::{Deserialize, Serialize};
use wits_core::{CharacterId, Ticks};
use wits_decide::tree::{action, send_event, sequence, task, wait_for_event};
use wits_decide::{Context, Failure, Progress, Status, Task, Value};
use wits_nav::MoverError;
use wits_world::{Command, Game, Input, Spawn, World, WorldError, WorldEvent};

use crate::{FRAME, at, position, run, yard};

/// Each character has a number, and a command writes it to a shared list.
struct Roll;

impl Game for Roll {
    type Character = u32;
    type Shared = Vec<(CharacterId, u32)>;
    type Command = u32;

    fn apply(world: &mut World<Self>, from: CharacterId, number: u32) {
        world.shared_mut().push((from, number));
    }
}

/// Runs for ever, and calls out when it is cancelled.
#[derive(Clone, Serialize, Deserialize)]
struct Farewell;

impl Task<World<Roll>> for Farewell {
    fn step(&mut self, _: &mut Context<World<Roll>>) -> Result<Progress, Failure> {
        Ok(Progress::Running)
    }

    fn end(&mut self, cx: &mut Context<World<Roll>>, ending: Status) {
        assert_eq!(ending, Status::Cancelled);
        cx.command(Command::Game(*cx.me.data));
    }
}

fn spot() -> Spawn {
    Spawn::at(at(1.5, 1.5))
}

#[test]
fn an_old_id_never_names_a_newcomer() {
    let mut world = World::<Roll>::new(yard(), 1, Vec::new());
    let old = world.spawn(&spot(), 7).unwrap();
    assert_eq!(world.despawn(old), Ok(7));
    let new = world.spawn(&spot(), 8).unwrap();
    assert_eq!((new.index(), new.generation()), (old.index(), 1));
    assert_eq!(world.despawn(old), Err(WorldError::NoCharacter(old)));
    assert_eq!(world.character(new).unwrap().data, 8);
    assert_eq!(run(&mut world, 2), [(old, WorldEvent::Despawned)]);
}

#[test]
fn a_spawn_snaps_to_the_ground_or_is_refused_and_changes_nothing() {
    let mut world = World::<()>::new(yard(), 1, ());
    let before = world.hash();
    let mut refusal = |spawn: Spawn| world.spawn(&spawn, ()).unwrap_err();
    assert_eq!(refusal(Spawn::at(at(40.0, 1.0))), WorldError::OffLevel(at(40.0, 1.0)));
    assert_eq!(refusal(spot().speed(-1.0)), WorldError::Mover(MoverError::Speed(-1.0)));
    assert!(matches!(refusal(Spawn::at([f32::NAN; 3])), WorldError::Mover(MoverError::Point(_))));
    assert!(world.schedule(0.0, [], Input::Set("x".into(), Value::Number(f64::NAN))).is_err());
    assert!(matches!(world.step(-1.0), Err(WorldError::Time(_))));
    assert_eq!(world.hash(), before);
    let id = world.spawn(&Spawn::at(at(20.2, 1.5)), ()).unwrap();
    assert!((19.0..20.0).contains(&position(&world, id)[0]));
}

#[test]
fn commands_are_applied_in_id_order_after_everyone_has_thought() {
    let mut world = World::<Roll>::new(yard(), 1, Vec::new());
    let call_out = action(|cx: &mut Context<World<Roll>>| {
        *cx.me.data += cx.shared.data.len() as u32;
        cx.command(Command::Game(*cx.me.data));
    });
    let brain = world.add_brain(call_out.build().unwrap());
    let spawn = |number| (world.spawn(&spot().brain(brain), number).unwrap(), number);
    let everyone: Vec<_> = (0..1000).map(spawn).collect();
    world.think(FRAME);
    let mut twin = World::<Roll>::new(yard(), 1, Vec::new());
    twin.add_brain(world.characters().next().unwrap().mind().unwrap().brain());
    twin.restore(&world.encode().unwrap()).unwrap();
    for mut world in [world, twin] {
        assert_eq!(world.shared(), &[]);
        world.apply_commands();
        assert_eq!(world.shared(), &everyone);
    }
}

#[test]
fn a_despawn_cancels_the_tasks_once() {
    let mut world = World::<Roll>::new(yard(), 1, Vec::new());
    let brain = world.add_brain(task(Farewell).build().unwrap());
    let ids = [5, 6].map(|number| world.spawn(&spot().brain(brain), number).unwrap());
    run(&mut world, 1);
    world.despawn(ids[1]).unwrap();
    world.despawn(ids[0]).unwrap();
    run(&mut world, 3);
    assert_eq!(world.shared(), &[(ids[0], 5), (ids[1], 6)]);
}

#[test]
fn an_event_to_one_or_to_all_arrives_in_the_next_step() {
    let mut world = World::<()>::new(yard(), 1, ());
    let listen = world.add_brain(wait_for_event("alarm").build().unwrap());
    let listeners = [(); 2].map(|()| world.spawn(&spot().brain(listen), ()).unwrap());
    let shout =
        [send_event("alarm").to(listeners[0]), wait_for_event("go"), send_event("alarm").to_all()];
    let shout = world.add_brain(sequence(shout).build().unwrap());
    let crier = world.spawn(&spot().brain(shout), ()).unwrap();
    world.schedule(FRAME * 2, [crier], Input::Send("go".into())).unwrap();
    let heard = [(); 4].map(|()| {
        run(&mut world, 1);
        listeners
            .map(|id| world.character(id).unwrap().mind().unwrap().status() == Status::Succeeded)
    });
    assert_eq!(heard, [[false, false], [true, false], [true, false], [true, true]]);
}

#[test]
fn scheduled_inputs_apply_in_time_order_and_a_refused_one_is_reported() {
    let mut world = World::<()>::new(yard(), 1, ());
    let id = world.spawn(&spot(), ()).unwrap();
    world.schedule(1.0, [id], Input::Despawn).unwrap();
    world.schedule(Ticks(1), [id], Input::Send("die".into())).unwrap();
    assert_eq!(run(&mut world, 1), []);
    assert_eq!(run(&mut world, 59), [(id, WorldEvent::Refused(WorldError::NoBrain.into()))]);
    assert_eq!(
        run(&mut world, 1),
        [(id, WorldEvent::Despawned), (id, WorldEvent::Input(Input::Despawn))]
    );
}
