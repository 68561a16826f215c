//! Cheapest routes on the same maps, with seeded patches of costlier ground.

use std::path::Path;

use anyhow::{Context, Result};
use wits_core::Rng;
use wits_core::math::min;
use wits_nav::{Grid, Route};

use super::peer::Peer;
use super::scenario::{self, Row};
use super::{MOST_PASSES, Ours, SECONDS_FOR_MORE, TIMED_ROWS};
use crate::data;
use crate::report::Report;
use crate::timing::{best_of, geometric_mean, timed};

/// There is a patch for each so many cells of the map.
const CELLS_PER_PATCH: usize = 1024;
/// The least and the most cells along a patch's side.
const PATCH_SIDES: [usize; 2] = [8, 40];

/// The map's costs, row by row: 0 for a wall, and 1 for ground, over which rectangles of cost 1 to 4
/// are laid at random, the later over the earlier.
pub fn patched_costs(grid: &Grid) -> Vec<u8> {
    let (columns, rows) = (grid.columns(), grid.rows());
    let mut rng = Rng::new(1);
    let mut costs = vec![1; columns * rows];
    for _ in 0..columns * rows / CELLS_PER_PATCH {
        let (left, top, cost) = (rng.below(columns), rng.below(rows), 1 + rng.below(4) as u8);
        let [least, most] = PATCH_SIDES;
        let [width, depth] = [(); 2].map(|()| least + rng.below(most - least + 1));
        for z in top..rows.min(top + depth) {
            costs[z * columns..][left..columns.min(left + width)].fill(cost);
        }
    }
    for (index, cost) in costs.iter_mut().enumerate() {
        *cost *= u8::from(grid.is_open(index % columns, index / columns));
    }
    costs
}

pub fn run() -> Result<Report> {
    let (mut wrong, mut ratios, mut details) = (0, Vec::new(), Vec::new());
    for path in data::files("grids", ".map.scen")? {
        let map = measure(&path).with_context(|| path.display().to_string())?;
        wrong += map.0;
        ratios.push(map.1);
        details.push(map.2);
    }
    Ok(Report::default()
        .with("wrong", wrong)
        .with("x_pathfinding_weighted", geometric_mean(&ratios))
        .with_rows("weighted_maps", details))
}

/// One map's count of wrong routes, its ratio, and its details.
fn measure(scenario: &Path) -> Result<(usize, f64, Report)> {
    let map = scenario.with_extension("");
    let level = wits_import::read_level(&map, &Default::default())?.level;
    let plain = level.as_grid().context("the level is not a grid")?;
    let (costs, columns) = (patched_costs(plain), plain.columns());
    let grid = Grid::from_costs(columns, plain.rows(), |x, z| costs[z * columns + x])?;
    let (peer, rows, mut ours) = (Peer::read(&map)?, scenario::read(scenario)?, Ours::new(&grid));
    let count = TIMED_ROWS.min(rows.len());
    let sample: Vec<_> = (0..count).map(|index| &rows[index * rows.len() / count]).collect();

    // No costs are published for these maps, so the peer's are the measure.
    let peer_pass = || timed(|| sample.iter().map(|row| peer.cost(row, &costs)).collect());
    let (cheapest, first): (Vec<_>, _) = peer_pass();
    let wrong = (sample.iter().zip(cheapest))
        .filter(|&(row, cheapest)| !is_right(row, ours.route(row), cheapest, &peer, &costs))
        .count();
    let more = ((SECONDS_FOR_MORE / first) as usize).min(MOST_PASSES - 1);
    let firsts = [ours.pass(&sample), first];
    let later = best_of(more, [&mut || ours.pass(&sample), &mut || peer_pass().1]);
    let [our_time, peer_time] = [0, 1].map(|rival| min(firsts[rival], later[rival]));

    let details = Report::default()
        .with("map", map.file_stem().unwrap_or_default().to_string_lossy())
        .with("wrong", wrong)
        .with("nodes", ours.nodes / count as u64)
        .with("allocations", ours.allocations)
        .with("wits_us", our_time * 1e6 / count as f64)
        .with("pathfinding_us", peer_time * 1e6 / count as f64)
        .with("x_pathfinding", peer_time / our_time);
    Ok((wrong, peer_time / our_time, details))
}

/// Whether the route is legal on the peer's map, and both costs and claims to cost the least.
fn is_right(
    row: &Row,
    route: Option<&Route>,
    cheapest: Option<f64>,
    peer: &Peer,
    costs: &[u8],
) -> bool {
    let (Some(route), Some(cheapest)) = (route, cheapest) else {
        return route.is_none() && cheapest.is_none();
    };
    let cells: Vec<_> = route.points.iter().map(|&[x, _, z]| [x as u16, z as u16]).collect();
    let is_least = |cost: f64| (cost - cheapest).abs() <= 2e-7 * cheapest;
    (cells.first(), cells.last()) == (Some(&row.start), Some(&row.goal))
        && is_least(route.cost.into())
        && peer.walk_over(&cells, |cell| peer.cost_of(cell, costs)).is_some_and(is_least)
}
