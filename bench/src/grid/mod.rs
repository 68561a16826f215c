//! Shortest eight-direction routes on the Moving AI maps.

mod changing;
mod edit;
mod hierarchical;
mod peer;
mod scenario;
mod weighted;

use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use wits_core::math::min;
use wits_nav::{Grid, Ground, Outcome, Route, RouteOptions, Scratch};

use self::peer::Peer;
use self::scenario::Row;
use crate::report::Report;
use crate::timing::{best_of, geometric_mean, timed};
use crate::{Part, data, heap};

const TIMED_ROWS: usize = 200;
const MOST_PASSES: usize = 3;
/// What the passes after the first may take on one map: the peer needs over a minute on the largest.
const SECONDS_FOR_MORE: f64 = 2.0;

struct Measured {
    rows: usize,
    wrong: usize,
    /// Without the index, and with it.
    x_pathfinding: [f64; 2],
    details: [Report; 2],
}

pub const PARTS: &[Part] = &[
    // Eight directions at one cost, without the index and with it.
    ("uniform", uniform),
    // The same maps, with patches of costlier ground.
    ("weighted", weighted::run),
    // Hierarchical search on the weighted maps.
    ("hierarchical", hierarchical::run),
    // Queries between edits.
    ("changing", changing::run),
    // One cell blocked or opened.
    ("edit", edit::run),
];

fn uniform() -> Result<Report> {
    let maps = (data::files("grids", ".map.scen")?.iter())
        .map(|path| measure(path).with_context(|| path.display().to_string()))
        .collect::<Result<Vec<_>>>()?;
    let [plain, indexed] = [0, 1]
        .map(|i| geometric_mean(&maps.iter().map(|map| map.x_pathfinding[i]).collect::<Vec<_>>()));
    let totals = Report::default()
        .with("rows", maps.iter().map(|map| map.rows).sum::<usize>())
        .with("wrong", maps.iter().map(|map| map.wrong).sum::<usize>())
        .with("x_pathfinding", plain)
        .with("x_pathfinding_indexed", indexed);
    let (plain, indexed) = maps.into_iter().map(|map| map.details.into()).unzip();
    Ok(totals.with_rows("maps", plain).with_rows("indexed_maps", indexed))
}

fn measure(scenario: &Path) -> Result<Measured> {
    let map = scenario.with_extension("");
    let ((level, usage), load) =
        timed(|| heap::measure(|| wits_import::read_level(&map, &Default::default())));
    let level = level?.level;
    let grid = level.as_grid().context("the level is not a grid")?;
    let mut indexed = grid.clone();
    let ((is_indexed, index_usage), build) = timed(|| heap::measure(|| indexed.build_index()));
    ensure!(is_indexed, "the grid is too intricate for an index");
    let peer = Peer::read(&map)?;
    let rows = scenario::read(scenario)?;
    let [mut ours, mut fast] = [grid, &indexed].map(Ours::new);
    let mut wrong = [0, 0];
    for row in &rows {
        let routes = [ours.route(row), fast.route(row)];
        let [points, indexed_points] = routes.map(|route| route.map(|route| &route.points));
        wrong[0] += usize::from(!is_right(row, routes[0], &peer));
        wrong[1] += usize::from(!is_right(row, routes[1], &peer) || indexed_points != points);
    }

    let count = TIMED_ROWS.min(rows.len());
    let sample: Vec<_> = (0..count).map(|index| &rows[index * rows.len() / count]).collect();
    let mut peer_wrong = 0;
    let mut peer_pass = || {
        let pass = || sample.iter().filter(|row| !row.accepts(peer.length(row))).count();
        let seconds;
        (peer_wrong, seconds) = timed(pass);
        seconds
    };
    let mut passes = |passes| {
        best_of(passes, [&mut || ours.pass(&sample), &mut || fast.pass(&sample), &mut peer_pass])
    };
    let first = passes(1);
    let later = passes(((SECONDS_FOR_MORE / first[2]) as usize).min(MOST_PASSES - 1));
    let [times @ .., peer_time] = [0, 1, 2].map(|rival| min(first[rival], later[rival]));
    ensure!(peer_wrong == 0, "the peer misses {peer_wrong} published lengths");

    let x_pathfinding = times.map(|time| peer_time / time);
    let row = |i: usize, ours: &Ours| {
        Report::default()
            .with("map", map.file_stem().unwrap_or_default().to_string_lossy())
            .with("wrong", wrong[i])
            .with(["load_ms", "index_ms"][i], [load, build][i] * 1e3)
            .with(["level_kb", "index_kb"][i], [usage, index_usage][i].bytes / 1000)
            .with("nodes", ours.nodes / count as u64)
            .with("allocations", ours.allocations)
            .with("wits_us", times[i] * 1e6 / count as f64)
            .with("pathfinding_us", peer_time * 1e6 / count as f64)
            .with("x_pathfinding", x_pathfinding[i])
    };
    let details = [row(0, &ours), row(1, &fast)];
    Ok(Measured { rows: rows.len(), wrong: wrong[0] + wrong[1], x_pathfinding, details })
}

struct Ours<'a> {
    grid: &'a Grid,
    scratch: Scratch,
    route: Route,
    /// What the last pass took.
    nodes: u64,
    allocations: u64,
}

impl<'a> Ours<'a> {
    fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            scratch: Scratch::default(),
            route: Route::default(),
            nodes: 0,
            allocations: 0,
        }
    }

    /// The seconds that these rows take.
    fn pass(&mut self, rows: &[&Row]) -> f64 {
        let visited = |row: &&Row| black_box(self.route(row)).map_or(0, |route| route.nodes);
        let pass = || timed(|| rows.iter().map(visited).map(u64::from).sum());
        let ((nodes, seconds), usage) = heap::measure(pass);
        (self.nodes, self.allocations) = (nodes, usage.allocations);
        seconds
    }

    fn route(&mut self, row: &Row) -> Option<&Route> {
        let [from, to] = [row.start, row.goal].map(|[x, z]| self.grid.centre(x.into(), z.into()));
        let options = RouteOptions::default().with_smooth(false);
        let outcome = self.grid.find_route(from, to, &options, &mut self.scratch, &mut self.route);
        let is_exact = !self.route.start_snapped && !self.route.goal_snapped;
        (outcome == Outcome::Complete && is_exact).then_some(&self.route)
    }
}

/// Walks the waypoints on the peer's copy of the map, which owes nothing to our reader.
fn is_right(row: &Row, route: Option<&Route>, peer: &Peer) -> bool {
    let Some(route) = route else { return row.accepts(None) };
    let cells: Vec<_> = route.points.iter().map(|&[x, _, z]| [x as u16, z as u16]).collect();
    cells.first() == Some(&row.start)
        && cells.last() == Some(&row.goal)
        && row.accepts(Some(route.length.into()))
        && peer.walk(&cells).is_some_and(|length| row.accepts(Some(length)))
}
