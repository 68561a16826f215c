//! The height of the ground under baked polygons.

use serde::{Deserialize, Serialize};

use super::patch::Lattice;

/// The heights of one connected sheet of cells, of which none lies over another.
///
/// Polygons say only where the ground is. So a hillside can be one polygon, and still be walked
/// at its true height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Floor {
    pub corner: Lattice,
    pub size: [i32; 2],
    /// The least and the greatest height, in metres.
    pub range: [f32; 2],
    /// At each cell's centre, row by row, or [`Floor::NONE`]. Empty when the floor is level.
    pub heights: Vec<f32>,
}

impl Floor {
    pub const NONE: f32 = f32::MIN;
    /// Smoothing a wall moves it by less than this many cells beyond the floor's own.
    const OVERHANG: i32 = 2;

    /// The height at a place given in cells, blended from the four nearest centres.
    #[inline]
    pub fn height(&self, at: [f64; 2]) -> f32 {
        if self.heights.is_empty() { self.range[0] } else { self.blend(at) }
    }

    fn blend(&self, at: [f64; 2]) -> f32 {
        // Shifted to be positive, where a cast rounds down.
        let shifted = [0, 1].map(|axis| (at[axis] - f64::from(self.corner[axis])) as f32 + 7.5);
        let cell = shifted.map(|along| (along as i32).clamp(0, 1 << 16) - 8);
        let [u, v] =
            [0, 1].map(|axis| (shifted[axis] - (cell[axis] + 8) as f32).clamp(0.001, 0.999));
        let (mut sum, mut weights) = (0.0, 0.0);
        for (dx, dz, weight) in [
            (0, 0, (1.0 - u) * (1.0 - v)),
            (1, 0, u * (1.0 - v)),
            (0, 1, (1.0 - u) * v),
            (1, 1, u * v),
        ] {
            if let Some(height) = self.cell(cell[0] + dx, cell[1] + dz) {
                (sum, weights) = (sum + height * weight, weights + weight);
            }
        }
        if weights > 0.0 {
            (sum / weights).clamp(self.range[0], self.range[1])
        } else {
            self.nearest(cell)
        }
    }

    #[cold]
    fn nearest(&self, [x, z]: Lattice) -> f32 {
        let around = || -Self::OVERHANG..=Self::OVERHANG + 1;
        let cells = around().flat_map(|dz| {
            around().filter_map(move |dx| Some((dx, dz, self.cell(x + dx, z + dz)?)))
        });
        let distance = |&(dx, dz, _): &(i32, i32, f32)| (2 * dx - 1).pow(2) + (2 * dz - 1).pow(2);
        cells.min_by_key(distance).map_or(self.range[0], |(.., height)| height)
    }

    #[inline]
    fn cell(&self, x: i32, z: i32) -> Option<f32> {
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&z);
        is_inside
            .then(|| self.heights[(z * self.size[0] + x) as usize])
            .filter(|&height| height != Self::NONE)
    }
}
