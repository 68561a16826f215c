//! No file makes the reader panic, and none that it accepts makes a mind panic.

use serde_json::{Value as Json, json};
use wits_core::{Rng, pointer};

use crate::files::EVERY_NODE;
use crate::random::pick;
use crate::rig::{Rig, load};

fn places(json: &Json, place: String, found: &mut Vec<String>) {
    match json {
        Json::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| places(it, pointer(&place, at), found))
        }
        Json::Object(map) => map.iter().for_each(|(at, it)| places(it, pointer(&place, at), found)),
        _ => {}
    }
    found.push(place);
}

/// Says whether the file was accepted.
fn try_out(text: &str) -> bool {
    let brain = match load(text) {
        Ok(brain) => brain,
        Err(problems) => {
            assert!(!problems.0.is_empty() && problems.0.iter().all(|it| it.line > 0), "{text}");
            return false;
        }
    };
    brain.to_dot();
    let mut rig = Rig::of(&brain);
    for step in 0..8 {
        rig.step(0.4);
        rig.reload(&[]);
        rig.mind.send(["go", "bell"][step % 2]);
        _ = rig.mind.memory_mut().set("alarm", step > 4);
    }
    rig.mind.snapshot();
    rig.stop();
    assert_eq!(rig.npc.open_tasks, 0, "{text}");
    true
}

#[test]
fn a_file_with_parts_swapped_or_dropped_is_refused_or_runs() {
    let good: Json = serde_json::from_str(EVERY_NODE).unwrap();
    let mut all = Vec::new();
    places(&good, String::new(), &mut all);
    let odd = json!([null, true, 0, -1, 1e300, 1e9, u64::MAX, "", "fight", "Alive", [], {}, [[]]]);
    let (rng, mut accepted) = (&mut Rng::new(5), 0);
    for _ in 0..4_000 {
        let mut file = good.clone();
        for _ in 0..pick(rng, &[1, 1, 1, 2, 6]) {
            let place = &all[rng.below(all.len())];
            // What stands under the same key elsewhere is the likeliest to be accepted.
            let key = |it: &str| {
                it.rsplit('/')
                    .next()
                    .map(|it| it.parse::<u8>().map(|_| ()).map_err(|_| it.to_owned()))
            };
            let kin: Vec<_> = all.iter().filter(|other| key(other) == key(place)).collect();
            let Some(part) = file.pointer_mut(place) else { continue };
            match (rng.below(6), part) {
                (0, Json::Array(items)) => _ = items.pop(),
                (0 | 1, Json::Object(map)) => map.retain(|_, _| rng.chance(0.7)),
                (0..3, part) => *part = odd[rng.below(odd.as_array().unwrap().len())].clone(),
                (3, part) => *part = good.pointer(&all[rng.below(all.len())]).unwrap().clone(),
                (_, part) => *part = good.pointer(kin[rng.below(kin.len())]).unwrap().clone(),
            }
        }
        accepted += u32::from(try_out(&file.to_string()));
    }
    assert!((400..3_600).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_file_with_a_slip_of_the_finger_is_refused_or_runs() {
    let rng = &mut Rng::new(6);
    for _ in 0..1_500 {
        let (mut text, at) = (EVERY_NODE.to_owned(), rng.below(EVERY_NODE.len()));
        text.replace_range(at..=at, pick(rng, &["", "x", "é", "9", "\"", "}", "/", "~", "-"]));
        try_out(&text);
    }
    for length in (0..EVERY_NODE.trim_end().len()).step_by(37) {
        assert!(!try_out(&EVERY_NODE[..length]));
    }
}

#[test]
fn any_one_misspelt_key_is_one_problem() {
    let good: Json = serde_json::from_str(EVERY_NODE).unwrap();
    let mut all = Vec::new();
    places(&good, String::new(), &mut all);
    let mut tried = 0;
    for (parent, key) in all.iter().filter_map(|place| place.rsplit_once('/')) {
        let mut file = good.clone();
        let Some(object) = file.pointer_mut(parent).and_then(Json::as_object_mut) else { continue };
        // These hold the designer's own names.
        if ["/memory", "/trees", "/params", "/args"].iter().any(|end| parent.ends_with(end)) {
            continue;
        }
        let value = object.remove(key).unwrap();
        object.insert(format!("{key}x"), value);
        let problems = load(&file.to_string()).expect_err(key);
        assert_eq!(problems.0.len(), 1, "{parent}/{key}:\n{problems}");
        tried += 1;
    }
    assert!(tried > 150);
}
