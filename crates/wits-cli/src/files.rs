//! The files that a scenario names, as the command reads them.

use std::path::Path;

use wits_core::Problems;
use wits_decide::{Brain, Catalogue};
use wits_nav::Level;
use wits_world::{Loader, World};

/// Reads every kind of level, and brains against a catalogue.
pub struct Files {
    pub catalogue: Catalogue<World>,
}

impl Files {
    /// With the built-in actions.
    pub fn new() -> Self {
        Self { catalogue: wits_world::catalogue() }
    }
}

impl Loader for Files {
    fn level(&mut self, path: &Path) -> Result<Level, Problems> {
        wits_import::read_level(path)
    }

    fn brain(&mut self, path: &Path) -> Result<Brain<World>, Problems> {
        Brain::load(path, &self.catalogue)
    }
}
