//! A `.scen` file: pairs of cells, with the published length between them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use wits_core::Source;

pub struct Row {
    pub start: [u16; 2],
    pub goal: [u16; 2],
    /// `None` where there is no route.
    length: Option<f64>,
}

impl Row {
    /// Whether a length is the published one, which is rounded.
    pub fn accepts(&self, length: Option<f64>) -> bool {
        match (self.length, length) {
            (Some(published), Some(found)) => {
                (found - published).abs() <= 0.0051 + 1e-5 * published
            }
            (published, found) => published == found,
        }
    }

    /// Reads from the line's end, since the map's name may hold spaces.
    pub fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split_whitespace().rev();
        let length: f64 = fields.next()?.parse().ok()?;
        let mut index = || fields.next()?.parse().ok();
        let [goal_z, goal_x, start_z, start_x] = [index()?, index()?, index()?, index()?];
        let (start, goal) = ([start_x, start_z], [goal_x, goal_z]);
        Some(Self { start, goal, length: (length > 0.0 || start == goal).then_some(length) })
    }
}

pub fn read(path: &Path) -> Result<Vec<Row>> {
    let rows = (Source::read(path, 1 << 28)?.text().lines().zip(1..))
        .filter(|(line, _)| !line.trim().is_empty() && !line.starts_with("version"))
        .map(|(line, number)| Row::parse(line).with_context(|| format!("line {number} is no row")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!rows.is_empty(), "the file has no rows");
    Ok(rows)
}
