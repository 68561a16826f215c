//! What every 3D file comes down to, and how it becomes a navmesh.

mod triangles;

use wits_core::Problem;
use wits_nav::{BakeSettings, Baker, Geometry, Misfit, NavMesh};

use crate::LevelOptions;

/// The faces of a 3D file.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// What messages call the file.
    name: String,
    pub(crate) vertices: Vec<[f32; 3]>,
    /// Every face's indices into `vertices`, one face after another.
    corners: Vec<u32>,
    /// Where each face starts in `corners`, and where the last ends.
    starts: Vec<usize>,
}

impl Model {
    pub(crate) fn new(name: &str) -> Self {
        Self { name: name.into(), vertices: Vec::new(), corners: Vec::new(), starts: vec![0] }
    }

    /// Before the model is given out, every corner must be a vertex.
    pub(crate) fn add_face(&mut self, corners: &[u32]) {
        self.corners.extend(corners);
        self.starts.push(self.corners.len());
    }

    /// Where the vertices are.
    pub fn vertices(&self) -> &[[f32; 3]] {
        &self.vertices
    }

    /// Each face's three or more corners, as indices into [`vertices`](Self::vertices).
    pub fn faces(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.corners[ends[0]..ends[1]])
    }

    /// The faces cut into triangles, concave ones too.
    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let mut all = Vec::with_capacity(self.faces().len());
        self.faces().for_each(|face| triangles::cut(&self.vertices, face, &mut all));
        all
    }

    /// The triangles for a [`Baker`], as the file has them.
    pub fn geometry(&self) -> Result<Geometry, Problem> {
        Geometry::new(&self.vertices, &self.triangles()).map_err(|error| self.refuse(error))
    }

    /// Scales, turns and flips the faces as the options say, and bakes them or takes them as
    /// walkable. Baked faces also block sight. `progress(done, all)` is called after each tile, from any thread.
    pub fn into_navmesh(
        mut self,
        options: &LevelOptions,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<NavMesh, Problem> {
        options.suit_a_model().map_err(|cause| self.refuse(cause))?;
        self.place(options)?;
        if options.walkable {
            return self.as_walkable(options);
        }
        let geometry = self.geometry()?;
        let mut baker = Baker::new(options.bake).map_err(|error| self.refuse(error))?;
        baker.add(geometry.clone()).map_err(|error| self.refuse(error))?;
        let mesh = baker.bake_with_progress(progress);
        if mesh.island_areas().is_empty() {
            return Err(self.refuse(format!("nothing is walkable: {}", advice(&geometry, options))));
        }
        Ok(mesh.with_sight(baker.sight()))
    }

    fn as_walkable(&self, options: &LevelOptions) -> Result<NavMesh, Problem> {
        if options.bake != BakeSettings::default() {
            return Err(self.refuse("--walkable bakes nothing, so it takes no setting of a bake"));
        }
        let mesh = NavMesh::from_polygons(&self.vertices, &Vec::from_iter(self.faces()));
        let mesh = mesh.map_err(|error| self.refuse(error))?;
        if mesh.island_areas().is_empty() {
            return Err(self.refuse(
                "nothing is walkable: no face has an area when seen from above; if Z is up, try --z-up",
            ));
        }
        Ok(mesh)
    }

    fn place(&mut self, options: &LevelOptions) -> Result<(), Problem> {
        let scale = options.scale.unwrap_or(1.0);
        if !(1e-6..=1e6).contains(&scale) {
            return Err(self.refuse(format!("the scale is {scale}; give 0.000001 to 1000000")));
        }
        for vertex in &mut self.vertices {
            let [x, y, z] = vertex.map(|axis| axis * scale);
            *vertex = if options.z_up { [x, z, -y] } else { [x, y, z] };
        }
        if options.flip {
            self.starts.windows(2).for_each(|ends| self.corners[ends[0]..ends[1]].reverse());
        }
        Ok(())
    }

    fn refuse(&self, cause: impl ToString) -> Problem {
        Problem::new(cause.to_string()).in_file(&self.name)
    }
}

/// The likely reason why nothing is walkable, and the flag that mends it.
fn advice(geometry: &Geometry, options: &LevelOptions) -> String {
    let Some(misfit) = geometry.misfit(options.bake) else {
        let [x, y, z] =
            geometry.bounds().map_or([0.0; 3], |it| [0, 1, 2].map(|i| it.max[i] - it.min[i]));
        return format!(
            "no floor of this level, {x} by {z} m and {y} m high, has room for the agent; \
             check --scale, --radius, --height, --slope and --min-island-area"
        );
    };
    let toggle = |is_on, flag| format!("{} {flag}", if is_on { "leave out" } else { "try" });
    let fix = match misfit {
        Misfit::TooSmall { scale } => {
            format!("try --scale {}", scale * options.scale.unwrap_or(1.0))
        }
        Misfit::ZUp => toggle(options.z_up, "--z-up"),
        Misfit::Flipped => toggle(options.flip, "--flip"),
        _ => return misfit.to_string(),
    };
    format!("{misfit}; {fix}")
}
