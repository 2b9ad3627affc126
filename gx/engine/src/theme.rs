//! The boxes of text that every game shows: controls, pause and game over.

use gx::{Align, Color, Font, GXGraphics, Point, Rect, Size, TextStyle};

use crate::GameOverGuard;

const PANEL_WIDTH: i32 = 184;
const PADDING: i32 = 10;
const LINE_HEIGHT: i32 = 15;
const HEADING_HEIGHT: i32 = 32;
/// Where the keys end and what they do begins, in a table of controls.
const GUTTER: i32 = 6;
const PAUSE_LINES: i32 = 2;

/// A game's colours and place for the common panels.
///
/// ```
/// use gx::{Color, GXGraphics};
/// use gx_engine::Theme;
///
/// const THEME: Theme = Theme::new().fill(Color::BLACK).accent(Color::CYAN);
///
/// fn draw_title(g: &mut dyn GXGraphics, record: u32) {
///     THEME.draw_controls(g, 160, &[("← →", "Move"), ("A", "Jump"), ("C", "Pause")], record);
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Theme {
    pub(crate) fill: Color,
    pub(crate) border: Color,
    pub(crate) text: Color,
    pub(crate) accent: Color,
    /// The middle column and the width of the panels, if they are not the usual.
    across: Option<(i32, i32)>,
    /// Unless it is the one that is drawn on.
    screen: Option<Size>,
    is_for_pen: bool,
}

impl Default for Theme {
    fn default() -> Self {
        Self::new()
    }
}

impl Theme {
    /// White and yellow on dark blue, centred on whatever screen it is drawn on.
    pub const fn new() -> Self {
        Self {
            fill: Color::rgb(16, 24, 56),
            border: Color::rgb(144, 168, 224),
            text: Color::WHITE,
            accent: Color::rgb(255, 216, 80),
            across: None,
            screen: None,
            is_for_pen: false,
        }
    }

    /// The same, for a layout of this size that the game itself centres on a larger screen.
    pub const fn screen(self, screen: Size) -> Self {
        Self { screen: Some(screen), ..self }
    }

    /// The same with another background.
    pub const fn fill(self, fill: Color) -> Self {
        Self { fill, ..self }
    }

    /// The same with another frame.
    pub const fn border(self, border: Color) -> Self {
        Self { border, ..self }
    }

    /// The same with another colour for ordinary text.
    pub const fn text(self, text: Color) -> Self {
        Self { text, ..self }
    }

    /// The same with another colour for headings and keys.
    pub const fn accent(self, accent: Color) -> Self {
        Self { accent, ..self }
    }

    /// The same with panels `width` wide, centred on column `middle`. Their text needs 148 pixels.
    pub const fn across(self, middle: i32, width: i32) -> Self {
        Self { across: Some((middle, width)), ..self }
    }

    /// The same with prompts that say to tap, or to press A. [`Gestures::prefers_pen`](crate::Gestures::prefers_pen)
    /// says which suits the player.
    pub const fn for_pen(self, is_for_pen: bool) -> Self {
        Self { is_for_pen, ..self }
    }

    /// Paints an empty panel.
    pub fn draw_panel(&self, g: &mut dyn GXGraphics, rect: Rect) {
        g.fill_rect(rect, self.fill);
        g.draw_rect(rect, self.border);
        g.draw_rect(rect.inflate(-2), self.fill.blend(self.border, 96));
    }

    /// Paints a title screen's panel from `top` down: keys and what they do, the record, and how to start.
    ///
    /// It is 56 pixels high, and 15 more for each control.
    pub fn draw_controls(&self, g: &mut dyn GXGraphics, top: i32, controls: &[(&str, &str)], record: u32) {
        let lines = controls.len() as i32 + 2;
        let height = 2 * PADDING + GUTTER + lines * LINE_HEIGHT;
        let mut g = g.offset(0, top);
        let Some(Point { x, mut y }) = self.open(&mut *g, 0, height) else { return };
        for (keys, action) in controls {
            g.draw_text(keys, x - GUTTER, y, &self.bold().align(Align::Right));
            g.draw_text(action, x + GUTTER, y, &self.plain().align(Align::Left));
            y += LINE_HEIGHT;
        }
        y += GUTTER;
        g.draw_formatted(format_args!("Record {record}"), x, y, &self.plain());
        let prompt = if self.is_for_pen { "Tap to play" } else { "Press A to play" };
        g.draw_text(prompt, x, y + LINE_HEIGHT, &self.bold());
    }

    /// Paints the overlay of a pause. The rest of the screen is left alone, which keeps it cheap on a board.
    pub fn draw_paused(&self, g: &mut dyn GXGraphics) {
        let Some(Point { x, y }) = self.open_with_heading(g, "Paused", PAUSE_LINES) else { return };
        g.draw_text("Press C to go on", x, y, &self.bold().color(self.text));
        g.draw_text("Home leaves the game", x, y + LINE_HEIGHT, &self.plain());
    }

    /// Paints the end of a game. `old_record` is the record before it, and the prompt appears when `guard` opens.
    pub fn draw_game_over(&self, g: &mut dyn GXGraphics, score: u32, old_record: u32, guard: &GameOverGuard) {
        let Some(Point { x, y }) = self.open_with_heading(g, "Game Over", 3) else { return };
        g.draw_formatted(format_args!("Score {score}"), x, y, &self.bold().color(self.text));
        if score > old_record {
            g.draw_text("A new record!", x, y + LINE_HEIGHT, &self.bold());
        } else {
            g.draw_formatted(format_args!("Record {old_record}"), x, y + LINE_HEIGHT, &self.plain());
        }
        if guard.is_open() {
            let prompt = if self.is_for_pen { "Tap to play again" } else { "Press A to play again" };
            g.draw_text(prompt, x, y + 2 * LINE_HEIGHT, &self.plain());
        }
    }

    /// Where the overlay of a pause is when this theme's screen is centred on another.
    pub(crate) fn pause_panel_on(&self, screen: Size) -> Rect {
        let ((middle, width), height) = (self.columns(screen), height_with_heading(PAUSE_LINES));
        let middle = middle + (screen.width - self.screen.unwrap_or(screen).width) / 2;
        let width = width.min(screen.width);
        Rect::new(middle - width / 2, (screen.height - height) / 2, width, height)
    }

    /// The middle and the width of its panels.
    fn columns(&self, screen: Size) -> (i32, i32) {
        let width = self.screen.unwrap_or(screen).width;
        self.across.unwrap_or((width / 2, width.min(PANEL_WIDTH)))
    }

    /// Paints a panel, and gives the middle of the top of its first line, or `None` if it is outside the clip.
    fn open(&self, g: &mut dyn GXGraphics, top: i32, height: i32) -> Option<Point> {
        let (middle, width) = self.columns(g.size());
        let rect = Rect::new(middle - width / 2, top, width, height);
        g.is_visible(rect).then(|| {
            self.draw_panel(g, rect);
            Point::new(middle, top + PADDING)
        })
    }

    /// The same in the middle of the screen, with room for `lines` under a heading.
    fn open_with_heading(&self, g: &mut dyn GXGraphics, heading: &str, lines: i32) -> Option<Point> {
        let height = height_with_heading(lines);
        let top = (self.screen.unwrap_or(g.size()).height - height) / 2;
        let at = self.open(g, top, height)?;
        g.draw_text(heading, at.x, at.y, &self.bold().scale(2));
        Some(at.translate(0, HEADING_HEIGHT))
    }

    const fn plain(&self) -> TextStyle<'static> {
        TextStyle::new(self.text).align(Align::Center)
    }

    const fn bold(&self) -> TextStyle<'static> {
        self.plain().font(Font::BOLD).color(self.accent)
    }
}

const fn height_with_heading(lines: i32) -> i32 {
    2 * PADDING + HEADING_HEIGHT + lines * LINE_HEIGHT
}
