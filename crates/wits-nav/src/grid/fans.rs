//! What jump point search finds along the diagonals that leave each corner, worked out ahead of time.

use super::Cell;
use super::cells::Cells;
use super::corners::Corner;
use super::jumps::{STEPS, Way};

/// Holds the table to 32 MiB. The search scans the diagonals that do not fit.
const MOST_RIBS: usize = 1 << 23;

/// A straight run from a cell of a diagonal to a jump point.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    /// The steps along the diagonal.
    pub along: u16,
    /// Twice the steps of the run, and one more if it takes the second of the diagonal's two ways.
    run: u16,
}

impl Rib {
    /// The way and the steps of the run, on the diagonal between `way` and the next.
    #[inline]
    pub fn run(self, way: Way) -> (Way, usize) {
        ((way + usize::from(self.run & 1)) % 4, usize::from(self.run >> 1))
    }
}

#[derive(Default)]
pub(super) struct Fans {
    /// For each corner's four diagonals, and once more at the end, where its ribs begin.
    first_rib: Vec<u32>,
    /// In order along each diagonal, and then one that only says how long it is.
    ribs: Vec<Rib>,
}

impl Fans {
    pub fn new(cells: &Cells, corners: &[Cell]) -> Self {
        let area = cells.tiles.size[0] as usize * cells.tiles.size[1] as usize;
        if corners.len() * 4 > area {
            // Among so many walls, a diagonal ends sooner than it is looked up.
            return Self::default();
        }
        let board = &cells.open.rows;
        let is_open = |[x, z]: Cell, [dx, dz]: Cell| {
            let offset = dx as isize + dz as isize * board.stride as isize;
            board.get(board.position(x, z).wrapping_add_signed(offset))
        };
        let (mut first_rib, mut ribs) = (vec![0], Vec::new());
        for (mut cell, way) in corners.iter().flat_map(|&cell| (0..4).map(move |way| (cell, way))) {
            let ways = [way, (way + 1) % 4];
            let [a, b] = ways.map(|way| STEPS[way]);
            let [x, z] = [a[0] + b[0], a[1] + b[1]];
            // A route takes a diagonal from a corner only to round the wall beside it.
            let rounds_wall = !is_open(cell, [x, -z]) || !is_open(cell, [-x, z]);
            if rounds_wall && ribs.len() < MOST_RIBS.min(2 * area) {
                let mut along = 0;
                while [a, b, [x, z]].into_iter().all(|step| is_open(cell, step)) {
                    (cell, along) = ([cell[0] + x, cell[1] + z], along + 1);
                    for (side, way) in (0..).zip(ways) {
                        let steps = cells.jumps.distance(cells.jumps.lanes[way].position(cell));
                        if is_open(cell, STEPS[way].map(|step| step * steps as i32)) {
                            ribs.push(Rib { along, run: (steps as u16) << 1 | side });
                        }
                    }
                }
                ribs.push(Rib { along, run: 0 });
            }
            first_rib.push(ribs.len() as u32);
        }
        first_rib.shrink_to_fit();
        ribs.shrink_to_fit();
        Self { first_rib, ribs }
    }

    pub fn is_empty(&self) -> bool {
        self.ribs.is_empty()
    }

    /// The length and the ribs of the diagonal between `way` and the next, if the table has it.
    #[inline]
    pub fn get(&self, corner: Corner, way: Way) -> Option<(i32, &[Rib])> {
        let ends = self.first_rib.get(corner as usize * 4 + way % 4..)?.first_chunk::<2>()?;
        let (last, ribs) = self.ribs[ends[0] as usize..ends[1] as usize].split_last()?;
        Some((last.along.into(), ribs))
    }
}
