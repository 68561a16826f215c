use wits_core::Ticks;

use super::cells::Cells;
use crate::Host;
use crate::compile::{Flat, Op, Program, Watch};
use crate::tree::ParallelMode;

pub(crate) const NO_TASK: u16 = u16::MAX;
/// A bit of `watched` that no variable has: a cooldown among the guards is running out.
pub(crate) const REVIEW_ON_WAKING: u32 = 1 << 30;

/// When a mind next needs more than a call of its one running task.
///
/// Until then a step compares the clock and a set of changes, and touches no node. Waking too
/// early changes nothing, so this is no part of the saved state.
pub(crate) struct Alarm {
    /// A step that ends at or after this instant is a full one.
    pub wake: Ticks,
    pub watched: u32,
    /// The one running task's call, or [`NO_TASK`].
    pub task: u16,
    /// The instant at which the guards were last judged.
    reviewed: Ticks,
}

impl Alarm {
    #[inline]
    pub fn new(reviewed: Ticks) -> Self {
        Self { wake: Ticks::NEVER, watched: 0, task: NO_TASK, reviewed }
    }

    #[inline]
    pub fn wake_by(&mut self, instant: Ticks) {
        self.wake = self.wake.min(instant);
    }

    #[inline]
    pub fn every_step(&mut self) {
        self.wake = Ticks::ZERO;
    }

    #[inline]
    pub fn watch(&mut self, watch: Watch) {
        self.watched |= watch.variables;
        if watch.polls {
            self.every_step();
        }
    }

    /// Adds what a running node and those beneath it wait for.
    #[inline]
    pub fn add<H: Host>(&mut self, program: &Program<H>, cells: &[u8], mut node: u32) {
        loop {
            let flat = &program.nodes[node as usize];
            match &flat.op {
                Op::Call(call) if self.task == NO_TASK && *call < NO_TASK.into() => {
                    return self.task = *call as u16;
                }
                Op::Call(_) => return self.every_step(),
                Op::Wait(_) | Op::RandomWait(_) => return self.wake_by(cells.time(flat.cell)),
                Op::Priority(branches) => {
                    let last = if cells.has_failed_branch(flat) {
                        flat.count - 1
                    } else {
                        cells.cursor(flat).into()
                    };
                    self.watch(branches.branches[last as usize].1);
                    for &(_, cell) in
                        branches.cooldowns.iter().take_while(|(branch, _)| *branch <= last)
                    {
                        if cells.time(cell) > self.reviewed {
                            self.watched |= REVIEW_ON_WAKING;
                            self.wake_by(cells.time(cell) + Ticks(1));
                        }
                    }
                }
                Op::Chain { .. } | Op::Map(_) | Op::Cooldown { .. } => {}
                _ => return self.add_other(program, cells, flat),
            }
            node = flat.first + u32::from(cells.cursor(flat));
        }
    }

    #[inline(never)]
    fn add_other<H: Host>(&mut self, program: &Program<H>, cells: &[u8], flat: &Flat<H>) {
        match &flat.op {
            Op::Timeout(_) => self.wake_by(cells.time(flat.cell)),
            Op::Guarded(_, watch) => self.watch(*watch),
            Op::Utility(utility) => self.watch(utility.watch),
            Op::Schedule(schedule) => self.watch(schedule.by.watch()),
            // The task beneath would be called without the scope in place.
            Op::Scope(_) => self.every_step(),
            Op::Parallel(parallel) if parallel.mode == ParallelMode::Monitor => {
                // Children that have ended start again in each step.
                let ended = flat.count as usize - cells.running_children(flat).count();
                self.watch(Watch { variables: 0, polls: ended > 0 });
            }
            Op::Loop { .. } | Op::Custom { .. } if cells.running_child(flat, 0).is_none() => {
                self.every_step()
            }
            _ => {}
        }
        for child in cells.running_children(flat) {
            self.add(program, cells, child);
        }
    }
}
