//! The functions that make a behaviour tree in code. Each makes a [`Node`].
//!
//! ```
//! use wits_decide::tree::*;
//!
//! struct Npc { sees_player: bool, shouts: u32 }
//!
//! let sentry = priority([
//!     sequence([when(|npc: &Npc| npc.sees_player), act(|npc: &mut Npc| npc.shouts += 1)]),
//!     repeat(wait(2.0)),
//! ])
//! .build()?;
//!
//! let mut npc = Npc { sees_player: true, shouts: 0 };
//! sentry.spawn(7).step(0.1, &mut npc, &())?;
//! assert_eq!(npc.shouts, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arg;
mod composites;
mod curve;
mod decorators;
pub(crate) mod kind;
mod leaves;
mod node;
mod project;

pub(crate) use arg::Origin;
pub use arg::{Arg, Compare, computed, field, var};
pub use composites::*;
pub use curve::Curve;
pub use decorators::*;
pub use leaves::*;
#[cfg(feature = "json")]
pub(crate) use node::Consideration;
pub(crate) use node::Spec;
pub use node::{Node, ParallelMode};
pub use project::project;
