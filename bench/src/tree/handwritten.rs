//! The tree as a game would write it with no library: the priorities are tested in each step.

use super::*;

pub struct Match;

#[derive(Clone, Copy, Default, PartialEq)]
enum Branch {
    #[default]
    None,
    Stunned,
    Attack,
    Chase,
    Patrol,
}

#[derive(Default)]
pub struct Guard {
    facts: [bool; 3],
    branch: Branch,
    /// Steps spent in the branch or, on patrol, in this leg.
    timer: u32,
    leg: u32,
    may_attack_from: u32,
}

impl Rival for Match {
    type Character = Guard;

    fn spawn(&self) -> Guard {
        Guard::default()
    }

    fn fact(&self, guard: &Guard, fact: usize) -> bool {
        guard.facts[fact]
    }

    fn set_fact(&self, guard: &mut Guard, fact: usize, value: bool) {
        guard.facts[fact] = value;
    }

    #[inline]
    fn step(&self, guard: &mut Guard, counters: &mut Counters, step: u32) {
        let wanted = if guard.facts[STUNNED] {
            Branch::Stunned
        } else if guard.facts[IN_RANGE] && step >= guard.may_attack_from {
            Branch::Attack
        } else if guard.facts[ALERT] {
            Branch::Chase
        } else {
            Branch::Patrol
        };
        if wanted != guard.branch {
            (guard.branch, guard.timer, guard.leg) = (wanted, 0, 0);
            counters.staggers += u32::from(wanted == Branch::Stunned);
        }
        guard.timer += 1;
        match guard.branch {
            Branch::Stunned if guard.timer == STUN_STEPS => guard.branch = Branch::None,
            Branch::Attack if guard.timer == WINDUP_STEPS => {
                counters.strikes += 1;
                (guard.branch, guard.may_attack_from) = (Branch::None, step + 1 + COOLDOWN_STEPS);
            }
            Branch::Chase => counters.chased += TICKS,
            Branch::Patrol if guard.timer <= WALK_STEPS => counters.walked += TICKS,
            Branch::Patrol if guard.timer == WALK_STEPS + PAUSE_STEPS => {
                (guard.timer, guard.leg) = (0, guard.leg + 1);
                if guard.leg == LEGS {
                    guard.branch = Branch::None;
                }
            }
            _ => {}
        }
    }
}
