use serde::{Deserialize, Serialize};
use wits_core::math;

/// How a utility node turns an input into a score. Input and score both run from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Curve {
    /// The input itself.
    #[default]
    Linear,
    /// The input to this power, which is above 0: 2 starts slowly, 0.5 fast.
    Power(f64),
    /// An S.
    Logistic {
        /// How sharply it rises; 10 is a usual choice.
        steepness: f64,
        /// The input that scores a half.
        midpoint: f64,
    },
    /// 0 below this input, and 1 from it on.
    Step(f64),
    /// Straight lines through these `[input, score]` points, whose inputs rise.
    Points(Vec<[f64; 2]>),
}

impl Curve {
    /// The score of an input. Both are clamped between 0 and 1.
    pub fn at(&self, input: f64) -> f64 {
        let x = input.clamp(0.0, 1.0);
        let score = match self {
            Self::Linear => x,
            Self::Power(exponent) => math::pow(x, *exponent),
            Self::Logistic { steepness, midpoint } => {
                1.0 / (1.0 + math::exp(steepness * (midpoint - x)))
            }
            Self::Step(threshold) => f64::from(u8::from(x >= *threshold)),
            Self::Points(points) => {
                let (before, after) =
                    points.split_at(points.partition_point(|point| point[0] <= x));
                match (before.last(), after.first()) {
                    (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
                    (Some([_, y]), None) | (None, Some([_, y])) => *y,
                    (None, None) => 0.0,
                }
            }
        };
        if score > 0.0 { math::min(score, 1.0) } else { 0.0 }
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let (sound, rule) = match self {
            Self::Linear => (true, ""),
            Self::Power(exponent) => {
                (exponent.is_finite() && *exponent > 0.0, "a curve's power is above 0")
            }
            Self::Logistic { steepness, midpoint } => {
                ((steepness + midpoint).is_finite(), "a curve's numbers are finite")
            }
            Self::Step(threshold) => (threshold.is_finite(), "a curve's numbers are finite"),
            Self::Points(points) => (
                !points.is_empty()
                    && points.as_flattened().iter().all(|number| (0.0..=1.0).contains(number))
                    && points.is_sorted_by(|a, b| a[0] < b[0]),
                "a curve has at least one point, its inputs rise, and all its numbers are from 0 to 1",
            ),
        };
        if sound { Ok(()) } else { Err(rule) }
    }
}
