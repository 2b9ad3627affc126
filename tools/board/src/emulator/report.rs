//! What the emulator measured.

use serde::{Deserialize, Serialize};

const NANOS_PER_MILLI: f64 = 1e6;
const ON_TIME_NANOS: f64 = 40.0 * NANOS_PER_MILLI;

/// Everything measured in one run.
#[derive(Debug, Deserialize, Serialize)]
pub struct Report {
    /// Why the run stopped.
    pub ending: Ending,
    /// One entry for each tick.
    pub ticks: Vec<Tick>,
    /// What the firmware sent to the probe.
    pub messages: Vec<Message>,
    /// Misuse of the bus that would garble a real panel.
    pub warnings: Vec<String>,
    /// The SPI clock that the firmware achieved.
    #[serde(alias = "spiClockHz")]
    pub spi_clock_hz: f64,
    /// Peak use of RAM.
    pub ram: Ram,
}

/// Why a run stopped.
#[derive(Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "reason", rename_all = "lowercase")]
pub enum Ending {
    /// It ran as long as was asked.
    Finished,
    /// The firmware asked to stop.
    Exit {
        /// Zero for success.
        status: u32,
    },
    /// The firmware panicked.
    Panic {
        /// The panic's text.
        message: String,
    },
    /// The firmware did something that would crash or hang a chip.
    Fault {
        /// What it did.
        message: String,
    },
}

/// The time from one update's start to the next.
#[derive(Debug, Deserialize, Serialize)]
pub struct Tick {
    /// Its number, as in the desktop's trace.
    pub tick: u32,
    /// When it began, from power-on.
    #[serde(alias = "startNanos")]
    pub start_nanos: f64,
    /// How long the processor was awake.
    #[serde(alias = "cpuNanos")]
    pub cpu_nanos: f64,
    /// How much was sent to the panel.
    #[serde(alias = "spiBytes")]
    pub spi_bytes: f64,
    /// The heap in use at its end.
    #[serde(alias = "heapBytes")]
    pub heap_bytes: usize,
    /// Its picture, unless that was dropped.
    pub frame: Option<Frame>,
}

/// A picture that reached the panel.
#[derive(Debug, Deserialize, Serialize)]
pub struct Frame {
    /// The checksum that the desktop's trace calls `frame`.
    pub crc: u32,
    /// When its last byte arrived, from power-on.
    #[serde(alias = "shownNanos")]
    pub shown_nanos: f64,
}

/// Text, or a labelled number, from the firmware.
#[derive(Debug, Deserialize, Serialize)]
pub struct Message {
    /// The text or label.
    pub text: String,
    /// The number, if there is one.
    pub value: Option<u32>,
    /// Cycles spent awake since power-on.
    pub cycles: u64,
    /// Time since power-on.
    pub nanos: f64,
}

/// Peak use of RAM.
#[derive(Debug, Deserialize, Serialize)]
pub struct Ram {
    /// Statics, as the firmware reports them.
    #[serde(alias = "staticBytes")]
    pub static_bytes: usize,
    /// The most heap in use at once, as the firmware reports it.
    #[serde(alias = "heapBytes")]
    pub heap_bytes: usize,
    /// The deepest that the stack pointer went.
    #[serde(alias = "stackBytes")]
    pub stack_bytes: usize,
    /// How much RAM was found changed afterwards, whatever it held.
    #[serde(alias = "writtenBytes")]
    pub written_bytes: usize,
}

impl Ram {
    /// Statics, heap and stack together.
    pub fn total_bytes(&self) -> usize {
        self.static_bytes + self.heap_bytes + self.stack_bytes
    }
}

/// The mean and 99th percentile of a figure per tick.
#[derive(Debug, PartialEq, Serialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The least value that 99% of ticks do not exceed.
    pub p99: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Spread {
        let mut values: Vec<f64> = values.collect();
        values.sort_by(f64::total_cmp);
        let rank = (values.len() * 99).div_ceil(100);
        Spread { mean: values.iter().sum::<f64>() / values.len() as f64, p99: values[rank - 1] }
    }
}

/// The figures that budgets are set on.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// The rate of updates over the whole run.
    pub ticks_per_second: f64,
    /// The rate of frames over the whole run.
    pub frames_per_second: f64,
    /// The share of ticks whose frame was on time. A dropped frame was not.
    pub on_time_percent: f64,
    /// Time awake per tick.
    pub cpu_millis: Spread,
    /// Bytes sent per tick.
    pub spi_bytes: Spread,
}

impl Report {
    /// Sums up the ticks whose number passes `counts`. There is no summary of fewer than two ticks.
    pub fn summary(&self, counts: impl Fn(u32) -> bool) -> Option<Summary> {
        let [first, .., last] = &self.ticks[..] else { return None };
        let seconds = (last.start_nanos - first.start_nanos) / 1e9;
        let frames_after_first = self.ticks[1..].iter().filter(|tick| tick.frame.is_some()).count();
        let counted: Vec<&Tick> = self.ticks.iter().filter(|tick| counts(tick.tick)).collect();
        let on_time = counted.iter().filter(|tick| tick.is_on_time()).count();
        (!counted.is_empty()).then(|| Summary {
            ticks_per_second: (self.ticks.len() - 1) as f64 / seconds,
            frames_per_second: frames_after_first as f64 / seconds,
            on_time_percent: 100.0 * on_time as f64 / counted.len() as f64,
            cpu_millis: Spread::of(counted.iter().map(|tick| tick.cpu_nanos / NANOS_PER_MILLI)),
            spi_bytes: Spread::of(counted.iter().map(|tick| tick.spi_bytes)),
        })
    }
}

impl Tick {
    /// Whether its frame was complete on the panel within two ticks of its update.
    pub fn is_on_time(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| frame.shown_nanos - self.start_nanos <= ON_TIME_NANOS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_and_dropped_frames_both_count_against_a_run() {
        let tick = |number: u32| {
            let start_nanos = f64::from(number) * 20e6;
            let delay = if number == 7 { 41e6 } else { 40e6 };
            let frame = (number != 8).then_some(Frame { crc: 0, shown_nanos: start_nanos + delay });
            Tick { tick: number, start_nanos, cpu_nanos: 2e6, spi_bytes: number.into(), heap_bytes: 0, frame }
        };
        let report = Report {
            ending: Ending::Finished,
            ticks: (1..=200).map(tick).collect(),
            messages: Vec::new(),
            warnings: Vec::new(),
            spi_clock_hz: 0.0,
            ram: Ram { static_bytes: 0, heap_bytes: 0, stack_bytes: 0, written_bytes: 0 },
        };
        let all = report.summary(|_| true).unwrap();
        assert_eq!((all.ticks_per_second, all.on_time_percent), (50.0, 99.0));
        assert_eq!(all.spi_bytes, Spread { mean: 100.5, p99: 198.0 });
        assert_eq!(report.summary(|tick| tick <= 8).unwrap().on_time_percent, 75.0);
        assert!(report.summary(|_| false).is_none());
    }
}
