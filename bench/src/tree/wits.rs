//! The tree in Wits.

use serde::{Deserialize, Serialize};
use wits_core::Ticks;
use wits_decide::tree::{act, cooldown, every_step, is, priority, sequence, task, wait};
use wits_decide::{Brain, Context, Failure, Key, Memory, Mind, Plain, Progress, Task};

use super::*;

type Game = Plain<Counters>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Walk(Ticks);

impl Task<Game> for Walk {
    fn step(&mut self, cx: &mut Context<Game>) -> Result<Progress, Failure> {
        self.0 += cx.dt();
        cx.me.walked += cx.dt().0 as u32;
        Ok(if self.0 >= steps(WALK_STEPS) { Progress::Succeeded } else { Progress::Running })
    }
}

const fn steps(count: u32) -> Ticks {
    Ticks((count * TICKS) as u64)
}

pub struct Wits {
    brain: Brain<Game>,
    facts: [Key<bool>; 3],
}

impl Wits {
    pub fn new() -> Result<Self> {
        let mut memory = Memory::new();
        let facts = [
            memory.acquire("stunned", false)?,
            memory.acquire("in_range", false)?,
            memory.acquire("alert", false)?,
        ];
        let stagger = act(|counters: &mut Counters| counters.staggers += 1);
        let strike = act(|counters: &mut Counters| counters.strikes += 1);
        let chase = every_step(|cx: &mut Context<Game>| cx.me.chased += cx.dt().0 as u32);
        let tree = priority([
            sequence([is(facts[STUNNED]), stagger, wait(steps(STUN_STEPS))]),
            cooldown(
                steps(COOLDOWN_STEPS),
                sequence([is(facts[IN_RANGE]), wait(steps(WINDUP_STEPS)), strike]),
            ),
            sequence([is(facts[ALERT]), chase]),
            sequence((0..LEGS).flat_map(|_| [task(Walk::default()), wait(steps(PAUSE_STEPS))])),
        ]);
        Ok(Self { brain: Brain::builder().memory(memory).root(tree).restarting().build()?, facts })
    }
}

impl Rival for Wits {
    type Character = Mind<Game>;

    fn spawn(&self) -> Mind<Game> {
        self.brain.spawn(0)
    }

    fn fact(&self, mind: &Mind<Game>, fact: usize) -> bool {
        mind.memory().get(self.facts[fact]).expect("the brain has its facts")
    }

    fn set_fact(&self, mind: &mut Mind<Game>, fact: usize, value: bool) {
        mind.memory_mut().set(self.facts[fact], value).expect("the brain has its facts");
    }

    #[inline]
    fn step(&self, mind: &mut Mind<Game>, counters: &mut Counters, _: u32) {
        mind.step(steps(1), counters, &()).expect("ticks are a time");
    }
}
