use wits_core::{Rng, decode, encode};
use wits_nav::{End, Grid, Ground, Level, Outcome, Route, RouteOptions, Scratch};

use crate::plain::{self, distance, route};

fn unsmoothed() -> RouteOptions {
    RouteOptions::default().with_smooth(false)
}

/// Walks a route between centres one legal step at a time, and checks that each point is a turn.
fn assert_legal(grid: &Grid, route: &Route) {
    let mut heading = [0, 0];
    for leg in route.points.windows(2) {
        let [mut cell, end] = [leg[0], leg[1]].map(|point| grid.cell_at(point).unwrap());
        let way = [0, 1].map(|axis| end[axis].cmp(&cell[axis]) as isize);
        assert_ne!(std::mem::replace(&mut heading, way), way);
        while cell != end {
            cell = plain::step(grid, cell, way).expect("a legal step");
        }
    }
}

#[test]
fn routes_are_legal_and_as_short_as_dijkstras() {
    let (mut scratch, mut found) = (Scratch::default(), Route::default());
    let (mut complete, mut unreachable) = (0, 0);
    for seed in 0..500 {
        let rng = &mut Rng::new(seed);
        let grid = plain::level(rng);
        let mut cell = || grid.cell_at(plain::walkable_point(&grid, rng)).unwrap();
        let [x, z] = cell();
        let from = grid.centre(x, z);
        let lengths = plain::lengths(&grid, from);
        for [x, z] in std::iter::repeat_with(cell).take(60) {
            let (to, shortest) = (grid.centre(x, z), lengths[z][x]);
            let outcome = grid.find_route(from, to, &unsmoothed(), &mut scratch, &mut found);
            assert_eq!(grid.is_reachable(from, to), shortest.is_finite(), "seed {seed}");
            if shortest.is_finite() {
                assert_eq!(outcome, Outcome::Complete);
                assert!((f64::from(found.length) - shortest).abs() < 1e-4, "seed {seed} to {to:?}");
                assert_eq!((found.points[0], found.points[found.points.len() - 1]), (from, to));
                assert_legal(&grid, &found);
                complete += 1;
            } else {
                assert_eq!(
                    (outcome, found.nodes, found.points.len()),
                    (Outcome::Unreachable, 0, 0)
                );
                unreachable += 1;
            }
        }
    }
    assert!(complete > 10_000 && unreachable > 1000, "{complete} and {unreachable}");
}

#[test]
fn routes_keep_their_ends_and_every_point_between_is_walkable() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let grid = plain::placed_level(rng);
        for _ in 0..10 {
            let from = plain::walkable_point(&grid, rng);
            let to = plain::walkable_point(&grid, rng);
            let (outcome, rough) = route(&grid, from, to, unsmoothed());
            let (_, smooth) = route(&grid, from, to, RouteOptions::default());
            assert!(smooth.length <= rough.length * 1.000_001, "seed {seed}");
            for found in [rough, smooth].iter().filter(|_| outcome.has_route()) {
                assert_eq!((found.points.first(), found.points.last()), (Some(&from), Some(&to)));
                for leg in found.points.windows(2) {
                    assert!(leg[0] != leg[1] && grid.can_walk(leg[0], leg[1]), "seed {seed}");
                    for t in (0..100).map(|n| n as f32 / 100.0).chain([1e-7, 1f32.next_down()]) {
                        let point = [0, 1, 2].map(|i| leg[0][i] + (leg[1][i] - leg[0][i]) * t);
                        assert!(grid.is_walkable(point), "seed {seed}: {point:?} on {leg:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn smoothing_never_brushes_a_corner() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let grid = plain::level(rng);
        let [from, to] = [(); 2].map(|()| {
            let [x, z] = grid.cell_at(plain::walkable_point(&grid, rng)).unwrap();
            grid.centre(x, z)
        });
        for leg in route(&grid, from, to, RouteOptions::default()).1.points.windows(2) {
            assert!(!plain::meets_wall(&grid, leg[0], leg[1], 0.015), "seed {seed}: {leg:?}");
        }
    }
}

#[test]
fn smoothing_crosses_open_ground_at_any_angle() {
    let grid = Grid::from_rows([".....#.", ".....#.", "......."]).unwrap();
    let (_, found) = route(&grid, grid.centre(0, 0), grid.centre(6, 0), RouteOptions::default());
    assert_eq!(found.points.len(), 4);
    assert!(found.length < 8.5, "{found:?}");
    let (_, direct) = route(&grid, [0.0, 0.0, 0.0], [4.0, 0.0, 1.0], RouteOptions::default());
    assert_eq!((direct.points.len(), direct.nodes), (2, 0));
}

#[test]
fn scratch_never_changes_an_answer() {
    let (mut scratch, mut reused) = (Scratch::default(), Route::default());
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let grid = plain::level(rng);
        let (from, to) = (plain::point(&grid, 2, rng), plain::point(&grid, 2, rng));
        let options = unsmoothed().with_partial(seed % 2 == 0);
        let level = Level::from(grid.clone());
        let outcome = level.find_route(from, to, &options, &mut scratch, &mut reused);
        assert_eq!((outcome, reused.clone()), route(&grid, from, to, options), "seed {seed}");
        assert_eq!(decode::<Route>(&encode(&reused).unwrap()).unwrap(), reused);
        assert_eq!(reused.revision, grid.revision());
    }
}

#[test]
fn a_partial_route_ends_at_the_nearest_reachable_place() {
    let mut partial = 0;
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let grid = plain::level(rng);
        let (from, to) = (plain::walkable_point(&grid, rng), plain::point(&grid, 20, rng));
        let (outcome, found) = route(&grid, from, to, RouteOptions::default().with_partial(true));
        if route(&grid, from, to, RouteOptions::default()).0 != Outcome::Complete {
            let (lengths, end) = (plain::lengths(&grid, from), *found.points.last().unwrap());
            let least = plain::gap(&grid, to, |[x, z]| lengths[z][x].is_finite());
            assert_eq!(outcome, Outcome::Partial);
            assert!(grid.is_reachable(from, end) && distance(end, to) < least + 0.05, "{seed}");
            partial += 1;
        }
    }
    assert!(partial > 100);
}

#[test]
fn a_blocked_end_snaps_within_the_limit_and_says_so() {
    let grid = Grid::from_rows(["..######"]).unwrap();
    let (open, near, far) = (grid.centre(0, 0), grid.centre(4, 0), grid.centre(5, 0));
    let options = RouteOptions::default();
    let (outcome, found) = route(&grid, open, near, options);
    assert_eq!(
        (outcome, found.start_snapped, found.goal_snapped),
        (Outcome::Complete, false, true)
    );
    assert_eq!(found.points, [open, [1.96875, 0.0, 0.5]]);
    assert!(route(&grid, near, open, options).1.start_snapped);
    assert_eq!(route(&grid, open, far, options).0, Outcome::OffLevel(End::Goal));
    assert_eq!(route(&grid, far, open, options).0, Outcome::OffLevel(End::Start));
    assert_eq!(route(&grid, open, far, options.with_snap_limit(4.0)).0, Outcome::Complete);
    let on_the_wall = [2.0, 0.0, 0.5];
    assert!(!route(&grid, open, on_the_wall, options.with_snap_limit(0.0)).0.has_route());
}

#[test]
fn an_end_that_is_not_finite_is_off_the_level() {
    let grid = Grid::from_rows([".."]).unwrap();
    let options = RouteOptions::default().with_partial(true).with_snap_limit(f32::INFINITY);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|x| [x, 0.0, 0.5]) {
        assert_eq!(route(&grid, bad, [0.5; 3], options).0, Outcome::OffLevel(End::Start));
        assert_eq!(route(&grid, [0.5; 3], bad, options).0, Outcome::OffLevel(End::Goal));
    }
    assert_eq!(route(&grid, [0.5; 3], [f32::MAX; 3], options).0, Outcome::Complete);
}

#[test]
fn a_route_to_its_own_start_has_one_point() {
    let grid = Grid::from_rows(["."]).unwrap();
    let (outcome, found) = route(&grid, [0.2, 9.0, 0.3], [0.2, 0.0, 0.3], unsmoothed());
    assert_eq!((outcome, found.length), (Outcome::Complete, 0.0));
    assert_eq!(found.points, [[0.2, 0.0, 0.3]]);
}

#[test]
fn the_longest_rows_and_columns_are_searched_to_their_ends() {
    let last = Grid::MAX_SIDE - 1;
    let wide = Grid::from_fn(last + 1, 3, |x, z| z != 1 || x == last).unwrap();
    let deep = Grid::from_fn(3, last + 1, |x, z| x != 1 || z == last).unwrap();
    for (grid, to) in [(&wide, wide.centre(0, 2)), (&deep, deep.centre(2, 0))] {
        let (_, found) = route(grid, grid.centre(0, 0), to, unsmoothed());
        assert_eq!((found.points.len(), found.length), (4, 2.0 * last as f32 + 2.0));
    }
}
