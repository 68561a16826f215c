//! What it takes to block or open one cell, and to be ready for the next query.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};
use wits_core::Rng;
use wits_core::math::{max, min};
use wits_nav::{Ground, Terrain};

use crate::data;
use crate::report::Report;
use crate::timing::{best_of, geometric_mean, timed};

/// Each is blocked and opened again.
const CELLS: usize = 100;
const PASSES: usize = 3;
/// The peer's default, and its setting for speed. The quicker at edits counts.
const PEER_CHUNKS: [usize; 2] = [8, 16];

pub fn run() -> Result<Report> {
    let maps = (data::files("grids", ".map")?.iter())
        .map(|path| measure(path).with_context(|| path.display().to_string()))
        .collect::<Result<Vec<_>>>()?;
    let (ratios, rows): (Vec<_>, _) = maps.into_iter().unzip();
    Ok(Report::default().with("x_edit", geometric_mean(&ratios)).with_rows("edits", rows))
}

fn measure(map: &Path) -> Result<(f64, Report)> {
    let mut grid = wits_import::read_level(map, &Default::default())?
        .level
        .as_grid()
        .context("it is not a grid")?
        .clone();
    let (columns, rows, revision) = (grid.columns(), grid.rows(), grid.revision());
    ensure!(grid.walkable_area() > 0.0, "no cell is open");
    let mut rng = Rng::new(1);
    let cells = std::iter::repeat_with(|| (rng.below(columns), rng.below(rows)));
    let open = cells.filter(|&(x, z)| grid.is_open(x, z)).take(CELLS);
    let edits: Vec<_> = open.flat_map(|cell| [(cell, 0), (cell, 1)]).collect();
    let mut costs: Vec<_> =
        (0..columns * rows).map(|i| grid.cost(i % columns, i / columns)).collect();
    let cost = |costs: &[u8], (x, z): (usize, usize)| match costs[z * columns + x] {
        0 => -1,
        cost => isize::from(cost),
    };

    let mut edit = |&((x, z), cost): &_| grid.set(x, z, Terrain::from_cost(cost));
    let mut times = [f64::INFINITY; 2];
    for chunk_size in PEER_CHUNKS {
        let config = PathCacheConfig { chunk_size, ..PathCacheConfig::HIGH_PERFORMANCE };
        let neighbours = MooreNeighborhood::new(columns, rows);
        let mut peer = PathCache::new((columns, rows), |at| cost(&costs, at), neighbours, config);
        let mut peer_edit = |&((x, z), new): &((usize, usize), u8)| {
            costs[z * columns + x] = new;
            peer.tiles_changed(&[(x, z)], |at| cost(&costs, at));
        };
        let mut our_pass = || timed(|| edits.iter().try_for_each(&mut edit)).1;
        let mut peer_pass = || timed(|| edits.iter().for_each(&mut peer_edit)).1;
        let best = best_of(PASSES, [&mut our_pass, &mut peer_pass]);
        times = [0, 1].map(|rival| min(times[rival], best[rival]));
    }
    let mut slowest = 0.0;
    for one in &edits {
        let (result, seconds) = timed(|| edit(one));
        result?;
        slowest = max(slowest, seconds);
    }
    ensure!(grid.revision() == revision, "the edits did not restore the map");
    let [ours, peers] = times.map(|seconds| seconds * 1e6 / edits.len() as f64);
    let details = Report::default()
        .with("map", map.file_stem().unwrap_or_default().to_string_lossy())
        .with("wits_us", ours)
        .with("slowest_us", slowest * 1e6)
        .with("peer_us", peers)
        .with("x_edit", peers / ours);
    Ok((peers / ours, details))
}
