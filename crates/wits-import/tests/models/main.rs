//! 3D files, and the navmeshes that they become.

mod gltf;
mod levels;
mod obj;

use wits_core::Problems;
use wits_import::Model;

/// Each triangle's corners.
fn triangles(model: &Model) -> Vec<[[f32; 3]; 3]> {
    model.geometry().unwrap().triangles().to_vec()
}

/// The area of each triangle as seen from above: negative if it faces down.
fn areas(model: &Model) -> Vec<f32> {
    let area = |[a, b, c]: [[f32; 3]; 3]| {
        ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0
    };
    triangles(model).into_iter().map(area).collect()
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Problems>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}
