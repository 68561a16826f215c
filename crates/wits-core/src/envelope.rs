//! The wrapping of every binary file: what it is, its version, its length and its checksum.

use serde::{Deserialize, Serialize};

use crate::{EncodingError, StateHash, decode, encode};

/// One kind of binary file.
///
/// A file is 8 bytes of magic, a `u32` version, a `u64` length and a `u64` XXH3 checksum, all
/// little-endian, and then that many bytes of [`encode`]d content.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// What messages call such a file.
    pub name: &'static str,
    /// The bytes that it begins with.
    pub magic: [u8; 8],
    /// The version that this release writes, from 1.
    pub version: u32,
}

/// Why a binary file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum FileError {
    #[error("this is not a Wits {0}")]
    OtherKind(&'static str),
    #[error("the file has version {found}, and this release reads up to {known}; update Wits")]
    Newer { found: u32, known: u32 },
    #[error("the file is cut off")]
    CutOff,
    #[error("the file is damaged: its checksum does not match")]
    Damaged,
    #[error(transparent)]
    Content(#[from] EncodingError),
}

impl Envelope {
    /// The file's bytes.
    pub fn seal(&self, content: &impl Serialize) -> Result<Vec<u8>, EncodingError> {
        let content = encode(content)?;
        let [length, checksum] =
            [content.len() as u64, StateHash::of_bytes(&content).0].map(u64::to_le_bytes);
        Ok([&self.magic[..], &self.version.to_le_bytes(), &length, &checksum, &content].concat())
    }

    /// The content of a file of this kind and version.
    pub fn open<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, FileError> {
        if bytes.is_empty() || !bytes.iter().zip(&self.magic).all(|(a, b)| a == b) {
            return Err(FileError::OtherKind(self.name));
        }
        let (version, rest) =
            bytes.get(8..).and_then(<[u8]>::split_first_chunk).ok_or(FileError::CutOff)?;
        let (length, rest) = rest.split_first_chunk().ok_or(FileError::CutOff)?;
        let (checksum, content) = rest.split_first_chunk().ok_or(FileError::CutOff)?;
        let (found, length) = (u32::from_le_bytes(*version), u64::from_le_bytes(*length));
        if found > self.version {
            Err(FileError::Newer { found, known: self.version })
        } else if (content.len() as u64) < length {
            Err(FileError::CutOff)
        } else if found != self.version
            || content.len() as u64 != length
            || StateHash::of_bytes(content).0 != u64::from_le_bytes(*checksum)
        {
            Err(FileError::Damaged)
        } else {
            Ok(decode(content)?)
        }
    }
}
