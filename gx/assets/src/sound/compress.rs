//! Packs samples into blocks of 4.5 bits a sample, which take a few instructions each to read back.

use gx::sound::packed::{BLOCK_SAMPLES, BLOCK_WORDS, PREDICTORS, predict};

const MAX_SCALE: i32 = (1 << 14) - 1;
/// The scales to try, in 16ths of the one that just covers the largest correction.
const SCALE_SIXTEENTHS: [i32; 3] = [13, 16, 20];

struct Attempt {
    words: [u16; BLOCK_WORDS],
    decoded: [i16; BLOCK_SAMPLES],
    history: [i32; 2],
    squared_error: i64,
}

/// Compresses two or more `samples`, and replaces each with what the mixer will read.
///
/// The first two words are the history to start from. Starting from silence would coarsen the first block, which
/// would be heard at every turn of a loop.
pub(super) fn blocks(samples: &mut [i16]) -> Vec<u16> {
    let earlier = |next: i16, after: i16| next.saturating_add(next.saturating_sub(after));
    let last = earlier(samples[0], samples[1]);
    let lead_in = [last, earlier(last, samples[0])];
    let mut words = Vec::from(lead_in.map(|sample| sample as u16));
    let mut history = lead_in.map(i32::from);
    for block in samples.chunks_mut(BLOCK_SAMPLES) {
        let source = &*block;
        let attempts = (0..PREDICTORS.len()).flat_map(|predictor| {
            let covering = covering_scale(source, PREDICTORS[predictor], history);
            let scales = SCALE_SIXTEENTHS.map(|sixteenths| (covering * sixteenths / 16).clamp(1, MAX_SCALE));
            scales.into_iter().filter_map(move |scale| attempt(source, predictor, scale, history))
        });
        let best = attempts.min_by_key(|attempt| attempt.squared_error);
        let best = best.expect("with no prediction, a correction of 0 is always in range");
        words.extend(best.words);
        block.copy_from_slice(&best.decoded[..block.len()]);
        history = best.history;
    }
    words
}

fn covering_scale(block: &[i16], weights: [i32; 2], mut history: [i32; 2]) -> i32 {
    let mut largest = 0;
    for &sample in block {
        largest = largest.max((i32::from(sample) - predict(weights, history)).abs());
        history = [sample.into(), history[0]];
    }
    (largest + 6) / 7
}

/// `None` if a sample would not fit 16 bits: the mixer does not clamp them.
fn attempt(block: &[i16], predictor: usize, scale: i32, history: [i32; 2]) -> Option<Attempt> {
    let mut result = Attempt { words: [0; _], decoded: [0; _], history, squared_error: 0 };
    result.words[0] = (scale << 2) as u16 | predictor as u16;
    for (index, &sample) in block.iter().enumerate() {
        let prediction = predict(PREDICTORS[predictor], result.history);
        let nearest = (i32::from(sample) - prediction + scale / 2).div_euclid(scale).clamp(-8, 7);
        let (correction, decoded) =
            [nearest, nearest - nearest.signum()].into_iter().find_map(|correction| {
                Some((correction, i16::try_from(prediction + correction * scale).ok()?))
            })?;
        result.words[1 + index / 4] |= (correction as u16 & 15) << (index % 4 * 4);
        result.decoded[index] = decoded;
        result.history = [decoded.into(), result.history[0]];
        result.squared_error += i64::from(decoded.abs_diff(sample)).pow(2);
    }
    Some(result)
}
