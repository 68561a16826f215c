use wits_core::{Problems, Source};
use wits_import::{Model, parse_obj};

use crate::{areas, assert_says};

const SQUARE: &str = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n";

fn parse(text: &str) -> Result<Model, Problems> {
    parse_obj(&Source::new("a.obj", text)?)
}

#[test]
fn every_way_to_write_a_face_gives_the_same_model() {
    let plain = parse(&format!("{SQUARE}f 1 2 3 4\n")).unwrap();
    assert_eq!(areas(&plain), [2.0, 2.0]);
    for text in [
        format!("{SQUARE}f -4 -3 -2 -1"),
        format!("f 1/1 2//1 3/1/1 4 # first\n{SQUARE}"),
        format!("{SQUARE}f 1 2 \\\n 3 4\n").replace('\n', "\r\n"),
        format!("\u{feff}mtllib a\\\n\no café\n{SQUARE}vn 0 1 0\nl 1 2\n\tf\t1 2 3 4 "),
        SQUARE.replace('\n', " 0.5 0.5 0.5\r") + "f 1 2 3 4",
    ] {
        assert_eq!(parse(&text).unwrap(), plain, "{text}");
    }
}

#[test]
fn a_concave_face_is_covered_exactly_from_any_first_corner() {
    let corners = [[0, 0], [0, 3], [1, 3], [1, 1], [2, 1], [2, 3], [3, 3], [3, 0]];
    let vertices = corners.map(|[x, z]| format!("v {x} 0 {z}\n")).concat();
    for (first, way, sign) in (0..8).flat_map(|first| [(first, 1, 1.0), (first, 7, -1.0)]) {
        let face: String = (0..8).map(|at| format!(" {}", (first + way * at) % 8 + 1)).collect();
        let areas = areas(&parse(&format!("{vertices}f{face}")).unwrap());
        assert!(areas.iter().all(|area| area * sign >= 0.0), "{face}");
        assert_eq!(areas.iter().sum::<f32>(), 7.0 * sign);
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, expected) in [
        ("f 1 2 9", "a.obj:5:7: there is no vertex 9; the file has 4"),
        ("f 0 1 2", "a.obj:5:3: there is no vertex 0"),
        ("f 1 2 -5", "a.obj:5:7: there is no vertex -5"),
        ("f 1 2 x", "a.obj:5:7: \"x\" is not the number"),
        ("f 1 2", "a.obj:5:1: a face has 3 to 256 corners, not 2"),
        ("v 1 2", "a.obj:5:1: a vertex needs"),
        ("v 1 nan 2", "a.obj:5:5: \"nan\" is not a finite"),
        ("v 1,5 1 2", "a.obj:5:3: \"1,5\" is not a finite"),
        ("usemlt a", "did you mean \"usemtl\""),
        ("", "a.obj: the file has no faces"),
    ] {
        assert_says(parse(&format!("{SQUARE}{line}")), expected);
    }
}
