//! The look of a Pocket PC's start screen: a blue bar, a list on a pale wash, and a grey bar of commands.

use gx::{Align, Color, Direction, Font, GXGraphics, HEIGHT, Rect, Saves, TextStyle, WIDTH};

use crate::menu::{LIST_HEIGHT, Menu, Row};
use crate::{GAMES, assets};

const TITLE_BAR: Rect = Rect::new(0, 0, WIDTH, 26);
const LIST: Rect = Rect::new(0, TITLE_BAR.height, WIDTH, LIST_HEIGHT);
const COMMAND_BAR: Rect = Rect::new(0, LIST.bottom(), WIDTH, HEIGHT - LIST.bottom());
const BANNER: Rect = Rect::new(50, 280, 140, 17);
const MARGIN: i32 = 8;
const ICON_SIZE: i32 = 32;
const TEXT_X: i32 = 48;
/// Where a setting's value is, across the screen.
const VALUE_X: i32 = 124;
const VALUE_WIDTH: i32 = 90;

const NAVY: Color = Color::rgb(8, 48, 136);
const SKY: Color = Color::rgb(64, 136, 232);
const WASH: Color = Color::rgb(200, 224, 248);
const RULE: Color = Color::rgb(168, 192, 224);
const HIGHLIGHT: Color = Color::rgb(255, 232, 160);
const HIGHLIGHT_EDGE: Color = Color::rgb(232, 152, 32);
const BAR_GRAY: Color = Color::rgb(216, 216, 208);

const NAME: TextStyle = TextStyle::new(Color::rgb(8, 24, 72)).font(Font::BOLD);
const DETAIL: TextStyle = TextStyle::new(Color::rgb(64, 80, 120));
const ON_BLUE: TextStyle = TextStyle::new(Color::WHITE);

pub(crate) fn menu(menu: &Menu, g: &mut dyn GXGraphics) {
    if g.is_visible(TITLE_BAR) {
        title_bar(g);
    }
    g.fill_gradient(LIST, Color::WHITE, WASH, Direction::Vertical);
    list(menu, &mut *g.clipped(LIST).offset(0, LIST.y - menu.scroll));
    if g.is_visible(COMMAND_BAR) {
        command_bar(menu, g);
    }
}

/// Tells a passer-by that nobody is playing.
pub(crate) fn attract_banner(g: &mut dyn GXGraphics) {
    if g.is_visible(BANNER) {
        g.fill_rect(BANNER, NAVY);
        g.draw_rect(BANNER, SKY);
        g.draw_text("Demo • press any key", WIDTH / 2, BANNER.y + 2, &ON_BLUE.align(Align::Center));
    }
}

fn title_bar(g: &mut dyn GXGraphics) {
    g.fill_gradient(TITLE_BAR, SKY, NAVY, Direction::Vertical);
    g.draw_bitmap(&assets::LOGO, 5, 5);
    g.draw_text("Start", 26, 6, &ON_BLUE.font(Font::BOLD));
    g.draw_text("Pocket GX", WIDTH - MARGIN, 6, &ON_BLUE.align(Align::Right));
}

fn command_bar(menu: &Menu, g: &mut dyn GXGraphics) {
    g.fill_gradient(COMMAND_BAR, Color::WHITE, BAR_GRAY, Direction::Vertical);
    g.fill_rect(Rect { height: 1, ..COMMAND_BAR }, NAVY);
    let (arrows, button) = match menu.selected() {
        Row::Game(_) => ("← → Choose", "A Play"),
        _ if menu.is_adjusting => ("← → Change", "A Done"),
        _ => ("← → Choose", "A Change"),
    };
    let y = COMMAND_BAR.y + 7;
    g.draw_text(arrows, MARGIN, y, &NAME);
    g.draw_text(button, WIDTH - MARGIN, y, &NAME.align(Align::Right));
}

fn list(menu: &Menu, g: &mut dyn GXGraphics) {
    for row in menu.rows() {
        g.fill_rect(Rect::new(MARGIN, row.span().end - 1, WIDTH - 2 * MARGIN, 1), RULE);
    }
    let (top, bottom) = (menu.highlight_top.value(), menu.highlight_bottom.value());
    let highlight = Rect::new(3, top + 1, WIDTH - 6, bottom - top - 3);
    g.fill_rect(highlight, if menu.is_adjusting { Color::WHITE } else { HIGHLIGHT });
    g.draw_rect(highlight, HIGHLIGHT_EDGE);

    for row in menu.rows() {
        let span = row.span();
        if g.is_visible(Rect::new(0, span.start, WIDTH, span.end - span.start)) {
            let g = &mut *g.offset(0, span.start);
            match row {
                Row::Game(index) => game(index, menu.records[index], g),
                Row::Volume | Row::Backend => setting(row, menu, g),
            }
        }
    }
}

fn game(index: usize, record: u32, g: &mut dyn GXGraphics) {
    let cartridge = GAMES[index];
    let icon = cartridge.icon().unwrap_or(&assets::ICON);
    g.clipped(Rect::new(MARGIN, 4, ICON_SIZE, ICON_SIZE)).draw_bitmap(icon, MARGIN, 4);
    g.draw_text(cartridge.title(), TEXT_X, 6, &NAME);
    match record {
        0 => g.draw_text("No record yet", TEXT_X, 21, &DETAIL),
        _ => g.draw_formatted(format_args!("Record {record}"), TEXT_X, 21, &DETAIL),
    }
}

fn setting(row: Row, menu: &Menu, g: &mut dyn GXGraphics) {
    const Y: i32 = 7;
    let (icon, label) =
        if row == Row::Volume { (&assets::SPEAKER, "Volume") } else { (&assets::DISPLAY, "Backend") };
    g.draw_bitmap(icon, MARGIN + ICON_SIZE / 4, Y - 1);
    g.draw_text(label, TEXT_X, Y, &NAME);
    if row == Row::Volume {
        volume_steps(menu.volume, g);
    } else if let Some(backend) = menu.backend_name() {
        g.draw_text(backend, VALUE_X + VALUE_WIDTH / 2, Y, &NAME.font(Font::REGULAR).align(Align::Center));
    }
    if menu.is_adjusting && menu.selected() == row {
        g.draw_text("←", VALUE_X - 5, Y, &NAME.align(Align::Right));
        g.draw_text("→", VALUE_X + VALUE_WIDTH + 3, Y, &NAME);
    }
}

/// A staircase with a lit step for each unit of volume.
fn volume_steps(volume: u8, g: &mut dyn GXGraphics) {
    const FLOOR: i32 = 21;
    let pitch = VALUE_WIDTH / i32::from(Saves::MAX_VOLUME);
    for step in 0..i32::from(Saves::MAX_VOLUME) {
        let height = 5 + step;
        let color = if step < volume.into() { NAVY } else { RULE };
        g.fill_rect(Rect::new(VALUE_X + step * pitch, FLOOR - height, pitch - 2, height), color);
    }
}
