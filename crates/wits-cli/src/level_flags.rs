//! The flags that say how to read a level, which several subcommands share.

use wits_import::LevelOptions;

use crate::mesh_flags::MeshFlags;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading a grid (a TILE is a number in a layer's data, or a name)")]
pub struct LevelFlags {
    /// A layer whose tiles or shapes block; may be repeated [default: the one whose name says so]
    #[arg(long, value_name = "NAME")]
    collision_layer: Vec<String>,
    /// The tile property that blocks when true [default: solid, collides and the like]
    #[arg(long, value_name = "NAME")]
    collision_property: Option<String>,
    /// The only tiles of the collision layer that block
    #[arg(long, value_name = "TILE,..", value_delimiter = ',')]
    solid: Vec<String>,
    /// Tiles of the collision layer that do not block
    #[arg(long, value_name = "TILE,..", value_delimiter = ',')]
    floor: Vec<String>,
    /// Tiles or layers that do not block sight
    #[arg(long, value_name = "TILE,..", value_delimiter = ',')]
    see_through: Vec<String>,
    /// What a step costs on a tile or a layer, from 1 to 255
    #[arg(long, value_name = "TILE=COST,..", value_delimiter = ',', value_parser = cost)]
    cost: Vec<(String, u8)>,
    /// A door that starts shut; may be repeated
    #[arg(long, value_name = "DOOR")]
    shut: Vec<String>,
    /// One level of an LDtk project [default: all, as its world lays them out]
    #[arg(long, value_name = "NAME")]
    ldtk_level: Option<String>,
    /// The width of a cell [default: 1]
    #[arg(long, value_name = "METRES")]
    cell_size: Option<f32>,
    #[command(flatten)]
    pub mesh: MeshFlags,
}

impl LevelFlags {
    /// Each flag that was given takes the place of its option.
    pub fn over(&self, mut options: LevelOptions) -> LevelOptions {
        let flags = self.clone();
        for (given, list) in [
            (flags.collision_layer, &mut options.collision_layers),
            (flags.solid, &mut options.solid),
            (flags.floor, &mut options.floor),
            (flags.see_through, &mut options.see_through),
            (flags.shut, &mut options.shut),
        ] {
            if !given.is_empty() {
                *list = given;
            }
        }
        options.costs.extend(flags.cost);
        options.collision_property = flags.collision_property.or(options.collision_property);
        options.ldtk_level = flags.ldtk_level.or(options.ldtk_level);
        options.cell_size = flags.cell_size.or(options.cell_size);
        self.mesh.over(options)
    }
}

fn cost(text: &str) -> Result<(String, u8), &'static str> {
    let (tile, cost) = text.rsplit_once('=').ok_or("give a tile and its cost, such as mud=3")?;
    let cost = cost.parse().ok().filter(|&cost| cost > 0);
    Ok((tile.to_owned(), cost.ok_or("a cost is a whole number from 1 to 255")?))
}
