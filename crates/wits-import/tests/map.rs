//! Moving AI maps: clean, as people save them, and broken.

use wits_core::Source;
use wits_import::{LevelOptions, parse_map};
use wits_nav::{Grid, Ground, Terrain};

const YARD: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

fn parse(text: &str) -> Result<Grid, String> {
    parse_map(&Source::new("a.map", text).unwrap()).map_err(|problems| problems.to_string())
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let (ground, wall) = (Terrain::GROUND, Terrain::WALL);
    let rows = [[ground, ground, ground, wall], [wall, wall, Terrain::WATER, ground]];
    let expected = Grid::from_terrain(4, 2, |x, z| rows[z][x]).unwrap().revision();
    for text in [
        YARD.to_owned(),
        YARD.trim_end().to_owned(),
        YARD.replace('\n', "\r\n"),
        YARD.replace('\n', "\r"),
        YARD.replace('\n', " \n\n"),
        YARD.replace(' ', "\t "),
        YARD.to_uppercase(),
        YARD.replace("height 2\nwidth 4", "width 4\nheight 2"),
        format!("\u{feff}{YARD}"),
    ] {
        assert_eq!(parse(&text).unwrap().revision(), expected, "{text:?}");
    }
}

#[test]
fn a_broken_map_names_the_place_and_the_cause() {
    for (good, bad, expected) in [
        ("OTW.\n", "", "5:5: the map is cut off: it has 1 of its 2 rows"),
        ("W.\n", "", "6:3: the map is cut off: row 2 of 2 has 2 cells"),
        ("S@", "S@.", "5:5: row 1 of 2 has 5 cells, but the header gives a width of 4"),
        ("W.\n", "W.\n....", "7:1: the header gives a height of 2, but the rows go on"),
        ("T", "é", "6:2: no cell is written \"é\""),
        ("height", "heigth", "2:1: a header has no key \"heigth\"; did you mean \"height\"?"),
        ("4", "8193", "3:7: the width must be a whole number from 1 to 8192, not \"8193\""),
        ("2", "0", "2:8: the height must be a whole number from 1 to 8192, not \"0\""),
        ("octile", "hex", "1:6: the type must be \"octile\", not \"hex\""),
        ("height", "width", "3:1: the header gives the width twice"),
        ("height 2\n", "", "3:1: the header gives no height"),
        ("map\n", "", "4:1: a row comes before the header's end"),
        ("map\n", "map ", "4:1: the rows must start on the line after \"map\""),
        (YARD, "", "1:1: the file is empty"),
    ] {
        let message = parse(&YARD.replace(good, bad)).unwrap_err();
        assert!(message.starts_with(&format!("a.map:{expected}")), "{message}");
    }
}

#[test]
fn a_map_cut_off_anywhere_is_refused() {
    for length in 0..YARD.trim_end().len() {
        assert!(parse(&YARD[..length]).is_err(), "{length}");
    }
}

#[test]
fn the_extension_picks_the_reader() {
    let folder = tempfile::tempdir().unwrap();
    let [upper, other, missing] =
        ["Cour d'été.MAP", "a.txt", "b.map"].map(|n| folder.path().join(n));
    for path in [&upper, &other] {
        std::fs::write(path, YARD).unwrap();
    }
    let read_level = |path| wits_import::read_level(path, &LevelOptions::default());
    assert_eq!(read_level(upper).unwrap().level.walkable_area(), 4.0);
    assert!(
        read_level(other).unwrap_err().to_string().contains("it must end in .map, .tmx, .ldtk")
    );
    assert!(read_level(missing).unwrap_err().to_string().contains("b.map: cannot read the file"));
}
