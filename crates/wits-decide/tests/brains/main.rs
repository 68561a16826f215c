//! Brains with states, their files, the validator and memory.
#![cfg(feature = "json")]

mod catalogue;
mod control;
mod dot;
mod files;
mod limits;
mod memory;
mod messages;
mod mutations;
mod random;
mod rig;
mod scopes;
mod transitions;
