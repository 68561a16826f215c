//! Timing on a machine whose speed drifts.

use std::time::Instant;

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// Lets the rivals take turns, so that drift meets them all alike, and returns each one's best.
///
/// A rival makes one pass and returns its [`timed`] seconds, which leaves its set-up out.
pub fn best_of<const N: usize>(
    passes: usize,
    mut rivals: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..passes {
        for (best, rival) in best.iter_mut().zip(&mut rivals) {
            *best = wits_core::math::min(*best, rival());
        }
    }
    best
}

/// The mean that suits ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    use wits_core::math::{exp, ln};
    exp(ratios.iter().copied().map(ln).sum::<f64>() / ratios.len() as f64)
}
