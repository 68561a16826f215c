//! Finds the stretches along which polygons of different floors and tiles meet.

use std::sync::Arc;

use super::patch::{Lattice, Patch, Side};

/// A stretch of one polygon's side that another polygon shares.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// Numbered through all the patches.
    pub corner: u32,
    pub polygon: u32,
    /// In the side's own direction.
    pub from: Lattice,
    pub to: Lattice,
}

struct Seam<'a> {
    /// The axis that it runs along, its place on the other, and where it begins.
    key: (usize, i32, i32),
    is_rising: bool,
    steps: &'a [[i32; 2]],
    corner: u32,
    polygon: u32,
}

/// Meetings come in pairs: the one at `index ^ 1` is the other side's.
pub(super) fn meetings(patches: &[Arc<Patch>]) -> Vec<Meeting> {
    let mut seams = Vec::new();
    let (mut corners, mut polygons) = (0, 0..);
    for patch in patches {
        for (of_patch, polygon) in patch.polygons.iter().zip(&mut polygons) {
            for (index, a, b) in patch.sides(of_patch) {
                let Side::Seam(first) = a.side else { continue };
                let axis = usize::from(a.at[0] == b.at[0]);
                let steps =
                    &patch.seam_steps[first as usize..][..a.at[axis].abs_diff(b.at[axis]) as usize];
                let key = (axis, a.at[1 - axis], a.at[axis].min(b.at[axis]));
                seams.push(Seam {
                    key,
                    is_rising: a.at[axis] < b.at[axis],
                    steps,
                    corner: corners + index,
                    polygon,
                });
            }
        }
        corners += patch.corners.len() as u32;
    }
    seams.sort_unstable_by_key(|seam| (seam.key, seam.corner));

    let mut meetings = Vec::new();
    for (index, a) in seams.iter().enumerate() {
        let (axis, line, start) = a.key;
        let overlapping = seams[index + 1..]
            .iter()
            .take_while(|b| b.key < (axis, line, start + a.steps.len() as i32));
        for b in overlapping.filter(|b| b.is_rising != a.is_rising) {
            let facing = a.steps[(b.key.2 - start) as usize..].iter().zip(b.steps);
            let joined =
                facing.map(|(ours, theirs)| *ours == [theirs[1], theirs[0]]).chain([false]);
            let mut began = None;
            for (is_joined, along) in joined.zip(b.key.2..) {
                match (began, is_joined) {
                    (None, true) => began = Some(along),
                    (Some(low), false) => {
                        meetings.extend([a, b].map(|seam| seam.meeting(low, along)));
                        began = None;
                    }
                    _ => {}
                }
            }
        }
    }
    meetings
}

impl Seam<'_> {
    fn meeting(&self, low: i32, high: i32) -> Meeting {
        let (axis, line, _) = self.key;
        let ends = if self.is_rising { [low, high] } else { [high, low] };
        let [from, to] = ends.map(|along| if axis == 0 { [along, line] } else { [line, along] });
        Meeting { corner: self.corner, polygon: self.polygon, from, to }
    }
}
