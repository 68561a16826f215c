//! Spawn points and patrol routes that a scenario takes from its level by name.

use wits_core::{Problem, pointer};
use wits_decide::{Memory, Value};
use wits_import::LevelFile;

use super::build::Findings;
use super::file::{File, Group};

/// The file, with each group's `at` filled from its `spawn`.
pub(super) fn with_spawns(file: &File, level: Option<&LevelFile>, findings: &mut Findings) -> File {
    let mut file = file.clone();
    for (index, group) in file.groups.iter_mut().enumerate() {
        let Some((name, level)) = group.spawn.as_ref().zip(level) else { continue };
        let place = format!("/groups/{index}/spawn");
        if !group.at.is_empty() {
            findings.add(&place, r#"the group also has "at"; keep one"#);
        } else if let Some(markers) = findings.ok(&place, level.markers_named(name)) {
            group.at = markers.iter().map(|marker| marker.position.into()).collect();
        }
    }
    file
}

/// For each of the group's route variables, one value or more.
pub(super) fn routes<'a>(
    group: &'a Group,
    place: &str,
    level: &LevelFile,
    memory: &Memory,
    findings: &mut Findings,
) -> Vec<(&'a str, Vec<Value>)> {
    let values = |variable: &str, name: &str| {
        let lines = level.markers_named(name)?.into_iter().filter(|it| !it.route.is_empty());
        let lists =
            lines.map(|it| Value::List(it.route.iter().copied().map(Value::Point).collect()));
        let lists: Vec<_> = lists.collect();
        let Some(first) = lists.first() else {
            return Err(Problem::new(format!("the marker {name:?} has no line to walk along")));
        };
        if group.memory.contains_key(variable) {
            return Err(Problem::new(format!(
                "{variable:?} is also set under \"memory\"; keep one"
            )));
        }
        let fits = memory.clone().set(variable, first.clone());
        fits.map(|()| lists).map_err(|error| Problem::new(error.to_string()))
    };
    let checked = group.routes.iter().filter_map(|(variable, name)| {
        Some((variable.as_str(), findings.ok(&pointer(place, variable), values(variable, name))?))
    });
    checked.collect()
}
