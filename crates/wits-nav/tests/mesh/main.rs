//! Navmeshes.

mod baking;
mod file;
mod levels;
mod ready;
