//! Navmeshes.

mod baking;
mod brute;
mod file;
mod heights;
mod levels;
mod links;
mod queries;
mod ready;
mod routes;
mod sight;
