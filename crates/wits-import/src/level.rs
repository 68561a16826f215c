//! What a reader is told, and what it gives back.

use std::collections::BTreeMap;

use serde::Deserialize;
use wits_core::{Problem, suggest};
use wits_nav::Level;

/// How to read a level's file. A tile is named by its number in the layer's data, by its class in
/// Tiled, or by its IntGrid value's name in LDtk.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "level options: an object")]
#[non_exhaustive]
pub struct LevelOptions {
    /// The layers whose tiles or shapes block. By default, the one whose name says so.
    pub collision_layers: Vec<String>,
    /// The tile property that blocks when true, in place of the usual names.
    pub collision_property: Option<String>,
    /// The only tiles of the collision layers that block.
    pub solid: Vec<String>,
    /// Tiles of the collision layers that do not block.
    pub floor: Vec<String>,
    /// Tiles, or whole layers, that do not block sight.
    pub see_through: Vec<String>,
    /// What a step costs on a tile, or on a whole layer: 1 to 255, where plain ground is 1.
    pub costs: BTreeMap<String, u8>,
    /// Doors that start shut.
    pub shut: Vec<String>,
    /// One level of an LDtk project. By default all of them, as its world lays them out.
    pub ldtk_level: Option<String>,
    /// The width of a cell in metres, from 0.001 to 1000. 1 by default.
    pub cell_size: Option<f32>,
}

/// What a level's file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelFile {
    /// The ground, with its doors.
    pub level: Level,
    /// The editor's objects or entities, in the file's order.
    pub markers: Vec<Marker>,
    /// What did not stop the reading but may matter, such as a tileset that is absent.
    pub warnings: Vec<Problem>,
}

/// A place that a designer marked: a spawn point, a patrol route or anything else.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Its own name. May be empty.
    pub name: String,
    /// Its class in Tiled, or its kind of entity in LDtk. May be empty.
    pub class: String,
    /// Its middle, or the start of its route, in metres.
    pub position: [f32; 3],
    /// The points of its line, starting with `position`. Empty when it has no line.
    pub route: Vec<[f32; 3]>,
}

impl LevelFile {
    /// A level with no markers.
    pub fn new(level: impl Into<Level>) -> Self {
        Self { level: level.into(), markers: Vec::new(), warnings: Vec::new() }
    }

    /// The markers with this name or class: at least one, or else a problem that lists the names.
    pub fn markers_named(&self, name: &str) -> Result<Vec<&Marker>, Problem> {
        let is_it = |marker: &&Marker| marker.name == name || marker.class == name;
        let found: Vec<_> = self.markers.iter().filter(is_it).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let names = self.markers.iter().flat_map(|marker| [&*marker.name, &*marker.class]);
        let known = std::collections::BTreeSet::from_iter(names.filter(|name| !name.is_empty()));
        Err(Problem::new(format!("the level has no marker {name:?}{}", suggest(name, known))))
    }
}
