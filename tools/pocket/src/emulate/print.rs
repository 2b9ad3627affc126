//! Prints a run's measurements for a person.

use gx_board::emulator::{Cost, Phases, Profile, Report, Summary};
use gx_board::{Image, kilobytes};
use gx_desktop::terminal::println;

use super::advice;

const FRAME_BYTES: i32 = gx::WIDTH * gx::HEIGHT * 2;
/// How many functions are listed. `--json` has them all.
const LISTED_FUNCTIONS: usize = 25;

pub(super) fn report(report: &Report, image: &Image, profile: Option<&Profile>) {
    for message in &report.messages {
        let value = message.value.map(|value| format!(" = {value}")).unwrap_or_default();
        println!("[cycle {}] {}{value}", message.cycles, message.text);
    }
    let summary = report.summary(|_| true);
    summary.iter().for_each(|summary| costs(report, summary));
    let ram = &report.ram;
    let [total, statics, heap, stack] =
        [ram.total_bytes(), ram.static_bytes, ram.heap_bytes, ram.stack_bytes].map(kilobytes);
    println!("RAM     {total} at peak: {statics} static, {heap} heap, {stack} stack");
    if ram.lent_bytes > 0 {
        let lent = kilobytes(ram.lent_bytes);
        println!(
            "        {lent} more of idle heap was lent for faster drawing, which the game can still have"
        );
    }
    println!("Flash   {}", kilobytes(image.flash_bytes()));
    if let Some(summary) = &summary {
        println!("Limit   {}", advice::limit(summary));
        for (index, thing) in advice::things_to_try(
            summary,
            report.spi_clock_hz,
            profile.filter(|it| it.has_names).map(|it| &it.nanos),
        )
        .iter()
        .enumerate()
        {
            println!("{:8}{thing}", if index == 0 { "Try" } else { "" });
        }
    }
    if let Some(profile) = profile {
        let frames = report.ticks.iter().filter(|tick| tick.frame.is_some()).count();
        let (count, unit) = if frames == 0 { (1.0, "in all") } else { (frames as f64, "a frame") };
        if !profile.has_names {
            println!(
                "\nThe functions' names are kept where `pocket firmware` ran. Build this file again, here.\n"
            );
        } else {
            phases(profile, count, unit);
            functions(profile, count, unit);
        }
    }
    println!(
        "Times are those of an emulated {}, with flash-cache misses and gaps between SPI words.",
        image.chip()
    );
}

fn costs(report: &Report, summary: &Summary) {
    let Summary { cpu_millis: cpu, spi_bytes: spi, frame_cpu_millis: frame, .. } = summary;
    println!("Ticks   {}, at {:.1} a second", report.ticks.len(), summary.ticks_per_second);
    if report.held_ticks > 0 {
        println!("        for {} of them the board's crosses or menu held the game still", report.held_ticks);
        println!("        (tap the crosses with --touch, or build with --seed, which does not ask for them)");
    }
    println!("Frames  {:.1} a second, {:.1}% on time", summary.frames_per_second, summary.on_time_percent);
    println!("CPU     mean {:.2} ms a tick, 99th percentile {:.2} ms", cpu.mean, cpu.p99);
    println!("        mean {:.2} ms a frame shown, 99th percentile {:.2} ms", frame.mean, frame.p99);
    println!("        {:.0}% of that waits for flash, after a miss in its cache", summary.miss_percent);
    println!(
        "SPI     mean {:.0} bytes a tick ({:.1}% of a frame), 99th percentile {:.0}, at {:.2} MHz",
        spi.mean,
        100.0 * spi.mean / f64::from(FRAME_BYTES),
        spi.p99,
        report.spi_clock_hz / 1e6,
    );
    let bus = &summary.frame_bus_millis;
    println!("        mean {:.2} ms a frame shown, 99th percentile {:.2} ms", bus.mean, bus.p99);
}

fn phases(profile: &Profile, count: f64, unit: &str) {
    let Phases { update, tracking, drawing, sound, waiting } = profile.nanos;
    let all = update + tracking + drawing + sound + waiting;
    println!("\n{:>18}  Share  Work", format!("ms {unit}"));
    let game = [("update", update), ("change tracking", tracking), ("drawing", drawing)];
    for (name, nanos) in game.into_iter().chain([("sound", sound), ("waiting", waiting)]) {
        println!("{:18.2} {:5.1}%  {name}", nanos / count / 1e6, 100.0 * nanos / all);
    }
}

fn functions(profile: &Profile, count: f64, unit: &str) {
    let all: u64 = profile.functions.iter().map(|cost| cost.cycles).sum();
    let (listed, rest) = profile.functions.split_at(profile.functions.len().min(LISTED_FUNCTIONS));
    let rest = (!rest.is_empty()).then(|| Cost {
        name: format!("{} others", rest.len()),
        cycles: rest.iter().map(|cost| cost.cycles).sum(),
        misses: rest.iter().map(|cost| cost.misses).sum(),
    });
    println!("\n{:>18}  Share  Cache misses  Function", format!("Cycles {unit}"));
    for Cost { name, cycles, misses } in listed.iter().chain(&rest) {
        let share = 100.0 * *cycles as f64 / all as f64;
        println!("{:18.0} {share:5.1}% {:13.0}  {name}", *cycles as f64 / count, *misses as f64 / count);
    }
    println!();
}
