//! Still pictures of a level from above. A [`Scene`] knows no kind of level, and each format draws
//! any scene.

mod grid;
mod mesh;
mod png;
mod svg;

use std::path::{Path, PathBuf};

use wits_core::Problem;
use wits_nav::Bounds;

/// x and z, in metres.
type Point = [f32; 2];

/// Red, green, blue and opacity.
type Colour = [u8; 4];

const ROUTE: Colour = [214, 40, 57, 255];
const START: Colour = [24, 140, 70, 255];
const HALO: Colour = [255, 255, 255, 255];

/// Shapes, from the bottom up.
pub struct Scene {
    corner: Point,
    /// Pixels to a metre.
    scale: f32,
    pixels: [u32; 2],
    shapes: Vec<Shape>,
}

/// Places are in the picture's pixels.
enum Shape {
    /// Polygons that are filled as one, with hard edges, so that no seam shows between them.
    Area(Vec<Vec<Point>>, Colour),
    /// With its width.
    Line(Vec<Point>, f32, Colour),
    /// With its radius.
    Dot(Point, f32, Colour),
}

impl Scene {
    fn new(bounds: Bounds, scale: f32) -> Self {
        let pixels = [0, 2].map(|i| ((bounds.max[i] - bounds.min[i]) * scale).round() as u32);
        let (corner, pixels) = ([bounds.min[0], bounds.min[2]], pixels.map(|side| side.max(1)));
        Self { corner, scale, pixels, shapes: Vec::new() }
    }

    fn to_pixels(&self, point: Point) -> Point {
        [0, 1].map(|i| (point[i] - self.corner[i]) * self.scale)
    }

    fn area(&mut self, polygons: impl IntoIterator<Item = impl AsRef<[Point]>>, colour: Colour) {
        let placed = polygons.into_iter().map(|corners| self.all_to_pixels(corners.as_ref()));
        self.shapes.push(Shape::Area(placed.collect(), colour));
    }

    fn all_to_pixels(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.to_pixels(point)).collect()
    }

    fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        self.shapes.push(Shape::Line(self.all_to_pixels(points), width, colour));
    }

    fn dot(&mut self, point: Point, radius: f32, colour: Colour) {
        let centre = self.to_pixels(point);
        self.shapes.push(Shape::Dot(centre, radius + 1.5, HALO));
        self.shapes.push(Shape::Dot(centre, radius, colour));
    }

    /// A query's ends, and its route if it has one.
    pub fn route(&mut self, [from, to]: [Point; 2], points: &[Point]) {
        self.line(points, 3.0, ROUTE);
        self.dot(from, 6.0, START);
        self.dot(to, 6.0, ROUTE);
    }

    /// A level's markers, and their routes.
    pub fn markers(&mut self, markers: &[wits_import::Marker]) {
        const MARKER: Colour = [130, 90, 200, 255];
        let flat = |&[x, _, z]: &[f32; 3]| [x, z];
        for marker in markers {
            self.line(&Vec::from_iter(marker.route.iter().map(flat)), 1.5, MARKER);
            self.dot(flat(&marker.position), 3.0, MARKER);
        }
    }

    /// Writes the format that the name ends in.
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        let bytes = if ends_in(path, "png") { png::draw(self)? } else { svg::draw(self).into() };
        crate::output::write_file(path, bytes)
    }
}

/// The colour that is `part` of the way from one to another.
fn blend(from: Colour, to: Colour, part: f32) -> Colour {
    [0, 1, 2, 3]
        .map(|i| (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * part) as u8)
}

/// For clap, so that a wrong name is refused before any work is done.
pub fn file_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_known = |path: &PathBuf| ends_in(path, "png") || ends_in(path, "svg");
    Some(text.into()).filter(is_known).ok_or("the name must end in .svg or .png")
}

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
