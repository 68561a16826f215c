//! Reads levels from the files that people have. A bad file gives its name, the line and the cause.
//!
//! [`read_level`] opens a file of any known kind. Each kind also has a function that takes text, for
//! a game that loads its own assets:
//!
//! ```
//! use wits_core::Source;
//!
//! let source = Source::new("yard.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")?;
//! let grid = wits_import::parse_map(&source)?;
//! assert!(grid.is_open(0, 0) && !grid.is_open(1, 0));
//! # Ok::<(), wits_core::Problems>(())
//! ```

mod map;

use std::path::Path;

use wits_core::{Problem, Problems, Source};
use wits_nav::Level;

pub use map::parse_map;

/// Reads a level, of the kind that the file's extension names in either case.
///
/// | extension | kind | limit |
/// |---|---|---|
/// | `.map` | a Moving AI grid: see [`parse_map`] | 8192 cells a side |
pub fn read_level(path: impl AsRef<Path>) -> Result<Level, Problems> {
    let path = path.as_ref();
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("map") => parse_map(&Source::read(path, map::MAX_BYTES)?).map(Level::from),
        _ => {
            let message = "the name does not say what kind of level this is; it must end in .map";
            Err(Problem::new(message).in_file(path.display().to_string()).into())
        }
    }
}
