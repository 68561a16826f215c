//! Decodes the three streams of `EXT_meshopt_compression`.

use super::file::Compressed;

/// No stream grows more than this: a byte of header stands for at most four groups of 16 zeros.
const MAX_RATIO: u64 = 64;

/// The bytes still to be read.
struct Stream<'a>(&'a [u8]);

impl<'a> Stream<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn take_last(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(self.0.len().checked_sub(count)?..)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn varint(&mut self) -> Option<u32> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            value |= u32::from(byte & 127) << shift;
            if byte < 128 {
                return Some(value);
            }
        }
        None
    }
}

fn unzigzag(value: u32) -> u32 {
    (value >> 1) ^ (value & 1).wrapping_neg()
}

/// The caller has checked that `count` times the stride fits in memory.
pub fn decode(view: &Compressed, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let damaged = || "its meshopt data is damaged or cut off".to_owned();
    let (count, stride) = (view.count as usize, usize::from(view.span.byte_stride.unwrap_or(0)));
    if (count * stride) as u64 > MAX_RATIO * bytes.len() as u64 {
        return Err(damaged());
    }
    let mut stream = Stream(bytes);
    let narrow = |indices: Vec<u32>| {
        indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect()
    };
    let decoded = match (&*view.mode, stream.byte(), stride) {
        ("ATTRIBUTES", Some(0xa0), 4..=256) => attributes(&mut stream, count, stride),
        ("ATTRIBUTES", Some(0xa1), _) => {
            return Err("version 1 of meshopt's vertex format is not read; export with \
                EXT_meshopt_compression"
                .into());
        }
        ("TRIANGLES", Some(0xe1), 2 | 4) => triangles(&mut stream, count).map(narrow),
        ("INDICES", Some(0xd1), 2 | 4) => sequence(&mut stream, count).map(narrow),
        _ => None,
    };
    let mut decoded = decoded.filter(|_| stream.0.is_empty()).ok_or_else(damaged)?;
    match view.filter.as_deref() {
        None | Some("NONE") => {}
        Some("EXPONENTIAL") => decoded.as_chunks_mut().0.iter_mut().for_each(exponential),
        Some("QUATERNION") => decoded.as_chunks_mut().0.iter_mut().for_each(quaternion),
        Some(other) => return Err(format!("the meshopt filter {other:?} cannot hold a place")),
    }
    Ok(decoded)
}

/// Each byte of an element is a difference from the element before, packed in groups of 16.
fn attributes(stream: &mut Stream, count: usize, stride: usize) -> Option<Vec<u8>> {
    let tail = stream.take_last(stride.max(32))?;
    let mut last = tail[tail.len() - stride..].to_vec();
    let mut decoded = vec![0; count * stride];
    for block in decoded.chunks_mut(((8192 / stride) & !15).min(256) * stride) {
        for (column, last) in last.iter_mut().enumerate() {
            let header = stream.take((block.len() / stride).div_ceil(64))?;
            for (at, elements) in block.chunks_mut(16 * stride).enumerate() {
                let steps =
                    group(stream, [0, 2, 4, 8][usize::from(header[at / 4] >> (at % 4 * 2) & 3)])?;
                for (element, step) in elements.chunks_mut(stride).zip(steps) {
                    *last = last.wrapping_add(unzigzag(step.into()) as u8);
                    element[column] = *last;
                }
            }
        }
    }
    Some(decoded)
}

/// With fewer than 8 bits, a value of all ones stands for a whole byte that follows the group.
fn group(stream: &mut Stream, bits: usize) -> Option<[u8; 16]> {
    let (packed, mut steps) = (stream.take(2 * bits)?, [0; 16]);
    if bits > 0 {
        let ones = u8::MAX >> (8 - bits);
        for (at, step) in steps.iter_mut().enumerate() {
            let value = packed[at * bits / 8] >> (8 - bits - at * bits % 8) & ones;
            *step = if value == ones && bits < 8 { stream.byte()? } else { value };
        }
    }
    Some(steps)
}

/// The 16 latest, newest first.
#[derive(Default)]
struct Recent<T>([T; 16]);

impl<T> Recent<T> {
    fn push(&mut self, value: T) {
        self.0.rotate_right(1);
        self.0[0] = value;
    }
}

/// A byte for each triangle says how it reuses recent edges and vertices.
fn triangles(stream: &mut Stream, count: usize) -> Option<Vec<u32>> {
    let (codes, table) = (stream.take(count / 3)?, stream.take_last(16)?);
    let (mut edges, mut vertices) = (Recent::<[u32; 2]>::default(), Recent::<u32>::default());
    let (mut next, mut last, mut indices) = (0, 0_u32, Vec::with_capacity(count));
    let halves = |byte: u8| [byte >> 4, byte & 15].map(usize::from);
    for &code in codes {
        let [high, low] = halves(code);
        let pair = match code {
            0xfe.. => stream.byte()?,
            _ => table[low],
        };
        if code >= 0xfe && pair == 0 {
            next = 0;
        }
        let (has_edge, seen) = (high < 15, vertices.0);
        let mut corner = |kind: usize| {
            let vertex = match kind {
                0 => {
                    next += 1;
                    next - 1
                }
                13.. if has_edge || kind == 15 => {
                    let step = if kind == 15 { stream.varint()? } else { kind as u32 - 12 };
                    last = last.wrapping_add(unzigzag(step));
                    last
                }
                _ => return Some(seen[kind - usize::from(!has_edge)]),
            };
            vertices.push(vertex);
            Some(vertex)
        };
        let [a, b, c] = if has_edge {
            [edges.0[high][0], edges.0[high][1], corner(low)?]
        } else {
            let [second, third] = halves(pair);
            [corner(if code == 0xff { 15 } else { 0 })?, corner(second)?, corner(third)?]
        };
        for edge in [[b, a], [c, b], [a, c]].into_iter().skip(has_edge.into()) {
            edges.push(edge);
        }
        indices.extend([a, b, c]);
    }
    Some(indices)
}

/// Each index is a difference from one of two earlier ones.
fn sequence(stream: &mut Stream, count: usize) -> Option<Vec<u32>> {
    stream.take_last(4)?;
    let mut lasts = [0_u32; 2];
    let next = |_| {
        let value = stream.varint()?;
        let last = &mut lasts[value as usize & 1];
        *last = last.wrapping_add(unzigzag(value >> 1));
        Some(*last)
    };
    (0..count).map(next).collect()
}

/// From an 8-bit exponent and a 24-bit mantissa to an `f32`.
fn exponential(bytes: &mut [u8; 4]) {
    let word = i32::from_le_bytes(*bytes);
    let power = f64::from_bits(((1023 + (word >> 24)) as u64) << 52);
    *bytes = ((f64::from(word << 8 >> 8) * power) as f32).to_le_bytes();
}

/// From the three smallest parts, and which was left out, to all four.
fn quaternion(bytes: &mut [u8; 8]) {
    let parts = bytes.as_chunks_mut::<2>().0;
    let [x, y, z, last] = [0, 1, 2, 3].map(|at| i16::from_le_bytes(parts[at]));
    let unit = std::f64::consts::FRAC_1_SQRT_2 / f64::from(last | 3);
    let [x, y, z] = [x, y, z].map(|part| f64::from(part) * unit);
    let largest = wits_core::math::max(1.0 - x * x - y * y - z * z, 0.0).sqrt();
    for (step, part) in [largest, x, y, z].into_iter().enumerate() {
        parts[((last & 3) as usize + step) % 4] = ((part * 32767.0).round() as i16).to_le_bytes();
    }
}
