//! What the game is called, and its screen. `pocket new` writes a project's own.

use gx::Size;

pub(crate) const ID: &str = "my-game";
pub(crate) const TITLE: &str = "My Game";
pub(crate) const LEAST_SCREEN: Size = Size::new(240, 320);
pub(crate) const MOST_SCREEN: Size = Size::new(240, 320);
