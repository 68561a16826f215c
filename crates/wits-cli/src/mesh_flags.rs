//! The flags that say how a 3D file becomes a navmesh.

use wits_import::LevelOptions;

use crate::path::points::{distance, number};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Baking a 3D level")]
pub struct MeshFlags {
    /// How far the agent's centre stays from walls [default: 0.6; none for a route on a grid]
    #[arg(long, value_name = "METRES", value_parser = distance, allow_hyphen_values = true)]
    pub radius: Option<f32>,
    /// The headroom that it needs [default: 2]
    #[arg(long, value_name = "METRES", value_parser = distance, allow_hyphen_values = true)]
    height: Option<f32>,
    /// The highest step that it takes [default: 0.9]
    #[arg(long, value_name = "METRES", value_parser = distance, allow_hyphen_values = true)]
    climb: Option<f32>,
    /// The steepest ground that it walks on [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = distance, allow_hyphen_values = true)]
    slope: Option<f32>,
    /// The width of the bake's cells; half the radius suits most levels [default: 0.3]
    #[arg(long, value_name = "METRES", value_parser = distance, allow_hyphen_values = true)]
    cell: Option<f32>,
    /// How finely heights are compared [default: 0.2]
    #[arg(long, value_name = "METRES", value_parser = distance, allow_hyphen_values = true)]
    cell_height: Option<f32>,
    /// Leave out islands smaller than this [default: 5]
    #[arg(long, value_name = "M²", value_parser = distance, allow_hyphen_values = true)]
    min_island_area: Option<f32>,
    /// Metres to one unit of the file [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = number, allow_hyphen_values = true)]
    scale: Option<f32>,
    /// The file has Z up: its x,y,z become x,z,-y
    #[arg(long)]
    z_up: bool,
    /// The file's faces are wound the other way round
    #[arg(long)]
    flip: bool,
    /// Take the file's polygons as the navmesh, unbaked
    #[arg(long)]
    walkable: bool,
}

impl MeshFlags {
    /// Each flag that was given takes the place of its option.
    pub fn over(&self, mut options: LevelOptions) -> LevelOptions {
        let bake = &mut options.bake;
        for (given, setting) in [
            (self.radius, &mut bake.radius),
            (self.height, &mut bake.height),
            (self.climb, &mut bake.climb),
            (self.slope, &mut bake.slope),
            (self.cell, &mut bake.cell),
            (self.cell_height, &mut bake.cell_height),
            (self.min_island_area, &mut bake.min_island_area),
        ] {
            *setting = given.unwrap_or(*setting);
        }
        options.scale = self.scale.or(options.scale);
        options.z_up |= self.z_up;
        options.flip |= self.flip;
        options.walkable |= self.walkable;
        options
    }
}
