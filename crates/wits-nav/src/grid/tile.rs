//! A grid's content, in blocks of 64 by 64 cells.
//!
//! A tile never changes, and all that it holds follows from its own cells. So two grids can share
//! the tiles that they have in common, and a changed cell costs one tile's work.

use std::ops::Range;
use std::sync::Arc;

use wits_core::StateHash;

use super::Cell;
use super::regions::Groups;

/// The cells along a tile's side: the bits of a word.
pub(super) const SIDE: usize = 64;

/// A block of cells, and the *pieces* that its open cells form without leaving it.
pub(super) struct Tile {
    /// Bit x of word z is set where the cell is open.
    pub rows: [u64; SIDE],
    /// The cells along its +x, +z, -x and -z borders.
    pub borders: [u64; 4],
    pub pieces: usize,
    /// For each row, how many runs of open cells the rows before it have.
    first_run: [u16; SIDE],
    piece_of_run: Box<[u16]>,
}

/// The first bit of each run of set bits.
#[inline]
pub(super) fn run_starts(bits: u64) -> u64 {
    bits & !(bits << 1)
}

/// The positions of the set bits, rising.
#[inline]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Tile {
    pub fn new(rows: [u64; SIDE]) -> Self {
        let mut runs = 0;
        let first_run = rows.map(|row| {
            let first = runs;
            runs += run_starts(row).count_ones() as u16;
            first
        });
        let column = |x| rows.iter().rfold(0, |bits, row| bits << 1 | row >> x & 1);
        let borders = [column(SIDE - 1), rows[SIDE - 1], column(0), rows[0]];
        let mut tile = Self { rows, borders, pieces: 0, first_run, piece_of_run: Box::default() };
        // No diagonal passes a corner, so cells that a route joins are joined by their sides too.
        let mut groups = Groups::new(runs.into());
        for z in 1..SIDE {
            for x in set_bits(run_starts(rows[z - 1] & rows[z])) {
                groups.join(tile.run(x, z - 1), tile.run(x, z));
            }
        }
        let (labels, pieces) = groups.into_labels();
        tile.piece_of_run = labels.into_iter().map(|piece| piece as u16).collect();
        tile.pieces = pieces;
        tile
    }

    fn run(&self, x: usize, z: usize) -> usize {
        let begun = (run_starts(self.rows[z]) << (SIDE - 1 - x)).count_ones();
        usize::from(self.first_run[z]) + begun as usize - 1
    }

    /// The piece of an open cell.
    #[inline]
    pub fn piece(&self, x: usize, z: usize) -> usize {
        if self.pieces == 1 { 0 } else { self.piece_of_run[self.run(x, z)].into() }
    }

    /// A row's runs of open cells, each with its piece.
    pub fn runs(&self, z: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        let row = self.rows[z];
        let pieces = &self.piece_of_run[self.first_run[z].into()..];
        set_bits(run_starts(row))
            .zip(pieces)
            .map(move |(x, &piece)| (x..x + (row >> x).trailing_ones() as usize, piece.into()))
    }

    /// The first cell of each piece, in the order of the pieces.
    pub fn first_cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let mut runs =
            (0..SIDE).flat_map(|z| self.runs(z).map(move |(run, i)| ([run.start, z], i)));
        (0..self.pieces).map_while(move |piece| runs.find(|run| run.1 == piece).map(|run| run.0))
    }

    fn hash(&self, index: usize) -> u64 {
        let mut words = [(index as u64).to_le_bytes(); SIDE + 1];
        words[..SIDE].copy_from_slice(&self.rows.map(u64::to_le_bytes));
        StateHash::of_bytes(words.as_flattened()).0
    }
}

/// A grid's tiles, row by row. Cells past the grid's edges are blocked.
#[derive(Clone)]
pub(super) struct Tiles {
    /// Columns and rows of cells.
    pub size: [i32; 2],
    /// Tiles in a row.
    pub across: usize,
    pub all: Vec<Arc<Tile>>,
    /// The sum of the tiles' hashes, so that replacing one needs no look at the others.
    pub hash: u64,
    pub open_cells: u32,
}

impl Tiles {
    pub fn new(columns: usize, rows: usize, mut is_open: impl FnMut(usize, usize) -> bool) -> Self {
        let across = columns.div_ceil(SIDE);
        let all: Vec<_> = (0..across * rows.div_ceil(SIDE))
            .map(|index| {
                let (left, top) = (index % across * SIDE, index / across * SIDE);
                let mut words = [0; SIDE];
                for (word, z) in words.iter_mut().zip(top..rows) {
                    for x in 0..SIDE.min(columns - left) {
                        *word |= u64::from(is_open(left + x, z)) << x;
                    }
                }
                Arc::new(Tile::new(words))
            })
            .collect();
        Self {
            size: [columns as i32, rows as i32],
            across,
            hash: all.iter().enumerate().fold(0, |sum, (i, tile)| sum.wrapping_add(tile.hash(i))),
            open_cells: all.iter().flat_map(|tile| tile.rows).map(u64::count_ones).sum(),
            all,
        }
    }

    /// Puts a tile in another's place, and returns that one.
    pub fn replace(&mut self, index: usize, tile: Tile) -> Arc<Tile> {
        let count = |tile: &Tile| tile.rows.iter().map(|row| row.count_ones()).sum::<u32>();
        let old = &self.all[index];
        self.hash = self.hash.wrapping_sub(old.hash(index)).wrapping_add(tile.hash(index));
        self.open_cells = self.open_cells - count(old) + count(&tile);
        std::mem::replace(&mut self.all[index], Arc::new(tile))
    }

    /// The index of the tile that holds a cell.
    #[inline]
    pub fn index(&self, [x, z]: Cell) -> usize {
        z as usize / SIDE * self.across + x as usize / SIDE
    }

    /// The first cell of a tile.
    pub fn corner(&self, index: usize) -> [usize; 2] {
        [index % self.across * SIDE, index / self.across * SIDE]
    }
}
