//! Real full screen under X11, which minifb does not offer.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};

/// Asks the window manager to fill the screen with a window, or to stop. `None` if there is none to ask.
pub(super) fn set_full_screen(window: &minifb::Window, is_on: bool) -> Option<()> {
    const FROM_APPLICATION: u32 = 1;
    let (connection, screen) = x11rb::connect(None).ok()?;
    let root = connection.setup().roots[screen].root;
    let atom = |name: &str| Some(connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
    let manager =
        connection.get_property(false, root, atom("_NET_SUPPORTING_WM_CHECK")?, AtomEnum::WINDOW, 0, 1);
    manager.ok()?.reply().ok()?.value32()?.next()?;

    let request = [is_on.into(), atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
    let event =
        ClientMessageEvent::new(32, window.get_window_handle() as u32, atom("_NET_WM_STATE")?, request);
    let audience = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    connection.send_event(false, root, audience, event).ok()?.check().ok()
}
