//! Tasks and functions with their types erased: code in the definition, state in the instance.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use smallbox::space::S2;
use smallbox::{SmallBox, smallbox};
use wits_core::{EncodingError, decode, encode};

use super::{Context, Failure, IntoProgress, Params, Progress, Task};
use crate::{Host, Status, Value};

/// How a call went. A failure's message waits in the mind, so that this fits a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beat {
    Running,
    Succeeded,
    Failed,
}

trait State: Any + Send + Sync {
    fn duplicate(&self) -> TaskSlot;
    fn bytes(&self) -> Result<Vec<u8>, EncodingError>;
}

impl<T: Clone + Serialize + Send + Sync + 'static> State for T {
    fn duplicate(&self) -> TaskSlot {
        TaskSlot(Some(smallbox!(self.clone())))
    }

    fn bytes(&self) -> Result<Vec<u8>, EncodingError> {
        encode(self)
    }
}

/// The state of the task that runs, or last ran, in one lane. Small states lie inline.
#[derive(Default)]
pub(crate) struct TaskSlot(Option<SmallBox<dyn State, S2>>);

impl TaskSlot {
    #[inline]
    fn get<T: 'static>(&mut self) -> Option<&mut T> {
        let state: &mut dyn Any = &mut **self.0.as_mut()?;
        state.downcast_mut()
    }

    #[inline]
    fn put<T: State>(&mut self, state: T) {
        match self.get() {
            Some(old) => *old = state,
            None => self.0 = Some(smallbox!(state)),
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, EncodingError> {
        self.0.as_ref().map_or(Ok(Vec::new()), |state| State::bytes(&**state))
    }
}

impl Clone for TaskSlot {
    fn clone(&self) -> Self {
        self.0.as_ref().map_or_else(Self::default, |state| State::duplicate(&**state))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub version: u32,
    /// It is a task, which an exit action may not be.
    pub takes_time: bool,
    /// The state's type, if it lies on the heap. Such a type gets a slot to itself, which
    /// keeps its allocation from one start to the next.
    pub boxed: Option<TypeId>,
}

impl Traits {
    fn of<T: 'static>(version: u32, takes_time: bool) -> Self {
        let inline = size_of::<T>() <= size_of::<S2>() && align_of::<T>() <= align_of::<S2>();
        Self { version, takes_time, boxed: (!inline).then(TypeId::of::<T>) }
    }
}

pub(crate) trait Leaf<H: Host>: Send + Sync {
    fn traits(&self) -> Traits;
    /// Makes the state. When this fails, nothing has started and `end` is not due.
    fn prepare(
        &self,
        arguments: &[Value],
        slot: &mut TaskSlot,
        cx: &mut Context<H>,
    ) -> Result<(), Failure>;
    fn start(&self, slot: &mut TaskSlot, cx: &mut Context<H>) -> Beat;
    fn step(&self, slot: &mut TaskSlot, cx: &mut Context<H>) -> Beat;
    fn end(&self, slot: &mut TaskSlot, cx: &mut Context<H>, ending: Status);
    fn load(&self, version: u32, bytes: &[u8], slot: &mut TaskSlot) -> Result<(), EncodingError>;
}

#[inline]
fn beat<H: Host>(result: Result<Progress, Failure>, cx: &mut Context<H>) -> Beat {
    match result {
        Ok(Progress::Running) => Beat::Running,
        Ok(Progress::Succeeded) => Beat::Succeeded,
        Err(failure) => failed(failure, cx),
    }
}

#[cold]
pub(crate) fn failed<H: Host>(failure: Failure, cx: &mut Context<H>) -> Beat {
    cx.rare().failure = Some(failure);
    Beat::Failed
}

fn load<T: State + DeserializeOwned>(
    bytes: &[u8],
    slot: &mut TaskSlot,
) -> Result<(), EncodingError> {
    decode::<T>(bytes).map(|state| slot.put(state))
}

const LOST: &str = "the task's state is missing";

/// A [`Task`], made at each start from its arguments or its context.
pub(crate) struct TaskLeaf<T, F>(pub F, pub PhantomData<fn() -> T>);

impl<H, T, F> Leaf<H> for TaskLeaf<T, F>
where
    H: Host,
    T: Task<H>,
    F: Fn(&[Value], &Context<H>) -> Result<T, Failure> + Send + Sync,
{
    fn traits(&self) -> Traits {
        Traits::of::<T>(T::VERSION, true)
    }

    fn prepare(
        &self,
        arguments: &[Value],
        slot: &mut TaskSlot,
        cx: &mut Context<H>,
    ) -> Result<(), Failure> {
        self.0(arguments, cx).map(|task| slot.put(task))
    }

    fn start(&self, slot: &mut TaskSlot, cx: &mut Context<H>) -> Beat {
        let Some(task) = slot.get::<T>() else { return failed(LOST.into(), cx) };
        beat(task.start(cx).and_then(|()| task.step(cx)), cx)
    }

    fn step(&self, slot: &mut TaskSlot, cx: &mut Context<H>) -> Beat {
        let Some(task) = slot.get::<T>() else { return failed(LOST.into(), cx) };
        beat(task.step(cx), cx)
    }

    fn end(&self, slot: &mut TaskSlot, cx: &mut Context<H>, ending: Status) {
        if let Some(task) = slot.get::<T>() {
            task.end(cx, ending);
        }
    }

    fn load(&self, version: u32, bytes: &[u8], slot: &mut TaskSlot) -> Result<(), EncodingError> {
        if version == T::VERSION {
            return load::<T>(bytes, slot);
        }
        let unreadable =
            || format!("version {} of the task cannot read version {version}", T::VERSION);
        T::migrate(version, bytes)
            .map(|task| slot.put(task))
            .ok_or_else(|| EncodingError::Invalid(unreadable()))
    }
}

/// A function. Its state is the arguments that it started with.
pub(crate) struct FunctionLeaf<P, F>(pub F, pub PhantomData<fn() -> P>);

impl<H, P, F, R> Leaf<H> for FunctionLeaf<P, F>
where
    H: Host,
    P: Params,
    F: Fn(&mut Context<H>, P::Values) -> R + Send + Sync,
    R: IntoProgress,
{
    fn traits(&self) -> Traits {
        Traits::of::<P::Values>(1, false)
    }

    fn prepare(
        &self,
        arguments: &[Value],
        slot: &mut TaskSlot,
        _: &mut Context<H>,
    ) -> Result<(), Failure> {
        P::values(arguments).map(|values| slot.put(values))
    }

    fn start(&self, slot: &mut TaskSlot, cx: &mut Context<H>) -> Beat {
        self.step(slot, cx)
    }

    fn step(&self, slot: &mut TaskSlot, cx: &mut Context<H>) -> Beat {
        let Some(values) = slot.get::<P::Values>() else { return failed(LOST.into(), cx) };
        beat(self.0(cx, values.clone()).into_progress(), cx)
    }

    fn end(&self, _: &mut TaskSlot, _: &mut Context<H>, _: Status) {}

    fn load(&self, _: u32, bytes: &[u8], slot: &mut TaskSlot) -> Result<(), EncodingError> {
        load::<P::Values>(bytes, slot)
    }
}
