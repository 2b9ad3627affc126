//! What X11 offers and minifb does not: real full screen, and sending part of a picture.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, CreateGCAux, EventMask, Gcontext,
    ImageFormat, ImageOrder, Window,
};
use x11rb::rust_connection::RustConnection;

/// Bits of colour in a 0RGB word.
const DEPTH: u8 = 24;

/// A second connection to the X server that shows a minifb window.
pub(super) struct Server {
    connection: RustConnection,
    root: Window,
    window: Window,
    context: Gcontext,
    takes_0rgb: bool,
}

impl Server {
    /// `None` on a system whose windows are not X11's.
    pub(super) fn connect(window: &minifb::Window) -> Option<Self> {
        if !cfg!(all(unix, not(target_os = "macos"))) {
            return None;
        }
        let (connection, screen) = x11rb::connect(None).ok()?;
        let (window, context) = (window.get_window_handle() as Window, connection.generate_id().ok()?);
        connection.create_gc(context, window, &CreateGCAux::new()).ok()?;
        let exposures = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        connection.change_window_attributes(window, &exposures).ok()?;
        let setup = connection.setup();
        let takes_0rgb = connection.get_geometry(window).ok()?.reply().ok()?.depth == DEPTH
            && setup.pixmap_formats.iter().any(|format| (format.depth, format.bits_per_pixel) == (DEPTH, 32))
            && (setup.image_byte_order == ImageOrder::LSB_FIRST) == cfg!(target_endian = "little");
        Some(Self { root: setup.roots[screen].root, connection, window, context, takes_0rgb })
    }

    /// Whether [`put`](Self::put) works on this screen.
    pub(super) fn takes_0rgb(&self) -> bool {
        self.takes_0rgb
    }

    /// Whether any of the window has lost its pixels since the last call.
    pub(super) fn was_exposed(&self) -> bool {
        let events = std::iter::from_fn(|| self.connection.poll_for_event().ok().flatten());
        events.filter(|event| matches!(event, Event::Expose(_))).count() > 0
    }

    /// Queues rows of `width` pixels, to be drawn with their corner at `(x, y)`.
    pub(super) fn put(&self, pixels: &[u32], width: usize, (x, y): (i32, i32)) -> Option<()> {
        let (width, height) = (width.try_into().ok()?, (pixels.len() / width).try_into().ok()?);
        let (x, y, bytes) = (x.try_into().ok()?, y.try_into().ok()?, bytemuck::cast_slice(pixels));
        let Self { connection, window, context, .. } = self;
        let format = ImageFormat::Z_PIXMAP;
        connection.put_image(format, *window, *context, width, height, x, y, 0, DEPTH, bytes).ok().map(drop)
    }

    /// Waits until all that was queued is drawn, so that minifb's next picture cannot overtake it.
    pub(super) fn finish(&self) -> Option<()> {
        self.connection.get_input_focus().ok()?.reply().ok().map(drop)
    }

    /// Asks the window manager to fill the screen with the window, or to stop. `None` if there is none to ask.
    pub(super) fn set_full_screen(&self, is_on: bool) -> Option<()> {
        const FROM_APPLICATION: u32 = 1;
        let Self { connection, root, window, .. } = self;
        let atom = |name: &str| Some(connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
        let manager =
            connection.get_property(false, *root, atom("_NET_SUPPORTING_WM_CHECK")?, AtomEnum::WINDOW, 0, 1);
        manager.ok()?.reply().ok()?.value32()?.next()?;

        let request = [is_on.into(), atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
        let event = ClientMessageEvent::new(32, *window, atom("_NET_WM_STATE")?, request);
        let audience = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        connection.send_event(false, *root, audience, event).ok()?.check().ok()
    }
}
