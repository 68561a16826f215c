//! Hierarchical search, held to legality and reachability, and its repair to a fresh build.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wits_core::Rng;
use wits_nav::{
    CellRect, Directions, Fallback, Grid, GridError, Ground, Hierarchy, Outcome, Route,
    RouteOptions, RouteQuery, Scratch, Terrain,
};

use crate::plain::{self, Point};

const CLUSTER_SIZES: [usize; 6] = [8, 8, 9, 16, 21, 64];

/// Gives a rectangle a cost, which is 0 at times.
fn edit(grid: &mut Grid, most: usize, rng: &mut Rng) {
    let (x, z) = (rng.below(grid.columns()), rng.below(grid.rows()));
    let [columns, rows] =
        [grid.columns() - x, grid.rows() - z].map(|room| 1 + rng.below(room.min(most)));
    let cost = [0, 1, 1, 2, 3, 9, 255][rng.below(7)];
    grid.fill(CellRect { x, z, columns, rows }, Terrain::from_cost(cost)).unwrap();
}

fn level(rng: &mut Rng) -> (Grid, Hierarchy, usize) {
    let directions = if rng.chance(0.3) { Directions::Four } else { Directions::Eight };
    let mut grid = plain::placed_level(rng).with_directions(directions);
    for _ in 0..[0, 5, 40][rng.below(3)] {
        edit(&mut grid, 12, rng);
    }
    let size = CLUSTER_SIZES[rng.below(CLUSTER_SIZES.len())];
    let hierarchy = Hierarchy::with_cluster_size(&grid, size).unwrap();
    (grid, hierarchy, size)
}

fn ask(
    (hierarchy, grid): (&Hierarchy, &Grid),
    [from, to]: [Point; 2],
    options: RouteOptions,
    scratch: &mut Scratch,
) -> (Outcome, Route, Option<Fallback>) {
    let mut route = Route::default();
    let (outcome, fallback) = hierarchy.find_route(grid, from, to, &options, scratch, &mut route);
    (outcome, route, fallback)
}

/// Where a legal step leads, and its cost.
fn toll(grid: &Grid, from: [usize; 2], step: [isize; 2]) -> Option<([usize; 2], f64)> {
    let is_diagonal = step[0] * step[1] != 0;
    let to = plain::step(grid, from, step)?;
    let mean = (f64::from(grid.cost(from[0], from[1])) + f64::from(grid.cost(to[0], to[1]))) / 2.0;
    let length = if is_diagonal { std::f64::consts::SQRT_2 } else { 1.0 };
    (!is_diagonal || grid.directions() == Directions::Eight).then_some((to, mean * length))
}

/// Dijkstra's cost, in cells.
fn least_cost(grid: &Grid, start: [usize; 2], goal: [usize; 2]) -> Option<f64> {
    let mut is_done = vec![false; grid.columns() * grid.rows()];
    let mut queue = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((bits, cell))) = queue.pop() {
        let cost = f64::from_bits(bits);
        if cell == goal {
            return Some(cost);
        }
        if !std::mem::replace(&mut is_done[cell[1] * grid.columns() + cell[0]], true) {
            let moves = (0..9).filter_map(|n| toll(grid, cell, [n % 3 - 1, n / 3 - 1]));
            queue.extend(moves.map(|(next, toll)| Reverse(((cost + toll).to_bits(), next))));
        }
    }
    None
}

/// The cost of an unsmoothed route, every step of which must be legal.
fn walked_cost(grid: &Grid, route: &Route) -> f64 {
    let (mut at, mut cost) = (grid.cell_at(route.points[0]).unwrap(), 0.0);
    for &point in &route.points {
        let turn = grid.cell_at(point).unwrap();
        let leg = [0, 1].map(|axis| turn[axis] as isize - at[axis] as isize);
        assert!(leg[0] * leg[1] == 0 || leg[0].abs() == leg[1].abs(), "a leg of {leg:?}");
        while at != turn {
            let (next, toll) = toll(grid, at, leg.map(isize::signum)).expect("a legal step");
            (at, cost) = (next, cost + toll);
        }
    }
    cost
}

#[test]
fn every_reachable_goal_gets_a_legal_route_at_no_less_than_the_least_cost() {
    let (mut rng, mut scratch, mut by_gates) = (Rng::new(1), Scratch::default(), 0);
    for _ in 0..120 {
        let (mut grid, mut hierarchy, _) = level(&mut rng);
        for _ in 0..8 {
            edit(&mut grid, 6, &mut rng);
            hierarchy.repair(&grid);
            let [start, goal] =
                [(); 2].map(|()| [rng.below(grid.columns()), rng.below(grid.rows())]);
            if ![start, goal].iter().all(|&[x, z]| grid.is_open(x, z)) {
                continue;
            }
            let ends = [start, goal].map(|[x, z]| grid.centre(x, z));
            let options = RouteOptions::default().with_smooth(false);
            let (outcome, route, fallback) = ask((&hierarchy, &grid), ends, options, &mut scratch);
            let Some(least) = least_cost(&grid, start, goal) else {
                assert_eq!((outcome, route.nodes), (Outcome::Unreachable, 0));
                continue;
            };
            assert_eq!(outcome, Outcome::Complete);
            assert_ne!(fallback, Some(Fallback::Stale));
            assert_eq!([route.points[0], route.points[route.points.len() - 1]], ends);
            let cost = walked_cost(&grid, &route);
            assert!(cost >= least - 1e-6, "{cost} is under {least}");
            let reported = f64::from(route.cost / grid.cell_size());
            assert!((reported - cost).abs() <= 1e-3 * cost, "{reported} is not {cost}");
            by_gates += usize::from(fallback.is_none() && route.nodes > 0);
        }
    }
    assert!(by_gates > 150, "only {by_gates} routes used the graph");
}

#[test]
fn ends_and_outcomes_are_the_exact_searchs_and_smoothing_stays_off_corners() {
    let (mut rng, mut scratch) = (Rng::new(2), Scratch::default());
    for _ in 0..80 {
        let (grid, hierarchy, _) = level(&mut rng);
        for _ in 0..6 {
            let ends = [(); 2].map(|()| plain::point(&grid, 2, &mut rng));
            let options = RouteOptions::default().with_partial(rng.chance(0.5));
            let (outcome, route, _) = ask((&hierarchy, &grid), ends, options, &mut scratch);
            let (exact_outcome, exact) = plain::route(&grid, ends[0], ends[1], options);
            let tips = |route: &Route| {
                let (first, last) = (route.points.first().copied(), route.points.last().copied());
                (first, last, route.start_snapped, route.goal_snapped, route.revision)
            };
            assert_eq!((outcome, tips(&route)), (exact_outcome, tips(&exact)));
            let rough = ask((&hierarchy, &grid), ends, options.with_smooth(false), &mut scratch).1;
            assert!(route.cost <= rough.cost * 1.001, "{} is over {}", route.cost, rough.cost);
            // An end may itself lie on a wall's edge.
            let inner = route.points.get(1..route.points.len().saturating_sub(1)).unwrap_or(&[]);
            assert!(inner.windows(2).all(|leg| !plain::meets_wall(&grid, leg[0], leg[1], 0.005)));
            assert!(
                route
                    .points
                    .windows(2)
                    .all(|leg| !plain::meets_wall(&grid, leg[0], leg[1], -0.005))
            );
        }
    }
}

#[test]
fn a_repair_equals_a_fresh_build_and_a_stale_graph_falls_back() {
    let (mut rng, mut scratch, mut stale) = (Rng::new(3), Scratch::default(), 0);
    for _ in 0..50 {
        let (mut grid, mut hierarchy, size) = level(&mut rng);
        for _ in 0..3 {
            let before = grid.revision();
            (0..rng.below(5)).for_each(|_| edit(&mut grid, 20, &mut rng));
            assert_eq!(hierarchy.is_current(&grid), grid.revision() == before);
            let (ends, options) =
                ([(); 2].map(|()| plain::point(&grid, 0, &mut rng)), RouteOptions::default());
            if !hierarchy.is_current(&grid) {
                let (outcome, route, fallback) =
                    ask((&hierarchy, &grid), ends, options, &mut scratch);
                assert_eq!((outcome, route), plain::route(&grid, ends[0], ends[1], options));
                stale += usize::from(fallback == Some(Fallback::Stale));
            }
            hierarchy.repair(&grid);
            let fresh = Hierarchy::with_cluster_size(&grid, size).unwrap();
            assert_eq!(hierarchy, fresh);
            let first = ask((&fresh, &grid), ends, options, &mut Scratch::default());
            assert_eq!(ask((&hierarchy, &grid), ends, options, &mut scratch), first);
        }
    }
    assert!(stale > 30, "only {stale} queries met a stale graph");
}

#[test]
fn a_repair_remakes_only_the_clusters_that_hold_a_changed_cell() {
    let mut grid = Grid::from_fn(130, 130, |_, _| true).unwrap();
    let mut hierarchy = Hierarchy::new(&grid);
    for (x, z, cost, clusters) in [
        (5, 5, 0, 1),
        (64, 5, 0, 2),
        (70, 70, 3, 1),
        (64, 64, 2, 4),
        (129, 129, 7, 1),
        (5, 5, 0, 0),
    ] {
        grid.set(x, z, Terrain::from_cost(cost)).unwrap();
        assert_eq!(hierarchy.repair(&grid), clusters, "at {x}, {z}");
    }
}

#[test]
fn a_repair_takes_any_other_grid() {
    let first = Grid::from_costs(40, 40, |x, z| ((x + z) % 3) as u8).unwrap();
    let open = |columns, rows| Grid::from_fn(columns, rows, |_, _| true).unwrap();
    let moved = first.clone().placed([1.0, 0.0, 0.0], 2.0).unwrap();
    for other in [open(40, 40), open(1, 70), moved, first.clone().with_directions(Directions::Four)]
    {
        let mut hierarchy = Hierarchy::new(&first);
        assert!(!hierarchy.is_current(&other));
        hierarchy.repair(&other);
        assert_eq!(hierarchy, Hierarchy::new(&other));
    }
}

#[test]
fn corridors_of_one_cell_are_followed_on_and_off_the_borders() {
    let (options, mut scratch) = (RouteOptions::default().with_smooth(false), Scratch::default());
    for cells in [1, 2, 16, 17, 18, 32, 33, 63, 64, 65, 129] {
        for (line, axis) in [0, 1, 15, 16, 17].into_iter().flat_map(|line| [(line, 0), (line, 1)]) {
            let turned = |along, across| if axis == 0 { [along, across] } else { [across, along] };
            let [columns, rows] = turned(cells, line + 1);
            let grid = Grid::from_fn(columns, rows, |x, z| [z, x][axis] == line).unwrap();
            let ends =
                [0, cells - 1].map(|along| turned(along, line)).map(|[x, z]| grid.centre(x, z));
            let (outcome, route, fallback) =
                ask((&Hierarchy::new(&grid), &grid), ends, options, &mut scratch);
            assert_eq!((outcome, route.length), (Outcome::Complete, (cells - 1) as f32));
            assert_eq!(route.points.len(), cells.min(2));
            assert!(cells == 1 || fallback == (cells <= 17).then_some(Fallback::Near));
        }
    }
}

#[test]
fn a_long_route_on_a_large_map_visits_few_nodes() {
    let grid =
        Grid::from_costs(4096, 4096, |x, z| if x == 2000 && z > 40 { 0 } else { 1 }).unwrap();
    let (hierarchy, ends) =
        (Hierarchy::new(&grid), [grid.centre(0, 4095), grid.centre(4095, 4095)]);
    let options = RouteOptions::default();
    let (outcome, route, fallback) =
        ask((&hierarchy, &grid), ends, options, &mut Scratch::default());
    assert_eq!((outcome, fallback), (Outcome::Complete, None));
    assert!(route.length <= 1.03 * plain::route(&grid, ends[0], ends[1], options).1.length);
    assert!((1..4096 * 4096 / 50).contains(&route.nodes), "{} nodes", route.nodes);
}

#[test]
fn a_cluster_size_out_of_range_is_refused() {
    let grid = Grid::from_rows(["."]).unwrap();
    for size in [0, 7, 65, usize::MAX] {
        assert_eq!(Hierarchy::with_cluster_size(&grid, size), Err(GridError::ClusterSize(size)));
    }
}

#[test]
fn a_search_resumed_within_a_budget_finds_the_same_route() {
    let (mut rng, mut scratch, mut pauses) = (Rng::new(4), Scratch::default(), 0);
    for _ in 0..60 {
        let (grid, hierarchy, _) = level(&mut rng);
        let ends = [(); 2].map(|()| plain::point(&grid, 0, &mut rng));
        let whole = ask((&hierarchy, &grid), ends, RouteOptions::default(), &mut scratch);
        assert!(whole.1.nodes == 0 || scratch.visited_cells().count() > 0);
        let options = RouteOptions::default().with_budget(3);
        let (mut outcome, mut route, fallback) =
            ask((&hierarchy, &grid), ends, options, &mut scratch);
        let query = RouteQuery::new(ends[0], &ends[1..]).with_options(options);
        while outcome == Outcome::OutOfBudget {
            let before = route.nodes;
            outcome = grid.resume(&query, &mut scratch, &mut route).unwrap();
            assert!(route.nodes <= before + 3);
            pauses += usize::from(fallback.is_none());
        }
        assert_eq!((outcome, route, fallback), whole);
    }
    assert!(pauses > 50, "only {pauses} pauses");
}
