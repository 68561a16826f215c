//! Circles and boxes in metres, and the cells that they block.

use serde::{Deserialize, Serialize};
use wits_core::math::{self, max, min};

use super::frame::Frame;
use super::{Cell, CellRect, Grid, GridError};
use crate::Bounds;

/// A circle or a box that stands on a level. It blocks walking on the cells whose centres lie
/// within the [agent's radius](Grid::with_agent_radius) of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    centre: [f32; 2],
    /// Every obstacle is all that lies within `radius` of a box. A circle's box has no size.
    size: [f32; 2],
    radius: f32,
    heading: f32,
    blocks_sight: bool,
}

impl Obstacle {
    /// A circle, with a radius of 0 m or more.
    pub fn circle(centre: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { radius, ..Self::rectangle(centre, [0.0; 2]) }
    }

    /// A box, with its whole size along x and along z, each 0 m or more.
    pub fn rectangle(centre: impl Into<[f32; 3]>, size: [f32; 2]) -> Self {
        let [x, _, z] = centre.into();
        Self { centre: [x, z], size, radius: 0.0, heading: 0.0, blocks_sight: true }
    }

    /// Turned about its centre, so that its z axis has this heading: in radians, 0 along +Z and a
    /// quarter turn along +X.
    #[must_use]
    pub fn with_heading(self, heading: f32) -> Self {
        Self { heading, ..self }
    }

    /// Whether it blocks sight too, as it does by default.
    #[must_use]
    pub fn with_blocks_sight(self, blocks_sight: bool) -> Self {
        Self { blocks_sight, ..self }
    }
}

/// An obstacle and all that decided its cells, so that the same ones are freed when it goes.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub obstacle: Obstacle,
    frame: Frame,
    agent_radius: f32,
}

impl Footprint {
    pub fn new(obstacle: Obstacle, grid: &Grid) -> Result<Self, GridError> {
        let Obstacle { centre: [x, z], size: [width, depth], radius, heading, .. } = obstacle;
        for (what, value) in [("x", x), ("z", z), ("heading", heading)] {
            if !value.is_finite() {
                return Err(GridError::NotFinite(what, value));
            }
        }
        for (what, value) in [("width", width), ("depth", depth), ("radius", radius)] {
            check_length(what, value)?;
        }
        Ok(Self { obstacle, frame: grid.frame, agent_radius: grid.agent_radius })
    }

    /// The cells where it blocks walking, each with whether it blocks sight there.
    pub fn cells(self) -> impl Iterator<Item = (Cell, bool)> {
        let Self { obstacle, frame, agent_radius } = self;
        let [sin, cos] = [math::sin(obstacle.heading), math::cos(obstacle.heading)].map(f64::from);
        let half = obstacle.size.map(|side| f64::from(side) / 2.0);
        let cell_size = f64::from(frame.cell_size);
        let centre = [0, 1].map(|i| f64::from(obstacle.centre[i]) - f64::from(frame.origin[2 * i]));
        let walk = f64::from(obstacle.radius) + f64::from(agent_radius);
        // The room kept for a body hides nothing. Half a cell of it still counts, so that a thin
        // wall cannot slip between the centres.
        let sight = min(walk, f64::from(obstacle.radius) + cell_size / 2.0);
        let [(x, columns), (z, rows)] = [0, 1].map(|axis| {
            let reach = half[axis] * cos.abs() + half[1 - axis] * sin.abs() + walk;
            let [first, end] = [centre[axis] - reach, centre[axis] + reach + cell_size]
                .map(|edge| min(edge / cell_size, frame.size[axis].into()) as usize);
            (first, end - first)
        });
        CellRect::new(x, z, columns, rows).cells().filter_map(move |cell| {
            let [dx, dz] = [0, 1].map(|i| (f64::from(cell[i]) + 0.5) * cell_size - centre[i]);
            let local = [dx * cos - dz * sin, dx * sin + dz * cos];
            let [a, b] = [0, 1].map(|i| max(local[i].abs() - half[i], 0.0));
            let is_within = |reach: f64| a * a + b * b <= reach * reach;
            is_within(walk).then(|| (cell, obstacle.blocks_sight && is_within(sight)))
        })
    }
}

pub(super) fn check_length(what: &'static str, metres: f32) -> Result<(), GridError> {
    if (0.0..=f32::MAX).contains(&metres) { Ok(()) } else { Err(GridError::Length(what, metres)) }
}

impl Grid {
    /// Ground that fills `bounds`, rounded up to whole cells, with obstacles on it. Each is named by
    /// its position in the list: `"0"`, `"1"` and so on.
    pub fn from_obstacles(
        bounds: Bounds,
        cell_size: f32,
        agent_radius: f32,
        obstacles: impl IntoIterator<Item = Obstacle>,
    ) -> Result<Self, GridError> {
        Frame::new([0; 2], bounds.min, cell_size)?;
        check_length("agent's radius", agent_radius)?;
        let cells = |what, axis: usize| {
            let metres = bounds.max[axis] - bounds.min[axis];
            // Rounding must not add a cell to bounds that hold a whole number of them.
            check_length(what, metres).map(|()| (metres / cell_size - 1.0 / 128.0).ceil() as usize)
        };
        let (columns, rows) = (cells("width of the bounds", 0)?, cells("depth of the bounds", 2)?);
        let mut grid = Self::from_fn(columns, rows, |_, _| true)?
            .placed(bounds.min, cell_size)?
            .with_agent_radius(agent_radius)?;
        for (index, obstacle) in obstacles.into_iter().enumerate() {
            grid.set_obstacle(&index.to_string(), obstacle)?;
        }
        Ok(grid)
    }

    /// Sets how far, in metres, the obstacles placed from now on keep a character's centre from
    /// their edge. It is 0 at first.
    pub fn with_agent_radius(mut self, metres: f32) -> Result<Self, GridError> {
        check_length("agent's radius", metres)?;
        self.agent_radius = metres;
        Ok(self)
    }
}
