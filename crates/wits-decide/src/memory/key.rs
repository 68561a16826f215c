use std::fmt;
use std::marker::PhantomData;

use wits_core::StateHash;

/// A variable's name, resolved so that a read is an index.
///
/// A key works on any memory that has the variable. It is fastest on the one that gave it, and
/// on the minds of a brain that was built from that one.
pub struct Key<T>(pub(crate) Slot, pub(crate) PhantomData<fn() -> T>);

/// Names a variable of type `T`: a [`Key`], or the name itself, which is looked up each time.
pub trait Variable<T>: Copy {
    #[doc(hidden)]
    fn slot(self) -> Slot;
    #[doc(hidden)]
    fn name(&self) -> Option<&str>;
}

/// The hash of a name, and where that variable probably is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub(crate) hash: u64,
    pub(crate) index: u32,
}

impl Slot {
    pub(crate) fn named(name: &str) -> Self {
        Self { hash: StateHash::of_bytes(name.as_bytes()).0, index: u32::MAX }
    }

    /// The variable's bit in a set of changes. Variables that share one only cost a second look.
    #[inline]
    pub(crate) fn bit(self) -> u32 {
        1 << (self.index % 30)
    }
}

impl<T> Variable<T> for Key<T> {
    #[inline]
    fn slot(self) -> Slot {
        self.0
    }

    fn name(&self) -> Option<&str> {
        None
    }
}

impl<T> Variable<T> for &str {
    fn slot(self) -> Slot {
        Slot::named(self)
    }

    fn name(&self) -> Option<&str> {
        Some(self)
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.0.index).finish()
    }
}
