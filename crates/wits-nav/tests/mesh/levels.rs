//! Seeded levels. Each is 45 m square round zero, so it spans four tiles each way at the defaults.

use wits_core::{Rng, math};
use wits_nav::{BakeSettings, Baker, Geometry, NavMesh};

/// Half a level's side, in metres.
pub const HALF: f32 = 22.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// One level floor with turned boxes and thin pillars, none with a top to stand on.
    Boxes,
    /// Platforms, each with a ramp.
    Ramps,
    /// Platforms, each with a flight of stairs.
    Stairs,
    /// A deck with a ramp at each end, and room to walk under it.
    Bridge,
    /// Three floors, one over another, joined by ramps.
    Stacked,
    /// Rolling ground with boxes on it.
    Terrain,
}

pub const KINDS: [Kind; 6] =
    [Kind::Boxes, Kind::Ramps, Kind::Stairs, Kind::Bridge, Kind::Stacked, Kind::Terrain];

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

/// `seeds` levels of every kind, each with a name for messages.
pub fn all(seeds: u64) -> impl Iterator<Item = (String, Scene)> {
    let of_seed = |seed| KINDS.map(|kind| (format!("{kind:?} {seed}"), Scene::new(kind, seed)));
    (0..seeds).flat_map(of_seed)
}

impl Scene {
    pub fn new(kind: Kind, seed: u64) -> Self {
        let (mut scene, rng) = (Self::default(), &mut Rng::stream(seed, kind as u64));
        if kind == Kind::Terrain {
            scene.terrain(rng);
        } else {
            scene.slab([-HALF, HALF], [-HALF, HALF], [0.0; 2]);
        }
        match kind {
            Kind::Boxes | Kind::Terrain => {}
            Kind::Ramps | Kind::Stairs => {
                [-16.0, -3.0, 10.0].into_iter().for_each(|z| scene.platform(kind, z, rng));
            }
            Kind::Bridge => {
                let (z, height) = (rng.between(-8.0, 4.0), rng.between(3.0, 4.5));
                let width = [z, z + rng.between(3.5, 6.0)];
                scene.slab([-18.0, -8.0], width, [0.0, height]);
                scene.slab([-8.0, 8.0], width, [height; 2]);
                scene.slab([8.0, 18.0], width, [height, 0.0]);
            }
            Kind::Stacked => {
                let (storey, edge) = (rng.between(3.0, 4.0), rng.between(6.0, 9.0));
                scene.slab([-18.0, -edge], [-15.0, -10.0], [0.0, storey]);
                scene.slab([-edge, 20.0], [-15.0, 15.0], [storey; 2]);
                scene.slab([0.0, 10.0], [8.0, 13.0], [storey, 2.0 * storey]);
                scene.slab([10.0, 20.0], [-15.0, 15.0], [2.0 * storey; 2]);
            }
        }
        scene.scatter(if kind == Kind::Boxes { 30 } else { 8 }, rng);
        scene
    }

    pub fn geometry(&self) -> Geometry {
        Geometry::new(&self.vertices, &self.triangles).unwrap()
    }

    pub fn baker(&self, settings: BakeSettings) -> Baker {
        let mut baker = Baker::new(settings).unwrap();
        baker.add(self.geometry()).unwrap();
        baker
    }

    /// Its mesh at the default settings.
    pub fn bake(&self) -> NavMesh {
        self.baker(BakeSettings::default()).bake()
    }

    /// It faces the side that sees its corners go anticlockwise.
    pub fn quad(&mut self, corners: [[f32; 3]; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|it| it.map(|corner| first + corner)));
    }

    /// A floor or a ramp with no thickness, at one height for each end in x.
    pub fn slab(&mut self, x: [f32; 2], z: [f32; 2], heights: [f32; 2]) {
        self.quad([(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| [x[i], heights[i], z[j]]));
    }

    /// The walls and top of a box, round a place on the ground plane.
    pub fn block(&mut self, [x, z]: [f32; 2], size: [f32; 2], heights: [f32; 2], heading: f32) {
        let [sin, cos] = math::direction(heading);
        let ring = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(|[u, v]| {
            let (u, v) = (u * size[0], v * size[1]);
            heights.map(|y| [x + u * cos + v * sin, y, z - u * sin + v * cos])
        });
        self.quad(ring.map(|[_, top]| top));
        for side in 0..4 {
            let (from, to) = (ring[side], ring[(side + 1) % 4]);
            self.quad([from[0], to[0], to[1], from[1]]);
        }
    }

    /// A box is hollow, but too narrow to leave an island inside it or on top.
    fn scatter(&mut self, count: usize, rng: &mut Rng) {
        for _ in 0..count {
            let at = [0; 2].map(|_| rng.between(-HALF, HALF));
            let longest = if rng.chance(0.3) { 0.4 } else { 7.0 };
            let size = [rng.between(0.1, longest), rng.between(0.1, 1.2)];
            let heading = if rng.chance(0.3) { 0.0 } else { rng.between(0.0, 6.0) };
            self.block(at, size, [-4.0, 12.0], heading);
        }
    }

    fn platform(&mut self, kind: Kind, z: f32, rng: &mut Rng) {
        let (x, height, width) =
            (rng.between(-4.0, 8.0), rng.between(1.2, 3.5), rng.between(4.0, 8.0));
        self.block([x + 4.0, z + width / 2.0], [8.0, width], [0.0, height], 0.0);
        if kind == Kind::Ramps {
            self.slab([x - height * rng.between(1.6, 4.0), x], [z, z + width], [0.0, height]);
            return;
        }
        let (steps, tread) = ((height / 0.25) as u8, rng.between(0.35, 0.6));
        for step in (1..steps).map(f32::from) {
            let top = height * (1.0 - step / f32::from(steps));
            self.block(
                [x - (step - 0.5) * tread, z + width / 2.0],
                [tread, width],
                [0.0, top],
                0.0,
            );
        }
    }

    fn terrain(&mut self, rng: &mut Rng) {
        let waves = [0; 3].map(|_| [0.25, 0.25, 3.0].map(|most| rng.between(-most, most)));
        let corner = |i: u8, j: u8| {
            let [x, z] = [i, j].map(|along| f32::from(along) * 1.5 - HALF);
            [x, waves.iter().map(|[u, v, phase]| 0.7 * math::sin(u * x + v * z + phase)).sum(), z]
        };
        for (i, j) in (0..30).flat_map(|i| (0..30).map(move |j| (i, j))) {
            self.quad([corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j)]);
        }
    }
}
