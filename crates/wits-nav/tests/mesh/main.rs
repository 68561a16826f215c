//! Navmeshes.

mod baking;
mod levels;
