//! Hierarchical search on the weighted maps, against `hierarchical_pathfinding` and our exact search.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};
use wits_core::math::{max, min};
use wits_nav::{Grid, Ground, Hierarchy, Outcome, Route, RouteOptions, Scratch, Terrain};

use super::{scenario, weighted};
use crate::report::Report;
use crate::timing::{best_of, geometric_mean, timed};
use crate::{data, heap};

const ROWS: usize = 100;
const PASSES: usize = 2;
/// The peer is timed with each, and keeps its best on each map.
const PEER_CHUNKS: [usize; 2] = [16, 32];

type Pair = [[usize; 2]; 2];

struct Figures {
    x_peer: f64,
    x_exact: f64,
    excess: f64,
    excess_over_smoothed: f64,
    details: Report,
}

pub fn run() -> Result<Report> {
    let mut maps = Vec::new();
    for path in data::files("grids", ".map.scen")? {
        maps.push(compare(&path).with_context(|| path.display().to_string())?);
    }
    let column = |figure: fn(&Figures) -> f64| maps.iter().map(figure).collect::<Vec<_>>();
    Ok(Report::default()
        .with("x_hierarchical", geometric_mean(&column(|map| map.x_peer)))
        .with("x_hierarchical_over_exact", geometric_mean(&column(|map| map.x_exact)))
        .with("hierarchical_excess", mean(&column(|map| map.excess)))
        .with("hierarchical_excess_over_smoothed", mean(&column(|map| map.excess_over_smoothed)))
        .with_rows("hierarchical_maps", maps.into_iter().map(|map| map.details).collect()))
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn compare(scenario: &Path) -> Result<Figures> {
    let map = scenario.with_extension("");
    let level = wits_import::read_level(&map, &Default::default())?.level;
    let plain = level.as_grid().context("the level is not a grid")?;
    let (costs, columns) = (weighted::patched_costs(plain), plain.columns());
    let grid = Grid::from_costs(columns, plain.rows(), |x, z| costs[z * columns + x])?;
    let pairs = sample(&grid, scenario)?;
    let ((hierarchy, usage), build) = timed(|| heap::measure(|| Hierarchy::new(&grid)));

    let (mut scratch, mut route) = (Scratch::default(), Route::default());
    let mut pass = |hierarchy: Option<&Hierarchy>, smooth| {
        let options = RouteOptions::default().with_smooth(smooth);
        let ask = |pair: &Pair| {
            let [from, to] = pair.map(|[x, z]| grid.centre(x, z));
            let outcome = match hierarchy {
                Some(graph) => {
                    graph.find_route(&grid, from, to, &options, &mut scratch, &mut route).0
                }
                None => grid.find_route(from, to, &options, &mut scratch, &mut route),
            };
            (outcome == Outcome::Complete).then(|| route.clone())
        };
        let (routes, seconds) = timed(|| pairs.iter().map(ask).collect::<Option<Vec<_>>>());
        routes.map(|routes| (routes, seconds)).context("a reachable goal was missed")
    };
    let (least, _) = pass(None, false)?;
    let (least_smoothed, exact_time) = pass(None, true)?;
    let (ours, _) = pass(Some(&hierarchy), true)?;
    let is_legal = |route: &Route| route.points.windows(2).all(|leg| grid.can_walk(leg[0], leg[1]));
    ensure!(ours.iter().all(is_legal), "a route touches a wall");
    let excesses = |base: &[Route]| -> Vec<f64> {
        ours.iter().zip(base).map(|(ours, base)| f64::from(ours.cost / base.cost) - 1.0).collect()
    };

    let cost = |(x, z): (usize, usize)| match costs[z * columns + x] {
        0 => -1,
        cost => cost.into(),
    };
    let [mut our_time, mut peer_time] = [f64::INFINITY; 2];
    for chunk_size in PEER_CHUNKS {
        let config = PathCacheConfig { chunk_size, ..PathCacheConfig::HIGH_PERFORMANCE };
        let neighbours = MooreNeighborhood::new(columns, grid.rows());
        let peer = PathCache::new((columns, grid.rows()), cost, neighbours, config);
        let ask = |&[[x, z], [to_x, to_z]]: &Pair| {
            peer.find_path((x, z), (to_x, to_z), cost).map(|path| black_box(path.resolve(cost)))
        };
        let mut peer_pass = || timed(|| pairs.iter().filter_map(ask).count()).1;
        let mut our_pass = || pass(Some(&hierarchy), true).map_or(f64::INFINITY, |(_, time)| time);
        let [ours, peers] = best_of(PASSES, [&mut our_pass, &mut peer_pass]);
        (our_time, peer_time) = (min(our_time, ours), min(peer_time, peers));
    }

    let each = |total: f64| total / pairs.len() as f64;
    let nodes = |routes: &[Route]| each(routes.iter().map(|route| f64::from(route.nodes)).sum());
    let (excess, over_smoothed) = (mean(&excesses(&least)), excesses(&least_smoothed));
    let details = Report::default()
        .with("map", map.file_stem().unwrap_or_default().to_string_lossy())
        .with("build_ms", build * 1e3)
        .with("kb", usage.bytes / 1000)
        .with("repair_us", each(repair_time(grid, hierarchy, &pairs)?) * 1e6)
        .with("nodes", nodes(&ours))
        .with("exact_nodes", nodes(&least))
        .with("wits_us", each(our_time) * 1e6)
        .with("exact_us", each(exact_time) * 1e6)
        .with("peer_us", each(peer_time) * 1e6)
        .with("excess", excess)
        .with("over_smoothed", mean(&over_smoothed))
        .with("worst", over_smoothed.iter().copied().fold(0.0, max));
    Ok(Figures {
        x_peer: peer_time / our_time,
        x_exact: exact_time / our_time,
        excess,
        excess_over_smoothed: mean(&over_smoothed),
        details,
    })
}

/// Evenly spaced rows of the scenario, of those that have a route of some length.
fn sample(grid: &Grid, scenario: &Path) -> Result<Vec<Pair>> {
    let pairs: Vec<Pair> = (scenario::read(scenario)?.iter())
        .map(|row| [row.start, row.goal].map(|cell| cell.map(usize::from)))
        .filter(|&[a, b]| {
            a != b && grid.is_reachable(grid.centre(a[0], a[1]), grid.centre(b[0], b[1]))
        })
        .collect();
    ensure!(!pairs.is_empty(), "no row has a route");
    let count = ROWS.min(pairs.len());
    Ok((0..count).map(|index| pairs[index * pairs.len() / count]).collect())
}

/// Blocks each pair's start in turn, and returns the seconds that the repairs took.
fn repair_time(mut grid: Grid, mut hierarchy: Hierarchy, pairs: &[Pair]) -> Result<f64> {
    let mut seconds = 0.0;
    for &[[x, z], _] in pairs {
        grid.set(x, z, Terrain::WALL)?;
        seconds += timed(|| hierarchy.repair(&grid)).1;
    }
    Ok(seconds)
}
