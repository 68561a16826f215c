//! `wits path`: routes between points on a level.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use wits_core::{Problem, Problems, Source};
use wits_nav::{Directions, End, Grid, Ground, Hierarchy, Outcome, Route, RouteOptions, Scratch};

use crate::level_flags::LevelFlags;
use crate::picture::{self, Scene};
use crate::{files, output};

const MAX_QUERIES_BYTES: u64 = 64 << 20;

/// Problems listed before the rest of a file of queries is given up.
const MAX_PROBLEMS: usize = 20;

/// The coordinates that a user writes and reads: x and z.
type Point = [f32; 2];

/// Find the cheapest route between two points, or between many pairs
#[derive(clap::Args)]
#[command(after_help = "Cell (3, 7) of a grid is centred at 3.5,7.5.")]
pub struct Args {
    /// A grid (.map, .tmx or .ldtk)
    level: PathBuf,
    /// Where the route starts, in metres
    #[arg(long, value_name = "X,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(requires = "to", required_unless_present_any = ["queries", "picture"])]
    from: Option<Point>,
    /// Where the route leads, in metres
    #[arg(long, value_name = "X,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(requires = "from")]
    to: Option<Point>,
    /// A file with a query on each line: the start's x and z, then the goal's
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    /// Give the shortest eight-direction route, with no shortcuts at other angles
    #[arg(long)]
    no_smooth: bool,
    /// When the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    partial: bool,
    /// How far a blocked end may move to walkable ground [default: 3 cells]
    #[arg(long, value_name = "METRES", value_parser = distance, allow_hyphen_values = true)]
    snap: Option<f32>,
    /// Print a line of JSON for each query
    #[arg(long)]
    json: bool,
    /// Step only through the sides of cells
    #[arg(long)]
    four_directions: bool,
    /// Keep a character of this radius clear of walls
    #[arg(long, value_name = "METRES", value_parser = distance, allow_hyphen_values = true)]
    radius: Option<f32>,
    /// Build an index first: the same routes, sooner when there are many
    #[arg(long)]
    index: bool,
    /// Search over clusters of cells: long routes come sooner, and may cost a little more
    #[arg(long, conflicts_with = "visited")]
    hierarchical: bool,
    /// Draw the level and the routes (.svg or .png)
    #[arg(long, value_name = "FILE", value_parser = picture::file_name)]
    picture: Option<PathBuf>,
    /// In the picture, tint the cells that the search visited
    #[arg(long, requires = "picture")]
    visited: bool,
    #[command(flatten)]
    level_flags: LevelFlags,
}

pub fn run(args: Args) -> output::Outcome {
    let file = files::read_level(&args.level, &args.level_flags.over(Default::default()))?;
    let grid = file.level.as_grid().ok_or_else(|| Problem::new("the level is not a grid"))?;
    let searched = prepare(grid, &args)?;
    let queries = match &args.queries {
        Some(file) => read_queries(file)?,
        None => Vec::from_iter(args.from.zip(args.to).map(<[Point; 2]>::from)),
    };
    let mut options =
        RouteOptions::default().with_smooth(!args.no_smooth).with_partial(args.partial);
    options.snap_limit = args.snap;
    let (mut scratch, mut route) = (Scratch::default(), Route::default());
    let hierarchy = args.hierarchical.then(|| Hierarchy::new(&searched));
    let mut visited = BTreeSet::new();
    let answers = queries.into_iter().map(|ends| {
        let [from, to] = ends.map(|[x, z]| [x, 0.0, z]);
        let outcome = match &hierarchy {
            Some(it) => it.find_route(&searched, from, to, &options, &mut scratch, &mut route).0,
            None => searched.find_route(from, to, &options, &mut scratch, &mut route),
        };
        if args.visited {
            visited.extend(scratch.visited_cells());
        }
        (ends, outcome, Answer::new(outcome, &route))
    });
    let Some(path) = &args.picture else { return print(&args, answers) };

    // The answers come second, since a closed pipe must not cost the picture.
    let answers: Vec<_> = answers.collect();
    let mut scene = Scene::of_grid(grid, visited);
    scene.markers(&file.markers);
    answers.iter().for_each(|(ends, _, answer)| scene.route(*ends, &answer.points));
    let written = scene.write(path);
    print(&args, answers)?;
    Ok(written?)
}

/// The grid as the search sees it.
fn prepare(grid: &Grid, args: &Args) -> Result<Grid, Problem> {
    let directions = if args.four_directions { Directions::Four } else { Directions::Eight };
    let mut grid = grid.clone().with_directions(directions);
    if let Some(radius) = args.radius {
        grid.add_radius(radius).map_err(|error| Problem::new(format!("--radius: {error}")))?;
        grid = grid.for_radius(radius).expect("the radius was just added").clone();
    }
    if args.index && !grid.build_index() {
        output::warn(&Problem::new(
            "searching without an index, which needs one cost, eight directions and no vast maze",
        ));
    }
    Ok(grid)
}

fn print(
    args: &Args,
    answers: impl IntoIterator<Item = ([Point; 2], Outcome, Answer)>,
) -> output::Outcome {
    for (ends, outcome, answer) in answers {
        if args.json {
            output::print_json(&answer)?;
            continue;
        }
        output::print(format!(
            "{} to {}: {}",
            show(ends[0]),
            show(ends[1]),
            summary(outcome, &answer)
        ))?;
        if args.queries.is_none() {
            answer
                .points
                .iter()
                .try_for_each(|&point| output::print(format!("  {}", show(point))))?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Answer {
    status: &'static str,
    length: f32,
    cost: f32,
    points: Vec<Point>,
    start_snapped: bool,
    goal_snapped: bool,
    nodes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    off_level: Option<&'static str>,
}

impl Answer {
    fn new(outcome: Outcome, route: &Route) -> Self {
        let (status, off_level) = match outcome {
            Outcome::Complete => ("complete", None),
            Outcome::Partial => ("partial", None),
            Outcome::Unreachable => ("unreachable", None),
            Outcome::OffLevel(End::Start) => ("off_level", Some("start")),
            Outcome::OffLevel(End::Goal) => ("off_level", Some("goal")),
            Outcome::OutOfBudget => ("out_of_budget", None),
        };
        let points = route.points.iter().map(|&[x, _, z]| [x, z]).collect();
        let &Route { length, cost, start_snapped, goal_snapped, nodes, .. } = route;
        Self { status, length, cost, points, start_snapped, goal_snapped, nodes, off_level }
    }
}

fn summary(outcome: Outcome, answer: &Answer) -> String {
    let count = |n: usize, noun| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
    let (points, nodes) =
        (count(answer.points.len(), "point"), count(answer.nodes as usize, "node"));
    let route =
        format!("{:.2} m, cost {:.2}, {points}, {nodes} visited", answer.length, answer.cost);
    let result = match outcome {
        Outcome::Complete => route,
        Outcome::Partial => format!("partial, to the nearest reachable place: {route}"),
        Outcome::Unreachable => "unreachable; --partial goes as near as possible".into(),
        Outcome::OutOfBudget => "out of budget".into(),
        Outcome::OffLevel(_) => format!(
            "off the level: no walkable ground is near the {}; --snap looks farther",
            answer.off_level.unwrap_or_default()
        ),
    };
    let snapped = match (answer.start_snapped, answer.goal_snapped) {
        (false, false) => return result,
        (true, false) => "the start",
        (false, true) => "the goal",
        (true, true) => "both ends",
    };
    format!("{result} ({snapped} snapped to walkable ground)")
}

fn show([x, z]: Point) -> String {
    format!("{x},{z}")
}

fn number(word: &str) -> Result<f32, String> {
    word.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
        format!("{:?} is not a finite number, such as 12.5", &word[..word.floor_char_boundary(32)])
    })
}

fn distance(text: &str) -> Result<f32, String> {
    Some(number(text)?).filter(|&metres| metres >= 0.0).ok_or("it cannot be negative".into())
}

fn point(text: &str) -> Result<Point, String> {
    let numbers: Vec<_> = text.split(',').map(number).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| "a point on a grid is x,z, such as 3.5,7.5".into())
}

/// The whole file is checked first, so that a bad line never leaves half an answer.
fn read_queries(path: &Path) -> Result<Vec<[Point; 2]>, Problems> {
    let source = Source::read(path, MAX_QUERIES_BYTES)?;
    let (mut queries, mut problems) = (Vec::new(), Problems::default());
    for line in source.text().split(['\n', '\r']) {
        match query(&source, line) {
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
fn query(source: &Source, line: &str) -> Result<Option<[Point; 2]>, Problems> {
    let at = |part: &str, cause: String| {
        let offset = part.as_ptr().addr() - source.text().as_ptr().addr();
        source.problem(offset, format!("{cause}; a query is x z x z, separated by spaces"))
    };
    let words = line.split('#').next().unwrap_or_default().split_whitespace();
    let numbers = words.map(|word| number(word).map_err(|cause| at(word, cause).into()));
    match numbers.collect::<Result<Vec<_>, Problems>>()?[..] {
        [] => Ok(None),
        [from_x, from_z, to_x, to_z] => Ok(Some([[from_x, from_z], [to_x, to_z]])),
        ref numbers => Err(at(line, format!("expected 4 numbers, found {}", numbers.len())).into()),
    }
}
