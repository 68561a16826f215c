//! Navmeshes.

mod baking;
mod file;
mod levels;
mod links;
mod ready;
