//! Shortest eight-direction routes on the Moving AI maps.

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
use crate::{data, heap};

const TIMED_ROWS: usize = 200;
const MOST_PASSES: usize = 3;
/// What the passes after the first may take on one map: the peer needs over a minute on the largest.
const SECONDS_FOR_MORE: f64 = 2.0;

struct Measured {
    rows: usize,
    wrong: usize,
    x_pathfinding: f64,
    details: Report,
}

/// A part's name for `--part`, and its work. The parts' counts of `wrong` are summed.
type Part = (&'static str, fn() -> Result<Report>);

pub const PARTS: &[Part] = &[
    // Eight directions at one cost.
    ("uniform", uniform),
];

pub fn run(only: Option<&str>) -> Result<Report> {
    (PARTS.iter().filter(|(name, _)| only.is_none_or(|only| only == *name)))
        .try_fold(Report::default(), |report, (_, part)| Ok(report.merged(part()?)))
}

fn uniform() -> Result<Report> {
    let maps = (data::files("grids", ".map.scen")?.iter())
        .map(|path| measure(path).with_context(|| path.display().to_string()))
        .collect::<Result<Vec<_>>>()?;
    let ratios: Vec<_> = maps.iter().map(|map| map.x_pathfinding).collect();
    Ok(Report::default()
        .with("rows", maps.iter().map(|map| map.rows).sum::<usize>())
        .with("wrong", maps.iter().map(|map| map.wrong).sum::<usize>())
        .with("x_pathfinding", geometric_mean(&ratios))
        .with_rows("maps", maps.into_iter().map(|map| map.details).collect()))
}

fn measure(scenario: &Path) -> Result<Measured> {
    let map = scenario.with_extension("");
    let ((level, usage), load) = timed(|| heap::measure(|| wits_import::read_level(&map)));
    let level = level?;
    let grid = level.as_grid().context("the level is not a grid")?;
    let peer = Peer::read(&map)?;
    let rows = scenario::read(scenario)?;
    let mut ours = Ours { grid, scratch: Scratch::default(), route: Route::default() };
    let wrong = rows.iter().filter(|row| !is_right(row, ours.route(row), &peer)).count();

    let count = TIMED_ROWS.min(rows.len());
    let sample: Vec<_> = (0..count).map(|index| &rows[index * rows.len() / count]).collect();
    let (mut nodes, mut allocations, mut peer_wrong) = (0, 0, 0);
    let mut our_pass = || {
        let visited = |row: &&Row| black_box(ours.route(row)).map_or(0, |route| route.nodes);
        let pass = || timed(|| sample.iter().map(visited).map(u64::from).sum());
        let ((sum, seconds), usage) = heap::measure(pass);
        (nodes, allocations) = (sum, usage.allocations);
        seconds
    };
    let mut peer_pass = || {
        let pass = || sample.iter().filter(|row| !row.accepts(peer.length(row))).count();
        let seconds;
        (peer_wrong, seconds) = timed(pass);
        seconds
    };
    let first = best_of(1, [&mut our_pass, &mut peer_pass]);
    let more = ((SECONDS_FOR_MORE / first[1]) as usize).min(MOST_PASSES - 1);
    let later = best_of(more, [&mut our_pass, &mut peer_pass]);
    let [our_time, peer_time] = [0, 1].map(|rival| min(first[rival], later[rival]));
    ensure!(peer_wrong == 0, "the peer misses {peer_wrong} published lengths");

    let x_pathfinding = peer_time / our_time;
    let details = Report::default()
        .with("map", map.file_stem().unwrap_or_default().to_string_lossy())
        .with("wrong", wrong)
        .with("load_ms", load * 1e3)
        .with("level_kb", usage.bytes / 1000)
        .with("nodes", nodes / count as u64)
        .with("allocations", allocations)
        .with("wits_us", our_time * 1e6 / count as f64)
        .with("pathfinding_us", peer_time * 1e6 / count as f64)
        .with("x_pathfinding", x_pathfinding);
    Ok(Measured { rows: rows.len(), wrong, x_pathfinding, details })
}

struct Ours<'a> {
    grid: &'a Grid,
    scratch: Scratch,
    route: Route,
}

impl Ours<'_> {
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
