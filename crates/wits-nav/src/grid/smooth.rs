//! From a search's waypoints to a finished route: shortcuts, the length and the cost.

use wits_core::math::min;

use super::frame::Spot;
use super::line::{self, CLEARANCE};
use super::overlay::Overlay;
use super::{Directions, Grid};
use crate::Route;

impl Overlay<'_> {
    /// Smooths a route's points if that is wanted, and sets its length and cost. A route in four
    /// directions is never smoothed, since any shortcut would leave them.
    pub fn finish(&self, route: &mut Route, smooth: bool) {
        route.points.dedup();
        let even_cost = self.even_cost();
        if smooth && even_cost.is_some() {
            self.grid.smooth_even(&mut route.points);
        } else if smooth && self.grid.directions() == Directions::Eight {
            self.smooth_uneven(&mut route.points);
        }
        route.measure();
        route.cost = match even_cost {
            Some(cost) => route.length * f32::from(cost),
            None => {
                let legs = route.points.windows(2).map(|leg| self.line_cost(leg[0], leg[1]));
                legs.fold(0.0, |sum, leg| sum + leg) as f32
            }
        };
    }

    /// Drops each waypoint whose neighbours a clear line joins at no more cost.
    fn smooth_uneven(&self, points: &mut Vec<[f32; 3]>) {
        let mut kept = 1;
        for next in 1..points.len() {
            let end = points[next];
            while let [.., anchor, turn] = points[..kept]
                && self.is_clear(anchor, end)
                && self.line_cost(anchor, end)
                    <= self.line_cost(anchor, turn) + self.line_cost(turn, end)
            {
                kept -= 1;
            }
            points[kept] = end;
            kept += 1;
        }
        points.truncate(kept);
    }

    /// Whether a line keeps its distance from the walls, and from the cells that the query closes.
    fn is_clear(&self, a: [f32; 3], b: [f32; 3]) -> bool {
        let is_open = |z, left, right| (left..=right).all(|x| self.cost([x, z]) > 0);
        let ends = self.grid.frame.locate(a).zip(self.grid.frame.locate(b));
        self.grid.is_clear(a, b, CLEARANCE)
            && (self.is_bare()
                || ends.is_some_and(|(Spot(a), Spot(b))| line::sweep(is_open, a, b, CLEARANCE)))
    }

    /// The sum, over the cells that a line crosses, of its metres there times their cost. From a
    /// cell's centre to a neighbour's, that is the cost of the move.
    fn line_cost(&self, a: [f32; 3], b: [f32; 3]) -> f64 {
        let [from, to] = [a, b].map(|point| self.grid.frame.to_cells(point).map(f64::from));
        let span = [to[0] - from[0], to[1] - from[1]];
        let (mut cell, mut done, mut mean) = (from.map(|along| along as i32), 0.0, 0.0);
        while done < 1.0 {
            // The shares of the line at which it leaves this column and this row.
            let leaves = [0, 1].map(|axis| {
                let edge = f64::from(cell[axis] + i32::from(span[axis] > 0.0));
                if span[axis] == 0.0 { 1.0 } else { (edge - from[axis]) / span[axis] }
            });
            let until = min(min(leaves[0], leaves[1]), 1.0);
            mean += (until - done) * f64::from(self.cost(cell));
            let axis = usize::from(leaves[1] < leaves[0]);
            cell[axis] += if span[axis] > 0.0 { 1 } else { -1 };
            done = until;
        }
        mean * (span[0] * span[0] + span[1] * span[1]).sqrt() * f64::from(self.grid.cell_size())
    }
}

impl Grid {
    /// Drops each waypoint whose neighbours a clear line joins, and moves the others along their
    /// next legs as far as the line to them stays clear. Both can only shorten the route.
    fn smooth_even(&self, points: &mut Vec<[f32; 3]>) {
        let mut kept = 1;
        for next in 1..points.len() {
            let (turn, end) = (kept - 1, points[next]);
            if turn > 0 && !self.is_clear(points[turn - 1], end, CLEARANCE) {
                points[turn] = self.farthest_in_line(points[turn - 1], points[turn], end);
                kept += 1;
            } else if turn == 0 {
                kept += 1;
            }
            points[kept - 1] = end;
            // Only a waypoint that has changed can have come into line with an earlier one.
            let mut changed = turn;
            while changed > 1 && self.is_clear(points[changed - 2], points[changed], CLEARANCE) {
                points.copy_within(changed..kept, changed - 1);
                (changed, kept) = (changed - 1, kept - 1);
            }
        }
        points.truncate(kept);
    }

    /// A cell's centre on the straight or diagonal leg from `turn` to `end` that is in line with
    /// `anchor`, where the next is not. `turn` is in line with it, and `end` is not.
    fn farthest_in_line(&self, anchor: [f32; 3], turn: [f32; 3], end: [f32; 3]) -> [f32; 3] {
        let Some((from, to)) = self.open_cell(turn).zip(self.open_cell(end)) else { return turn };
        let leg = [to[0] - from[0], to[1] - from[1]];
        let (mut best, mut clear, mut blocked) = (turn, 0_i32, leg[0].abs().max(leg[1].abs()));
        while blocked - clear > 1 {
            // Most turns already hug a corner, which the very first step shows.
            let steps = if clear == 0 { 1 } else { clear.midpoint(blocked) };
            let point = self.frame.centre([0, 1].map(|i| from[i] + leg[i].signum() * steps));
            if self.is_clear(anchor, point, CLEARANCE) {
                (best, clear) = (point, steps);
            } else {
                blocked = steps;
            }
        }
        best
    }
}
