//! The timed inputs that change the level.

use std::collections::VecDeque;

use wits_core::{Ticks, pointer};
use wits_nav::{Level, LevelEdit, Obstacle};

use super::build::Findings;
use super::file;

/// Tries every edit on a copy of the level, and gives them in order of time.
pub(super) fn check(
    inputs: &[file::TimedInput],
    level: &Level,
    findings: &mut Findings,
) -> VecDeque<(Ticks, LevelEdit)> {
    let mut edits = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        // A bad time is reported with the rest of its input.
        let at = Ticks::from_secs(input.at).unwrap_or_default();
        let key = |key: &str| pointer(&pointer("/inputs", index), key);
        let mut add = |list, names: &[String], edit: fn(String) -> LevelEdit| {
            let placed =
                |(i, name): (usize, &String)| (at, pointer(&key(list), i), edit(name.clone()));
            edits.extend(names.iter().enumerate().map(placed));
        };
        add("open", &input.open, LevelEdit::Open);
        add("shut", &input.shut, LevelEdit::Shut);
        add("remove", &input.remove, LevelEdit::Remove);
        for (name, given) in &input.place {
            let place = pointer(&key("place"), name);
            let obstacle = findings.ok(&place, obstacle(given));
            edits.extend(obstacle.map(|it| (at, place, LevelEdit::Place(name.clone(), it))));
        }
    }
    edits.sort_by_key(|&(at, ..)| at);
    let mut trial = level.clone();
    for (_, place, edit) in &edits {
        if let LevelEdit::Remove(name) = edit
            && trial.as_grid().and_then(|grid| grid.obstacle(name)).is_none()
        {
            findings.add(place, format!("no obstacle {name:?} has been placed at that time"));
        }
        findings.ok(place, trial.edit(edit));
    }
    edits.into_iter().map(|(at, _, edit)| (at, edit)).collect()
}

fn obstacle(given: &file::Obstacle) -> Result<Obstacle, &'static str> {
    let centre = [given.at[0], 0.0, given.at[1]];
    let shape = match (given.radius, given.size) {
        (Some(radius), None) => Obstacle::circle(centre, radius),
        (None, Some(size)) => Obstacle::rectangle(centre, size),
        _ => return Err(r#"give an obstacle either a "radius" or a "size""#),
    };
    let turned = shape.with_heading(given.heading.to_radians());
    Ok(turned.with_blocks_sight(given.blocks_sight.unwrap_or(true)))
}
