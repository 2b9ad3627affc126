//! Whatever the frames, the panel ends up equal to a full redraw.

mod glass;
mod restless;
mod scene;
mod shapes;
mod surfaces;

use gx::backend::{Backend, GapiDraw, Gdi, Gx};
use gx::{Color, GXGraphics, Random, Rect, Surface};
use gx_panel::{BlockingSpi, Controller, Panel, Settings, Tracker};

use glass::Wires;
use scene::Scene;

const ST7789: Settings = Settings::new(Controller::St7789);
/// The row that is resent with each frame, and its commands.
const HEALING_BYTES: u32 = 480 + 11;

fn start(settings: Settings, buffer: &mut [u16]) -> (Panel<BlockingSpi<'_, Wires, Wires>>, Wires) {
    let wires = Wires::new();
    let transport = BlockingSpi::new(wires.clone(), wires.clone(), buffer);
    (Panel::start(transport, settings, &mut wires.clone()).unwrap(), wires)
}

fn shows(wires: &Wires, scene: impl Fn(&mut dyn GXGraphics)) -> bool {
    let mut whole = Surface::new(gx::WIDTH, gx::HEIGHT);
    scene(&mut whole.graphics());
    wires.0.borrow().pixels == whole.pixels()
}

fn square(x: i32) -> impl Fn(&mut dyn GXGraphics) + Copy {
    move |g| {
        g.clear(Color::BLUE);
        g.fill_rect(Rect::new(x, 200, 8, 8), Color::RED);
    }
}

#[test]
fn any_sequence_of_frames_matches_a_full_redraw() {
    const SEEDS: u64 = 120;
    const FRAMES: u32 = 60;
    let backends: &mut [&mut dyn Backend] = &mut [&mut Gx, &mut GapiDraw::new(), &mut Gdi::new()];
    let mut all_bytes = 0;
    for seed in 0..SEEDS {
        let mut random = Random::new(seed);
        let backend = &mut *backends[seed as usize % backends.len()];
        let mut buffer = vec![0; random.range(240..5000) as usize];
        let (mut panel, wires) = start(ST7789, &mut buffer);
        let mut scene = Scene::new(&mut random);
        for frame in 0..FRAMES {
            panel.show(backend, &mut |g| scene.draw(g)).unwrap();
            assert!(shows(&wires, |g| scene.draw(g)), "seed {seed}, frame {frame}");
            (0..*random.choose(&[1, 1, 1, 5]).unwrap()).for_each(|_| scene.change(&mut random));
        }
        all_bytes += u64::from(wires.0.borrow().bytes);
    }
    let whole_frames = SEEDS * u64::from(FRAMES) * 153_600;
    assert!(all_bytes < whole_frames / 4, "resending everything would match too");
}

#[test]
fn the_tracker_foretells_the_bytes_on_the_bus() {
    let (mut buffer, mut tracker) = ([0; 240], Tracker::new());
    let (mut panel, wires) = start(ST7789, &mut buffer);
    for (x, bytes, healing) in [(0, 153_611, 0), (0, 0, HEALING_BYTES), (100, 22 + 3 * 128, HEALING_BYTES)] {
        wires.0.borrow_mut().bytes = 0;
        panel.show(&mut Gx, &mut square(x)).unwrap();
        assert_eq!(tracker.compare(&mut square(x)).spi_bytes(), bytes);
        assert_eq!(wires.0.borrow().bytes, bytes + healing);
    }
}

#[test]
fn a_garbled_panel_heals_within_320_frames() {
    let mut buffer = [0; 1000];
    let (mut panel, wires) = start(ST7789, &mut buffer);
    panel.show(&mut Gx, &mut square(0)).unwrap();
    wires.0.borrow_mut().pixels.fill(0x1234);
    (0..320).for_each(|_| panel.show(&mut Gx, &mut square(0)).unwrap());
    assert!(shows(&wires, square(0)));
}

#[test]
fn the_frame_after_a_bus_error_is_right() {
    let mut buffer = [0; 1000];
    let (mut panel, wires) = start(ST7789, &mut buffer);
    wires.0.borrow_mut().fails_at = Some(5000);
    assert!(panel.show(&mut Gx, &mut square(0)).is_err());
    panel.show(&mut Gx, &mut square(0)).unwrap();
    assert!(shows(&wires, square(0)));
}

#[test]
fn each_setting_reaches_both_controllers() {
    for plain in [ST7789, Settings::new(Controller::Ili9341)] {
        let cases: [(Settings, &[u8]); 9] = [
            (plain, &[0x11]),
            (plain, &[0x29]),
            (plain, &[0x3A, 0x55]),
            (plain, &[0x20]),
            (plain.invert(true), &[0x21]),
            (plain, &[0x36, 0]),
            (plain.bgr(true), &[0x36, 0x08]),
            (plain.mirror(true), &[0x36, 0x40]),
            (plain.upside_down(true), &[0x36, 0xC0]),
        ];
        for (settings, command) in cases {
            let (_, wires) = start(settings, &mut [0; 240]);
            assert!(wires.0.borrow().commands.contains(&command.to_vec()), "{settings:?} {command:02x?}");
        }
    }
}
