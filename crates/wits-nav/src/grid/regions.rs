//! Which cells a route can join: the tiles' pieces, joined across the tiles' borders.

use super::Cell;
use super::tile::{SIDE, Tiles, run_starts, set_bits};

/// A label that two open cells share exactly when a route joins them. Its value depends on
/// the order of edits, so only its equality may decide anything.
pub(super) type Region = u32;

/// A tile's index, and one of its pieces.
pub(super) type Piece = (usize, usize);

/// The region of every piece of every tile.
#[derive(Clone)]
pub(super) struct Regions {
    /// By tile, and then by piece.
    pub labels: Vec<Box<[Region]>>,
    /// No piece has this label or a higher one.
    pub unused: Region,
}

impl Regions {
    pub fn new(tiles: &Tiles) -> Self {
        let mut first_piece = vec![0];
        for (index, tile) in tiles.all.iter().enumerate() {
            first_piece.push(first_piece[index] + tile.pieces as u32);
        }
        let piece = |tile: usize, x, z| first_piece[tile] as usize + tiles.all[tile].piece(x, z);
        let mut groups = Groups::new(first_piece[tiles.all.len()] as usize);
        for (here, tile) in tiles.all.iter().enumerate() {
            if let Some(above) = here.checked_sub(tiles.across) {
                for x in set_bits(run_starts(tiles.all[above].rows[SIDE - 1] & tile.rows[0])) {
                    groups.join(piece(above, x, SIDE - 1), piece(here, x, 0));
                }
            }
            if here % tiles.across > 0 {
                let left = &tiles.all[here - 1];
                for z in set_bits(run_starts(left.borders[0] & tile.borders[2])) {
                    groups.join(piece(here - 1, SIDE - 1, z), piece(here, 0, z));
                }
            }
        }
        let (all, count) = groups.into_labels();
        let of_tile = |ends: &[u32]| all[ends[0] as usize..ends[1] as usize].into();
        Self { labels: first_piece.windows(2).map(of_tile).collect(), unused: count as Region }
    }

    #[inline]
    pub fn of_piece(&self, (tile, piece): Piece) -> Region {
        self.labels[tile][piece]
    }

    /// The regions of a tile's pieces.
    #[inline]
    pub fn of_tile(&self, tile: usize) -> &[Region] {
        &self.labels[tile]
    }

    /// The region of an open cell.
    #[inline]
    pub fn of_cell(&self, tiles: &Tiles, cell: Cell) -> Region {
        let tile = tiles.index(cell);
        self.of_tile(tile)[tiles.all[tile].piece(cell[0] as usize % SIDE, cell[1] as usize % SIDE)]
    }
}

/// Disjoint sets. No item's parent comes after it, so a set's root is its first item.
pub(super) struct Groups {
    parents: Vec<u32>,
}

impl Groups {
    pub fn new(items: usize) -> Self {
        Self { parents: (0..items as u32).collect() }
    }

    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] as usize != item {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Each item's set, numbered from 0 in order of appearance, and the number of sets.
    pub fn into_labels(self) -> (Vec<u32>, usize) {
        let (mut labels, mut count) = (self.parents, 0);
        for item in 0..labels.len() {
            let parent = labels[item] as usize;
            labels[item] = if parent == item { count } else { labels[parent] };
            count += u32::from(parent == item);
        }
        (labels, count as usize)
    }
}
