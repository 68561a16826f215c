//! The `pathfinding` crate's A*, in its best form: a cell is one integer, costs are integers, the
//! estimate is octile, and each cell's legal moves are worked out beforehand.

use std::f64::consts::SQRT_2;
use std::path::Path;

use anyhow::Result;
use wits_core::Source;

use super::scenario::Row;

const MOVES: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Their ratio is √2 to within 5 parts in 10¹⁰, and 32 bits hold a route of 128,000 cells.
const STRAIGHT: u32 = 33_461;
const DIAGONAL: u32 = 47_321;

pub struct Peer {
    size: [usize; 2],
    /// For each cell, a bit for each of [`MOVES`] that is legal.
    moves: Vec<u8>,
}

impl Peer {
    pub fn read(path: &Path) -> Result<Self> {
        let source = Source::read(path, 1 << 28)?;
        let words = source.text().split_whitespace();
        let rows = words.skip_while(|word| !word.eq_ignore_ascii_case("map")).skip(1);
        Ok(Self::new(&rows.collect::<Vec<_>>()))
    }

    pub fn new(rows: &[&str]) -> Self {
        let size = [rows.first().map_or(0, |row| row.len()), rows.len()];
        let is_open = |x: i32, z: i32| {
            let cell = rows.get(z as usize).and_then(|row| row.as_bytes().get(x as usize));
            cell.is_some_and(|cell| b".GS".contains(cell))
        };
        let moves = (0..size[0] * size[1]).map(|index| {
            let (x, z) = ((index % size[0]) as i32, (index / size[0]) as i32);
            MOVES.iter().rev().fold(0, |bits, [dx, dz]| {
                let corners = [(x, z), (x + dx, z), (x, z + dz), (x + dx, z + dz)];
                bits << 1 | u8::from(corners.into_iter().all(|(x, z)| is_open(x, z)))
            })
        });
        Self { size, moves: moves.collect() }
    }

    fn moves(&self, [x, z]: [u16; 2]) -> u8 {
        let (x, z) = (usize::from(x), usize::from(z));
        if x < self.size[0] && z < self.size[1] { self.moves[z * self.size[0] + x] } else { 0 }
    }

    /// The length of the shortest route.
    pub fn length(&self, row: &Row) -> Option<f64> {
        self.search::<1>(row, |_, _| 1)
    }

    /// The cost of the cheapest route, given each cell's, row by row.
    pub fn cost(&self, row: &Row, costs: &[u8]) -> Option<f64> {
        self.search::<2>(row, |from, to| self.cost_of(from, costs) + self.cost_of(to, costs))
    }

    pub fn cost_of(&self, [x, z]: [u16; 2], costs: &[u8]) -> u32 {
        costs[usize::from(z) * self.size[0] + usize::from(x)].into()
    }

    /// A move costs its length times `weight`, which is `UNIT` on the cheapest ground.
    fn search<const UNIT: u32>(
        &self,
        row: &Row,
        weight: impl Fn([u16; 2], [u16; 2]) -> u32 + Copy,
    ) -> Option<f64> {
        let pack = |[x, z]: [u16; 2]| u32::from(z) << 16 | u32::from(x);
        let unpack = |node: u32| [node as u16, (node >> 16) as u16];
        let successors = |&node: &u32| {
            let mut moves = self.moves(unpack(node));
            std::iter::from_fn(move || {
                let way = moves.trailing_zeros() as usize;
                let [dx, dz] = MOVES.get(way)?;
                moves &= moves - 1;
                let cost = if way < 4 { STRAIGHT } else { DIAGONAL };
                let next = node.wrapping_add_signed((dz << 16) + dx);
                Some((next, cost * weight(unpack(node), unpack(next))))
            })
        };
        let estimate = |&node: &u32| {
            let [dx, dz] =
                [0, 1].map(|axis| u32::from(unpack(node)[axis].abs_diff(row.goal[axis])));
            (dx.max(dz) * STRAIGHT + dx.min(dz) * (DIAGONAL - STRAIGHT)) * UNIT
        };
        let (start, goal) = (pack(row.start), pack(row.goal));
        let found = pathfinding::prelude::astar(&start, successors, estimate, |&node| node == goal);
        std::hint::black_box(found).map(|(_, cost)| cost as f64 / (STRAIGHT * UNIT) as f64)
    }

    /// The length of a route, if each of its legs is one legal move repeated.
    pub fn walk(&self, waypoints: &[[u16; 2]]) -> Option<f64> {
        self.walk_over(waypoints, |_| 1)
    }

    /// The same, with each move's length times the mean of its two cells' costs.
    pub fn walk_over(&self, waypoints: &[[u16; 2]], cost: impl Fn([u16; 2]) -> u32) -> Option<f64> {
        let mut length = 0.0;
        for leg in waypoints.windows(2) {
            let step = [0, 1].map(|axis| leg[1][axis].cmp(&leg[0][axis]) as i32);
            let way = MOVES.iter().position(|known| *known == step)?;
            let mut cell = leg[0];
            while cell != leg[1] {
                if self.moves(cell) >> way & 1 == 0 {
                    return None;
                }
                let before = cost(cell);
                cell = [0, 1].map(|axis| cell[axis].wrapping_add_signed(step[axis] as i16));
                let mean = f64::from(before + cost(cell)) / 2.0;
                length += mean * if way < 4 { 1.0 } else { SQRT_2 };
            }
        }
        Some(length)
    }
}

#[test]
fn a_walk_through_a_wall_past_a_corner_or_at_another_angle_is_illegal() {
    let peer = Peer::new(&[".@.", "...", "..."]);
    assert_eq!(peer.walk(&[[0, 0], [0, 1], [1, 2]]), Some(1.0 + SQRT_2));
    for leg in [[[0, 0], [2, 0]], [[0, 0], [1, 1]], [[0, 1], [2, 2]]] {
        assert_eq!(peer.walk(&leg), None);
    }
}
