//! Sight in three dimensions.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use wits_core::StateHash;

use super::box_tree::BoxTree;
use super::{BakeError, Geometry, NavMesh, Part, Volume};
use crate::{Bounds, Ground};

/// What blocks sight on a [navmesh](NavMesh::with_sight), and how high eyes are. A clone shares
/// its storage. The default blocks nothing.
///
/// A triangle blocks sight from both of its sides.
#[derive(Clone)]
pub struct Occluders {
    eye_height: f32,
    solids: Arc<Solids>,
    ray_cast: Option<Arc<RayCast>>,
}

type RayCast = dyn Fn([f32; 3], [f32; 3]) -> bool + Send + Sync;

#[derive(Default)]
struct Solids {
    list: Vec<Solid>,
    tree: BoxTree,
    hash: StateHash,
}

enum Solid {
    Triangles(Arc<Triangles>),
    Obstacle(Volume),
}

struct Triangles {
    geometry: Geometry,
    tree: BoxTree,
    hash: StateHash,
}

impl Default for Occluders {
    fn default() -> Self {
        Self { eye_height: 1.6, solids: Arc::default(), ray_cast: None }
    }
}

impl Occluders {
    /// From geometry and obstacles; areas block nothing. [`Baker::sight`](super::Baker::sight)
    /// gives those of a baker's parts.
    pub fn new<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Result<Self, BakeError> {
        let parts = Vec::from_iter(parts);
        parts.iter().try_for_each(|part| match part {
            Part::Obstacle(volume) => volume.bounds().map(drop),
            _ => Ok(()),
        })?;
        Ok(Self::default().rebuilt(parts))
    }

    /// From the game's own ray cast, which says whether anything lies between two eyes.
    ///
    /// A pair of eyes always comes in the same order, whichever of them looks. A run can be
    /// repeated only as far as the answers can, and no file holds them.
    pub fn from_ray_cast(
        is_blocked: impl Fn([f32; 3], [f32; 3]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { ray_cast: Some(Arc::new(is_blocked)), ..Self::default() }
    }

    /// With eyes this many metres above the feet: 0.01 to 1,000. 1.6 by default.
    pub fn with_eye_height(self, metres: f32) -> Result<Self, BakeError> {
        let (setting, least, most) = ("eye height", 0.01, 1000.0);
        if !(least..=most).contains(&metres) {
            return Err(BakeError::Setting { setting, value: metres, least, most });
        }
        Ok(Self { eye_height: metres, ..self })
    }

    /// How far eyes are above the feet, in metres.
    pub fn eye_height(&self) -> f32 {
        self.eye_height
    }

    /// The geometry and obstacles, from which [`new`](Self::new) makes the same again. `None` for
    /// a game's ray cast.
    pub fn parts(&self) -> Option<Vec<Part>> {
        let parts = self.solids.list.iter().map(|solid| match solid {
            Solid::Triangles(triangles) => Part::Geometry(triangles.geometry.clone()),
            Solid::Obstacle(volume) => Part::Obstacle(*volume),
        });
        self.ray_cast.is_none().then(|| parts.collect())
    }

    /// Whether nothing lies between two points, to which no eye height is added. The answer is
    /// the same both ways, and false for a point that is not finite.
    pub fn is_clear(&self, a: impl Into<[f32; 3]>, b: impl Into<[f32; 3]>) -> bool {
        let (a, b) = (a.into(), b.into());
        let ends = if a <= b { [a, b] } else { [b, a] };
        ends.as_flattened().iter().all(|along| along.is_finite())
            && !match &self.ray_cast {
                Some(is_blocked) => is_blocked(ends[0], ends[1]),
                None => self.solids.block(ends.map(|end| end.map(f64::from))),
            }
    }

    /// Those of other parts, keeping the tree of each geometry that it already has.
    pub(super) fn rebuilt<'a>(&self, parts: impl IntoIterator<Item = &'a Part>) -> Self {
        // Triangles are shared and never change, so their address names them while they are held.
        let name = |geometry: &Geometry| geometry.triangles().as_ptr();
        let known = BTreeMap::from_iter(self.solids.list.iter().filter_map(|solid| match solid {
            Solid::Triangles(triangles) => Some((name(&triangles.geometry), triangles)),
            Solid::Obstacle(_) => None,
        }));
        let solid = |part: &Part| match part {
            Part::Geometry(geometry) => {
                let kept = known.get(&name(geometry)).copied().cloned();
                let triangles = kept.unwrap_or_else(|| Triangles::new(geometry).into());
                let (bounds, hash) = (triangles.tree.bounds()?, triangles.hash);
                Some((Solid::Triangles(triangles), (bounds, hash)))
            }
            Part::Obstacle(volume) => {
                let facts = (volume.bounds().ok()?, wits_core::hash(volume).ok()?);
                Some((Solid::Obstacle(*volume), facts))
            }
            _ => None,
        };
        let (list, (boxes, hashes)): (_, (Vec<_>, Vec<_>)) =
            parts.into_iter().filter_map(solid).unzip();
        // A sum, since the parts' order changes no answer.
        let hash = StateHash(hashes.iter().fold(0, |sum, hash| hash.0.wrapping_add(sum)));
        let solids = Solids { list, tree: BoxTree::new(boxes.into_iter()), hash };
        Self { solids: solids.into(), ..self.clone() }
    }

    fn hash(&self) -> u64 {
        let facts =
            [self.solids.hash.0, self.eye_height.to_bits().into(), self.ray_cast.is_some().into()];
        StateHash::of_bytes(facts.map(u64::to_le_bytes).as_flattened()).0
    }
}

impl fmt::Debug for Occluders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Occluders({} parts, eyes at {} m)", self.solids.list.len(), self.eye_height)
    }
}

impl Solids {
    fn block(&self, ends: [[f64; 3]; 2]) -> bool {
        self.tree.any_along(ends, |index| match &self.list[index] {
            Solid::Obstacle(volume) => volume.meets(ends),
            Solid::Triangles(it) => {
                it.tree.any_along(ends, |index| pierces(ends, it.geometry.triangles()[index]))
            }
        })
    }
}

impl Triangles {
    fn new(geometry: &Geometry) -> Self {
        let triangles = geometry.triangles();
        let numbers = triangles.as_flattened().as_flattened().iter();
        Self {
            geometry: geometry.clone(),
            tree: BoxTree::new(triangles.iter().filter_map(|corners| Bounds::around(*corners))),
            hash: StateHash::of_bytes(
                Vec::from_iter(numbers.map(|it| it.to_le_bytes())).as_flattened(),
            ),
        }
    }
}

/// By signed volumes. Two triangles get exactly opposite values for an edge that they share, so no
/// line slips between them.
#[inline]
fn pierces([from, to]: [[f64; 3]; 2], triangle: [[f32; 3]; 3]) -> bool {
    let relative = |point: [f64; 3]| [0, 1, 2].map(|axis| point[axis] - from[axis]);
    let (way, [a, b, c]) = (relative(to), triangle.map(|corner| relative(corner.map(f64::from))));
    let volume = |p: [f64; 3], q: [f64; 3], r: [f64; 3]| {
        p[0] * (q[1] * r[2] - q[2] * r[1])
            + p[1] * (q[2] * r[0] - q[0] * r[2])
            + p[2] * (q[0] * r[1] - q[1] * r[0])
    };
    let sides = [volume(way, a, b), volume(way, b, c), volume(way, c, a)];
    (sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0))
        // Rounding can make a triangle without area seem to lie across the line.
        && (sides[0] + sides[1] + sides[2]).abs() > 1e-9
        && (0.0..=1.0).contains(&(volume(a, b, c) / (sides[0] + sides[1] + sides[2])))
}

impl NavMesh {
    /// The same mesh, on which [`can_see`](Ground::can_see) looks from eye to eye past these.
    /// Without them, one sees only where one can walk straight.
    #[must_use]
    pub fn with_sight(mut self, occluders: Occluders) -> Self {
        self.revision.0 ^= self.sight.as_ref().map_or(0, Occluders::hash) ^ occluders.hash();
        self.sight = Some(occluders);
        self
    }

    /// What was given to [`with_sight`](Self::with_sight).
    pub fn sight(&self) -> Option<&Occluders> {
        self.sight.as_ref()
    }

    pub(super) fn sees(&self, a: [f32; 3], b: [f32; 3]) -> bool {
        let Some(sight) = &self.sight else {
            // Forbidden ground hides nothing.
            let open = self.access.is_some().then(|| Self { access: None, ..self.clone() });
            let mesh = open.as_ref().unwrap_or(self);
            return mesh.can_walk(a, b) && mesh.can_walk(b, a);
        };
        let eye = |[x, y, z]: [f32; 3]| [x, y + sight.eye_height, z];
        sight.is_clear(eye(a), eye(b))
    }
}
