//! The tree in `bonsai-bt`, which has no reactive selector: each branch runs beside a guard
//! that fails when another branch should run.

use bonsai_bt::Behavior::{self, Action, Race, Select, Sequence, Wait, While};
use bonsai_bt::Status::{Failure, Running, Success};
use bonsai_bt::{ActionArgs, BT, Event, Float, UpdateArgs};

use super::*;

#[derive(Clone, Copy, Debug)]
pub enum Act {
    Guard(usize),
    Stagger,
    Strike,
    Chase,
    Walk,
    /// Ends a `While`'s body, which would otherwise go round again.
    Done,
}

#[derive(Default)]
pub struct Board {
    facts: [bool; 3],
    may_attack_from: u32,
    walked: Float,
    done: bool,
}

pub struct Bonsai(Behavior<Act>);

impl Bonsai {
    pub fn with_while() -> Self {
        Self::new(|guard, body| While(Box::new(guard), [body, vec![Action(Act::Done)]].concat()))
    }

    pub fn with_race() -> Self {
        Self::new(|guard, body| Race(vec![guard, Sequence(body)]))
    }

    fn new(guarded: fn(Behavior<Act>, Vec<Behavior<Act>>) -> Behavior<Act>) -> Self {
        let bodies = [
            vec![Action(Act::Stagger), Wait(STUN_STEPS as Float)],
            vec![Wait(WINDUP_STEPS as Float), Action(Act::Strike)],
            vec![Action(Act::Chase)],
            (0..LEGS).flat_map(|_| [Action(Act::Walk), Wait(PAUSE_STEPS as Float)]).collect(),
        ];
        Self(Select(
            bodies
                .into_iter()
                .enumerate()
                .map(|(branch, body)| guarded(Action(Act::Guard(branch)), body))
                .collect(),
        ))
    }
}

impl Rival for Bonsai {
    type Character = BT<Act, Board>;

    fn spawn(&self) -> Self::Character {
        BT::new(self.0.clone(), Board::default())
    }

    fn fact(&self, tree: &Self::Character, fact: usize) -> bool {
        tree.blackboard().facts[fact]
    }

    fn set_fact(&self, tree: &mut Self::Character, fact: usize, value: bool) {
        tree.blackboard_mut().facts[fact] = value;
    }

    #[inline]
    fn step(&self, tree: &mut Self::Character, counters: &mut Counters, step: u32) {
        let mut act = |args: ActionArgs<Event, Act>, board: &mut Board| {
            match *args.action {
                Act::Guard(branch) => {
                    let facts = board.facts;
                    let eligible = [
                        facts[STUNNED],
                        facts[IN_RANGE] && step >= board.may_attack_from,
                        facts[ALERT],
                        true,
                    ];
                    return (
                        if eligible.iter().position(|&it| it) == Some(branch) {
                            Running
                        } else {
                            Failure
                        },
                        args.dt,
                    );
                }
                Act::Stagger => counters.staggers += 1,
                Act::Strike => {
                    counters.strikes += 1;
                    board.may_attack_from = step + 1 + COOLDOWN_STEPS;
                }
                Act::Chase => {
                    counters.chased += args.dt as u32 * TICKS;
                    return (Running, 0.0);
                }
                Act::Walk => {
                    counters.walked += args.dt as u32 * TICKS;
                    board.walked = (board.walked + args.dt) % WALK_STEPS as Float;
                    return (
                        if board.walked == 0.0 && args.dt > 0.0 { Success } else { Running },
                        0.0,
                    );
                }
                Act::Done => {
                    board.done = true;
                    return (Running, 0.0);
                }
            }
            (Success, args.dt)
        };
        let event = Event::from(UpdateArgs { dt: 1.0 });
        loop {
            let status = tree.tick(&event, &mut act).map(|(status, _)| status);
            if status == Some(Running) && !tree.blackboard().done {
                return;
            }
            tree.reset_bt();
            let board = tree.blackboard_mut();
            (board.walked, board.done) = (0.0, false);
            if status != Some(Failure) {
                return;
            }
        }
    }
}
