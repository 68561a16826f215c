//! State machines in code, and futures as the answerers of requests.

mod futures;
mod graph;
mod objects;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
enum Mode {
    Idle,
    Chase,
    Attack,
    Flee,
    Dead,
}

type Log = Vec<String>;

/// The log so far, which is then empty.
fn take(log: &mut Log) -> String {
    std::mem::take(log).join(", ")
}
