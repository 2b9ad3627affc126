//! A picture that shows what is wrong with a board's settings.

use gx::{
    Align, Cartridge, Color, Context, Direction, Font, GXGraphics, Game, Key, Keys, Point, Rect, TextStyle,
};

const CENTER: i32 = gx::WIDTH / 2;
const MARGIN: i32 = 6;
const INNER_WIDTH: i32 = gx::WIDTH - 2 * MARGIN;
const COLUMN_WIDTH: i32 = INNER_WIDTH / 3;

const SWATCHES_TOP: i32 = 48;
const SWATCH_HEIGHT: i32 = 30;
const RAMP_HEIGHT: i32 = 10;
const ADVICE_TOP: i32 = 112;
const KEYS_TOP: i32 = 222;
const KEY_HEIGHT: i32 = 24;

const PLAIN: TextStyle = TextStyle::new(Color::WHITE);
const LABEL: TextStyle = PLAIN.font(Font::BOLD).align(Align::Center);

const SWATCHES: [(&str, Color, Color); 3] = [
    ("RED", Color::RED, Color::WHITE),
    ("GREEN", Color::GREEN, Color::BLACK),
    ("BLUE", Color::BLUE, Color::WHITE),
];

const ADVICE: [(&str, &str); 6] = [
    ("If you see", "change"),
    ("a white background", "invert"),
    ("RED on blue", "colour order"),
    ("the arrow pointing down", "rotation"),
    ("backward writing", "mirror"),
    ("specks or broken lines", "SPI clock"),
];

/// The test card: colours, an arrow, and a box for each key that lights while it is down and counts its presses.
///
/// Put the settings right in this order:
///
/// | Symptom | Setting |
/// |---|---|
/// | Nothing, with the backlight on | The wiring of SCK, MOSI, DC, CS and reset; the [`Controller`](crate::Controller); SPI mode 3 for a module with no CS pin |
/// | Specks, shifted rows or a broken frame | A slower SPI clock, or shorter wires |
/// | The background is white | [`Settings::invert`](crate::Settings::invert) |
/// | RED is on blue, and BLUE on red | [`Settings::bgr`](crate::Settings::bgr) |
/// | RED is on blue, GREEN on red, and the grey ramp is striped | The [`Transport`](crate::Transport) sends the low byte first |
/// | The arrow points down | [`Settings::upside_down`](crate::Settings::upside_down) |
/// | The writing is backward | [`Settings::mirror`](crate::Settings::mirror) |
/// | A button lights the wrong box, or none | That button's pin |
/// | A box is always lit | The button closes when it should open, or its pin is tied to ground |
///
/// ```
/// use gx::{Color, Session, Setup, Surface};
/// use gx_panel::TestCard;
///
/// let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
/// Session::new(&TestCard::CARTRIDGE, Setup::new(0)).draw(&mut screen.graphics());
/// assert_eq!(screen.pixel(10, 50), Some(Color::RED));
/// ```
#[derive(Clone, Debug, Default)]
pub struct TestCard {
    down: Keys,
    presses: [u32; Key::ALL.len()],
}

impl TestCard {
    /// The test card, for a host to run.
    pub const CARTRIDGE: Cartridge = Cartridge::new::<Self>("test-card", "Test card");

    fn draw_keys(&self, g: &mut dyn GXGraphics) {
        for ((index, &key), presses) in (0..).zip(Key::ALL).zip(self.presses) {
            let (x, y) = (MARGIN + index % 3 * COLUMN_WIDTH, KEYS_TOP + index / 3 * KEY_HEIGHT);
            let frame = Rect::new(x, y, COLUMN_WIDTH, KEY_HEIGHT).inflate(-2);
            if !g.is_visible(frame) {
                continue;
            }
            let is_down = self.down.contains(key);
            g.fill_rect(frame, if is_down { Color::YELLOW } else { Color::BLACK });
            g.draw_rect(frame, Color::GRAY);
            let style = LABEL.color(if is_down { Color::BLACK } else { Color::WHITE });
            g.draw_formatted(format_args!("{key} {presses}"), frame.center().x, frame.y + 3, &style);
        }
    }
}

impl Game for TestCard {
    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, cx: &mut Context) {
        // `home` is a key to test like any other.
        cx.stay();
        self.down = Key::ALL.iter().copied().filter(|&key| cx.input().is_down(key)).collect();
        for &key in cx.input().presses() {
            self.presses[key as usize] += 1;
        }
    }

    fn draw(&self, g: &mut dyn GXGraphics) {
        g.draw_rect(gx::SCREEN, Color::WHITE);
        draw_bearings(g);
        draw_colors(g);
        draw_advice(g);
        g.draw_text("Press each button", CENTER, KEYS_TOP - 16, &LABEL);
        self.draw_keys(g);
    }
}

fn draw_bearings(g: &mut dyn GXGraphics) {
    g.draw_text("top left", MARGIN, MARGIN, &PLAIN);
    g.draw_text("bottom right", gx::WIDTH - MARGIN, gx::HEIGHT - 18, &PLAIN.align(Align::Right));
    let head = [Point::new(CENTER, MARGIN), Point::new(CENTER + 18, 26), Point::new(CENTER - 18, 26)];
    g.fill_polygon(&head, Color::WHITE);
    g.fill_rect(Rect::new(CENTER - 6, 26, 12, 16), Color::WHITE);
}

fn draw_colors(g: &mut dyn GXGraphics) {
    let ramps_top = SWATCHES_TOP + SWATCH_HEIGHT;
    for (column, (name, color, ink)) in (0..).zip(SWATCHES) {
        let swatch = Rect::new(MARGIN + column * COLUMN_WIDTH, SWATCHES_TOP, COLUMN_WIDTH, SWATCH_HEIGHT);
        g.fill_rect(swatch, color);
        g.draw_text(name, swatch.center().x, swatch.y + 8, &LABEL.color(ink));
        let ramp = Rect { y: ramps_top, height: RAMP_HEIGHT, ..swatch };
        g.fill_gradient(ramp, Color::BLACK, color, Direction::Horizontal);
    }
    let gray_ramp = Rect::new(MARGIN, ramps_top + RAMP_HEIGHT, INNER_WIDTH, RAMP_HEIGHT);
    g.fill_gradient(gray_ramp, Color::BLACK, Color::WHITE, Direction::Horizontal);
}

fn draw_advice(g: &mut dyn GXGraphics) {
    for (row, (symptom, setting)) in (0..).zip(ADVICE) {
        let y = ADVICE_TOP + row * (Font::REGULAR.line_height() + 1);
        let style = if row == 0 { PLAIN.font(Font::BOLD) } else { PLAIN };
        g.draw_text(symptom, MARGIN, y, &style);
        g.draw_text(setting, gx::WIDTH - MARGIN, y, &style.align(Align::Right));
    }
}
