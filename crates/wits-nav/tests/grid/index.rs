//! The index changes the work of a search, and nothing else.

use wits_core::Rng;
use wits_nav::{Directions, Grid, Ground, RouteOptions, Terrain};

use crate::plain::{self, Point};

fn indexed(grid: &Grid) -> Grid {
    let mut grid = grid.clone();
    assert!(grid.build_index());
    grid
}

/// Holds the routes equal, and returns the nodes that each took.
fn compare(plain: &Grid, indexed: &Grid, from: Point, to: Point, smooth: bool) -> [u32; 2] {
    let options = || RouteOptions::default().with_smooth(smooth).with_partial(true);
    let [expected, mut found] =
        [plain, indexed].map(|grid| plain::route(grid, from, to, options()));
    let nodes = [expected.1.nodes, std::mem::replace(&mut found.1.nodes, expected.1.nodes)];
    assert_eq!(found, expected, "{plain:?} from {from:?} to {to:?}");
    nodes
}

fn compare_many(plain: &Grid, indexed: &Grid, count: usize, rng: &mut Rng) -> [u32; 2] {
    (0..count).fold([0, 0], |sums, query| {
        let [from, to] = [(); 2].map(|()| plain::point(plain, 1, rng));
        let nodes = compare(plain, indexed, from, to, query % 2 == 0);
        [sums[0] + nodes[0], sums[1] + nodes[1]]
    })
}

#[test]
fn indexed_routes_are_the_very_same_and_take_fewer_nodes() {
    let (mut rng, mut sums) = (Rng::new(1), [0, 0]);
    for _ in 0..250 {
        let grid = plain::placed_level(&mut rng);
        let nodes = compare_many(&grid, &indexed(&grid), 60, &mut rng);
        sums = [sums[0] + nodes[0], sums[1] + nodes[1]];
    }
    assert!(sums[1] * 2 < sums[0], "{sums:?}");
}

#[test]
fn ties_among_regular_pillars_fall_the_same_way() {
    let mut rng = Rng::new(2);
    for gap in 2..8 {
        let grid = Grid::from_fn(70, 70, |x, z| x % gap != 1 || z % gap != 1).unwrap();
        compare_many(&grid, &indexed(&grid), 200, &mut rng);
    }
}

#[test]
fn routes_of_any_length_stay_the_same() {
    // A winding hall with pillars: from a few hundred steps to more than 16 bits can count.
    let mut rng = Rng::new(3);
    for [columns, rows] in [[60, 40], [100, 90], [200, 120], [300, 200], [500, 300], [900, 400]] {
        let grid = Grid::from_fn(columns, rows, |x, z| match z % 10 {
            4 => x == 0,
            9 => x == columns - 1,
            _ => z % 5 == 0 || !rng.chance(0.02),
        });
        let grid = grid.unwrap();
        compare_many(&grid, &indexed(&grid), 30, &mut rng);
    }
}

#[test]
fn an_edit_sets_the_index_aside_until_it_is_undone_or_built_again() {
    let mut rng = Rng::new(4);
    for _ in 0..60 {
        let mut grid = plain::level(&mut rng);
        let mut fast = indexed(&grid);
        let untouched = fast.clone();
        for _ in 0..4 {
            let (x, z) = (rng.below(grid.columns()), rng.below(grid.rows()));
            let (old, new) = (grid.terrain(x, z), Terrain::from_cost((!grid.is_open(x, z)).into()));
            for terrain in [new, old, new] {
                grid.set(x, z, terrain).unwrap();
                fast.set(x, z, terrain).unwrap();
                assert_eq!(fast.is_indexed(), terrain == old);
                compare_many(&grid, &fast, 4, &mut rng);
            }
            assert!(fast.build_index());
            compare_many(&grid, &fast, 10, &mut rng);
        }
        assert!(untouched.is_indexed());
    }
}

#[test]
fn the_index_is_no_part_of_the_revision_and_survives_placing() {
    let grid = Grid::from_rows(["..#..", "....."]).unwrap();
    assert!(!grid.is_indexed());
    assert_eq!(indexed(&grid).revision(), grid.revision());
    assert!(indexed(&grid).placed([1.0, 2.0, 3.0], 0.5).unwrap().is_indexed());
}

#[test]
fn no_index_is_built_where_it_cannot_serve() {
    let weighted = Grid::from_costs(9, 9, |x, _| 1 + x as u8).unwrap();
    let four = Grid::from_rows(["..#..", "....."]).unwrap().with_directions(Directions::Four);
    let intricate = Grid::from_fn(2000, 2000, |x, z| x % 3 != 1 || z % 3 != 1).unwrap();
    for mut grid in [weighted, four, intricate] {
        assert!(!grid.build_index(), "{grid:?}");
    }
}

#[test]
fn each_added_radius_gets_an_index() {
    let mut rng = Rng::new(5);
    let mut grid = Grid::from_fn(90, 90, |_, _| !rng.chance(0.02)).unwrap();
    grid.add_radius(1.2).unwrap();
    let fast = indexed(&grid);
    let [grid, fast] = [&grid, &fast].map(|grid| grid.for_radius(1.2).unwrap());
    assert!(fast.is_indexed());
    compare_many(grid, fast, 100, &mut rng);
}
