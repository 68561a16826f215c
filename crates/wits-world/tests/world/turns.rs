use wits_decide::tree::*;
use wits_decide::{Node, Plain, Status};
use wits_nav::{Ground, Mover, Scratch};
use wits_world::{Spawn, World, WorldEvent, catalogue};

use crate::{Brain, at, position, run, yard};

/// One tree and one mover, without a world. It gives the heading in degrees after each second.
fn headings(tree: Node<Plain<Mover>>, rate: u32, seconds: u32) -> Vec<i32> {
    let mut mind = Brain::builder().catalogue(&catalogue()).root(tree).build().unwrap().spawn(1);
    let mut mover = Mover::new(at(5.0, 5.0), 1.0).unwrap();
    let second = |_| {
        (0..rate).for_each(|_| _ = mind.step(1.0 / f64::from(rate), &mut mover, &()).unwrap());
        mover.heading().to_degrees().round() as i32
    };
    (0..seconds).map(second).collect()
}

#[test]
fn turns_follow_one_another_alike_at_any_frame_rate() {
    for rate in [1, 30, 144] {
        let tree = sequence([
            call("face").arg("point", at(0.0, 5.0)).arg("speed", 60),
            call("rotate").arg("degrees", 50).arg("speed", 40),
            call("rotate").arg("speed", -100),
        ]);
        assert_eq!(headings(tree, rate, 5), [-60, -70, -65, -165, 95]);
    }
}

#[test]
fn facing_is_at_once_by_default_and_keeps_the_heading_on_the_spot() {
    let face = |point| call("face").arg("point", point);
    assert_eq!(headings(sequence([face(at(9.0, 5.0)), face(at(5.0, 5.0))]), 1, 1), [90]);
}

#[test]
fn a_turn_fails_when_the_mover_is_given_an_order() {
    let tree: Node<Plain<Mover>> = call("rotate");
    let mut mind = Brain::builder().catalogue(&catalogue()).root(tree).build().unwrap().spawn(1);
    let mut mover = Mover::new(at(5.0, 5.0), 1.0).unwrap();
    assert_eq!(mind.step(0.1, &mut mover, &()), Ok(Status::Running));
    mover.go_to(at(1.0, 1.0)).unwrap();
    assert_eq!(mind.step(0.1, &mut mover, &()), Ok(Status::Failed));
    assert_eq!(
        mind.diagnostic().unwrap().to_string(),
        "root failed: something else gave the mover an order"
    );
}

#[test]
fn an_orbit_keeps_its_radius_and_its_direction() {
    for (reverse, quarter) in [(false, at(13.0, 6.0)), (true, at(7.0, 6.0))] {
        let tree: Node<Plain<Mover>> =
            call("orbit").arg("centre", at(10.0, 6.0)).arg("radius", 3).arg("reverse", reverse);
        let mut mind =
            Brain::builder().catalogue(&catalogue()).root(tree).build().unwrap().spawn(1);
        let (level, mut mover) =
            (yard(), Mover::new(at(10.0, 9.0), std::f32::consts::FRAC_PI_2 * 3.0).unwrap());
        for step in 1..=50 {
            assert_eq!(mind.step(0.1, &mut mover, &()), Ok(Status::Running));
            let [x, _, z] = mover.step(0.1, &level, &mut Scratch::default()).unwrap().position;
            assert!((((x - 10.0) * (x - 10.0) + (z - 6.0) * (z - 6.0)).sqrt() - 3.0).abs() < 0.02);
            assert!(
                step % 40 != 10 || (x - quarter[0]).abs() + (z - quarter[2]).abs() < 0.08,
                "{x} {z}"
            );
        }
    }
}

#[test]
fn an_orbit_walks_round_a_wall() {
    let mut world = World::<()>::new(yard(), 1, ());
    let tree = call("orbit").arg("centre", at(20.0, 6.0)).arg("radius", 3);
    let brain =
        world.add_brain(Brain::builder().catalogue(&catalogue()).root(tree).build().unwrap());
    let id = world.spawn(&Spawn::at(at(17.0, 6.0)).speed(4.0).brain(brain), ()).unwrap();
    let mut farthest = 0.0;
    for _ in 0..600 {
        run(&mut world, 1);
        assert!(world.level().is_walkable(position(&world, id)));
        farthest = wits_core::math::max(farthest, position(&world, id)[0]);
    }
    assert!(farthest > 22.9);
}

#[test]
fn die_and_kill_despawn_in_the_same_step_and_need_a_world() {
    let mut world = World::<()>::new(yard(), 1, ());
    let victim = world.spawn(&Spawn::at(at(1.0, 1.0)), ()).unwrap();
    let kill = || call("kill").arg("character", victim);
    let tree = sequence([kill(), wait(0.02), invert(kill()), call("die")]);
    let brain =
        world.add_brain(Brain::builder().catalogue(&catalogue()).root(tree).build().unwrap());
    let killer = world.spawn(&Spawn::at(at(2.0, 1.0)).brain(brain), ()).unwrap();
    assert_eq!(run(&mut world, 1), [(victim, WorldEvent::Despawned)]);
    assert_eq!(run(&mut world, 1), [(killer, WorldEvent::Despawned)]);

    let alone: Brain<Plain<Mover>> =
        Brain::builder().catalogue(&catalogue()).root(call("die")).build().unwrap();
    assert_eq!(
        alone.spawn(1).step(0.1, &mut Mover::new(at(0.0, 0.0), 1.0).unwrap(), &()),
        Ok(Status::Failed)
    );
}
