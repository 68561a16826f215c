//! Measures Wits against its peers. Each suite is a module with a `run` function.

mod data;
mod grid;
mod heap;
mod report;
mod timing;
mod tree;

use clap::{Parser, ValueEnum};

/// Runs one suite of benchmarks. Outside data is read from the folder in WITS_DATA.
#[derive(Parser)]
struct Args {
    suite: Suite,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
    /// Run one part of the grid suite alone
    #[arg(long, value_parser = grid::PARTS.iter().map(|part| part.0).collect::<Vec<_>>())]
    part: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Ten thousand behaviour trees, against bonsai-bt and a hand-written match
    Tree,
    /// Routes on the maps in WITS_DATA/grids, against the pathfinding crate
    Grid,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let has_parts = matches!(args.suite, Suite::Grid);
    anyhow::ensure!(has_parts || args.part.is_none(), "only the grid suite has parts");
    let report = match args.suite {
        Suite::Tree => tree::run()?,
        Suite::Grid => grid::run(args.part.as_deref())?,
    };
    println!("{}", if args.json { report.json() } else { report.table() });
    Ok(())
}
