//! Meshes that were made elsewhere.

use wits_core::Rng;
use wits_nav::{Ground, NavMesh, Outcome, PolygonError, Route, RouteOptions, Scratch};

/// Each polygon gets vertices of its own, as exporters give them.
fn mesh(polygons: &[&[[f32; 3]]]) -> Result<NavMesh, PolygonError> {
    let mut numbers = 0..;
    let rings: Vec<Vec<u32>> =
        polygons.iter().map(|it| numbers.by_ref().take(it.len()).collect()).collect();
    NavMesh::from_polygons(&polygons.concat(), &rings)
}

fn square(x: f32, z: f32, side: f32, y: f32) -> [[f32; 3]; 4] {
    [[x, y, z], [x + side, y, z], [x + side, y, z + side], [x, y, z + side]]
}

fn length(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> Option<f32> {
    let mut route = Route::default();
    let outcome =
        mesh.find_route(from, to, &RouteOptions::default(), &mut Scratch::default(), &mut route);
    (outcome == Outcome::Complete).then_some(route.length)
}

#[test]
fn duplicate_vertices_are_welded_whichever_way_polygons_wind() {
    let mut second = square(2.0004, -0.0003, 2.0, 0.01);
    second.reverse();
    let mesh = mesh(&[&square(0.0, 0.0, 2.0, 0.0), &second]).unwrap();
    assert_eq!(
        (mesh.island_areas().len(), length(&mesh, [1.0, 0.0, 1.0], [3.0, 0.0, 1.0])),
        (1, Some(2.0))
    );
}

#[test]
fn a_shared_vertex_or_another_floor_joins_nothing() {
    let mesh = mesh(&[
        &square(0.0, 0.0, 2.0, 0.0),
        &square(2.0, 2.0, 2.0, 0.0),
        &square(2.0, 0.0, 2.0, 3.0),
    ])
    .unwrap();
    assert_eq!(mesh.island_areas(), [4.0; 3]);
    assert_eq!(length(&mesh, [1.0, 0.0, 1.0], [3.0, 0.0, 3.0]), None);
}

#[test]
fn a_vertex_on_a_side_joins_the_polygons_there() {
    let mesh = mesh(&[&square(0.0, 0.0, 4.0, 0.0), &square(4.0, 1.0, 2.0, 0.0)]).unwrap();
    assert_eq!(mesh.island_areas(), [20.0]);
    assert_eq!(length(&mesh, [4.0, 0.0, 0.0], [6.0, 0.0, 1.0]), Some(3.0));
}

#[test]
fn a_concave_polygon_is_walked_round_and_doubles_and_slivers_are_left_out() {
    let hook = [[0.0, 0.0], [8.0, 0.0], [8.0, 4.0], [4.0, 4.0], [4.0, 8.0], [0.0, 8.0]]
        .map(|[x, z]| [x, x / 4.0, z]);
    let upright = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 5.0, 0.0]];
    let mesh = mesh(&[&hook, &hook, &upright, &[]]).unwrap();
    assert_eq!(mesh.island_areas(), [48.0]);
    assert_eq!(length(&mesh, [8.0, 2.0, 1.0], [1.0, 0.25, 8.0]), Some(10.0));
    assert_eq!(length(&mesh, [8.0, 2.0, 4.0], [4.0, 1.0, 8.0]), Some(8.0));
    assert_eq!(mesh.height([2.0, 0.0, 6.0]), Some(0.5));
}

#[test]
fn bad_polygons_are_refused_with_their_cause() {
    let corners = square(0.0, 0.0, 2.0, 0.0);
    assert_eq!(
        NavMesh::from_polygons(&corners, &[[0, 1, 4]]).unwrap_err(),
        PolygonError::Index { polygon: 0, index: 4, vertices: 4 }
    );
    assert_eq!(
        NavMesh::from_polygons(&corners, &[[0; 257]]).unwrap_err(),
        PolygonError::TooManyCorners(0)
    );
    for far in [f32::NAN, 1e9] {
        assert!(matches!(
            mesh(&[&square(0.0, 0.0, 2.0, far)]),
            Err(PolygonError::Vertex { index: 0, .. })
        ));
    }
    let bow = [[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 2.0]].map(|[x, z]| [x, 0.0, z]);
    assert_eq!(
        mesh(&[&corners, &bow.map(|[x, y, z]| [x + 9.0, y, z])]).unwrap_err(),
        PolygonError::Crossed(1)
    );
}

#[test]
fn any_soup_of_triangles_is_refused_or_gives_routes_that_stay_on_it() {
    let mut routes = 0;
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let vertices: Vec<_> =
            (0..9).map(|_| [rng.below(5) as f32, 0.0, rng.below(5) as f32]).collect();
        let triangles: Vec<[u32; 3]> =
            (0..7).map(|_| [0; 3].map(|_| rng.below(9) as u32)).collect();
        let Ok(mesh) = NavMesh::from_polygons(&vertices, &triangles) else { continue };
        let Some(from) = mesh.random_point([2.0, 0.0, 2.0], 9.0, &mut rng) else { continue };
        let (to, mut route) = (mesh.random_point(from, 9.0, &mut rng).unwrap(), Route::default());
        routes += usize::from(
            mesh.find_route(
                from,
                to,
                &RouteOptions::default(),
                &mut Scratch::default(),
                &mut route,
            )
            .has_route(),
        );
        assert!(route.points.iter().all(|&point| mesh.is_walkable(point)));
    }
    assert!(routes > 100, "{routes}");
}
