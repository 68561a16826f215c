//! A mind with a small game around it, whose steps give their traces as text.
//!
//! `@0.5 +a b.ok c.failed(TimedOut) d.cancelled(Stopped)` says that at 0.5 s `a` started and the
//! others ended. A node goes by the last part of its id, and a failure that is a child's has no reason.

use serde::{Deserialize, Serialize};
use wits_core::{IntoTicks, decode, encode};
use wits_decide::tree::task;
use wits_decide::{
    Brain, BrainBuilder, Context, Failure, Happening, Interruption, Memory, Mind, Node, Notice,
    Output, Plain, Progress, Reason, Status, Task, Typed,
};

/// The character is a list of the calls that its tasks got.
pub type Game = Plain<Vec<String>>;

pub struct Rig {
    pub mind: Mind<Game>,
    pub calls: Vec<String>,
    pub output: Output,
}

/// With the flags `a` and `b` (false), the integer `n` (0) and the number `x` (1).
pub fn builder() -> BrainBuilder<Game> {
    let mut memory = Memory::new();
    memory.acquire("a", false).unwrap();
    memory.acquire("b", false).unwrap();
    memory.acquire("n", 0_i64).unwrap();
    memory.acquire("x", 1.0).unwrap();
    Brain::builder().memory(memory)
}

impl Rig {
    pub fn new(tree: Node<Game>) -> Self {
        Self::of(builder().root(tree))
    }

    pub fn of(builder: BrainBuilder<Game>) -> Self {
        Self {
            mind: builder.build().unwrap().spawn(1),
            calls: Vec::new(),
            output: Output::traced(),
        }
    }

    pub fn set(&mut self, name: &str, value: impl Typed) -> &mut Self {
        self.mind.memory_mut().set(name, value).unwrap();
        self
    }

    pub fn step(&mut self, dt: impl IntoTicks) -> String {
        self.mind.step_into(dt, &mut self.calls, &(), &mut self.output).unwrap();
        self.trace()
    }

    pub fn restart_tree(&mut self) -> String {
        self.mind.restart_tree(&mut self.calls, &(), Some(&mut self.output));
        self.trace()
    }

    pub fn restart(&mut self) -> String {
        self.mind.restart(&mut self.calls, &(), Some(&mut self.output));
        self.trace()
    }

    pub fn reload(&mut self) -> &mut Self {
        let bytes = encode(&self.mind.save().unwrap()).unwrap();
        self.mind = self.mind.brain().restore(&decode(&bytes).unwrap(), &[]).unwrap();
        self
    }

    pub fn calls(&mut self) -> String {
        std::mem::take(&mut self.calls).join(", ")
    }

    pub fn notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.output.notices)
    }

    pub fn trace(&mut self) -> String {
        let short = |id: &str| id.rsplit('/').next().unwrap().to_owned();
        let (mut words, mut instant) = (Vec::new(), None);
        for entry in self.output.take_trace() {
            if instant.replace(entry.at) != Some(entry.at) {
                words.push(format!("@{}", entry.at.secs()));
            }
            let id = short(&entry.id);
            words.push(match entry.what {
                Happening::Started => format!("+{id}"),
                Happening::Succeeded => format!("{id}.ok"),
                Happening::Failed(Reason::ChildFailed) => format!("{id}.failed"),
                Happening::Failed(Reason::Error(message)) => format!("{id}.failed({message})"),
                Happening::Failed(reason) => format!("{id}.failed({reason:?})"),
                Happening::Cancelled(why) => match why {
                    Interruption::Outranked(rival) => {
                        format!("{id}.cancelled(by {})", short(&rival))
                    }
                    Interruption::GuardFailed(guard) => format!("{id}.cancelled(needs {guard})"),
                    why => format!("{id}.cancelled({why:?})"),
                },
                other => format!("{id}.{other:?}"),
            });
        }
        words.join(" ")
    }
}

/// The trace of a tree's first step.
pub fn first_step(dt: f64, tree: Node<Game>) -> String {
    Rig::new(tree).step(dt)
}

/// A task that succeeds after so many calls, and lists them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work(pub String, pub u32);

impl Task<Game> for Work {
    fn start(&mut self, cx: &mut Context<Game>) -> Result<(), Failure> {
        cx.me.push(format!("{} starts", self.0));
        Ok(())
    }

    fn step(&mut self, cx: &mut Context<Game>) -> Result<Progress, Failure> {
        cx.me.push(format!("{} gets {}", self.0, cx.dt().secs()));
        self.1 -= 1;
        Ok(if self.1 == 0 { Progress::Succeeded } else { Progress::Running })
    }

    fn end(&mut self, cx: &mut Context<Game>, ending: Status) {
        cx.me.push(format!("{} {ending:?}", self.0));
    }
}

pub fn work(name: &str, calls: u32) -> Node<Game> {
    task(Work(name.into(), calls)).id(name)
}

/// Checks the traces of a rig's next steps, each after its `dt`.
#[track_caller]
pub fn expect(rig: &mut Rig, steps: &[(f64, &str)]) {
    let found: Vec<_> = steps.iter().map(|&(dt, _)| rig.step(dt)).collect();
    assert_eq!(found, steps.iter().map(|(_, trace)| *trace).collect::<Vec<_>>());
}
