//! The two kinds of board, as the main loop sees them. Firmware for one holds no code for the other.

use core::convert::Infallible;

use gx::{Event, GXGraphics, Saves};
use gx_host::Play;
use gx_panel::touch::{Stylus, Turn};
use gx_panel::{Pace, Panel, Program, Settings, Transport};

use crate::Touch;
use crate::chip::digitizer::TouchSpi;
use crate::chip::{DmaSpi, clock};

/// A replay's events.
pub(crate) type Baked = &'static [(u32, Event)];

/// What a board has besides buttons. The provided methods are those of a board with nothing more.
pub(crate) trait Input {
    type Transport: Transport<Error = Infallible>;

    /// Makes the panel's transport ready for ticks that count from `first_tick`.
    fn connect(&self, panel: Panel<DmaSpi>, first_tick: u32) -> Panel<Self::Transport>;

    #[inline(always)]
    fn sleep_until_due(_transport: &mut Self::Transport, pace: &Pace) {
        clock::sleep_until(|| pace.is_due(clock::now()));
    }

    /// Whether the game is to see a button's event.
    #[inline(always)]
    fn lets_through(&mut self, _event: Event) -> bool {
        true
    }

    /// Offers the game what happened up to the time that a tick was `due`.
    #[inline(always)]
    fn tick(&mut self, _: &mut Self::Transport, _due: u32, _: &mut Play<Baked>, _cannot_save: bool) -> Turn {
        Turn::Play
    }

    #[inline(always)]
    fn is_pen_down(_transport: &Self::Transport) -> bool {
        false
    }

    #[inline(always)]
    fn draw(&self, g: &mut dyn GXGraphics, game: impl FnOnce(&mut dyn GXGraphics)) {
        game(g);
    }
}

pub(crate) struct ButtonsOnly;

impl Input for ButtonsOnly {
    type Transport = DmaSpi;

    #[inline(always)]
    fn connect(&self, panel: Panel<DmaSpi>, _: u32) -> Panel<DmaSpi> {
        panel
    }
}

pub(crate) struct TouchScreen {
    touch: &'static Touch,
    stylus: Stylus,
}

impl TouchScreen {
    pub(crate) fn new(touch: &'static Touch, settings: Settings, program: &Program, saves: &Saves) -> Self {
        Self { touch, stylus: Stylus::new(settings, program, touch.calibration, touch.has_zones, saves) }
    }
}

impl Input for TouchScreen {
    type Transport = TouchSpi;

    fn connect(&self, panel: Panel<DmaSpi>, first_tick: u32) -> Panel<TouchSpi> {
        panel.wrap(|transport| TouchSpi::new(transport, self.touch, first_tick))
    }

    #[inline]
    fn sleep_until_due(transport: &mut TouchSpi, pace: &Pace) {
        while !pace.is_due(clock::now()) {
            clock::sleep_until(|| {
                let now = clock::now();
                pace.is_due(now) || transport.can_look(now)
            });
            transport.look();
        }
    }

    #[inline]
    fn lets_through(&mut self, event: Event) -> bool {
        self.stylus.lets_through(event)
    }

    #[inline]
    fn tick(
        &mut self,
        transport: &mut TouchSpi,
        due: u32,
        play: &mut Play<Baked>,
        cannot_save: bool,
    ) -> Turn {
        transport.look();
        let (session, mut send) = play.offers();
        self.stylus.tick(transport.sampler.readings_until(due), session, cannot_save, &mut send)
    }

    #[inline]
    fn is_pen_down(transport: &TouchSpi) -> bool {
        transport.sampler.is_down()
    }

    #[inline]
    fn draw(&self, g: &mut dyn GXGraphics, game: impl FnOnce(&mut dyn GXGraphics)) {
        self.stylus.draw(g, game);
    }
}
