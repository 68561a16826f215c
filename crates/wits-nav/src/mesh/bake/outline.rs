//! Traces the edges of a sheet's cells: one loop round it, and one round each hole.

use std::ops::Range;

use super::ledges::{Field, WAYS};
use super::sheets::Sheet;
use super::tile::SIDE;
use crate::mesh::patch::Lattice;

/// A place where an outline turns, or changes between wall and seam.
#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub at: Lattice,
    /// The height of the cell whose side begins here.
    pub height: f32,
    /// The side that begins here, as a part of [`Outline::steps`]: empty for a wall.
    pub seam: Range<u32>,
    /// It is in the final outline. The ends of seams are, and places where two loops touch.
    pub is_kept: bool,
}

/// The sheet lies on the side of each loop to which a turn from +X to +Z leads.
#[derive(Default)]
pub(super) struct Outline {
    pub turns: Vec<Turn>,
    pub loops: Vec<Range<usize>>,
    /// For each cell along a seam, in the loop's direction: its floor and that of the cell beyond.
    pub steps: Vec<[i32; 2]>,
}

/// By [`WAYS`], the corner of a cell at which that side begins.
const BEGINS: [Lattice; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

impl Outline {
    pub fn trace(&mut self, sheet: &Sheet, field: &Field, tile: Lattice) {
        self.turns.clear();
        self.loops.clear();
        self.steps.clear();
        // Every loop has a side that faces -Z.
        let mut untraced = sheet.rows;
        (1..SIDE as usize).for_each(|z| untraced[z] &= !sheet.rows[z - 1]);
        for z in 0..SIDE as usize {
            while untraced[z] != 0 {
                let (first, start) =
                    (self.turns.len(), [untraced[z].trailing_zeros() as i32, z as i32]);
                self.trace_loop(sheet, field, start, &mut untraced);
                self.loops.push(first..self.turns.len());
            }
        }
        self.turns
            .iter_mut()
            .for_each(|turn| turn.at = [turn.at[0] + tile[0], turn.at[1] + tile[1]]);
    }

    /// `start` is the first cell of a run of sides that face -Z, so a loop begins at a corner.
    fn trace_loop(
        &mut self,
        sheet: &Sheet,
        field: &Field,
        start: Lattice,
        untraced: &mut [u64; SIDE as usize],
    ) {
        let beside = |[x, z]: Lattice, way: usize| [x + WAYS[way % 4][0], z + WAYS[way % 4][1]];
        let (first, mut cell, mut way) = (self.turns.len(), start, 0);
        let mut last = None;
        loop {
            let gap = sheet.gap(cell) as usize;
            let beyond = field.links[gap][way] as usize;
            let (is_seam, count) = (field.kinds[beyond] != 0, self.steps.len() as u32);
            if last != Some((way, is_seam)) {
                let at = [cell[0] + BEGINS[way][0], cell[1] + BEGINS[way][1]];
                let touches = sheet.gap(beside(cell, way + 3)) == 0
                    && sheet.gap(beside(beside(cell, way + 3), way)) != 0;
                let is_kept = is_seam || touches || last.is_some_and(|(_, was_seam)| was_seam);
                self.turns.push(Turn {
                    at,
                    height: field.grounds[gap],
                    seam: count..count,
                    is_kept,
                });
            }
            last = Some((way, is_seam));
            if let (true, Some(turn)) = (is_seam, self.turns.last_mut()) {
                self.steps.push([field.gaps[gap].floor, field.gaps[beyond].floor]);
                turn.seam.end += 1;
            }
            if way == 0 {
                untraced[cell[1] as usize] &= !(1 << cell[0]);
            }

            let ahead = beside(cell, way + 1);
            (cell, way) = match (sheet.gap(ahead), sheet.gap(beside(ahead, way))) {
                (0, _) => (cell, (way + 1) % 4),
                (_, 0) => (ahead, way),
                _ => (beside(ahead, way), (way + 3) % 4),
            };
            if (cell, way) == (start, 0) {
                self.turns[first].is_kept |= is_seam;
                return;
            }
        }
    }
}
