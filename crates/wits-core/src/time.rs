use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A span of time, or an instant on a clock, in whole ticks of 1/720,000 s.
///
/// The usual frame rates divide a second's ticks, so frames add up without drift.
/// Arithmetic saturates at [`Ticks::ZERO`] and [`Ticks::NEVER`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticks(pub u64);

/// A number of seconds that is no span of time.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{0} is not a time: give between 0 and {max} seconds", max = Ticks::MAX_SECONDS)]
pub struct TimeError(pub f64);

impl Ticks {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(720_000);
    /// Later than every instant that a clock reaches.
    pub const NEVER: Self = Self(u64::MAX);
    /// The longest span that can be given in seconds: about 31 years.
    pub const MAX_SECONDS: f64 = 1e9;

    /// The nearest number of ticks. NaN, a negative time and one past the limit are refused.
    #[inline]
    pub fn from_secs(seconds: f64) -> Result<Self, TimeError> {
        if (0.0..=Self::MAX_SECONDS).contains(&seconds) {
            Ok(Self((seconds * Self::SECOND.0 as f64 + 0.5) as u64))
        } else {
            Err(TimeError(seconds))
        }
    }

    /// That many milliseconds, exactly.
    pub const fn from_millis(millis: u32) -> Self {
        Self(millis as u64 * (Self::SECOND.0 / 1000))
    }

    /// This span in seconds.
    #[inline]
    pub fn secs(self) -> f64 {
        self.0 as f64 / Self::SECOND.0 as f64
    }

    /// This span in seconds, for arithmetic on positions.
    #[inline]
    pub fn secs_f32(self) -> f32 {
        self.secs() as f32
    }
}

/// What can stand for a span of time: [`Ticks`], a [`Duration`], or seconds as a float.
pub trait IntoTicks {
    /// The nearest number of ticks, or why there is none.
    fn into_ticks(self) -> Result<Ticks, TimeError>;
}

impl IntoTicks for Ticks {
    #[inline]
    fn into_ticks(self) -> Result<Ticks, TimeError> {
        Ok(self)
    }
}

impl IntoTicks for f64 {
    #[inline]
    fn into_ticks(self) -> Result<Ticks, TimeError> {
        Ticks::from_secs(self)
    }
}

impl IntoTicks for f32 {
    #[inline]
    fn into_ticks(self) -> Result<Ticks, TimeError> {
        Ticks::from_secs(self.into())
    }
}

impl IntoTicks for Duration {
    #[inline]
    fn into_ticks(self) -> Result<Ticks, TimeError> {
        Ticks::from_secs(self.as_secs_f64())
    }
}

impl Add for Ticks {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Ticks {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Ticks {
    type Output = Self;
    #[inline]
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl AddAssign for Ticks {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Ticks {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NEVER { f.write_str("never") } else { write!(f, "{:.3} s", self.secs()) }
    }
}

impl fmt::Debug for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({} ticks)", self.0)
    }
}
