use serde_json::{Value, json};
use wits_core::Problems;
use wits_import::read_level;
use wits_nav::NavMesh;

use crate::assert_says;

const FLOOR: &str = "v 0 0 0\nv 0 0 12\nv 12 0 12\nv 12 0 0\nf 1 2 3 4\n";

fn read(name: &str, bytes: impl AsRef<[u8]>, options: Value) -> Result<NavMesh, Problems> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let file = read_level(folder.path().join(name), &serde_json::from_value(options).unwrap())?;
    Ok(file.level.as_mesh().unwrap().clone())
}

#[test]
fn the_options_say_how_much_of_a_floor_is_walkable() {
    let area = |options| read("Mön sol.OBJ", FLOOR, options).unwrap().island_areas()[0];
    assert!((area(json!({ "walkable": true })) - 144.0).abs() < 0.01);
    assert!((area(json!({ "walkable": true, "scale": 2 })) - 576.0).abs() < 0.01);
    assert!((90.0..120.0).contains(&area(json!({}))));
    assert!(area(json!({ "bake": { "radius": 3 } })) < 37.0);
}

#[test]
fn with_nothing_walkable_the_flag_that_is_offered_mends_it() {
    let standing = "v 0 0 0\nv 12 0 0\nv 12 12 0\nv 0 12 0\nf 1 2 3 4\n";
    for (text, flag, options) in [
        (FLOOR.replace("1 2 3 4", "4 3 2 1"), "--flip", json!({ "flip": true })),
        (standing.into(), "--z-up", json!({ "z_up": true })),
        (FLOOR.replace("12", "1"), "--scale 5", json!({ "scale": 5 })),
    ] {
        assert_says(read("a.obj", &text, json!({})), flag);
        assert_eq!(read("a.obj", &text, options).unwrap().island_areas().len(), 1);
    }
    assert_says(read("a.obj", FLOOR, json!({ "flip": true })), "leave out --flip");
    assert_says(read("a.obj", FLOOR.replace("12", "2"), json!({ "scale": 0.5 })), "--scale 2.5");
}

#[test]
fn a_navmesh_is_read_back_unless_it_is_cut_off() {
    let bytes = read("a.obj", FLOOR, json!({})).unwrap().to_bytes().unwrap();
    assert_eq!(read("a.navmesh", &bytes, json!({})).unwrap().to_bytes().unwrap(), bytes);
    assert_says(read("a.navmesh", &bytes[..bytes.len() - 1], json!({})), "a.navmesh: ");
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    for (name, options, expected) in [
        ("a.obj", json!({ "cell_size": 2 }), "no option of a grid"),
        ("a.obj", json!({ "scale": 0 }), "the scale is 0"),
        ("a.obj", json!({ "walkable": true, "bake": { "radius": 1 } }), "bakes nothing"),
        ("a.map", json!({ "z_up": true }), "no option of a 3D file"),
        ("a.navmesh", json!({ "scale": 2 }), "baked already"),
    ] {
        assert_says(read(name, FLOOR, options), expected);
    }
}
