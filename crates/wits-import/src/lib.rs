//! Reads levels from the files that people have. A bad file gives its name, the line and the cause.
//!
//! [`read_level`] opens a file of any known kind. Tiled and LDtk need the features `tiled` and `ldtk`.
//! Each kind also has a function that takes text, for a game that loads its own assets:
//!
//! ```
//! use wits_core::Source;
//!
//! let source = Source::new("yard.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")?;
//! let grid = wits_import::parse_map(&source)?;
//! assert!(grid.is_open(0, 0) && !grid.is_open(1, 0));
//! # Ok::<(), wits_core::Problems>(())
//! ```

#[cfg(feature = "ldtk")]
mod ldtk;
mod level;
mod map;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod sheet;
#[cfg(feature = "tiled")]
mod tiled;

use std::path::Path;

use wits_core::{Problem, Problems, Source};

#[cfg(feature = "ldtk")]
pub use ldtk::parse_ldtk;
pub use level::{LevelFile, LevelOptions, Marker};
pub use map::parse_map;
#[cfg(feature = "tiled")]
pub use tiled::parse_tiled;

/// Reads a level, of the kind that the file's extension names in either case.
///
/// | extension | kind | feature |
/// |---|---|---|
/// | `.map` | a Moving AI grid | |
/// | `.tmx` | a Tiled map | `tiled` |
/// | `.ldtk` | an LDtk project | `ldtk` |
///
/// A grid has at most 8192 cells a side, and an editor's file at most 256 MB.
pub fn read_level(path: impl AsRef<Path>, options: &LevelOptions) -> Result<LevelFile, Problems> {
    let path = path.as_ref();
    let refuse = |message: &str| Problem::new(message).in_file(path.display().to_string());
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("map") => {
            if *options != (LevelOptions { cell_size: options.cell_size, ..Default::default() }) {
                return Err(refuse("a .map file takes no level option but the cell size").into());
            }
            let grid = parse_map(&Source::read(path, map::MAX_BYTES)?)?;
            let grid = grid.placed([0.0; 3], options.cell_size.unwrap_or(1.0));
            Ok(LevelFile::new(grid.map_err(|error| refuse(&error.to_string()))?))
        }
        #[cfg(feature = "tiled")]
        Some("tmx") => sheet::read(path, options, parse_tiled),
        #[cfg(feature = "ldtk")]
        Some("ldtk") => sheet::read(path, options, parse_ldtk),
        #[cfg(not(feature = "tiled"))]
        Some("tmx") => Err(refuse("turn on the feature \"tiled\" to read this file").into()),
        #[cfg(not(feature = "ldtk"))]
        Some("ldtk") => Err(refuse("turn on the feature \"ldtk\" to read this file").into()),
        _ => Err(refuse(
            "the name does not say what kind of level this is; it must end in .map, .tmx or .ldtk",
        )
        .into()),
    }
}
