//! Lowers a sample rate through a windowed-sinc filter, so that what the new rate cannot hold does not alias.

use std::f64::consts::PI;

// The system's own do not give the same bits on every machine.
use libm::{cos, sin};

/// How many output samples the filter reaches to each side.
const REACH: usize = 12;
/// Entries of the filter's table for each output sample.
const RESOLUTION: usize = 1024;
/// The cut-off, as a share of the highest frequency that the output can hold.
const PASSBAND: f64 = 0.9;

/// `to_hz` is at most `from_hz`, and there is at least one sample.
pub(super) fn lower(samples: Vec<f32>, from_hz: u32, to_hz: u32) -> Vec<f32> {
    if from_hz == to_hz {
        return samples;
    }
    let filter =
        Vec::from_iter((0..=REACH * RESOLUTION).map(|index| weight(index as f64 / RESOLUTION as f64)));
    let ratio = f64::from(from_hz) / f64::from(to_hz);
    let (reach, entries_per_sample) = (REACH as f64 * ratio, RESOLUTION as f64 / ratio);
    let length = (samples.len() as u64 * u64::from(to_hz)).div_ceil(from_hz.into());
    let filtered = |index: u64| {
        let centre = index as f64 * ratio;
        let first = (centre - reach).ceil() as usize;
        let last = ((centre + reach) as usize).min(samples.len() - 1);
        let (mut sum, mut total_weight) = (0.0, 0.0);
        for (sample, position) in samples[first..=last].iter().zip(first..) {
            let weight = filter[((position as f64 - centre).abs() * entries_per_sample) as usize];
            sum += sample * weight;
            total_weight += weight;
        }
        sum / total_weight
    };
    (0..length).map(filtered).collect()
}

/// A sinc under a Hann window.
fn weight(distance: f64) -> f32 {
    let angle = PI * PASSBAND * distance;
    let sinc = if distance == 0.0 { 1.0 } else { sin(angle) / angle };
    (sinc * (0.5 + 0.5 * cos(PI * distance / REACH as f64))) as f32
}
