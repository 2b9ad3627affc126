//! Says what limits a game on a board, and what to try.

use gx_board::emulator::{Limit, Summary};

const TICK_MILLIS: f64 = 1000.0 / gx::TICKS_PER_SECOND as f64;
const FASTEST_BUS_HZ: f64 = 62.5e6;
/// From this share of the processor's time on, misses are worth a word.
const MANY_MISSES_PERCENT: f64 = 30.0;

pub(super) fn limit(summary: &Summary) -> String {
    let (part, cost) = match summary.limit {
        Limit::Cpu => ("the CPU", &summary.frame_cpu_millis),
        Limit::Bus => ("the bus", &summary.frame_bus_millis),
    };
    if summary.keeps_up() {
        let percent = 100.0 * cost.mean / TICK_MILLIS;
        format!("{part}, but the game keeps up: a frame takes it {percent:.0}% of a tick")
    } else {
        format!("{part}: the slowest frames take it {:.1} ms, and a tick is {TICK_MILLIS} ms", cost.p99)
    }
}

/// What would help most comes first.
pub(super) fn things_to_try(summary: &Summary, bus_hz: f64, is_profiled: bool) -> Vec<&'static str> {
    // Against the time that the bytes alone would take.
    let busy_millis = summary.frame_bus_millis.mean * summary.frames_per_second;
    let has_gaps = busy_millis > 1.05 * 8e3 * summary.spi_bytes.mean * summary.ticks_per_second / bus_hz;
    let (is_cpu, is_slow) = (summary.limit == Limit::Cpu, !summary.keeps_up());
    let is_bus = !is_cpu && is_slow;
    let all = [
        (!is_slow, "nothing is needed"),
        (is_cpu && !is_profiled, "--profile, which shows where the processor's time goes"),
        (
            is_cpu && is_slow,
            "draw_tiles for a map, and is_visible before other work in draw, which runs once for each strip",
        ),
        (is_cpu && is_slow, "less blending, rotation and f32, which all cost several times a plain copy"),
        (
            is_cpu && is_slow && summary.miss_percent >= MANY_MISSES_PERCENT,
            "pictures of at most 16 or 256 colours, which take a quarter or half of the reads from flash",
        ),
        (is_bus && bus_hz < FASTEST_BUS_HZ, "a higher clock_mhz in the board file, if the panel can take it"),
        (is_bus && has_gaps, "mode = 3 in the board file, since mode 0 idles between words"),
        (is_bus, "changing less of the screen in each tick, since only what changes is sent"),
    ];
    let things = all.into_iter().filter_map(|(applies, thing)| applies.then_some(thing));
    things.take(if is_slow { usize::MAX } else { 1 }).collect()
}

#[cfg(test)]
mod tests {
    use gx_board::emulator::Spread;

    use super::*;

    /// Whole frames at 25 a second.
    fn slow(limit: Limit, bus_millis: f64) -> Summary {
        let steady = |figure| Spread { mean: figure, p99: figure };
        Summary {
            ticks_per_second: 50.0,
            frames_per_second: 25.0,
            on_time_percent: 0.0,
            cpu_millis: steady(15.0),
            spi_bytes: steady(76_800.0),
            frame_cpu_millis: steady(30.0),
            frame_bus_millis: steady(bus_millis),
            miss_percent: 10.0,
            limit,
        }
    }

    #[test]
    fn the_advice_fits_the_limit() {
        let first_words = |summary, hz| -> Vec<_> {
            things_to_try(&summary, hz, false).iter().filter_map(|thing| thing.split(' ').next()).collect()
        };
        assert_eq!(first_words(slow(Limit::Cpu, 19.7), 62.5e6), ["--profile,", "draw_tiles", "less"]);
        assert_eq!(first_words(slow(Limit::Bus, 39.3), 31.25e6), ["a", "changing"]);
        assert_eq!(first_words(slow(Limit::Bus, 22.1), 62.5e6), ["mode", "changing"]);
        let fine = Summary { on_time_percent: 100.0, frames_per_second: 50.0, ..slow(Limit::Cpu, 1.0) };
        assert_eq!(first_words(fine, 62.5e6), ["nothing"]);
    }
}
