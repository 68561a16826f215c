use std::fmt;

use serde::{Deserialize, Serialize};

/// Names one character. An index is used again after a despawn, under a new generation, so an
/// old id never names a newcomer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CharacterId {
    index: u32,
    generation: u32,
}

impl CharacterId {
    /// Names no character: what a character variable holds before it is set.
    pub const NOBODY: Self = Self { index: u32::MAX, generation: u32::MAX };

    /// An id of the game's own making, for minds that run without a world.
    pub const fn new(index: u32, generation: u32) -> Self {
        Self { index, generation }
    }

    /// A small number that no other living character has: an index for the game's own arrays.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// How many characters had this index before.
    pub const fn generation(self) -> u32 {
        self.generation
    }

    /// The id as one number.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The id that [`to_bits`](Self::to_bits) turned into this number.
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl Default for CharacterId {
    fn default() -> Self {
        Self::NOBODY
    }
}

impl fmt::Display for CharacterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NOBODY => f.write_str("nobody"),
            Self { index, generation: 0 } => write!(f, "#{index}"),
            Self { index, generation } => write!(f, "#{index}v{generation}"),
        }
    }
}

impl fmt::Debug for CharacterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
