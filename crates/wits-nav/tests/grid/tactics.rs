//! Flow fields, reach and fields of view.

use wits_core::Rng;
use wits_nav::{Directions, FlowField, Grid, Ground, Reach, Terrain};

type Cell = [usize; 2];

fn random_grid(rng: &mut Rng) -> Grid {
    let (columns, rows) = (1 + rng.below(14), 1 + rng.below(14));
    let costs: Vec<u8> = (0..columns * rows).map(|_| [0, 1, 1, 1, 3, 200][rng.below(6)]).collect();
    let directions = if rng.chance(0.3) { Directions::Four } else { Directions::Eight };
    let grid = Grid::from_costs(columns, rows, |x, z| costs[z * columns + x]).unwrap();
    grid.with_directions(directions).placed([-3.0, 1.0, 2.0], 0.5).unwrap()
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + Clone + use<> {
    let columns = grid.columns();
    (0..grid.rows()).flat_map(move |z| (0..columns).map(move |x| [x, z]))
}

fn some_open(grid: &Grid, rng: &mut Rng, count: usize) -> Vec<Cell> {
    let mut open: Vec<_> = cells(grid).filter(|&[x, z]| grid.is_open(x, z)).collect();
    rng.shuffle(&mut open);
    open.into_iter().take(count).collect()
}

/// What one move costs, if it is legal.
fn price(grid: &Grid, [ax, az]: Cell, [bx, bz]: Cell) -> Option<f64> {
    let length = match (ax.abs_diff(bx), az.abs_diff(bz), grid.directions()) {
        (1, 0, _) | (0, 1, _) => 1.0,
        (1, 1, Directions::Eight) => std::f64::consts::SQRT_2,
        _ => return None,
    };
    let is_legal =
        [(ax, az), (bx, bz), (ax, bz), (bx, az)].iter().all(|&(x, z)| grid.is_open(x, z));
    let mean = (f64::from(grid.cost(ax, az)) + f64::from(grid.cost(bx, bz))) / 2.0;
    is_legal.then(|| length * mean * f64::from(grid.cell_size()))
}

/// Every cell's least cost from a source, by relaxing all moves until nothing changes.
fn least_costs(grid: &Grid, sources: &[Cell]) -> Vec<(Cell, f64)> {
    let mut costs: Vec<_> = cells(grid)
        .map(|cell| (cell, if sources.contains(&cell) { 0.0 } else { f64::INFINITY }))
        .collect();
    let pairs =
        (0..costs.len()).flat_map(|a| (0..grid.columns() * grid.rows()).map(move |b| (a, b)));
    let moves: Vec<_> =
        pairs.filter_map(|(a, b)| Some((a, b, price(grid, costs[a].0, costs[b].0)?))).collect();
    loop {
        let before = costs.clone();
        for &(a, b, price) in &moves {
            costs[b].1 = wits_core::math::min(costs[b].1, costs[a].1 + price);
        }
        if costs == before {
            return costs;
        }
    }
}

#[track_caller]
fn assert_cost(found: Option<f32>, least: f64, budget: f32) {
    match found {
        Some(found) => assert!(
            (f64::from(found) - least).abs() < 1e-3 && found < budget + 1e-3,
            "{found} for {least}"
        ),
        None => assert!(least.is_infinite() || least > f64::from(budget), "nothing for {least}"),
    }
}

fn walk(field: &FlowField, grid: &Grid, [x, z]: Cell) -> Vec<Cell> {
    let points = std::iter::successors(Some(grid.centre(x, z)), |&point| field.next(point));
    points.take(1000).map(|point| grid.cell_at(point).unwrap()).collect()
}

fn total(grid: &Grid, path: &[Cell]) -> f64 {
    path.windows(2).map(|step| price(grid, step[0], step[1]).expect("a legal move")).sum()
}

#[test]
fn a_flow_field_leads_every_cell_to_its_nearest_goal_at_the_least_cost() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let grid = random_grid(rng);
        let (goals, range) =
            (some_open(&grid, rng, seed as usize % 4), [f32::INFINITY, 2.0, 5.5][rng.below(3)]);
        let field = FlowField::towards(&grid, goals.iter().map(|&[x, z]| grid.centre(x, z)), range);
        for ([x, z], least) in least_costs(&grid, &goals) {
            let cost = field.cost(grid.centre(x, z));
            assert_cost(cost, least, range);
            let path = walk(&field, &grid, [x, z]);
            assert_eq!(goals.contains(&path[path.len() - 1]), cost.is_some());
            assert_cost(cost.map(|_| total(&grid, &path) as f32), least, range);
        }
    }
}

#[test]
fn walking_along_a_field_from_anywhere_in_a_cell_stays_on_the_ground_and_arrives() {
    for seed in 0..100 {
        let rng = &mut Rng::new(seed);
        let grid = random_grid(rng);
        let [[x, z]] = some_open(&grid, rng, 1)[..] else { continue };
        let field = FlowField::towards(&grid, [grid.centre(x, z)], f32::INFINITY);
        let mut point = grid.random_point(grid.centre(x, z), f32::INFINITY, rng).unwrap();
        for _ in 0..2000 {
            let Some(direction) = field.direction(point) else { break };
            point = [0, 1, 2].map(|axis| point[axis] + direction[axis] * 0.1);
            assert!(grid.is_walkable(point));
        }
        assert_eq!(grid.cell_at(point), Some([x, z]));
    }
}

#[test]
fn fleeing_ends_farther_away_and_never_passes_through_a_threat() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let grid = random_grid(rng);
        let threats = some_open(&grid, rng, 1 + seed as usize % 2);
        let field = FlowField::away_from(
            &grid,
            threats.iter().map(|&[x, z]| grid.centre(x, z)),
            f32::INFINITY,
        );
        let distances = least_costs(&grid, &threats);
        let distance = |[x, z]: Cell| distances[z * grid.columns() + x].1;
        for start in cells(&grid) {
            let path = walk(&field, &grid, start);
            assert!(path.len() < 1000 && !path[1..].iter().any(|cell| threats.contains(cell)));
            let (end, cost) = (path[path.len() - 1], total(&grid, &path));
            assert!(end == start || (distance(end) - distance(start)) * 1.2 > cost - 1e-3);
            let farther = |&cell: &Cell| {
                price(&grid, end, cell)
                    .is_some_and(|price| distance(cell) > distance(end) + price - 1e-6)
            };
            assert!(distance(end).is_infinite() || !cells(&grid).any(|cell| farther(&cell)));
        }
    }
}

#[test]
fn fleeing_prefers_the_way_out_past_a_threat_to_a_shallow_dead_end() {
    let grid = Grid::from_fn(60, 3, |_, _| true).unwrap();
    let field = FlowField::away_from(&grid, [grid.centre(3, 1)], f32::INFINITY);
    assert_eq!(walk(&field, &grid, [2, 0]).last().map(|cell| cell[0]), Some(59));
}

#[test]
fn reach_holds_exactly_the_cells_within_the_budget_with_blockers_too() {
    let mut reach = Reach::default();
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let grid = random_grid(rng);
        let [start @ [x, z], ref blockers @ ..] = some_open(&grid, rng, 3)[..] else { continue };
        let budget = [0.0, 1.0, 2.5, 4.0, f32::INFINITY][rng.below(5)];
        grid.reach_with(
            grid.centre(x, z),
            budget,
            |x, z, own| if blockers.contains(&[x, z]) { 0 } else { own },
            &mut reach,
        );

        let blocked = Grid::from_costs(grid.columns(), grid.rows(), |x, z| {
            grid.cost(x, z) * u8::from(!blockers.contains(&[x, z]))
        });
        let blocked =
            blocked.unwrap().with_directions(grid.directions()).placed([0.0; 3], 0.5).unwrap();
        for ([x, z], least) in least_costs(&blocked, &[start]) {
            assert_cost(reach.cost(x, z), least, budget);
            assert_cost(reach.path(x, z).map(|path| total(&blocked, &path) as f32), least, budget);
            assert_eq!(
                reach.cells().iter().find(|it| it.cell == [x, z]).map(|it| it.cost),
                reach.cost(x, z)
            );
        }
        assert!(reach.cells()[0].cell == start && reach.cells().is_sorted_by_key(|it| it.cost));
    }
}

#[test]
fn the_best_place_is_the_cheapest_of_the_highest_and_nan_rules_out() {
    let (grid, mut reach) = (Grid::from_rows(["........"]).unwrap(), Reach::default());
    grid.reach(grid.centre(4, 0), 3.0, &mut reach);
    let best =
        |scores: [f32; 8]| reach.best(|place| scores[place.cell[0]]).map(|place| place.cell[0]);
    assert_eq!(best([9.0, 5.0, 1.0, f32::NAN, 0.0, 1.0, 5.0, 2.0]), Some(6));
    assert_eq!(best([f32::NAN; 8]), None);
}

#[test]
fn bad_points_and_budgets_reach_nothing_more_than_the_start() {
    let (grid, mut reach) = (Grid::from_rows(["..."]).unwrap(), Reach::default());
    for (from, budget, count) in
        [([f32::NAN; 3], 5.0, 0), ([90.0; 3], 5.0, 0), ([0.5; 3], f32::NAN, 1), ([0.5; 3], -1.0, 1)]
    {
        grid.reach(from, budget, &mut reach);
        assert_eq!((reach.cells().len(), reach.cost(usize::MAX, 0)), (count, None));
        assert_eq!(FlowField::away_from(&grid, [from], budget).next(grid.centre(1, 0)), None);
        assert_eq!(grid.field_of_view(from, budget).count(), 0);
    }
}

#[test]
fn a_field_of_view_has_shadows_lit_walls_and_sees_over_water() {
    let rows = ["#########", "#.......#", "#..#....#", "#.~.....#", "#########"];
    let terrain = |x: usize, z: usize| match rows[z].as_bytes()[x] {
        b'#' => Terrain::WALL,
        b'~' => Terrain::WATER,
        _ => Terrain::GROUND,
    };
    let grid = Grid::from_terrain(9, 5, terrain).unwrap();
    let picture = |seen: Vec<Cell>| {
        let row = |z: usize| {
            rows[z]
                .char_indices()
                .map(|(x, cell)| if seen.contains(&[x, z]) { cell } else { ' ' })
                .collect()
        };
        (0..5).map(row).collect::<Vec<String>>()
    };
    let eye = grid.centre(1, 2);
    assert_eq!(
        picture(grid.field_of_view(eye, 9.0).collect()),
        ["#####    ", "#...     ", "#..#     ", "#.~.     ", "#####    "]
    );
    assert_eq!(
        picture(grid.cone_of_view(eye, 2.5, 0.0, 1.7).collect()),
        ["         ", "         ", " .       ", "#.~      ", "###      "]
    );
}
