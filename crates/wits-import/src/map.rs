//! The `.map` format of the Moving AI Lab's benchmarks.

use wits_core::{Problems, Source, suggest};
use wits_nav::{Grid, Terrain};

/// The largest grid, with room for a header and line ends.
pub(crate) const MAX_BYTES: u64 = (Grid::MAX_SIDE * (Grid::MAX_SIDE + 64)) as u64;

const KEYS: [&str; 4] = ["type", "height", "width", "map"];

/// A line that is not blank, trimmed, and its offset in the text.
type Line<'a> = (usize, &'a str);

/// Reads a Moving AI map as a grid of 1 m cells, whose first row is at z = 0.
///
/// The header has the lines `type octile`, `height N`, `width N` and `map`; a row of cells follows
/// on each line. `.`, `G` and `S` are walkable. `@`, `O` and `T` are walls. `W` is water, which
/// blocks walking but not sight.
pub fn parse_map(source: &Source) -> Result<Grid, Problems> {
    let text = source.text();
    let mut lines = (text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()))
        .map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line));
    let (width, height) = header(source, &mut lines)?;

    let mut rows = Vec::with_capacity(height);
    while let Some((offset, row)) = lines.next() {
        if rows.len() == height {
            let message = format!("the header gives a height of {height}, but the rows go on");
            return Err(source.problem(offset, message).into());
        }
        if let Some(column) = row.bytes().position(|byte| terrain(byte).is_none()) {
            let odd: String = row[column..].chars().take(1).collect();
            let message = format!(
                "no cell is written {odd:?}; use . G S for ground, @ O T for walls, W for water"
            );
            return Err(source.problem(offset + column, message).into());
        }
        if row.len() != width {
            let is_cut = row.len() < width && lines.next().is_none();
            let message = format!(
                "{}row {} of {height} has {} cells, but the header gives a width of {width}",
                if is_cut { "the map is cut off: " } else { "" },
                rows.len() + 1,
                row.len(),
            );
            return Err(source.problem(offset + row.len().min(width), message).into());
        }
        rows.push(row.as_bytes());
    }
    if rows.len() < height {
        let message = format!("the map is cut off: it has {} of its {height} rows", rows.len());
        return Err(source.problem(text.trim_end().len(), message).into());
    }
    Grid::from_terrain(width, height, |x, z| terrain(rows[z][x]).unwrap_or(Terrain::WALL))
        .map_err(|error| source.problem(0, error.to_string()).into())
}

fn terrain(cell: u8) -> Option<Terrain> {
    match cell {
        b'.' | b'G' | b'S' => Some(Terrain::GROUND),
        b'@' | b'O' | b'T' => Some(Terrain::WALL),
        b'W' => Some(Terrain::WATER),
        _ => None,
    }
}

/// Reads up to the line `map`, and returns the width and the height.
fn header<'a>(
    source: &Source,
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<(usize, usize), Problems> {
    let (mut width, mut height) = (None, None);
    for (offset, line) in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (key, value) = (excerpt(key).to_ascii_lowercase(), value.trim_start());
        let at_key = |message: String| Problems::from(source.problem(offset, message));
        let at_value = |wanted: &str| {
            let message = format!("the {key} must be {wanted}, not {:?}", excerpt(value));
            Problems::from(source.problem(offset + line.len() - value.len(), message))
        };
        match key.as_str() {
            "type" if value.eq_ignore_ascii_case("octile") => {}
            "type" => return Err(at_value("\"octile\"")),
            "width" | "height" => {
                let cells = value.parse().ok().filter(|cells| (1..=Grid::MAX_SIDE).contains(cells));
                let cells = cells.ok_or_else(|| {
                    at_value(&format!("a whole number from 1 to {}", Grid::MAX_SIDE))
                })?;
                let side = if key == "width" { &mut width } else { &mut height };
                if side.replace(cells).is_some() {
                    return Err(at_key(format!("the header gives the {key} twice")));
                }
            }
            "map" if value.is_empty() => {
                let missing = if width.is_none() { "width" } else { "height" };
                let lack = || at_key(format!("the header gives no {missing}; add \"{missing} N\""));
                return width.zip(height).ok_or_else(lack);
            }
            "map" => return Err(at_key("the rows must start on the line after \"map\"".into())),
            _ if line.bytes().all(|byte| terrain(byte).is_some()) => {
                return Err(at_key(format!("a row comes before the header's end; {HEADER}")));
            }
            _ => return Err(at_key(format!("a header has no key {key:?}{}", suggest(&key, KEYS)))),
        }
    }
    let end = source.text().trim_end().len();
    let cause = if end == 0 { "the file is empty" } else { "the map is cut off in its header" };
    Err(Problems::from(source.problem(end, format!("{cause}; {HEADER}"))))
}

const HEADER: &str =
    "a map starts with the lines \"type octile\", \"height N\", \"width N\" and \"map\"";

/// As much of a word as a message should quote.
pub(crate) fn excerpt(word: &str) -> &str {
    &word[..word.floor_char_boundary(32)]
}
