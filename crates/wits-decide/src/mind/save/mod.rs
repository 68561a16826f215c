//! A mind's state, with nodes known by their ids and states and variables by their names.

mod restore;

use std::convert::Infallible;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{EncodingError, Rng, Ticks};

use super::Mind;
use super::control::Mode;
use super::requests::Requests;
use crate::compile::{Op, Operand};
use crate::machine::core::Core;
use crate::memory::SavedMemory;
use crate::run::Visit;
use crate::run::cells::{CHOSEN, Cells, IDLE, mark};
use crate::task::leaf::{Leaf, TaskSlot};
use crate::{Event, Host, Reason, Status, Ticket};

/// A mind between two steps, as data that serde can embed in the game's own save.
///
/// [`Mind::save`] makes one, and [`Brain::restore`](crate::Brain::restore) makes a mind of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedMind {
    now: Ticks,
    rng: Rng,
    status: Status,
    mode: Mode,
    memory: SavedMemory,
    machine: Core<Arc<str>>,
    visits: [Visit; 2],
    /// The running nodes, each parent before its children.
    running: Vec<(u64, SavedNode)>,
    /// Cooldowns, run limits and composites' own numbers, where they are not 0.
    lasting: Vec<(u64, u64)>,
    events: Vec<Event>,
    requests: Requests,
    cause: Option<(u64, Reason)>,
}

/// Children are known by their ids. Which of them run shows in the list of running nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum SavedNode {
    Plain,
    Deadline(Ticks),
    Cooldown(Ticks),
    Priority {
        failed: Vec<u64>,
    },
    Parallel {
        thresholds: [u16; 2],
        ended: Vec<(u64, bool)>,
    },
    /// The order from the running child on.
    Shuffle(Vec<u64>),
    Utility {
        margin: f64,
    },
    Schedule {
        begun: Option<u64>,
    },
    Custom {
        chosen: Option<u64>,
    },
    Loop {
        left: u64,
        began: Ticks,
    },
    Request(Ticket),
    /// The node's own task, then its child, and so on.
    Tasks(Vec<SavedTask>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedTask {
    name: Arc<str>,
    version: u32,
    state: Vec<u8>,
}

impl SavedTask {
    fn new<H: Host>(
        name: &Arc<str>,
        leaf: &dyn Leaf<H>,
        slot: &TaskSlot,
    ) -> Result<Self, EncodingError> {
        Ok(Self { name: name.clone(), version: leaf.traits().version, state: slot.bytes()? })
    }
}

impl<H: Host> Mind<H> {
    /// Its whole state. It fails only when a task's own `Serialize` does.
    pub fn save(&self) -> Result<SavedMind, EncodingError> {
        let (program, rare) = (&*self.program, self.own.rare.as_deref());
        let running = self
            .running()
            .into_iter()
            .map(|node| Ok((program.names.hash(node), self.save_node(node)?)));
        let lasting = program
            .lasting
            .iter()
            .map(|&(node, cell)| (program.names.hash(node), self.cells.long(cell)));
        let machine = program.states().zip(rare).map(|(states, rare)| {
            let Ok(core) = rare.visits.core.rename(|&state, _| {
                Ok::<_, Infallible>(states.states[usize::from(state)].name.clone())
            });
            core
        });
        Ok(SavedMind {
            now: self.now,
            rng: self.own.rng.clone(),
            status: self.status,
            mode: self.mode,
            memory: self.own.memory.save(&program.memory),
            machine: machine.unwrap_or_default(),
            visits: rare
                .map(|rare| rare.visits.visits.map(|visit| Visit { entry_running: 0, ..visit }))
                .unwrap_or_default(),
            running: running.collect::<Result<_, _>>()?,
            lasting: lasting.filter(|(_, value)| *value != 0).collect(),
            events: rare.map(|rare| rare.mail.posted.clone()).unwrap_or_default(),
            requests: rare.map(|rare| rare.requests.clone()).unwrap_or_default(),
            cause: self.cause().map(|(node, reason)| (program.names.hash(*node), reason.clone())),
        })
    }

    fn save_node(&self, node: u32) -> Result<SavedNode, EncodingError> {
        let (program, cells) = (&*self.program, &self.cells);
        let flat = &program.nodes[node as usize];
        let (cell, id) = (flat.cell, |index: u32| program.names.hash(flat.first + index));
        Ok(match &flat.op {
            Op::Wait(_) | Op::RandomWait(_) | Op::Timeout(_) => {
                SavedNode::Deadline(cells.time(cell))
            }
            Op::Cooldown { time: Operand::Time(time), .. } => SavedNode::Cooldown(*time),
            Op::Cooldown { .. } => SavedNode::Cooldown(cells.time(cell)),
            Op::Priority(_) => SavedNode::Priority {
                failed: (0..flat.count).filter(|&it| cells.bit(cell, it)).map(id).collect(),
            },
            Op::Parallel(_) => {
                let marks =
                    (0..flat.count).map(|index| (index, cells.byte(cell + mark::FIRST + index)));
                let ended = marks
                    .filter(|(_, it)| *it >= mark::SUCCEEDED)
                    .map(|(index, it)| (id(index), it == mark::SUCCEEDED));
                SavedNode::Parallel {
                    thresholds: [cells.short(cell), cells.short(cell + 2)],
                    ended: ended.collect(),
                }
            }
            Op::Shuffle { .. } => {
                let rest = (cells.short(cell)..cells.short(cell + 2))
                    .map(|at| cells.short(cell + 4 + 2 * u32::from(at)));
                SavedNode::Shuffle(rest.map(|index| id(index.into())).collect())
            }
            Op::Utility(_) => SavedNode::Utility { margin: f64::from_bits(cells.long(cell)) },
            Op::Schedule(_) => SavedNode::Schedule {
                begun: Some(cells.short(cell)).filter(|&it| it != IDLE).map(|it| id(it.into())),
            },
            Op::Custom { .. } => SavedNode::Custom {
                chosen: cells.cursor(flat).checked_sub(CHOSEN).map(|it| id(it.into())),
            },
            Op::Loop { .. } => {
                SavedNode::Loop { left: cells.long(cell), began: cells.time(cell + 8) }
            }
            Op::Request(_) => SavedNode::Request(Ticket(cells.long(cell))),
            Op::Call(call) => {
                let call = &program.calls[*call as usize];
                let rare = self.own.rare.as_deref();
                let slot = (call.slot as usize)
                    .checked_sub(1)
                    .zip(rare)
                    .map_or(&self.own.first_slot, |(at, rare)| &rare.slots[at]);
                let mut tasks = vec![SavedTask::new(&call.name, &*call.leaf, slot)?];
                let mut children: Vec<_> = rare
                    .iter()
                    .flat_map(|rare| &rare.children)
                    .filter(|it| it.node == node)
                    .collect();
                children.sort_by_key(|child| child.depth);
                for child in children {
                    let (_, leaf) = program
                        .catalogue
                        .leaf(&child.action)
                        .map_err(EncodingError::Unencodable)?;
                    tasks.push(SavedTask::new(&child.action, leaf, &child.state)?);
                }
                SavedNode::Tasks(tasks)
            }
            _ => SavedNode::Plain,
        })
    }
}
