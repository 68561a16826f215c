use wits_core::Rng;
use wits_core::math::min;
use wits_nav::{Directions, Grid, Ground, Terrain};

use crate::edits::{assert_labels_match_a_flood_fill, edit, rebuilt};
use crate::plain;

#[test]
fn clearance_is_the_distance_to_the_nearest_blocked_cell_or_edge() {
    for seed in 0..80 {
        let rng = &mut Rng::new(seed);
        let mut grid = plain::level(rng).placed([0.0; 3], 0.5).unwrap();
        (0..3).for_each(|_| edit(&mut grid, rng));
        for _ in 0..20 {
            let (x, z) = (rng.below(grid.columns()), rng.below(grid.rows()));
            let (centre, far) = (grid.centre(x, z), grid.bounds().max);
            let to_wall = plain::gap(&grid, centre, |[x, z]| !grid.is_open(x, z));
            let to_edges = [centre[0], centre[2], far[0] - centre[0], far[2] - centre[2]];
            let expected = to_edges.into_iter().fold(to_wall, min);
            assert!((grid.clearance(x, z) - expected).abs() < 1e-4, "seed {seed}: {x}, {z}");
        }
    }
}

#[test]
fn the_grid_for_a_radius_has_the_cells_with_that_clearance_after_edits() {
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let mut grid = plain::level(rng);
        let radii = [0.0, 1.5, rng.between(0.2, 1.4), rng.between(1.6, 6.0)];
        radii.iter().for_each(|&radius| grid.add_radius(radius).unwrap());
        grid = grid.placed([3.0; 3], [1.0, 0.6][rng.below(2)]).unwrap();
        (0..20).for_each(|_| edit(&mut grid, rng));
        grid = grid.with_directions(Directions::Four);
        for radius in radii {
            let expected = rebuilt(&grid, |x, z| {
                let cost = if grid.clearance(x, z) >= radius { grid.cost(x, z) } else { 0 };
                Terrain { cost, ..grid.terrain(x, z) }
            });
            let layer = grid.for_radius(radius).unwrap();
            assert_eq!(layer.revision(), expected.with_directions(Directions::Four).revision());
            assert_labels_match_a_flood_fill(layer);
        }
    }
}

#[test]
fn a_wide_character_passes_once_the_gap_is_widened() {
    let mut grid = Grid::from_fn(11, 7, |x, z| x != 5 || z == 3).unwrap();
    grid.add_radius(1.2).unwrap();
    let (a, b) = (grid.centre(1, 3), grid.centre(9, 3));
    let passes =
        |grid: &Grid| [0.5, 1.0, 1.3].map(|r| Some(grid.for_radius(r)?.is_reachable(a, b)));
    let before = grid.clone();
    grid.set(5, 2, Terrain::GROUND).unwrap();
    grid.set(5, 4, Terrain::GROUND).unwrap();
    assert_eq!(passes(&before), [Some(true), Some(false), None]);
    assert_eq!(passes(&grid), [Some(true), Some(true), None]);
}
