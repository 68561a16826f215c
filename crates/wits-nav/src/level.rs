use wits_core::{Rng, StateHash};

use crate::{Bounds, Grid, Ground, Outcome, Route, RouteOptions, Scratch};

/// A level of any kind. A clone shares its storage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Level {
    /// Square cells on a plane.
    Grid(Grid),
}

impl From<Grid> for Level {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl Level {
    /// The grid, if this level is one.
    pub fn as_grid(&self) -> Option<&Grid> {
        match self {
            Self::Grid(grid) => Some(grid),
        }
    }
}

macro_rules! ask_each_kind {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        #[inline]
        fn $name(&self, $($argument: $type),*) -> $answer {
            match self {
                Self::Grid(grid) => grid.$name($($argument),*),
            }
        }
    )*};
}

impl Ground for Level {
    ask_each_kind! {
        fn revision() -> StateHash;
        fn bounds() -> Bounds;
        fn walkable_area() -> f32;
        fn is_walkable(point: [f32; 3]) -> bool;
        fn snap(point: [f32; 3]) -> Option<[f32; 3]>;
        fn is_reachable(a: [f32; 3], b: [f32; 3]) -> bool;
        fn find_route(
            from: [f32; 3],
            to: [f32; 3],
            options: &RouteOptions,
            scratch: &mut Scratch,
            route: &mut Route
        ) -> Outcome;
        fn can_walk(a: [f32; 3], b: [f32; 3]) -> bool;
        fn can_see(a: [f32; 3], b: [f32; 3]) -> bool;
        fn slide(from: [f32; 3], to: [f32; 3]) -> [f32; 3];
        fn random_point(centre: [f32; 3], radius: f32, rng: &mut Rng) -> Option<[f32; 3]>;
    }
}
