//! What a baked mesh promises.

use wits_nav::{BakeSettings, Ground, Misfit};

use crate::levels::{self, Kind, Scene};

#[test]
fn every_level_is_mostly_one_island() {
    for (name, scene) in levels::all(3) {
        let mesh = scene.bake();
        assert!(mesh.island_areas().iter().any(|&area| area > 1200.0), "{name}");
    }
    let mesh = Scene::new(Kind::Stacked, 0).bake();
    assert!(mesh.walkable_area() > 2400.0 && mesh.bounds().max[1] >= 6.0);
}

#[test]
fn a_level_with_nothing_walkable_is_told_its_cause() {
    let mut scene = Scene::default();
    scene.slab([0.0, 12.0], [0.0, 9.0], [0.0, 1.0]);
    let (level, settings) = (scene.geometry(), BakeSettings::default());
    assert_eq!(level.misfit(settings), None);
    assert_eq!(level.flipped().misfit(settings), Some(Misfit::Flipped));
    let small = level.scaled(0.1).unwrap();
    assert_eq!(small.misfit(settings), Some(Misfit::TooSmall { scale: 5.0 }));

    scene.vertices.iter_mut().for_each(|at| *at = [at[0], -at[2], at[1]]);
    assert_eq!(scene.geometry().misfit(settings), Some(Misfit::ZUp));
    assert_eq!(scene.geometry().z_up_to_y_up(), level);
    for scale in [0.0, -1.0, f32::NAN, f32::MAX] {
        assert!(level.scaled(scale).is_err(), "{scale}");
    }
}
