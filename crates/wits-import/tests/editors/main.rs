//! Maps from Tiled and LDtk.

mod ldtk;
mod tiled;

use wits_core::{Problem, Problems, Source};
use wits_import::{LevelFile, LevelOptions};

type Parser = fn(
    &Source,
    &LevelOptions,
    &mut dyn FnMut(&str) -> Result<Source, Problems>,
) -> Result<LevelFile, Problems>;

/// `options` are the members of a JSON object. `other` is the text of the one file named "other".
fn read(parse: Parser, text: &str, options: &str, other: &str) -> Result<LevelFile, String> {
    let options = serde_json::from_str(&format!("{{{options}}}")).unwrap();
    let mut open = |name: &str| match name {
        "other" => Source::new(name, other),
        _ => Err(Problem::new("absent").in_file(name).into()),
    };
    parse(&Source::new("a", text).unwrap(), &options, &mut open).map_err(|it| it.to_string())
}

/// The rows, with spaces between: `#` is a wall, `~` is water, and a digit is a cost.
fn cells(file: &LevelFile) -> String {
    let grid = file.level.as_grid().unwrap();
    let cell = |x, z| match grid.terrain(x, z) {
        terrain if terrain.cost > 0 => char::from(b'0' + terrain.cost),
        terrain if terrain.blocks_sight => '#',
        _ => '~',
    };
    let row = |z| (0..grid.columns()).map(|x| cell(x, z)).collect::<String>();
    Vec::from_iter((0..grid.rows()).map(row)).join(" ")
}

#[track_caller]
fn assert_refused(result: Result<LevelFile, String>, expected: &str) {
    let message = result.unwrap_err();
    assert!(message.contains(expected), "{message}");
}
