//! The tiles of a layer or of a chunk, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use wits_core::Problems;

use super::xml::Element;

/// The bits above these say how a tile is flipped.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

/// Exactly `count` tiles from `holder`, encoded as `data` says. At most one more is ever unpacked.
pub(super) fn tiles(data: Element, holder: Element, count: usize) -> Result<Vec<u32>, Problems> {
    let text = holder.node.text().unwrap_or_default().trim();
    let number = |word: &str| {
        let word = &word[..word.floor_char_boundary(32)];
        word.parse().map_err(|_| holder.refuse(format!("{word:?} is not a tile's number")))
    };
    let mut tiles: Vec<u32> = match data.text("encoding") {
        None => (holder.all("tile").map(|tile| number(tile.text("gid").unwrap_or("0"))))
            .collect::<Result<_, _>>()?,
        Some("csv") => (text.split_terminator(',').take(count + 1).map(str::trim).map(number))
            .collect::<Result<_, _>>()?,
        Some("base64") => {
            let bytes =
                unpack(text, data.text("compression").unwrap_or_default(), 4 * count + 4)
                    .map_err(|cause| holder.refuse(format!("cannot unpack the tiles: {cause}")))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        Some(other) => {
            return Err(data.refuse(format!("no encoding {other:?}; use csv or base64")));
        }
    };
    if tiles.len() != count {
        let found = if tiles.len() > count { "more".to_owned() } else { tiles.len().to_string() };
        return Err(holder.refuse(format!("the size calls for {count} tiles, but it has {found}")));
    }
    tiles.iter_mut().for_each(|tile| *tile &= TILE_BITS);
    Ok(tiles)
}

fn unpack(text: &str, method: &str, most: usize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed = BASE64_STANDARD.decode(String::from_iter(text.split_whitespace()))?;
    let reader: Box<dyn Read> = match method {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..])?),
        _ => return Err(format!("no compression {method:?}; use gzip, zlib or zstd").into()),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
