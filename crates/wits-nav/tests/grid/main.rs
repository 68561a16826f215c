//! Grids, held equal to slow and obvious versions of each query.

mod edits;
mod hierarchy;
mod index;
mod making;
mod places;
mod plain;
mod routes;
mod sizes;
mod tactics;
mod weighted;
