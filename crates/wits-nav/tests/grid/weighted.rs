//! Routes over costs, in four or eight directions, and all that one query can ask.

use std::f64::consts::SQRT_2;

use wits_core::Rng;
use wits_nav::{
    Directions, End, Grid, Ground, Outcome, ResumeError, Route, RouteOptions, RouteQuery, Scratch,
    Terrain,
};

use crate::plain::{self, Point};

/// A seeded level with one cost, noise or patches, and then a few edits.
fn level(rng: &mut Rng) -> Grid {
    let walls = plain::level(rng);
    let palette =
        [&[1][..], &[3], &[1, 2], &[1, 1, 2, 3, 4], &[9, 10, 11], &[1, 255]][rng.below(6)];
    let (patch, seed) = ([1, 2, 5, 20][rng.below(4)], rng.bits());
    let mut grid = Grid::from_costs(walls.columns(), walls.rows(), |x, z| {
        let pick = Rng::stream(seed, (x / patch * 1000 + z / patch) as u64).below(palette.len());
        palette[pick] * u8::from(walls.is_open(x, z))
    })
    .unwrap();
    for cost in [0, 0, 0, palette[0]] {
        let (x, z) = (rng.below(grid.columns()), rng.below(grid.rows()));
        grid.set(x, z, Terrain::from_cost(cost)).unwrap();
    }
    grid.with_directions([Directions::Four, Directions::Eight, Directions::Eight][rng.below(3)])
}

fn centre(grid: &Grid, rng: &mut Rng) -> Point {
    let [x, z] = grid.cell_at(plain::walkable_point(grid, rng)).unwrap();
    grid.centre(x, z)
}

fn rough() -> RouteOptions {
    RouteOptions::default().with_smooth(false)
}

fn search(grid: &Grid, query: &RouteQuery, scratch: &mut Scratch) -> (Outcome, Route) {
    let mut route = Route::default();
    (grid.search(query, scratch, &mut route), route)
}

/// Where a legal move leads, and its cost.
fn step(grid: &Grid, [x, z]: [usize; 2], by: [isize; 2]) -> Option<([usize; 2], f64)> {
    let is_straight = by[0] * by[1] == 0;
    let to = plain::step(grid, [x, z], by)
        .filter(|_| is_straight || grid.directions() == Directions::Eight)?;
    let mean = (f64::from(grid.cost(x, z)) + f64::from(grid.cost(to[0], to[1]))) / 2.0;
    Some((to, mean * if is_straight { 1.0 } else { SQRT_2 }))
}

/// Dijkstra's cost to the cheapest of the goals.
fn cheapest(grid: &Grid, from: Point, goals: &[Point]) -> Option<f64> {
    let mut is_settled = vec![false; grid.columns() * grid.rows()];
    let mut queue = std::collections::BTreeSet::from([(0, grid.cell_at(from).unwrap())]);
    while let Some((bits, [x, z])) = queue.pop_first() {
        if goals.contains(&grid.centre(x, z)) {
            return Some(f64::from_bits(bits));
        }
        if !std::mem::replace(&mut is_settled[z * grid.columns() + x], true) {
            let moves = (0..9).filter_map(|i| step(grid, [x, z], [i % 3 - 1, i / 3 - 1]));
            queue.extend(moves.map(|(to, cost)| ((f64::from_bits(bits) + cost).to_bits(), to)));
        }
    }
    None
}

/// Holds a route to being legal, and the cheapest, on `grid`.
fn check(grid: &Grid, from: Point, goals: &[Point], (outcome, route): &(Outcome, Route)) {
    let Some(least) = cheapest(grid, from, goals) else {
        return assert_eq!((*outcome, route.points.len()), (Outcome::Unreachable, 0));
    };
    assert_eq!(*outcome, Outcome::Complete);
    assert_eq!((route.points[0], route.points.last()), (from, goals.get(route.goal as usize)));
    let (mut cell, mut walked) = (grid.cell_at(from).unwrap(), 0.0);
    for end in route.points.iter().map(|&point| grid.cell_at(point).unwrap()) {
        let by = [0, 1].map(|axis| end[axis].cmp(&cell[axis]) as isize);
        while cell != end {
            let (next, cost) = step(grid, cell, by).expect("a legal move");
            (cell, walked) = (next, walked + cost);
        }
    }
    assert!((walked - least).abs() <= 1e-11 * least, "{walked} for {least} on {grid:?}");
    assert!((f64::from(route.cost) - least).abs() <= 1e-6 * least, "{route:?} for {least}");
}

#[test]
fn a_route_to_the_nearest_goal_costs_what_dijkstra_finds() {
    let mut scratch = Scratch::default();
    for seed in 0..600 {
        let rng = &mut Rng::new(seed);
        let grid = level(rng);
        for count in [1, 1, 4] {
            let from = centre(&grid, rng);
            let goals: Vec<_> = (0..count).map(|_| centre(&grid, rng)).collect();
            let query = RouteQuery::new(from, &goals).with_options(rough());
            let found = search(&grid, &query, &mut scratch);
            check(&grid, from, &goals, &found);
            assert_eq!(found, search(&grid, &query, &mut Scratch::default()), "seed {seed}");
        }
    }
}

#[test]
fn blockers_and_a_cost_function_act_as_edits_would() {
    let (mut scratch, mut cut_off) = (Scratch::default(), 0);
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let grid = level(rng);
        let (from, goals) = (centre(&grid, rng), [centre(&grid, rng)]);
        let blockers: Vec<_> = (0..rng.below(30))
            .map(|_| [rng.below(grid.columns() + 1), rng.below(grid.rows() + 1)])
            .collect();
        let cost = |x: usize, z: usize, own: u8| [own, 1, 7, own, 0][(x / 3 + z / 4 * 7) % 5];
        let mut edited = grid.clone();
        for [x, z] in plain::cells(&grid).filter(|&[x, z]| grid.is_open(x, z)) {
            let new = if seed % 2 == 0 { cost(x, z, grid.cost(x, z)) } else { grid.cost(x, z) };
            let is_start = grid.centre(x, z) == from;
            if new > 0 || !is_start {
                let is_open = is_start || !blockers.contains(&[x, z]);
                edited.set(x, z, Terrain::from_cost(new * u8::from(is_open))).unwrap();
            }
        }
        let query = RouteQuery::new(from, &goals).with_blockers(&blockers);
        let query = if seed % 2 == 0 { query.with_cost(&cost) } else { query };
        let found = search(&grid, &query.with_options(rough()), &mut scratch);
        check(&edited, from, &goals, &found);

        let options = RouteOptions::default().with_partial(true);
        let (outcome, route) = search(&grid, &query.with_options(options), &mut scratch);
        assert_eq!(outcome, if found.0.has_route() { found.0 } else { Outcome::Partial });
        assert!(route.points.windows(2).all(|leg| edited.can_walk(leg[0], leg[1])), "{seed}");
        if outcome == Outcome::Partial && grid.is_reachable(from, goals[0]) {
            let is_reachable = |[x, z]: [usize; 2]| edited.is_reachable(from, grid.centre(x, z));
            let gap = plain::distance(*route.points.last().unwrap(), goals[0]);
            assert!(gap < plain::gap(&grid, goals[0], is_reachable) + 0.05, "seed {seed}");
            cut_off += 1;
        }
    }
    assert!(cut_off > 30, "{cut_off}");
}

#[test]
fn smoothing_over_costs_keeps_off_the_walls_and_never_costs_more() {
    let (mut scratch, mut cheaper) = (Scratch::default(), 0);
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let grid = level(rng);
        let goals = [centre(&grid, rng)];
        let query = RouteQuery::new(centre(&grid, rng), &goals);
        let (_, smooth) = search(&grid, &query, &mut scratch);
        let (_, rough) = search(&grid, &query.with_options(rough()), &mut scratch);
        assert!(grid.directions() == Directions::Eight || smooth == rough, "seed {seed}");
        assert!(smooth.cost <= rough.cost * 1.000_001, "seed {seed}");
        cheaper += usize::from(smooth.cost < rough.cost * 0.999);
        let mut sampled = 0.0;
        for leg in smooth.points.windows(2) {
            assert!(!plain::meets_wall(&grid, leg[0], leg[1], 0.015), "seed {seed}: {leg:?}");
            let cells = (0..2000).map(|n| (n as f32 + 0.5) / 2000.0).map(|t| {
                grid.cell_at([0, 1, 2].map(|i| leg[0][i] + (leg[1][i] - leg[0][i]) * t)).unwrap()
            });
            let mean = cells.map(|[x, z]| f32::from(grid.cost(x, z))).sum::<f32>() / 2000.0;
            sampled += mean * plain::distance(leg[0], leg[1]);
        }
        assert!((sampled - smooth.cost).abs() <= 0.01 * sampled, "seed {seed}");
    }
    assert!(cheaper > 50, "{cheaper}");
}

#[test]
fn a_resumed_search_ends_as_an_unbroken_one() {
    let (mut scratch, mut pauses) = (Scratch::default(), 0);
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let grid = level(rng);
        let goals = [plain::point(&grid, 2, rng), plain::point(&grid, 2, rng)];
        let query = RouteQuery::new(plain::point(&grid, 1, rng), &goals[rng.below(2)..]);
        let options = rough().with_smooth(rng.chance(0.5)).with_partial(rng.chance(0.5));
        let unbroken = search(&grid, &query.with_options(options), &mut scratch);

        let budget = [0, 1, 7, 100][rng.below(4)];
        let query = query.with_options(options.with_budget(budget));
        let ((mut outcome, mut route), mut spent) = (search(&grid, &query, &mut scratch), 0);
        while outcome == Outcome::OutOfBudget {
            assert_eq!((route.nodes - spent, route.points.len()), (budget.max(1), 0));
            (spent, pauses) = (route.nodes, pauses + 1);
            outcome = grid.resume(&query, &mut scratch, &mut route).unwrap();
        }
        assert_eq!(grid.resume(&query, &mut scratch, &mut route), Err(ResumeError::NotPaused));
        assert_eq!((outcome, route), unbroken, "seed {seed}");
    }
    assert!(pauses > 1000);
}

#[test]
fn an_edit_or_another_query_ends_a_paused_search() {
    let grid = Grid::from_rows([".#...", ".#.#.", "...#."]).unwrap();
    let (from, goals) = (grid.centre(0, 0), [grid.centre(4, 2)]);
    let query = RouteQuery::new(from, &goals).with_options(rough().with_budget(1));
    let mut scratch = Scratch::default();
    let (outcome, mut route) = search(&grid, &query, &mut scratch);
    assert_eq!(outcome, Outcome::OutOfBudget);

    let (mut edited, mut indexed) = (grid.clone(), grid.clone());
    edited.set(2, 1, Terrain::WALL).unwrap();
    assert!(indexed.build_index());
    for changed in [edited, indexed] {
        assert_eq!(changed.resume(&query, &mut scratch, &mut route), Err(ResumeError::GridChanged));
    }
    assert_eq!(grid.resume(&query, &mut scratch, &mut route), Ok(Outcome::OutOfBudget));

    let other = query.with_blockers(&[[4, 0]]);
    assert_eq!(search(&grid, &other, &mut scratch).0, Outcome::OutOfBudget);
    assert_eq!(grid.resume(&query, &mut scratch, &mut route), Err(ResumeError::NotPaused));
}

#[test]
fn the_smallest_and_thinnest_grids_have_their_routes() {
    let scratch = &mut Scratch::default();
    for [columns, rows] in [[1, 1], [1, 2], [17, 1], [1, Grid::MAX_SIDE], [Grid::MAX_SIDE, 1]] {
        let grid = Grid::from_costs(columns, rows, |x, z| [255, 254, 255, 1][(x + z) % 4]).unwrap();
        let ends = [grid.centre(0, 0), grid.centre(columns - 1, rows - 1)];
        for goals in [&ends[..1], &ends[1..], &ends] {
            let query = RouteQuery::new(ends[0], goals).with_options(rough());
            check(&grid, ends[0], goals, &search(&grid, &query, scratch));
        }
        let nowhere = RouteQuery::new(ends[0], &[]);
        assert_eq!(search(&grid, &nowhere, scratch).0, Outcome::OffLevel(End::Goal));
    }
}

#[test]
fn a_blocked_goal_takes_no_search_and_visits_no_cell() {
    let grid = Grid::from_costs(40, 40, |x, z| 1 + (x * z % 3) as u8).unwrap();
    let (goals, scratch) = ([grid.centre(30, 30)], &mut Scratch::default());
    let query = RouteQuery::new(grid.centre(0, 0), &goals).with_options(rough());
    let (_, route) = search(&grid, &query, scratch);
    let visited: Vec<_> = scratch.visited_cells().collect();
    assert!(route.points.iter().all(|&point| visited.contains(&grid.cell_at(point).unwrap())));
    let (outcome, route) = search(&grid, &query.with_blockers(&[[30, 30]]), scratch);
    assert_eq!((outcome, route.nodes), (Outcome::Unreachable, 0));
    assert_eq!(scratch.visited_cells().count(), 0);
}
