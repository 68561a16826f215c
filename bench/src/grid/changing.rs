//! Runs in which patches are stamped on an open grid between queries.

use std::path::Path;

use anyhow::{Context, Result, bail};
use wits_core::Source;
use wits_nav::{CellRect, Grid, Route, Scratch, Terrain};

use super::peer::Peer;
use super::scenario::Row;
use super::{Ours, is_right};
use crate::data;
use crate::report::Report;
use crate::timing::timed;

pub fn run() -> Result<Report> {
    let runs = (data::files("changing-grids", ".scen")?.iter())
        .map(|path| replay(path).with_context(|| path.display().to_string()))
        .collect::<Result<Vec<_>>>()?;
    let (wrong, rows): (Vec<_>, _) = runs.into_iter().unzip();
    Ok(Report::default().with("wrong", wrong.iter().sum::<usize>()).with_rows("changing", rows))
}

/// Each patch's rows, in the order of the file.
fn patches(text: &str) -> Vec<Vec<&str>> {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_row = |line: &&str| !line.starts_with(|first: char| first.is_ascii_lowercase());
    let after_each_header = lines.split(|&line| line == "map").skip(1);
    after_each_header.map(|rest| rest.iter().copied().take_while(is_row).collect()).collect()
}

fn replay(path: &Path) -> Result<(usize, Report)> {
    let commands = Source::read(path, 1 << 28)?;
    let header = |key: &str| {
        let value = commands.text().lines().find_map(|line| line.strip_prefix(key));
        value.map(str::trim).with_context(|| format!("the header has no {key:?}"))
    };
    let (columns, rows) = (header("width ")?.parse()?, header("height ")?.parse()?);
    let patch_file = Source::read(path.with_file_name(header("patch ")?), 1 << 28)?;
    let patches = patches(patch_file.text());

    let mut grid = Grid::from_fn(columns, rows, |_, _| true)?;
    // The routes are walked on a copy that owes nothing to our edits.
    let (mut copy, mut peer) = (vec![".".repeat(columns); rows], None);
    let (mut scratch, mut route) = (Scratch::default(), Route::default());
    let (mut queries, mut wrong, mut stamps, mut seconds) = (0, 0, 0, 0.0);
    for (line, number) in commands.text().lines().zip(1..) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["P", _, index, x, z] => {
                let patch = patches.get(index.parse::<usize>()?).context("a patch is missing")?;
                let width = patch.first().map_or(0, |row| row.len());
                let rect = CellRect::new(x.parse()?, z.parse()?, width, patch.len());
                let terrain = |x: usize, z: usize| {
                    let letter = patch[z - rect.z].as_bytes().get(x - rect.x);
                    Terrain::from_cost((letter == Some(&b'.')).into())
                };
                let (result, time) = timed(|| grid.fill_with(rect, terrain));
                result?;
                for (row, new) in copy[rect.z..].iter_mut().zip(patch) {
                    row.replace_range(rect.x..rect.x + width, new);
                }
                (peer, stamps, seconds) = (None, stamps + 1, seconds + time);
            }
            ["Q", ..] => {
                let row = Row::parse(line).with_context(|| format!("line {number} is no query"))?;
                let peer = peer.get_or_insert_with(|| {
                    Peer::new(&copy.iter().map(String::as_str).collect::<Vec<_>>())
                });
                let mut ours = Ours { scratch, route, ..Ours::new(&grid) };
                wrong += usize::from(!is_right(&row, ours.route(&row), peer));
                (scratch, route, queries) = (ours.scratch, ours.route, queries + 1);
            }
            ["P", ..] => bail!("line {number} is no stamp"),
            _ => {}
        }
    }
    let details = Report::default()
        .with("run", path.file_stem().unwrap_or_default().to_string_lossy())
        .with("queries", queries)
        .with("wrong", wrong)
        .with("patches", stamps)
        .with("patch_us", seconds * 1e6 / f64::from(stamps.max(1)));
    Ok((wrong, details))
}
