//! A grid's cells in every form that a query reads, and the one way to change them all together.

use std::collections::BTreeMap;

use wits_core::StateHash;

use super::board::Plane;
use super::jumps::Jumps;
use super::regions::Regions;
use super::tile::{SIDE, Tiles};
use super::{Cell, Terrain};

/// Every cell's cost, row by row, inside a border of blocked cells that is one cell wide.
#[derive(Clone)]
pub(super) struct Costs {
    pub bytes: Vec<u8>,
    /// Bytes from one row to the next.
    pub stride: usize,
}

impl Costs {
    /// Cost 1 on every open cell.
    fn new(open: &Plane, [columns, rows]: [i32; 2]) -> Self {
        let padded =
            |z| (-1..=columns).map(move |x| u8::from(x >= 0 && z >= 0 && open.get([x, z])));
        Self { bytes: (-1..=rows).flat_map(padded).collect(), stride: columns as usize + 2 }
    }

    /// The byte of a cell on the grid or next to it.
    #[inline]
    pub fn position(&self, [x, z]: Cell) -> usize {
        (z + 1) as usize * self.stride + (x + 1) as usize
    }

    /// The cost of a cell on the grid or next to it.
    #[inline]
    pub fn get(&self, cell: Cell) -> u8 {
        self.bytes[self.position(cell)]
    }
}

/// All that does not depend on where the grid lies.
#[derive(Clone)]
pub(super) struct Cells {
    pub tiles: Tiles,
    pub regions: Regions,
    pub open: Plane,
    pub jumps: Jumps,
    /// Absent until some cell costs more than 1.
    pub costs: Option<Costs>,
    /// Set where sight passes. Absent until that differs from `open`.
    clear: Option<Plane>,
    /// How many cells have each cost above 1.
    dear_cells: BTreeMap<u8, u32>,
    /// The sum of the hashes of the cells that are neither plain ground nor wall.
    special_hash: u64,
}

impl Cells {
    pub fn new(
        columns: usize,
        rows: usize,
        mut terrain: impl FnMut(usize, usize) -> Terrain,
    ) -> Self {
        // A mostly plain grid pays for no more than its bits.
        let mut special = Vec::new();
        let tiles = Tiles::new(columns, rows, |x, z| {
            let terrain = terrain(x, z);
            if is_special(terrain) {
                special.push(([x as u16, z as u16], terrain));
            }
            terrain.cost > 0
        });
        let open = Plane::new(&tiles);
        let mut cells = Self {
            regions: Regions::new(&tiles),
            jumps: Jumps::new(&open),
            open,
            tiles,
            costs: None,
            clear: None,
            dear_cells: BTreeMap::new(),
            special_hash: 0,
        };
        cells.write(special.into_iter().map(|(cell, terrain)| (cell.map(i32::from), terrain)));
        cells
    }

    /// The cost of a cell on the grid.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        self.costs.as_ref().map_or_else(|| self.open.get(cell).into(), |costs| costs.get(cell))
    }

    /// The cells that sight passes through.
    #[inline]
    pub fn see_through(&self) -> &Plane {
        self.clear.as_ref().unwrap_or(&self.open)
    }

    /// The terrain of a cell on the grid.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        Terrain { cost: self.cost(cell), blocks_sight: !self.see_through().get(cell) }
    }

    #[inline]
    pub fn uniform_cost(&self) -> Option<u8> {
        match self.dear_cells.first_key_value() {
            Some((&cost, &count)) => (count == self.tiles.open_cells).then_some(cost),
            None => Some(1),
        }
    }

    /// The cost of the cheapest open cell.
    pub fn least_cost(&self) -> u8 {
        let are_all_dear = self.dear_cells.values().sum::<u32>() == self.tiles.open_cells;
        self.dear_cells.keys().next().filter(|_| are_all_dear).map_or(1, |&cost| cost)
    }

    pub fn hash(&self) -> u64 {
        self.tiles.hash.wrapping_add(self.special_hash)
    }

    /// Gives cells on the grid new terrain.
    pub fn write(&mut self, changes: impl IntoIterator<Item = (Cell, Terrain)>) {
        let mut touched = Vec::new();
        for (cell, new) in changes {
            let old = self.terrain(cell);
            if old == new {
                continue;
            }
            self.write_special(cell, old, new);
            if (old.cost == 0) != (new.cost == 0) {
                self.open.set(cell, new.cost > 0);
                self.jumps.mend(&self.open, cell);
                let tile = self.tiles.index(cell);
                if touched.last() != Some(&tile) {
                    touched.push(tile);
                }
            }
        }
        touched.sort_unstable();
        touched.dedup();
        for tile in touched {
            let rows: [u64; SIDE] = self.open.rows.block(self.tiles.corner(tile));
            self.regions.replace(&mut self.tiles, tile, rows);
        }
    }

    /// Updates all but what follows from whether the cell is open.
    fn write_special(&mut self, cell: Cell, old: Terrain, new: Terrain) {
        self.special_hash = (self.special_hash.wrapping_sub(special_hash(cell, old)))
            .wrapping_add(special_hash(cell, new));
        if let Some(count) = self.dear_cells.get_mut(&old.cost) {
            *count -= 1;
            if *count == 0 {
                self.dear_cells.remove(&old.cost);
            }
        }
        if new.cost > 1 {
            *self.dear_cells.entry(new.cost).or_default() += 1;
            self.costs.get_or_insert_with(|| Costs::new(&self.open, self.tiles.size));
        }
        if let Some(costs) = &mut self.costs {
            let at = costs.position(cell);
            costs.bytes[at] = new.cost;
        }
        if new != Terrain::from_cost(new.cost) {
            self.clear.get_or_insert_with(|| self.open.clone());
        }
        if let Some(clear) = &mut self.clear {
            clear.set(cell, !new.blocks_sight);
        }
    }
}

#[inline]
fn is_special(terrain: Terrain) -> bool {
    terrain != Terrain::GROUND && terrain != Terrain::WALL
}

fn special_hash(cell: Cell, terrain: Terrain) -> u64 {
    let [[a, b, ..], [c, d, ..]] = cell.map(i32::to_le_bytes);
    let bytes = [a, b, c, d, terrain.cost, terrain.blocks_sight.into()];
    if is_special(terrain) { StateHash::of_bytes(&bytes).0 } else { 0 }
}
