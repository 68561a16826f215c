//! Movers on their own, without a world.

mod frame_rate;
mod orders;
mod refusals;

use wits_core::Ticks;
use wits_nav::{Grid, Mover, MoverEvent, MoverStatus, Scratch};

/// Two rooms joined by a door, and a sealed cell at (18, 8).
fn rooms() -> Grid {
    grid(&[
        "..........#.........",
        "..........#.........",
        "..........#....##...",
        "...##.....#....##...",
        "...##.....#.........",
        "..........#.........",
        "....................",
        "..........#......###",
        "..........#......#.#",
        "..........#......###",
    ])
}

const SEALED: [f32; 3] = [18.5, 0.0, 8.5];

fn grid(rows: &[&str]) -> Grid {
    Grid::from_rows(rows).unwrap()
}

fn at(x: f32, z: f32) -> [f32; 3] {
    [x, 0.0, z]
}

fn step(mover: &mut Mover, seconds: f64, level: &Grid) -> MoverStatus {
    mover.step(Ticks::from_secs(seconds).unwrap(), level, &mut Scratch::default()).unwrap()
}

fn patrol_points(status: &MoverStatus) -> Vec<u32> {
    let point = |event: &MoverEvent| match *event {
        MoverEvent::Arrived { patrol_point, .. } => patrol_point,
        _ => None,
    };
    status.events.iter().filter_map(point).collect()
}
