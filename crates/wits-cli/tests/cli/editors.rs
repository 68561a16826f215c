//! The subcommands on a map from an editor.

use serde_json::{Value, json};

use crate::wits;

const ACROSS_THE_MUD: &str = "path examples/ford/ford.tmx --from 20.5,4.5 --to 26.5,4.5 --json";

fn answer(arguments: &str) -> Value {
    let result = wits().args(arguments.split(' ')).assert().success().stderr("");
    serde_json::from_slice(&result.get_output().stdout).unwrap()
}

#[test]
fn flags_change_how_the_level_is_read() {
    assert_eq!(answer(&format!("{ACROSS_THE_MUD} --cost mud=1"))["length"], 6.0);
    let round = answer(ACROSS_THE_MUD);
    assert!(round["length"].as_f64() > Some(6.0) && round["cost"].as_f64() < Some(21.0), "{round}");
    let indoors = "path examples/ford/ford.tmx --from 2.5,2.5 --to 12.5,2.5 --json";
    assert_eq!(answer(indoors)["status"], "complete");
    assert_eq!(answer(&format!("{indoors} --shut gate"))["status"], "unreachable");
    assert_eq!(answer(&format!("{indoors} --four-directions --no-smooth"))["length"], 12.0);
    assert_eq!(answer(&format!("{indoors} --radius 0.9"))["status"], "unreachable");
    assert_eq!(answer(&format!("{indoors} --hierarchical"))["status"], "complete");
    wits().args(["check", "examples/ford", "--solid", "wal"]).assert().code(1);
}

#[test]
fn a_picture_is_of_the_kind_that_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |name: &str, flags: &[&str]| {
        let path = folder.path().join(name);
        let mut command = wits();
        command.args(ACROSS_THE_MUD.split(' ')).args(flags).arg("--picture").arg(&path);
        (command.output().unwrap().status.code(), std::fs::read(path).unwrap_or_default())
    };
    let image = tiny_skia::Pixmap::decode_png(&draw("a.PNG", &[]).1).unwrap();
    let is_blue = |pixel: tiny_skia::PremultipliedColorU8| pixel.blue() > 200 && pixel.red() < 150;
    assert_eq!((image.width(), image.height()), (28 * 40, 15 * 40));
    assert!(is_blue(image.pixel(17 * 40 + 20, 8 * 40 + 20).unwrap()));
    let plain = draw("a.svg", &[]).1;
    assert!(plain.starts_with(b"<svg") && draw("b.svg", &["--visited"]).1.len() > plain.len());
    assert_eq!(draw("a.jpg", &[]), (Some(2), Vec::new()));
}

#[test]
fn a_group_starts_on_its_markers_and_walks_its_route() {
    let summary = answer("run examples/ford --json");
    assert_eq!([&summary["npcs"], &summary["stopped_brains"]], [&json!(2), &json!(0)]);
    assert!(summary["arrivals"].as_u64().unwrap() >= 6, "{summary}");
}

#[test]
fn a_marker_that_does_not_fit_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let ford = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/ford");
    let group = json!({
        "name": "a", "brain": format!("{ford}/sentry.brain.json"),
        "spawn": "baracks", "routes": { "posts": "gate" },
    });
    let scenario = json!({ "version": 1, "level": format!("{ford}/ford.tmx"), "groups": [group] });
    std::fs::write(folder.path().join("scenario.json"), scenario.to_string()).unwrap();
    let result = wits().arg("check").arg(folder.path()).assert().code(1);
    let message = String::from_utf8_lossy(&result.get_output().stderr);
    assert!(message.contains(r#"did you mean "barracks"?"#), "{message}");
    assert!(message.contains(r#""gate" has no line"#), "{message}");
}
