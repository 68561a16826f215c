//! Sight in three dimensions.

use wits_core::{Rng, math};
use wits_nav::{BakeSettings, Geometry, Ground, Occluders, Part, Volume};

use crate::levels::{self, Scene};
use crate::queries::{anywhere, balcony, between, hypot};

/// Finds where the line meets the triangle's plane, and whether that is inside each edge.
fn crosses(ends: [[f32; 3]; 2], corners: [[f32; 3]; 3]) -> bool {
    type Vector = [f64; 3];
    let minus = |a: Vector, b: Vector| [0, 1, 2].map(|axis| a[axis] - b[axis]);
    let dot = |a: Vector, b: Vector| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let cross =
        |a: Vector, b: Vector| [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
    let ([from, to], [a, b, c]) =
        (ends.map(|it| it.map(f64::from)), corners.map(|it| it.map(f64::from)));
    let normal = cross(minus(b, a), minus(c, a));
    let share = dot(normal, minus(a, from)) / dot(normal, minus(to, from));
    let at = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
    let is_inside = |(p, q)| dot(normal, cross(minus(q, p), minus(at, p))) >= 0.0;
    (0.0..=1.0).contains(&share) && [(a, b), (b, c), (c, a)].into_iter().all(is_inside)
}

#[test]
fn sight_is_blocked_exactly_when_a_triangle_lies_between_the_eyes() {
    let (rng, mut counts) = (&mut Rng::new(1), [0; 2]);
    for (name, scene) in levels::all(2) {
        let (mut baker, geometry) = (scene.baker(BakeSettings::default()), scene.geometry());
        let mesh = baker.bake().with_sight(baker.sight());
        for _ in 0..300 {
            let [a, b] = [0; 2].map(|_| anywhere(&mesh, rng));
            let eyes = [a, b].map(|[x, y, z]| [x, y + 1.6, z]);
            let is_clear = !geometry.triangles().iter().any(|&corners| crosses(eyes, corners));
            assert_eq!(
                [mesh.can_see(a, b), mesh.can_see(b, a)],
                [is_clear; 2],
                "{name}: {a:?} {b:?}"
            );
            counts[usize::from(is_clear)] += 1;
        }
    }
    assert!(counts.iter().all(|count| *count > 500), "{counts:?}");
}

#[test]
fn no_line_slips_through_the_edges_and_corners_that_triangles_share() {
    let mut wall = Scene::default();
    for (y, z) in (0..4u8).flat_map(|y| (0..4u8).map(move |z| (f32::from(y), f32::from(z)))) {
        wall.quad([[0.0, y, z], [0.0, y + 1.0, z], [0.0, y + 1.0, z + 1.0], [0.0, y, z + 1.0]]);
    }
    let wall = Occluders::new([&wall.geometry().into()]).unwrap();
    for (y, z) in
        (1..8u8).flat_map(|y| (1..8u8).map(move |z| (f32::from(y) / 2.0, f32::from(z) / 2.0)))
    {
        assert!(!wall.is_clear([-1.0, y, z], [1.0, y, z]));
        assert!(!wall.is_clear([-0.7, y - 0.3, z + 0.1], [0.7, y + 0.3, z - 0.1]));
        assert!(wall.is_clear([-1.0, y, z], [-0.01, y, z]));
    }
    let sliver =
        Geometry::new(&[[0.0; 3], [0.1, 0.1, 0.1], [0.2, 0.2, 0.2]], &[[0, 1, 2], [0, 0, 1]]);
    assert!(
        Occluders::new([&sliver.unwrap().into()])
            .unwrap()
            .is_clear([0.1, -1.0, 0.1], [0.1, 1.0, 0.1])
    );
}

#[test]
fn an_obstacle_blocks_what_its_shape_does() {
    let (rng, mut blocked) = (&mut Rng::new(2), 0);
    for _ in 0..2000 {
        let [a, b] = [0; 2].map(|_| [0; 3].map(|_| rng.between(-5.0, 5.0)));
        let (heading, mut block) = (rng.between(0.0, 6.0), Scene::default());
        block.block([1.0, 0.0], [5.0, 1.0], [-9.0, 1.0], heading);
        let cuboid = Part::Obstacle(Volume::cuboid([1.0, -4.0, 0.0], [5.0, 10.0, 1.0], heading));
        let (solid, shell) = (Occluders::new([&cuboid]).unwrap(), block.geometry());
        let is_crossed = shell.triangles().iter().any(|&corners| crosses([a, b], corners));
        assert_eq!(solid.is_clear(a, b), !is_crossed && solid.is_clear(a, a), "{a:?} {b:?}");

        let cylinder = Part::Obstacle(Volume::cylinder([1.0, 0.0, 0.0], 2.0, 3.0));
        let along = (0..=1000u16).map(|step| between(a, b, f32::from(step) / 1000.0));
        let outside = along.map(|[x, y, z]| math::max(hypot(x - 1.0, z) - 2.0, y.abs() - 1.5));
        let least = outside.fold(f32::MAX, math::min);
        let is_clear = Occluders::new([&cylinder]).unwrap().is_clear(a, b);
        assert!(least.abs() < 0.02 || is_clear == (least > 0.0), "{a:?} {b:?}");
        blocked += usize::from(is_crossed && !is_clear);
    }
    assert!(blocked > 100);
}

#[test]
fn sight_follows_the_bakers_parts_and_can_be_made_again_from_its_own() {
    let mut baker = balcony().baker(BakeSettings::default());
    let (bare, edge, yard) = (baker.bake(), [1.0, 3.0, 5.0], [-10.0, 0.0, 5.0]);
    let open = bare.clone().with_sight(baker.sight());
    assert!(open.can_see(edge, yard) && !bare.can_see(edge, yard));
    assert!(!open.can_see(edge, [3.0, 0.0, 5.0]));

    let pillar = baker.add(Part::Obstacle(Volume::cylinder([-5.0, 3.0, 5.0], 1.0, 6.0))).unwrap();
    let hidden = open.clone().with_sight(baker.sight());
    let copy = bare.with_sight(Occluders::new(&hidden.sight().unwrap().parts().unwrap()).unwrap());
    assert!(!hidden.can_see(edge, yard) && !copy.can_see(edge, yard));
    assert!(copy.revision() == hidden.revision() && copy.revision() != open.revision());

    baker.remove(pillar).unwrap();
    let again = hidden.with_sight(baker.sight());
    assert!(again.can_see(edge, yard) && again.revision() == open.revision());
}

#[test]
fn a_games_ray_cast_gets_the_same_eyes_both_ways() {
    let (a, b) = ([4.0, 0.0, 0.0], [1.0, 3.0, 0.0]);
    let cast =
        Occluders::from_ray_cast(|from, to| (from, to) != ([1.0, 4.0, 0.0], [4.0, 1.0, 0.0]));
    assert!(cast.parts().is_none() && cast.clone().with_eye_height(f32::NAN).is_err());
    let mesh = balcony().bake().with_sight(cast.with_eye_height(1.0).unwrap());
    assert!(mesh.can_see(a, b) && mesh.can_see(b, a) && !mesh.can_see(a, a));
}
