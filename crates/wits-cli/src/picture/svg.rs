//! A scene as SVG.

use super::{Colour, Point, Scene, Shape};

pub(super) fn draw(scene: &Scene) -> String {
    let [width, height] = scene.pixels;
    let shapes: String = scene.shapes.iter().map(element).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\">\n{shapes}</svg>\n"
    )
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Area(polygons, colour) => {
            let path: String = polygons.iter().map(|it| format!("M{}Z", list(it))).collect();
            let fill = paint("fill", *colour);
            format!("<path {fill} shape-rendering=\"crispEdges\" d=\"{path}\"/>\n")
        }
        Shape::Line(points, width, colour) => {
            let (stroke, points) = (paint("stroke", *colour), list(points));
            format!(
                "<polyline fill=\"none\" {stroke} stroke-width=\"{width}\" points=\"{points}\"/>\n"
            )
        }
        Shape::Dot([x, y], radius, colour) => {
            format!("<circle {} cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>\n", paint("fill", *colour))
        }
    }
}

fn list(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|[x, y]| format!("{x},{y}"))).join(" ")
}

fn paint(part: &str, [red, green, blue, opacity]: Colour) -> String {
    let opacity = f32::from(opacity) / 255.0;
    format!("{part}=\"#{red:02x}{green:02x}{blue:02x}\" {part}-opacity=\"{opacity:.2}\"")
}
