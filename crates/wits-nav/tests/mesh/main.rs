//! Navmeshes.

mod baking;
mod file;
mod heights;
mod levels;
mod links;
mod queries;
mod ready;
mod sight;
