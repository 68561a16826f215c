//! Each query, against a slow one that looks at every polygon or triangle.

use wits_core::{Rng, math};
use wits_nav::{Ground, NavMesh, SnapLimits};

use crate::levels::{self, HALF, Kind, Scene};

type Point = [f32; 3];

pub fn anywhere(mesh: &NavMesh, rng: &mut Rng) -> Point {
    let around = || [rng.between(-HALF, HALF), rng.between(-2.0, 9.0), rng.between(-HALF, HALF)];
    std::iter::repeat_with(around).find_map(|point| mesh.snap(point)).unwrap()
}

pub fn between(a: Point, b: Point, share: f32) -> Point {
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

pub fn hypot(a: f32, b: f32) -> f32 {
    (a * a + b * b).sqrt()
}

pub fn apart(a: Point, b: Point) -> f32 {
    hypot(a[0] - b[0], a[2] - b[2])
}

fn side(a: Point, b: Point, at: Point) -> f32 {
    (b[0] - a[0]) * (at[2] - a[2]) - (b[2] - a[2]) * (at[0] - a[0])
}

fn to_segment([a, b]: [Point; 2], at: Point) -> f32 {
    let along = (at[0] - a[0]) * (b[0] - a[0]) + (at[2] - a[2]) * (b[2] - a[2]);
    apart(at, between(a, b, (along / apart(a, b) / apart(a, b)).clamp(0.0, 1.0)))
}

/// Each wall, with its island.
fn walls(mesh: &NavMesh) -> Vec<([Point; 2], usize)> {
    let mut walls = Vec::new();
    for polygon in mesh.polygons() {
        let corner = |index: usize| polygon.corners[index % polygon.corners.len()];
        let sides = (0..polygon.corners.len()).filter(|&it| polygon.neighbours[it].is_none());
        walls.extend(sides.map(|it| ([corner(it), corner(it + 1)], polygon.island)));
    }
    walls
}

/// Levels on which no ground lies over other ground, so that the slow versions need no heights.
fn single_floors() -> impl Iterator<Item = NavMesh> {
    (0..3).flat_map(|seed| [Kind::Boxes, Kind::Terrain].map(|kind| Scene::new(kind, seed).bake()))
}

/// A floor of 40 m by 20 m, and a ramp up to a balcony that is 3 m over its half with x above 0.
pub fn balcony() -> Scene {
    let mut scene = Scene::default();
    scene.slab([-20.0, 20.0], [-10.0, 10.0], [0.0; 2]);
    scene.slab([-10.0, 0.0], [-10.0, -6.0], [0.0, 3.0]);
    scene.slab([0.0, 20.0], [-10.0, 10.0], [3.0; 2]);
    scene
}

#[test]
fn the_nearest_point_is_as_near_as_the_nearest_polygon() {
    let (rng, mut moved) = (&mut Rng::new(1), 0);
    for mesh in (0..4).map(|seed| Scene::new(Kind::Boxes, seed).bake()) {
        let (polygons, walls) = (Vec::from_iter(mesh.polygons()), walls(&mesh));
        for _ in 0..500 {
            let at = [rng.between(-26.0, 26.0), 0.5, rng.between(-26.0, 26.0)];
            let under = polygons.iter().find(|it| {
                let next = it.corners.iter().cycle().skip(1);
                it.corners.iter().zip(next).all(|(a, b)| side(*a, *b, at) >= 0.0)
            });
            let to_wall = walls.iter().map(|it| to_segment(it.0, at)).fold(f32::MAX, math::min);
            let expected = if under.is_some() { 0.0 } else { to_wall };
            match mesh.nearest(at, SnapLimits::default()) {
                Some(found) => {
                    assert!((apart(found, at) - expected).abs() < 1e-3 && expected < 2.001);
                    assert!(mesh.is_walkable(found));
                    moved += usize::from(expected > 0.0);
                }
                None => assert!(expected > 1.999, "{at:?}"),
            }
            assert!(to_wall < 1e-3 || mesh.island(at) == under.map(|it| it.island), "{at:?}");
        }
    }
    assert!(moved > 200);
}

#[test]
fn a_point_under_a_balcony_stays_downstairs() {
    let mesh = balcony().bake();
    for (y, floor) in [(-0.5, 0.0), (1.0, 0.0), (1.9, 0.0), (2.5, 3.0), (6.5, 3.0)] {
        let at = [10.0, y, 0.0];
        assert!((mesh.snap(at).unwrap()[1] - floor).abs() <= 0.21, "{y}");
        assert_eq!(mesh.height(at), mesh.snap(at).map(|it| it[1]));
    }
    assert_eq!([-1.5, 7.5].map(|y| mesh.snap([10.0, y, 0.0])), [None; 2]);
}

#[test]
fn the_height_is_that_of_a_triangle_of_the_level() {
    let rng = &mut Rng::new(2);
    for (name, scene) in levels::all(2) {
        let (mesh, geometry, mut errors) = (scene.bake(), scene.geometry(), Vec::new());
        for at in (0..300).map(|_| anywhere(&mesh, rng)) {
            assert!((mesh.height(at).unwrap() - at[1]).abs() < 0.01, "{name}: {at:?}");
            let heights = geometry.triangles().iter().filter_map(|&[a, b, c]| {
                let shares =
                    [side(b, c, at), side(c, a, at), side(a, b, at)].map(|it| it / side(a, b, c));
                let is_over = side(a, b, c).abs() > 1e-4 && shares.iter().all(|it| *it >= -1e-4);
                is_over.then(|| a[1] * shares[0] + b[1] * shares[1] + c[1] * shares[2])
            });
            errors.push(heights.map(|y| (y - at[1]).abs()).fold(f32::MAX, math::min));
        }
        // Beside a step, the height is blended between the two levels.
        errors.sort_by(f32::total_cmp);
        assert!(errors[270] < 0.3 && errors[299] < 1.1, "{name}: {:?}", &errors[270..]);
    }
}

#[test]
fn a_cast_ends_at_the_first_wall_and_the_nearest_wall_is_the_nearest_of_all() {
    let (rng, mut stopped) = (&mut Rng::new(3), 0);
    for mesh in single_floors() {
        let walls = walls(&mesh);
        for _ in 0..300 {
            let (from, to) = (anywhere(&mesh, rng), anywhere(&mesh, rng));
            let own = walls.iter().filter(|it| Some(it.1) == mesh.island(from));
            let least = own.map(|it| to_segment(it.0, from)).fold(f32::MAX, math::min);
            let wall = mesh.nearest_wall(from, 100.0).unwrap();
            assert!(
                (wall.distance - least).abs() < 1e-3
                    && (apart(wall.point, from) - least).abs() < 1e-3
            );
            assert!(mesh.is_walkable(wall.point));
            assert_eq!(mesh.nearest_wall(from, least - 0.01), None);
            if least < 0.01 || mesh.nearest_wall(to, 0.01).is_some() {
                continue;
            }
            let crossings = walls.iter().filter_map(|&([a, b], _)| {
                let (before, after) = (side(a, b, from), side(a, b, to));
                (before > 0.0 && after < 0.0 && side(from, to, a) * side(from, to, b) <= 0.0)
                    .then(|| before / (before - after))
            });
            let (first, hit) = (crossings.reduce(math::min), mesh.cast(from, to).unwrap());
            assert!(
                apart(hit.point, between(from, to, first.unwrap_or(1.0))) < 0.01,
                "{from:?} {to:?}"
            );
            assert_eq!(
                (hit.wall.is_none(), mesh.can_walk(from, to)),
                (first.is_none(), first.is_none())
            );
            if let Some([x, _, z]) = hit.wall {
                assert!(x * (to[0] - from[0]) + z * (to[2] - from[2]) < 0.0);
                stopped += 1;
            }
        }
    }
    assert!(stopped > 200);
}

#[test]
fn a_slide_keeps_to_the_ground_and_gets_at_least_as_near_as_a_cast() {
    let (rng, mut slid) = (&mut Rng::new(4), 0);
    for (name, scene) in levels::all(2) {
        let mesh = scene.bake();
        let mut at = anywhere(&mesh, rng);
        for _ in 0..2000 {
            let to = [at[0] + rng.between(-5.0, 5.0), at[1], at[2] + rng.between(-5.0, 5.0)];
            let (hit, end) = (mesh.cast(at, to).unwrap(), mesh.slide(at, to));
            assert!(
                mesh.is_reachable(at, end) && mesh.can_walk(at, hit.point),
                "{name}: {at:?} {to:?}"
            );
            assert!(apart(at, end) <= apart(at, to) + 1e-3, "{name}: {at:?} {to:?}");
            assert!(apart(end, to) <= apart(hit.point, to) + 1e-3, "{name}: {at:?} {to:?}");
            assert!(hit.wall.is_some() || end == hit.point);
            slid += usize::from(apart(end, hit.point) > 0.1);
            at = end;
        }
    }
    assert!(slid > 2000);
}

#[test]
fn a_random_point_is_reachable_and_within_the_radius() {
    let rng = &mut Rng::new(5);
    for (name, scene) in levels::all(1) {
        let mesh = scene.bake();
        for radius in [0.0, 0.1, 2.0, 10.0, 40.0, f32::INFINITY].repeat(40) {
            let centre = mesh.snap(anywhere(&mesh, rng)).unwrap();
            let point = mesh.random_point(centre, radius, rng).unwrap();
            assert!(mesh.is_reachable(centre, point), "{name}");
            assert!(hypot(apart(centre, point), centre[1] - point[1]) <= radius + 1e-4, "{name}");
            assert_eq!(point == centre, radius == 0.0, "{name}: {radius}");
        }
    }
}

#[test]
fn random_points_are_spread_evenly_over_floors_above_one_another() {
    let (mesh, rng, centre) = (balcony().bake(), &mut Rng::new(6), [0.0, 0.0, 3.0]);
    let part =
        |[x, y, z]: Point| usize::from(x > 0.0) + usize::from(y > 2.0) + 3 * usize::from(z > 3.0);
    for radius in [6.0, 15.0, f32::INFINITY] {
        let (mut expected, mut found) = ([0.0f32; 6], [0.0f32; 6]);
        for (i, j) in (-100..100).flat_map(|i| (-50..50).map(move |j| (i, j))) {
            let (x, z) = (i as f32 * 0.2 + 0.1, j as f32 * 0.2 + 0.1);
            let mut heights =
                Vec::from_iter([0.2, 2.5].iter().filter_map(|&y| mesh.height([x, y, z])));
            heights.dedup();
            for at in heights.into_iter().map(|y| [x, y, z]) {
                expected[part(at)] += f32::from(hypot(apart(at, centre), at[1]) <= radius);
            }
        }
        (0..5000).for_each(|_| {
            found[part(mesh.random_point(centre, radius, rng).unwrap())] += 1.0 / 5000.0
        });
        let expected = expected.map(|count| count / expected.iter().sum::<f32>());
        assert!(
            (0..6).all(|it| (found[it] - expected[it]).abs() < 0.025),
            "{found:?} {expected:?}"
        );
    }
}

#[test]
fn an_island_is_what_a_flood_over_neighbours_reaches() {
    let mut most = 0;
    for (name, scene) in levels::all(3) {
        let mesh = scene.bake();
        let polygons = Vec::from_iter(mesh.polygons());
        for island in 0..mesh.island_areas().len() {
            let members =
                Vec::from_iter((0..polygons.len()).filter(|&it| polygons[it].island == island));
            let (mut met, mut waiting) = (std::collections::BTreeSet::new(), vec![members[0]]);
            while let Some(next) = waiting.pop() {
                if met.insert(next) {
                    waiting.extend(polygons[next].neighbours.iter().flatten());
                }
            }
            assert_eq!(Vec::from_iter(met), members, "{name}");
            most = most.max(island + 1);
        }
    }
    assert!(most > 1);
}

#[test]
fn a_point_that_is_not_finite_is_nowhere() {
    let mut baker = balcony().baker(Default::default());
    let (good, rng) = ([5.0, 0.0, 5.0], &mut Rng::new(7));
    for mesh in [baker.bake(), baker.bake().with_sight(baker.sight())] {
        for (axis, value) in (0..3).flat_map(|axis| [(axis, f32::NAN), (axis, f32::INFINITY)]) {
            let mut bad = good;
            bad[axis] = value;
            assert_eq!((mesh.snap(bad), mesh.height(bad), mesh.island(bad)), (None, None, None));
            assert_eq!(
                (mesh.nearest_wall(bad, 9.0), mesh.random_point(bad, 9.0, rng)),
                (None, None)
            );
            assert_eq!(mesh.slide(good, bad), good);
            for (a, b) in [(good, bad), (bad, good)] {
                assert!(
                    mesh.cast(a, b).is_none() && !mesh.can_see(a, b) && !mesh.is_reachable(a, b)
                );
            }
        }
        assert_eq!(mesh.nearest_wall(good, f32::NAN), None);
        assert_eq!(mesh.random_point(good, f32::NAN, rng), None);
    }
}
