//! A scene as PNG.

use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use wits_core::Problem;

use super::{Colour, Point, Scene, Shape};

pub(super) fn draw(scene: &Scene) -> Result<Vec<u8>, Problem> {
    let [width, height] = scene.pixels;
    let mut image = Pixmap::new(width, height).ok_or(Problem::new("the picture is too large"))?;
    let (rule, still) = (FillRule::Winding, Transform::identity());
    for shape in &scene.shapes {
        match *shape {
            // One at a time, since the time to fill a path grows faster than its edges do.
            Shape::Area(ref polygons, colour) => {
                let paint = Paint { anti_alias: false, ..paint(colour) };
                for path in polygons.iter().filter_map(|corners| path(corners)) {
                    image.fill_path(&path, &paint, rule, still, None);
                }
            }
            Shape::Line(ref points, width, colour) => {
                let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
                if let Some(path) = path(points) {
                    image.stroke_path(&path, &paint(colour), &stroke, still, None);
                }
            }
            Shape::Dot([x, y], radius, colour) => {
                if let Some(path) = PathBuilder::from_circle(x, y, radius) {
                    image.fill_path(&path, &paint(colour), rule, still, None);
                }
            }
        }
    }
    image.encode_png().map_err(|error| Problem::new(format!("cannot make the picture: {error}")))
}

fn path(points: &[Point]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn paint([red, green, blue, opacity]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
