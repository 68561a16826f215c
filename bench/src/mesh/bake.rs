//! Baking each level whole, and again after a box has moved.

use anyhow::{Context, Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};
use wits_core::{Rng, math};
use wits_nav::{Ground, NavMesh, Part, Volume};

use super::Level;
use super::recast::Recast;
use crate::report::Report;
use crate::timing::{best_of, geometric_mean, timed};

const PASSES: usize = 5;
const MOVES: usize = 20;

pub fn run() -> Result<Report> {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (one, two) = (pool(1)?, pool(2)?);
    let (mut rows, mut ratios, mut area_error) = (Vec::new(), [vec![], vec![]], 0.0);
    let mut largest: Option<(f64, &Level, NavMesh, f64)> = None;
    let levels = Level::all()?;
    for level in &levels {
        let bake =
            |pool: &ThreadPool| pool.install(|| timed(|| level.baker().map(|mut it| it.bake())));
        let (mesh, theirs) = (bake(&one).0?, Recast::bake(level)?.summary());
        ensure!(
            bake(&two).0?.revision() == mesh.revision(),
            "{} differs on two threads",
            level.name
        );
        let [recast, alone, threads] = best_of(
            PASSES,
            [&mut || timed(|| Recast::bake(level)).1, &mut || bake(&one).1, &mut || bake(&two).1],
        );
        ratios[0].push(recast / alone);
        ratios[1].push(recast / threads);
        let area = f64::from(mesh.walkable_area());
        area_error = math::max(area_error, (area / theirs.area - 1.0).abs());
        rows.push(
            Report::default()
                .with("level", &*level.name)
                .with("ms", alone * 1e3)
                .with("threads_ms", threads * 1e3)
                .with("recast_ms", recast * 1e3)
                .with("polygons", mesh.polygons().len())
                .with("recast_polygons", theirs.polygons)
                .with("area", area)
                .with("recast_area", theirs.area)
                .with("island", mesh.island_areas().iter().copied().fold(0.0, math::max))
                .with("recast_island", theirs.largest_island),
        );
        if largest.as_ref().is_none_or(|(most, ..)| area > *most) {
            largest = Some((area, level, mesh, alone));
        }
    }
    let (_, level, mesh, whole) = largest.context("there are no levels")?;
    let again = one.install(|| rebake(level, &mesh))?;
    Ok(Report::default()
        .with("x_recast", geometric_mean(&ratios[0]))
        .with("x_recast_threads", geometric_mean(&ratios[1]))
        .with("area_error", area_error)
        .with("rebake_ms", again * 1e3)
        .with("rebake_share", again / whole)
        .with_rows("bakes", rows))
}

/// The mean seconds from moving a 2 m box to another seeded place until the new mesh is ready.
fn rebake(level: &Level, mesh: &NavMesh) -> Result<f64> {
    let (rng, bounds) = (&mut Rng::new(1), mesh.bounds());
    let anywhere = |_| [0, 1, 2].map(|axis| rng.between(bounds.min[axis], bounds.max[axis]));
    let places = (0..1_000_000).map(anywhere).filter_map(|point| mesh.snap(point));
    let boxed =
        |[x, y, z]: [f32; 3]| Part::Obstacle(Volume::cuboid([x, y + 1.0, z], [2.0; 3], 0.0));
    let boxes: Vec<_> = places.take(MOVES).map(boxed).collect();
    ensure!(boxes.len() == MOVES, "{} has too little ground", level.name);

    let mut baker = level.baker()?;
    let id = baker.add(boxes[MOVES - 1].clone())?;
    let (mut last, mut best) = (baker.bake().revision(), [f64::INFINITY; MOVES]);
    for (index, part) in boxes.iter().enumerate().cycle().take(PASSES * MOVES) {
        let (moved, seconds) = timed(|| baker.replace(id, part.clone()).map(|()| baker.bake()));
        let revision = moved?.revision();
        ensure!(revision != last, "moving the box changed nothing");
        (last, best[index]) = (revision, math::min(best[index], seconds));
    }
    Ok(best.iter().sum::<f64>() / MOVES as f64)
}
