use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use wits_core::Rng;
use wits_nav::{
    Bounds, CellRect, Directions, Grid, GridError, Ground, Obstacle, Outcome, RouteOptions, Terrain,
};

use crate::plain::{self, cells};

const SMOKE: Terrain = Terrain { cost: 1, blocks_sight: true };

/// One cell, a long wall or a block.
fn rect(grid: &Grid, rng: &mut Rng) -> CellRect {
    let (x, z) = (rng.below(grid.columns()), rng.below(grid.rows()));
    let [x, z] =
        [x, z].map(|at| if rng.chance(0.3) { (at / 64 * 64).saturating_sub(at % 2) } else { at });
    let [columns, rows] = [[1, 1], [1, 1], [400, 1], [1, 400], [9, 9]][rng.below(5)];
    let [x, z] = [(x, columns), (z, rows)].map(|(at, length)| if length > 9 { 0 } else { at });
    CellRect::new(x, z, columns.min(grid.columns() - x), rows.min(grid.rows() - z))
}

pub fn edit(grid: &mut Grid, rng: &mut Rng) {
    let kinds = [Terrain::GROUND, Terrain::WALL, Terrain::WATER, Terrain::from_cost(7), SMOKE];
    let (rect, terrain) = (rect(grid, rng), kinds[rng.below(7) % 5]);
    let name = rng.below(4).to_string();
    match rng.below(8) {
        0 => grid.fill_with(rect, |_, _| kinds[rng.below(2)]).unwrap(),
        1 => {
            let circle = Obstacle::circle(plain::point(grid, 2, rng), rng.between(0.0, 5.0));
            grid.set_obstacle(&name, circle).unwrap();
        }
        2 => _ = grid.remove_obstacle(&name),
        _ => grid.fill(rect, terrain).unwrap(),
    }
}

pub fn rebuilt(grid: &Grid, terrain: impl FnMut(usize, usize) -> Terrain) -> Grid {
    let fresh = Grid::from_terrain(grid.columns(), grid.rows(), terrain).unwrap();
    fresh.placed(grid.bounds().min, grid.cell_size()).unwrap()
}

/// Each open cell reaches where its flood fill began, and no two fills reach each other.
pub fn assert_labels_match_a_flood_fill(grid: &Grid) {
    let (mut seen, mut firsts) = (vec![false; grid.columns() * grid.rows()], Vec::new());
    for [x, z] in cells(grid).filter(|&[x, z]| grid.is_open(x, z)) {
        let first = grid.centre(x, z);
        if seen[z * grid.columns() + x] {
            continue;
        }
        assert!(!firsts.iter().any(|&other| grid.is_reachable(first, other)), "{x}, {z}");
        firsts.push(first);
        let mut stack = vec![[x, z]];
        while let Some([x, z]) = stack.pop() {
            if !std::mem::replace(&mut seen[z * grid.columns() + x], true) {
                assert!(grid.is_reachable(first, grid.centre(x, z)), "{x}, {z}");
                let sides = [[1, 0], [0, 1], [-1, 0], [0, -1]];
                stack.extend(sides.into_iter().filter_map(|side| plain::step(grid, [x, z], side)));
            }
        }
    }
}

#[test]
fn reachability_equals_a_flood_fill_after_every_edit() {
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let mut grid = plain::level(rng);
        for _ in 0..25 {
            edit(&mut grid, rng);
            assert_labels_match_a_flood_fill(&grid);
        }
    }
}

#[test]
fn an_edited_grid_equals_one_built_fresh_and_spares_its_clones() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let mut grid = plain::placed_level(rng);
        let (clone, revision) = (grid.clone(), grid.revision());
        (0..rng.below(30)).for_each(|_| edit(&mut grid, rng));
        assert_eq!(rebuilt(&clone, |x, z| clone.terrain(x, z)).revision(), revision);

        let fresh = rebuilt(&grid, |x, z| grid.terrain(x, z));
        assert_eq!(grid.revision(), fresh.revision());
        assert_eq!(grid.walkable_area(), fresh.walkable_area());
        let mut costs = cells(&grid).map(|[x, z]| grid.cost(x, z)).filter(|&cost| cost > 0);
        let first = costs.next().unwrap_or(1);
        assert_eq!(grid.uniform_cost(), costs.all(|cost| cost == first).then_some(first));
        let opaque = rebuilt(&grid, |x, z| Terrain::from_cost((!grid.blocks_sight(x, z)).into()));
        for _ in 0..12 {
            let [a, b] = [(); 2].map(|()| plain::point(&grid, 0, rng));
            let options = RouteOptions::default().with_partial(true);
            assert_eq!(plain::route(&grid, a, b, options), plain::route(&fresh, a, b, options));
            assert_eq!(grid.can_see(a, b), opaque.can_walk(a, b));
        }
    }
}

#[test]
fn jump_points_follow_edits() {
    for seed in 0..100 {
        let rng = &mut Rng::new(seed);
        let mut grid = plain::level(rng);
        for _ in 0..60 {
            let terrain = Terrain::from_cost(rng.below(2) as u8);
            grid.set(rng.below(grid.columns()), rng.below(grid.rows()), terrain).unwrap();
        }
        let fresh = rebuilt(&grid, |x, z| grid.terrain(x, z));
        for _ in 0..20 {
            let [a, b] = [(); 2].map(|()| plain::point(&grid, 0, rng));
            let options = RouteOptions::default().with_smooth(false);
            assert_eq!(plain::route(&grid, a, b, options), plain::route(&fresh, a, b, options));
        }
    }
}

#[test]
fn cost_sight_and_directions_are_in_the_revision() {
    let kinds = [Terrain::GROUND, Terrain::WALL, Terrain::WATER, Terrain::from_cost(2), SMOKE];
    let grids = kinds.map(|kind| Grid::from_cells(2, 1, &[Terrain::GROUND, kind]).unwrap());
    let four = grids[0].clone().with_directions(Directions::Four);
    let all: BTreeMap<_, _> = grids.iter().chain([&four]).map(|it| (it.revision().0, it)).collect();
    assert_eq!(all.len(), 6);
    assert_eq!(grids.map(|grid| grid.terrain(1, 0)), kinds);
}

#[test]
fn one_cell_splits_and_joins_a_large_map() {
    let mut grid = Grid::from_fn(4096, 4096, |x, z| x != 2047 || z == 3000).unwrap();
    let (left, right, revision) = (grid.centre(0, 0), grid.centre(4095, 0), grid.revision());
    for _ in 0..3 {
        grid.set(2047, 3000, Terrain::WALL).unwrap();
        assert!(!grid.is_reachable(left, right));
        assert!(grid.is_reachable(left, grid.centre(2046, 4095)));
        assert!(grid.is_reachable(right, grid.centre(2048, 4095)));
        grid.set(2047, 3000, Terrain::GROUND).unwrap();
        assert!(grid.is_reachable(left, right) && grid.revision() == revision);
    }
    assert_eq!(plain::route(&grid, left, right, RouteOptions::default()).0, Outcome::Complete);
}

#[test]
fn what_overlaps_leaves_the_terrain_beneath_as_it_was_last_set() {
    for seed in 0..100 {
        let rng = &mut Rng::new(seed);
        let mut bare = plain::level(rng);
        let mut grid = bare.clone().with_agent_radius(0.7).unwrap();
        let (door, mut is_open) = (rect(&grid, rng), true);
        grid.add_door("gate", door, is_open).unwrap();
        let mut standing = BTreeMap::new();
        for _ in 0..30 {
            let (name, at) = (rng.below(5).to_string(), plain::point(&grid, 2, rng));
            match rng.below(4) {
                0 => assert_eq!(grid.remove_obstacle(&name), standing.remove(&name)),
                1 => {
                    let slab = Obstacle::rectangle(at, [rng.between(0.0, 40.0), 6.0]);
                    let slab = slab.with_heading(at[0]).with_blocks_sight(rng.chance(0.5));
                    grid.set_obstacle(&name, slab).unwrap();
                    standing.insert(name, slab);
                }
                2 => {
                    is_open = rng.chance(0.5);
                    grid.set_door("gate", is_open).unwrap();
                }
                _ => {
                    let (rect, terrain) =
                        (rect(&grid, rng), Terrain::from_cost(rng.below(3) as u8));
                    grid.fill(rect, terrain).unwrap();
                    bare.fill(rect, terrain).unwrap();
                }
            }
        }
        let mut expected = bare.clone().with_agent_radius(0.7).unwrap();
        standing.iter().for_each(|(name, &slab)| expected.set_obstacle(name, slab).unwrap());
        expected.add_door("gate", door, is_open).unwrap();
        assert_eq!(grid.revision(), expected.revision());
        standing.keys().for_each(|name| _ = grid.remove_obstacle(name));
        grid.set_door("gate", true).unwrap();
        assert_eq!(grid.revision(), bare.revision());
    }
}

fn picture(obstacle: Obstacle, agent_radius: f32) -> Vec<String> {
    let bounds = Bounds { min: [-3.5, 0.0, -2.5], max: [3.5, 0.0, 2.5] };
    let grid = Grid::from_obstacles(bounds, 1.0, agent_radius, [obstacle]).unwrap();
    let letter = |x, z| match grid.terrain(x, z) {
        Terrain::WALL => '#',
        Terrain::WATER => '~',
        _ => '.',
    };
    (0..grid.rows()).map(|z| (0..grid.columns()).map(|x| letter(x, z)).collect()).collect()
}

#[test]
fn an_obstacle_blocks_the_centres_within_the_agents_radius_of_it() {
    let circle = picture(Obstacle::circle([0.0; 3], 0.5), 1.5);
    assert_eq!(circle, ["...~...", "..~#~..", ".~###~.", "..~#~..", "...~..."]);
    let plank = Obstacle::rectangle([0.0; 3], [0.2, 3.0]);
    let along_x = picture(plank.with_heading(FRAC_PI_2), 0.0);
    assert_eq!(along_x, [".......", ".......", "..###..", ".......", "......."]);
    let slanted = picture(plank.with_heading(FRAC_PI_2 / 2.0).with_blocks_sight(false), 0.0);
    assert_eq!(slanted, [".......", "..~....", "...~...", "....~..", "......."]);
    assert_eq!(picture(Obstacle::circle([1e30; 3], 1.0), 0.0), ["......."; 5]);
    assert_eq!(picture(Obstacle::circle([0.0; 3], f32::MAX), 0.0), ["#######"; 5]);
}

#[test]
fn a_route_holds_until_an_edit_cuts_it() {
    let mut grid = Grid::from_rows([".....", "....."]).unwrap();
    let (_, route) =
        plain::route(&grid, grid.centre(0, 0), grid.centre(4, 0), RouteOptions::default());
    assert!(grid.route_holds(&route) && !grid.route_holds(&Default::default()));
    grid.set(2, 1, Terrain::WALL).unwrap();
    assert!(grid.route_holds(&route));
    grid.set(2, 0, Terrain::WINDOW).unwrap();
    assert!(!grid.route_holds(&route) && grid.can_see(route.points[0], route.points[1]));
}

#[test]
fn a_bad_edit_is_refused_and_changes_nothing() {
    let mut grid = Grid::from_rows(["..."]).unwrap();
    grid.add_door("gate", CellRect::new(0, 0, 1, 1), true).unwrap();
    grid.set_obstacle("cart", Obstacle::circle(grid.centre(2, 0), 0.1)).unwrap();
    let revision = grid.revision();
    let refusals = [
        (grid.set(3, 0, Terrain::WALL), "from (3, 0) do not lie on a grid of 3 by 1"),
        (grid.fill(CellRect::new(1, 0, usize::MAX, 1), Terrain::WALL), "do not lie"),
        (grid.add_door("gate", CellRect::new(1, 0, 1, 1), false), "two doors named \"gate\""),
        (grid.set_door("gaet", false), "did you mean"),
        (grid.set_obstacle("cart", Obstacle::circle([f32::NAN; 3], 1.0)), "x is NaN"),
        (grid.set_obstacle("cart", Obstacle::circle([0.0; 3], -1.0)), "radius is -1"),
        (grid.add_radius(33.0), "0 to 32 metres"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(grid.revision(), revision);

    let sized = |metres, cell| {
        Grid::from_obstacles(Bounds { min: [0.0; 3], max: [metres; 3] }, cell, 0.0, [])
    };
    assert_eq!(sized(1e6, 1.0).unwrap_err(), GridError::Size(1_000_000, 1_000_000));
    assert_eq!(sized(1.0, 0.0).unwrap_err(), GridError::CellSize(0.0));
    assert_eq!([2.1, 2.2].map(|metres| sized(metres, 0.3).unwrap().columns()), [7, 8]);
    assert_eq!(Grid::from_cells(2, 2, &[]).unwrap_err(), GridError::CellCount(2, 2, 0));
}
