//! Makes a mind of saved state, and refuses state that no mind of the brain could have.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wits_core::Ticks;

use super::{Mind, Requests, SavedMind, SavedNode, SavedTask};
use crate::compile::{Flat, Op, Operand, Program, Top};
use crate::limits::MAX_TASK_DEPTH;
use crate::machine::core::Role;
use crate::run::cells::{CHOSEN, Cells, IDLE, mark};
use crate::task::Child;
use crate::task::leaf::{Leaf, TaskSlot};
use crate::{Host, Scope, Status, Ticket};

impl<H: Host> Mind<H> {
    pub(crate) fn restore(
        program: Arc<Program<H>>,
        saved: &SavedMind,
        scopes: &[Scope],
    ) -> Result<Self, String> {
        let mut mind = Self::new(program.clone(), saved.rng.clone());
        (mind.now, mind.status, mind.mode) = (saved.now, saved.status, saved.mode);
        mind.own.memory = program.memory.restore(&saved.memory, scopes)?;
        let entered_later = saved.visits.iter().any(|visit| visit.since > saved.now);
        if saved.status == Status::Suspended || entered_later || saved.now > Ticks(u64::MAX / 2) {
            return Err("no mind has this status or clock".into());
        }
        let lasting: BTreeMap<_, _> = saved.lasting.iter().copied().collect();
        for &(node, cell) in &program.lasting {
            mind.cells.set_long(cell, lasting.get(&program.names.hash(node)).copied().unwrap_or(0));
        }
        if !saved.events.is_empty()
            || saved.requests != Requests::default()
            || saved.cause.is_some()
        {
            let rare = mind.own.rare.get_or_insert_default();
            saved.events.iter().for_each(|event| rare.mail.post(event.clone()));
            rare.requests = saved.requests.clone();
            rare.cause = saved
                .cause
                .as_ref()
                .and_then(|(id, reason)| Some((program.names.find(*id)?, reason.clone())));
        }

        let nodes = saved.running.iter().map(|(id, node)| (*id, node)).collect();
        let mut loader = Loader { program: &program, mind: &mut mind, nodes, tickets: Vec::new() };
        loader.roots(saved)?;
        let Loader { nodes, mut tickets, .. } = loader;
        tickets.sort();
        let open = &saved.requests.open;
        if !nodes.is_empty() {
            return Err("it was running a node that this brain does not have there".into());
        } else if !tickets.is_sorted_by(|a, b| a < b)
            || !open.iter().map(|(request, _)| request.ticket).eq(tickets)
        {
            return Err("the open requests are not those of the running nodes".into());
        }
        Ok(mind)
    }
}

struct Loader<'a, H: Host> {
    program: &'a Program<H>,
    mind: &'a mut Mind<H>,
    /// The running nodes that are not yet placed.
    nodes: BTreeMap<u64, &'a SavedNode>,
    tickets: Vec<Ticket>,
}

impl<H: Host> Loader<'_, H> {
    fn roots(&mut self, saved: &SavedMind) -> Result<(), String> {
        let is_running = saved.status == Status::Running;
        let core =
            saved.machine.rename(|name, role| self.mind.find_state(name, role == Role::Global));
        let core = core.map_err(|error| error.to_string())?;
        let states = match &self.program.top {
            Top::Tree { root, .. } => return if is_running { self.node(*root) } else { Ok(()) },
            Top::States(states) => states,
        };
        if core.current.is_none() && is_running
            || core.current.is_some() && saved.status == Status::NotStarted
        {
            return Err("the state does not go with the status".into());
        }
        let mut visits = saved.visits;
        for role in [Role::Global, Role::Current] {
            let Some(state) = core.state(role).map(|state| &states.states[usize::from(state)])
            else {
                continue;
            };
            let visit = &mut visits[role as usize];
            for (bit, &root) in state.entry.iter().enumerate() {
                visit.entry_running |= u64::from(self.is_running(root)) << bit;
            }
            for root in visit.running(state) {
                if !is_running || !visit.entered {
                    return Err(format!("work is running in {:?}, which is not", state.name));
                }
                self.node(root)?;
            }
        }
        self.mind.own.rare.get_or_insert_default().visits = crate::run::Visits { core, visits };
        Ok(())
    }

    fn is_running(&self, node: u32) -> bool {
        self.nodes.contains_key(&self.program.names.hash(node))
    }

    fn node(&mut self, node: u32) -> Result<(), String> {
        let flat = &self.program.nodes[node as usize];
        let running: Vec<u32> = flat.children().filter(|&child| self.is_running(child)).collect();
        let saved = self.nodes.remove(&self.program.names.hash(node));
        let may_rest = flat.count == 0
            || matches!(
                flat.op,
                Op::Loop { .. } | Op::Schedule(_) | Op::Parallel(_) | Op::Custom { .. }
            );
        let fits = (may_rest || !running.is_empty())
            && (running.len() <= 1 || matches!(flat.op, Op::Parallel(_)));
        if flat.count > 0 {
            self.mind.cells.set_cursor(
                flat,
                running.first().map_or(IDLE, |child| (child - flat.first) as u16),
            );
        }
        match saved.filter(|_| fits).map(|saved| self.state(flat, saved, &running)) {
            Some(Ok(Some(()))) => running.into_iter().try_for_each(|child| self.node(child)),
            Some(Err(error)) => {
                Err(format!("the task of {}: {error}", self.program.names.id(node)))
            }
            _ => {
                Err(format!("what was saved does not fit the node {}", self.program.names.id(node)))
            }
        }
    }

    /// `Ok(None)` when the saved state is not one that the node can have.
    fn state(
        &mut self,
        flat: &Flat<H>,
        saved: &SavedNode,
        running: &[u32],
    ) -> Result<Option<()>, String> {
        match (&flat.op, saved) {
            (Op::Call(call), SavedNode::Tasks(tasks)) => self.tasks(*call, tasks),
            _ => Ok(self.cells(flat, saved, running)),
        }
    }

    fn cells(&mut self, flat: &Flat<H>, saved: &SavedNode, running: &[u32]) -> Option<()> {
        let (names, cells, cell) = (&self.program.names, &mut self.mind.cells, flat.cell);
        let index = |id: &u64| {
            names
                .find(*id)
                .filter(|child| flat.children().contains(child))
                .map(|child| child - flat.first)
        };
        match (&flat.op, saved) {
            (Op::Wait(_) | Op::RandomWait(_) | Op::Timeout(_), SavedNode::Deadline(time)) => {
                cells.set_long(cell, time.0)
            }
            (Op::Cooldown { time: Operand::Time(_), .. }, SavedNode::Cooldown(_)) => {}
            (Op::Cooldown { .. }, SavedNode::Cooldown(time)) => cells.set_long(cell, time.0),
            (Op::Priority(_), SavedNode::Priority { failed }) if flat.count > 0 => {
                cells.span(cell, flat.count.div_ceil(8)).fill(0);
                let failed = failed.iter().map(index).collect::<Option<BTreeSet<_>>>()?;
                failed.into_iter().for_each(|branch| cells.flip(cell, branch));
            }
            (Op::Parallel(_), SavedNode::Parallel { thresholds, ended }) if flat.count > 0 => {
                cells.set_short(cell, thresholds[0]);
                cells.set_short(cell + 2, thresholds[1]);
                let marks = cells.span(cell + mark::FIRST, flat.count);
                marks.fill(mark::UNSTARTED);
                for (id, succeeded) in ended {
                    marks[index(id)? as usize] =
                        if *succeeded { mark::SUCCEEDED } else { mark::FAILED };
                }
                running
                    .iter()
                    .for_each(|child| marks[(child - flat.first) as usize] = mark::RUNNING);
            }
            (Op::Shuffle { .. }, SavedNode::Shuffle(order))
                if order.len() <= flat.count as usize =>
            {
                (index(order.first()?)? + flat.first == *running.first()?).then_some(())?;
                cells.set_short(cell, 0);
                cells.set_short(cell + 2, order.len() as u16);
                for (id, position) in order.iter().zip(0..) {
                    cells.set_short(cell + 4 + 2 * position, index(id)? as u16);
                }
            }
            (Op::Utility(_), SavedNode::Utility { margin })
                if flat.count > 0 && margin.is_finite() =>
            {
                cells.set_long(cell, margin.to_bits());
            }
            (Op::Schedule(_), SavedNode::Schedule { begun: Some(id) }) => {
                cells.set_short(cell, index(id)? as u16)
            }
            (Op::Schedule(_), SavedNode::Schedule { begun: None }) => cells.set_short(cell, IDLE),
            (Op::Custom { .. }, SavedNode::Custom { chosen: Some(id) }) if running.is_empty() => {
                cells.set_cursor(flat, index(id)? as u16 | CHOSEN);
            }
            (Op::Custom { .. }, SavedNode::Custom { chosen: None }) if !running.is_empty() => {}
            (Op::Loop { .. }, SavedNode::Loop { left, began }) => {
                cells.set_long(cell, *left);
                cells.set_long(cell + 8, began.0);
            }
            (Op::Request(_), SavedNode::Request(ticket)) => {
                cells.set_long(cell, ticket.0);
                self.tickets.push(*ticket);
            }
            (Op::WaitForEvent(..), SavedNode::Plain) => {}
            (
                Op::Chain { .. } | Op::Guarded(..) | Op::Branch | Op::WeightedRandom(_),
                SavedNode::Plain,
            ) if flat.count > 0 => {}
            (Op::Map(_) | Op::RunLimit { .. } | Op::Chance(_) | Op::Scope(_), SavedNode::Plain) => {
            }
            _ => return None,
        }
        Some(())
    }

    fn tasks(&mut self, call: u32, tasks: &[SavedTask]) -> Result<Option<()>, String> {
        let call = &self.program.calls[call as usize];
        let Some((own, children)) = tasks
            .split_first()
            .filter(|(own, _)| own.name == call.name && tasks.len() <= MAX_TASK_DEPTH)
        else {
            return Ok(None);
        };
        let load = |leaf: &dyn Leaf<H>, task: &SavedTask| {
            let mut slot = TaskSlot::default();
            leaf.load(task.version, &task.state, &mut slot)
                .map(|()| slot)
                .map_err(|error| error.to_string())
        };
        let state = load(&*call.leaf, own)?;
        match (call.slot as usize).checked_sub(1) {
            None => self.mind.own.first_slot = state,
            Some(slot) => self.mind.own.rare.get_or_insert_default().slots[slot] = state,
        }
        for (task, depth) in children.iter().zip(1..) {
            let state = load(self.program.catalogue.leaf(&task.name)?.1, task)?;
            self.mind.own.rare.get_or_insert_default().children.push(Child {
                node: call.node,
                depth,
                action: task.name.clone(),
                state,
            });
        }
        Ok(Some(()))
    }
}
