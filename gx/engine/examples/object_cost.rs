//! Compares the time to update and draw 10,000 objects with the time for 1,000.
//!
//! Run it with `cargo run --release -p pocket-gx-engine --example object_cost`.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use gx::{Color, GXGraphics, HEIGHT, Random, Rect, Surface, WIDTH};
use gx_engine::{Draw, Object, Objects, Timer, Vec2, math};

const COUNTS: [usize; 2] = [1_000, 10_000];
const RATIO_LIMIT: f64 = 12.0;
const TICKS: usize = 2_000;
/// About one object in a hundred is replaced on each tick.
const LONGEST_LIFE_TICKS: u32 = 200;
const DRAW_ORDERS: std::ops::Range<i32> = 0..4;

struct Mote {
    position: Vec2,
    velocity: Vec2,
    life: Timer,
}

impl Object for Mote {
    fn bounds(&self) -> Rect {
        Rect::new(self.position.x as i32, self.position.y as i32, 4, 4)
    }
}

impl Draw for Mote {
    fn draw(&self, g: &mut dyn GXGraphics) {
        g.fill_rect(self.bounds(), Color::YELLOW);
    }
}

fn add_mote(motes: &mut Objects<Mote>, random: &mut Random) {
    let handle = motes.add(Mote {
        position: Vec2::new(random.between(0.0, WIDTH as f32), random.between(0.0, HEIGHT as f32)),
        velocity: Vec2::from_heading(random.between(0.0, 360.0)),
        life: Timer::once(random.below(LONGEST_LIFE_TICKS)),
    });
    motes.set_draw_order(handle, random.range(DRAW_ORDERS));
}

fn time_tick(motes: &mut Objects<Mote>, random: &mut Random, screen: &mut Surface) -> Duration {
    let start = Instant::now();
    motes.update(|handle, mote, motes| {
        let Vec2 { x, y } = mote.position + mote.velocity;
        mote.position = Vec2::new(math::wrap(x, WIDTH as f32), math::wrap(y, HEIGHT as f32));
        if mote.life.tick() {
            motes.remove(handle);
            add_mote(motes, random);
        }
    });
    motes.draw(&mut screen.graphics());
    black_box(screen.pixels());
    start.elapsed()
}

fn main() -> ExitCode {
    let mut random = Random::new(1);
    let mut screen = Surface::new(WIDTH, HEIGHT);
    let mut runs = COUNTS.map(|count| {
        let mut motes = Objects::with_capacity(2 * count);
        (0..count).for_each(|_| add_mote(&mut motes, &mut random));
        (motes, Vec::with_capacity(TICKS))
    });
    // The two take turns, so that a busy machine slows both alike.
    for _ in 0..TICKS {
        for (motes, times) in &mut runs {
            times.push(time_tick(motes, &mut random, &mut screen));
        }
    }
    let [few, many] = runs.map(|(motes, mut times)| {
        times.sort();
        let median = times[TICKS / 2];
        println!("{:>6} objects: {median:.1?} a tick (median of {TICKS})", motes.len());
        median
    });
    let ratio = many.div_duration_f64(few);
    println!("ratio {ratio:.1}, limit {RATIO_LIMIT}");
    if ratio <= RATIO_LIMIT { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
