//! Points as a user writes and reads them, one at a time or in a file of queries.

use std::path::Path;

use serde::Serialize;
use wits_core::{Problem, Problems, Source};

const MAX_QUERIES_BYTES: u64 = 64 << 20;

/// Problems listed before the rest of a file of queries is given up.
const MAX_PROBLEMS: usize = 20;

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Point {
    Grid([f32; 2]),
    Mesh([f32; 3]),
}

impl Point {
    pub fn new([x, y, z]: [f32; 3], on_grid: bool) -> Self {
        if on_grid { Self::Grid([x, z]) } else { Self::Mesh([x, y, z]) }
    }

    pub fn in_space(self) -> [f32; 3] {
        match self {
            Self::Grid([x, z]) => [x, 0.0, z],
            Self::Mesh(point) => point,
        }
    }

    pub fn flat(self) -> [f32; 2] {
        let [x, _, z] = self.in_space();
        [x, z]
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Grid([x, z]) => write!(f, "{x},{z}"),
            Self::Mesh([x, y, z]) => write!(f, "{x},{y},{z}"),
        }
    }
}

pub const FORMS: &str = "a point on a navmesh is x,y,z, and on a grid x,z, such as 3.5,7.5";

pub fn number(word: &str) -> Result<f32, String> {
    word.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
        format!("{:?} is not a finite number, such as 12.5", &word[..word.floor_char_boundary(32)])
    })
}

pub fn distance(text: &str) -> Result<f32, String> {
    Some(number(text)?).filter(|&metres| metres >= 0.0).ok_or("it cannot be negative".into())
}

pub fn point(text: &str) -> Result<Point, String> {
    match text.split(',').map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [x, z] => Ok(Point::Grid([x, z])),
        [x, y, z] => Ok(Point::Mesh([x, y, z])),
        _ => Err(FORMS.into()),
    }
}

/// The whole file is checked first, so that a bad line never leaves half an answer.
pub fn read_queries(path: &Path, on_grid: bool) -> Result<Vec<[Point; 2]>, Problems> {
    let source = Source::read(path, MAX_QUERIES_BYTES)?;
    let (mut queries, mut problems) = (Vec::new(), Problems::default());
    for line in source.text().split(['\n', '\r']) {
        match query(&source, line, on_grid) {
            Ok(query) => queries.extend(query),
            Err(problem) => problems.0.extend(problem.0),
        }
        if problems.0.len() == MAX_PROBLEMS {
            break;
        }
    }
    if queries.is_empty() && problems.0.is_empty() {
        return Err(Problem::new("the file holds no queries").in_file(source.name()).into());
    }
    problems.or(queries)
}

/// The query on a line of `source`, unless the line is blank or a comment.
fn query(source: &Source, line: &str, on_grid: bool) -> Result<Option<[Point; 2]>, Problems> {
    let (count, form) = if on_grid { (4, "x z x z") } else { (6, "x y z x y z") };
    let at = |part: &str, cause: String| {
        let offset = part.as_ptr().addr() - source.text().as_ptr().addr();
        source.problem(offset, format!("{cause}; a query is {form}, separated by spaces"))
    };
    let words = line.split('#').next().unwrap_or_default().split_whitespace();
    let numbers = words.map(|word| number(word).map_err(|cause| at(word, cause).into()));
    match numbers.collect::<Result<Vec<_>, Problems>>()?[..] {
        [] => Ok(None),
        [a, b, c, d] if on_grid => Ok(Some([[a, b], [c, d]].map(Point::Grid))),
        [a, b, c, d, e, f] if !on_grid => Ok(Some([[a, b, c], [d, e, f]].map(Point::Mesh))),
        ref numbers => {
            Err(at(line, format!("expected {count} numbers, found {}", numbers.len())).into())
        }
    }
}
