//! State machines.

pub(crate) mod core;
