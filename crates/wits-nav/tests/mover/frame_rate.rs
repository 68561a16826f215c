use wits_core::{Rng, Ticks, decode, encode};
use wits_nav::{Ground, Lap, Mover, MoverEvent, Scratch};

use crate::{SEALED, at, rooms};

/// One mover for each kind of order, with and without pauses and unreachable points.
fn movers() -> Vec<Mover> {
    let points = [at(1.2, 1.7), at(14.3, 0.6), at(14.31, 0.6), SEALED, at(6.5, 8.5)];
    let orders: [&dyn Fn(&mut Mover) -> Result<_, _>; 6] = [
        &|mover| mover.patrol(points, 0.37, Lap::Loop),
        &|mover| mover.patrol(points, 0.0, Lap::BackAndForth),
        &|mover| mover.wander(at(10.5, 6.5), 9.0, 0.0..=0.8),
        &|mover| mover.wander(at(10.5, 6.5), 3.0, 0.0..=0.0),
        &|mover| mover.go_to(at(19.1, 0.2)),
        &|mover| mover.follow(at(19.1, 0.2), 2.5),
    ];
    let make = |order: &&dyn Fn(&mut Mover) -> Result<_, _>| {
        let mut mover = Mover::new(at(2.5, 8.5), 3.3).unwrap().with_rng(Rng::new(5));
        order(&mut mover).unwrap();
        mover
    };
    orders.iter().map(make).collect()
}

/// The position at each whole second of two minutes, and every event.
fn run(mut mover: Mover, hertz: u32) -> (Vec<[f32; 3]>, Vec<MoverEvent>) {
    let (level, mut scratch, mut events) = (rooms(), Scratch::default(), Vec::new());
    let second = |_| {
        for _ in 0..hertz {
            events.extend(mover.step(1.0 / hertz as f32, &level, &mut scratch).unwrap().events);
        }
        mover.position()
    };
    ((0..120).map(second).collect(), events)
}

#[test]
fn every_frame_rate_gives_the_same_place_at_each_second_and_the_same_events() {
    for mover in movers() {
        let expected = run(mover.clone(), 60);
        assert!(!expected.1.is_empty());
        for hertz in [1, 30, 144] {
            assert_eq!(run(mover.clone(), hertz), expected, "{:?} at {hertz} Hz", mover.mode());
        }
    }
}

#[test]
fn nobody_leaves_the_level_or_outruns_its_speed_at_any_step_size() {
    let (level, mut scratch, mut rng) = (rooms(), Scratch::default(), Rng::new(1));
    for mut mover in movers() {
        for _ in 0..3000 {
            let (before, dt) = (mover.position(), rng.between(0.0, 0.1));
            let [x, _, z] = mover.step(dt, &level, &mut scratch).unwrap().position;
            let (dx, dz) = (x - before[0], z - before[2]);
            assert!(level.is_walkable(mover.position()), "{mover:?}");
            assert!((dx * dx + dz * dz).sqrt() <= 3.3 * dt + 1e-4, "{mover:?}");
        }
    }
}

#[test]
fn encoding_and_decoding_at_every_step_changes_nothing() {
    let (level, mut scratch, dt) = (rooms(), Scratch::default(), Ticks::from_millis(70));
    for mut mover in movers() {
        let mut twin = mover.clone();
        for _ in 0..500 {
            twin = decode(&encode(&twin).unwrap()).unwrap();
            assert_eq!(twin.step(dt, &level, &mut scratch), mover.step(dt, &level, &mut scratch));
        }
        assert_eq!(twin, mover);
    }
}
