//! Lines, snapping, sliding and random points.

use std::collections::BTreeSet;

use wits_core::Rng;
use wits_nav::{Grid, Ground};

use crate::plain::{self, distance};

#[test]
fn a_line_is_clear_exactly_when_it_meets_no_wall() {
    let mut counts = [0, 0];
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let grid = plain::placed_level(rng);
        for _ in 0..30 {
            let (a, b) = (plain::point(&grid, 0, rng), plain::walkable_point(&grid, rng));
            let is_clear = grid.can_walk(a, b);
            assert_eq!([grid.can_walk(b, a), grid.can_see(a, b)], [is_clear; 2]);
            if is_clear {
                assert!(
                    grid.is_reachable(a, b) && !plain::meets_wall(&grid, a, b, -1e-9),
                    "{seed}"
                );
            } else {
                assert!(!grid.is_walkable(a) || plain::meets_wall(&grid, a, b, 1e-3), "{seed}");
            }
            counts[usize::from(is_clear)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn nothing_passes_between_two_corners() {
    let grid = Grid::from_rows([".#", "#."]).unwrap();
    let (a, b) = (grid.centre(0, 0), grid.centre(1, 1));
    assert!(!grid.can_see(a, b) && !grid.can_walk(a, b) && !grid.is_reachable(a, b));
    assert_eq!(grid.slide(a, b), [0.96875, 0.0, 0.96875]);
    assert!(!Grid::from_rows([".#", ".."]).unwrap().can_walk(a, b));
}

#[test]
fn snapping_finds_the_nearest_place_within_three_cells() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let grid = plain::placed_level(rng);
        for _ in 0..10 {
            let point = plain::point(&grid, 4, rng);
            let least = plain::gap(&grid, point, |[x, z]| grid.is_open(x, z)) / grid.cell_size();
            let Some(snapped) = grid.snap(point) else {
                assert!(least > 2.99, "seed {seed}");
                continue;
            };
            assert!(least < 3.01 && distance(point, snapped) / grid.cell_size() < least + 0.05);
            assert!(grid.is_walkable(snapped) && grid.snap(snapped) == Some(snapped), "{seed}");
        }
    }
}

#[test]
fn a_slide_stays_reachable_and_goes_no_farther_than_asked() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let grid = plain::placed_level(rng);
        let mut at = plain::walkable_point(&grid, rng);
        for _ in 0..200 {
            let reach = [0.1, 1.0, 5.0][rng.below(3)];
            let near =
                [at[0] + rng.between(-reach, reach), at[1], at[2] + rng.between(-reach, reach)];
            let to = if rng.chance(0.2) { plain::point(&grid, 3, rng) } else { near };
            let end = grid.slide(at, to);
            assert!(grid.is_reachable(at, end), "seed {seed}: {at:?} to {to:?} ends at {end:?}");
            assert!(distance(at, end) <= distance(at, to), "seed {seed}");
            assert!(end == to || !grid.can_walk(at, to), "seed {seed}: {at:?} to {to:?}");
            at = end;
        }
    }
}

#[test]
fn a_slide_follows_a_wall_and_never_jumps_it() {
    let grid = Grid::from_rows([".#.", ".#.", ".#.", "..."]).unwrap();
    let from = grid.centre(0, 0);
    assert_eq!(grid.slide(from, [2.5, 0.0, 2.25]), [0.96875, 0.0, 2.25]);
    assert_eq!(grid.slide(from, [-1e30, 0.0, 1e30]), [0.03125, 0.0, 3.96875]);
    assert_eq!(grid.slide(from, [f32::NAN; 3]), from);
    assert_eq!(grid.slide(grid.centre(1, 0), from), grid.centre(1, 0));
}

#[test]
fn random_points_are_reachable_and_within_the_radius() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let grid = plain::placed_level(rng);
        for radius in [0.0, 0.01, 1.0, 7.0, 100.0, f32::INFINITY] {
            let centre = plain::walkable_point(&grid, rng);
            let point = grid.random_point(centre, radius, rng).unwrap();
            assert!(grid.is_reachable(centre, point), "seed {seed}");
            assert!(distance(centre, point) <= radius, "seed {seed}");
        }
    }
}

#[test]
fn random_points_cover_a_small_room_in_a_large_level() {
    let in_room = |x, z| (62..66).contains(&x) && (127..129).contains(&z);
    let grid = Grid::from_fn(300, 300, |x, z| in_room(x, z) || x > 70).unwrap();
    let (centre, rng) = (grid.centre(62, 127), &mut Rng::new(1));
    let points = (0..200).map(|_| grid.random_point(centre, f32::INFINITY, rng).unwrap());
    let cells: BTreeSet<_> = points.map(|point| grid.cell_at(point).unwrap()).collect();
    assert!(cells.len() == 8 && cells.iter().all(|&[x, z]| in_room(x, z)), "{cells:?}");
    for (centre, radius) in [(centre, -1.0), (centre, f32::NAN), (grid.centre(0, 0), 500.0)] {
        assert_eq!(grid.random_point(centre, radius, rng), None);
    }
}
