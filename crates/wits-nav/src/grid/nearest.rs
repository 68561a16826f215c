//! The walkable place nearest to a point.

use std::ops::Range;

use wits_core::math::{max, min};

use super::regions::Region;
use super::tile::SIDE;
use super::{Cell, Grid};

/// A walkable point and its cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub point: [f32; 3],
    pub cell: Cell,
    /// The point stands in for one that was not walkable.
    pub snapped: bool,
}

/// The square of the distance from a coordinate to a stretch of cells.
fn gap_squared(along: f32, cells: Range<usize>) -> f64 {
    let along = f64::from(along);
    let gap = max(max(cells.start as f64 - along, along - cells.end as f64), 0.0);
    gap * gap
}

impl Grid {
    /// The point if it is walkable, or else the nearest place within `limit` cells.
    #[inline]
    pub(super) fn place(&self, point: [f32; 3], limit: f32) -> Option<Place> {
        match self.open_cell(point) {
            Some(cell) => Some(Place { point: self.frame.grounded(point), cell, snapped: false }),
            None if limit > 0.0 => self.nearest(point, limit, None),
            None => None,
        }
    }

    /// The nearest place within `limit` cells, in one region or in any. Of cells equally near, the
    /// one in the lowest row and then column wins.
    ///
    /// It looks at rings of tiles around the point, and into a tile only if that could hold better.
    pub(super) fn nearest(
        &self,
        point: [f32; 3],
        limit: f32,
        region: Option<Region>,
    ) -> Option<Place> {
        const NONE: [usize; 2] = [usize::MAX; 2];
        let wanted = self.frame.to_cells(point);
        if !wanted.iter().all(|along| along.is_finite()) {
            return None;
        }
        let tiles = &self.cells.tiles;
        let fits = |found: &Region| region.is_none_or(|region| region == *found);
        let last = tiles.size.map(|cells| (cells - 1) / SIDE as i32);
        let home = [0, 1].map(|axis| (wanted[axis] as i32 / SIDE as i32).clamp(0, last[axis]));
        let mut best = (f64::from(limit) * f64::from(limit), NONE);
        for radius in 0..=last[0].max(last[1]) {
            if gap_squared(0.0, (radius - 1).max(0) as usize * SIDE..usize::MAX) > best.0 {
                break;
            }
            for tile in ring(home, radius, last) {
                let [left, top] = tile.map(|index| index as usize * SIDE);
                let index = tiles.index([left as i32, top as i32]);
                let regions = self.cells.regions.of_tile(index);
                let aside = gap_squared(wanted[0], left..left + SIDE);
                if aside + gap_squared(wanted[1], top..top + SIDE) > best.0
                    || !regions.iter().any(fits)
                {
                    continue;
                }
                for z in top..top + SIDE {
                    let above = gap_squared(wanted[1], z..z + 1);
                    if aside + above > best.0 {
                        continue;
                    }
                    let runs = tiles.all[index].runs(z - top);
                    for (run, _) in runs.filter(|(_, piece)| fits(&regions[*piece])) {
                        let x = (wanted[0] as usize).clamp(left + run.start, left + run.end - 1);
                        best = min(best, (gap_squared(wanted[0], x..x + 1) + above, [z, x]));
                    }
                }
            }
        }
        let [z, x] = Some(best.1).filter(|&cell| cell != NONE)?;
        let cell = [x as i32, z as i32];
        Some(Place { point: self.frame.inside(cell, wanted), cell, snapped: true })
    }
}

/// The outline of a square around `home`, as far as it lies between zero and `last`.
fn ring(home: [i32; 2], radius: i32, last: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    ((home[1] - radius).max(0)..=(home[1] + radius).min(last[1])).flat_map(move |z| {
        let step = if (z - home[1]).abs() == radius { 1 } else { 2 * radius as usize };
        let columns = (home[0] - radius..=home[0] + radius).step_by(step);
        columns.filter(move |x| (0..=last[0]).contains(x)).map(move |x| [x, z])
    })
}
