//! The eight moves, and which of them a cheapest route can need after each.
//!
//! A move is left out when the cell before has another way to the same place that is cheaper, or as
//! cheap with a shorter last step (with four directions: a last step along x). Of all the cheapest
//! ways to a cell, the one whose last step is best by that rule is then never left out. These are the
//! rules of weighted jump point search (Carlson and others, 2023), kept to neighbours of equal cost.

use crate::grid::Cell;

/// The four straight moves, then the diagonals. A set of moves is a byte, in this order.
pub(super) const MOVES: [Cell; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Half the length of a straight and of a diagonal move: a move costs this times the sum of its two
/// cells' costs. The ratio is within 10⁻¹⁴ of √2, and the dearest route on any grid fits in 60 bits.
pub(super) const STRAIGHT: u64 = 15_994_428;
pub(super) const DIAGONAL: u64 = 22_619_537;

/// The moves to try, by the move that led to a cell and by the legal moves to cells of its own cost.
pub(super) type Onward = [[u8; 256]; 8];

pub(super) static ONWARD_OF_FOUR: Onward = onward(false);
pub(super) static ONWARD_OF_EIGHT: Onward = onward(true);

/// The move that is so many eighths of a turn from `way`, as a set.
const fn turned(way: usize, eighths: usize) -> u8 {
    let compass = (way % 4 * 2 + way / 4 + eighths) % 8;
    1 << (compass / 2 + compass % 2 * 4)
}

/// The moves on one side that need no try. `turn` is 1 for the right side, and 7 for the left.
const fn needless(way: usize, turn: usize, alike: u8, has_diagonals: bool) -> u8 {
    let (ahead, beside) = (turned(way, turn), turned(way, 2 * turn));
    let (behind, back) = (turned(way, 3 * turn), turned(way, 4));
    let (needs, gives, needs_more, gives_more) = match (has_diagonals, way < 4) {
        (false, _) if way.is_multiple_of(2) => (behind, beside, 0, 0),
        (false, _) => (0, 0, 0, 0),
        (true, true) => (back | behind | beside, beside, ahead, ahead),
        (true, false) => (behind | beside, beside, 0, 0),
    };
    // The cell before reaches these in one straight step.
    let always = back | behind;
    match (alike & needs == needs, alike & needs_more == needs_more) {
        (true, true) => always | gives | gives_more,
        (true, false) => always | gives,
        (false, _) => always,
    }
}

const fn onward(has_diagonals: bool) -> Onward {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (way, alike) = (index / 256, index as u8);
        let left_out =
            needless(way, 1, alike, has_diagonals) | needless(way, 7, alike, has_diagonals);
        table[way][alike as usize] = !left_out & if has_diagonals { 0xff } else { 0x0f };
        index += 1;
    }
    table
}
