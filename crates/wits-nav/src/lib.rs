//! Where characters can go, and how they get there.

mod ground;
mod route;

pub use ground::{Bounds, Ground};
pub use route::{End, Outcome, Route, RouteOptions, Scratch};
