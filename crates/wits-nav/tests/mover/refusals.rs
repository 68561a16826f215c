use wits_core::{decode, encode};
use wits_nav::{Lap, Mover, MoverError, Scratch};

use crate::{at, rooms, step};

#[test]
fn a_bad_argument_is_a_typed_error_and_changes_nothing() {
    use MoverError::*;
    let (here, nan) = (at(0.5, 0.5), at(f32::NAN, 0.5));
    assert!(matches!(Mover::new(nan, 1.0), Err(Point(_))));
    assert_eq!(Mover::new(here, -1.0), Err(Speed(-1.0)));

    let mut mover = Mover::new(here, 1.0).unwrap();
    mover.go_to(at(5.5, 0.5)).unwrap();
    let before = mover.clone();
    assert!(matches!(mover.go_to(nan), Err(Point(_))));
    assert!(matches!(mover.set_position(at(f32::INFINITY, 0.0)), Err(Point(_))));
    assert!(matches!(mover.patrol([here, nan], 0.0, Lap::Loop), Err(Point(_))));
    assert!(matches!(mover.patrol([here], -1.0, Lap::Loop), Err(Time(_))));
    assert_eq!(mover.patrol([here; 0], 0.0, Lap::Loop), Err(EmptyPatrol));
    assert_eq!(mover.wander(here, -2.0, 0.0..=1.0), Err(Distance(-2.0)));
    assert_eq!(mover.wander(here, 2.0, 1.0..=0.5), Err(PausesReversed));
    assert!(matches!(mover.follow(here, f32::NAN), Err(Distance(_))));
    assert_eq!(mover.set_target(here), Err(NotFollowing));
    assert!(matches!(mover.set_speed(f32::NAN), Err(Speed(_))));
    assert_eq!(mover.set_pace(f32::INFINITY), Err(Speed(f32::INFINITY)));
    assert!(matches!(mover.set_heading(f32::NAN), Err(Heading(_))));
    assert!(matches!(mover.step(f32::NAN, &rooms(), &mut Scratch::default()), Err(Time(_))));
    assert_eq!(mover, before);
}

#[test]
fn a_damaged_save_is_refused_or_still_steps_to_a_finite_place() {
    let (level, mut mover) = (rooms(), Mover::new(at(0.5, 0.5), 1.0).unwrap());
    mover.patrol([at(15.5, 0.5), at(2.5, 8.5)], 0.5, Lap::BackAndForth).unwrap();
    step(&mut mover, 2.0, &level);
    let (bytes, mut refused) = (encode(&mover).unwrap(), 0);
    for bit in 0..bytes.len() * 8 {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        match decode::<Mover>(&damaged) {
            Ok(mut mover) => {
                assert!(step(&mut mover, 40.0, &level).position.iter().all(|x| x.is_finite()));
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}
