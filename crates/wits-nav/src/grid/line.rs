//! Whether a straight line stays on set cells.

use super::board::Plane;
use super::frame::Spot;

/// A margin that only covers rounding: a line through a blocked corner is not clear.
pub(super) const TOUCH: i32 = 4;

/// The margin of a smoothed route, 1/64 of a cell: more than `f32` interpolation can stray.
pub(super) const CLEARANCE: i32 = 1 << (Spot::FRACTION - 6);

/// Whether every cell within `margin` of the line is set. Cells outside the box of the two ends
/// don't count, since no point between them is there: a line may start at a wall, or follow it.
#[inline]
pub(super) fn is_clear(plane: &Plane, Spot(a): Spot, Spot(b): Spot, margin: i32) -> bool {
    // A line crosses fewer of the lines that it runs along, and each costs one read.
    if (a[0] - b[0]).abs() >= (a[1] - b[1]).abs() {
        sweep(|z, from, to| plane.rows.is_full(z, from, to), a, b, margin)
    } else {
        let is_full = |x, from, to| plane.columns.is_full(x, from, to);
        sweep(is_full, [a[1], a[0]], [b[1], b[0]], margin)
    }
}

/// The ends are `[along, across]` lines of cells, and `is_full(line, from, to)` tests a stretch of one.
#[inline]
pub(super) fn sweep(
    is_full: impl Fn(i32, i32, i32) -> bool,
    a: [i32; 2],
    b: [i32; 2],
    margin: i32,
) -> bool {
    const BITS: u32 = Spot::FRACTION;
    // Always sweeping the same way makes the rounding, and so the answer, the same from both ends.
    let (a, b) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let (least, most) = (a[0].min(b[0]), a[0].max(b[0]));
    let (first, last) = (a[1] >> BITS, b[1] >> BITS);
    if first == last {
        return is_full(first, least >> BITS, most >> BITS);
    }
    let rise = b[1] - a[1];
    let slope = (i64::from(b[0] - a[0]) << 32) / i64::from(rise);
    let along = |climbed: i32| a[0] + ((slope * i64::from(climbed)) >> 32) as i32;
    (first..last + 1).all(|line| {
        let edge = (line << BITS) - a[1];
        let enters = along((edge - margin).max(0));
        let leaves = along((edge + (1 << BITS) + margin).min(rise));
        let from = (enters.min(leaves) - margin).max(least);
        let to = (enters.max(leaves) + margin).min(most);
        is_full(line, from >> BITS, to >> BITS)
    })
}
