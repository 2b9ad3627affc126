//! A game as a host or a launcher sees it.

use alloc::boxed::Box;

use crate::{Asset, AssetFile, Bitmap, Context, Game, Key, saves};

/// A game with its name, icon and assets: all that a host needs to run it. The [crate's front page](crate) makes one.
#[derive(Clone, Copy)]
pub struct Cartridge {
    id: &'static str,
    title: &'static str,
    icon: Option<&'static Asset<Bitmap<'static>>>,
    assets: &'static [AssetFile],
    games: &'static [&'static Cartridge],
    new: fn(&mut Context) -> Box<dyn Game>,
}

impl Cartridge {
    /// Describes the game `G`. Saves and replays know it by `id`, and players by `title`.
    ///
    /// # Panics
    /// Unless `id` is 1 to 32 lower-case ASCII letters, digits, `-` and `_`. In a `static` that is a build error.
    pub const fn new<G: Game + 'static>(id: &'static str, title: &'static str) -> Self {
        assert!(saves::is_name(id), "a game's id is 1 to 32 lower-case letters, digits, - and _");
        Self { id, title, icon: None, assets: &[], games: &[], new: |cx| Box::new(G::new(cx)) }
    }

    /// Gives it a 32x32 picture for a launcher.
    #[must_use]
    pub const fn with_icon(self, icon: &'static Asset<Bitmap<'static>>) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Lists its assets, so that the desktop reloads them when their files change.
    #[must_use]
    pub const fn with_assets(self, assets: &'static [AssetFile]) -> Self {
        Self { assets, ..self }
    }

    /// Lists the games that it can start, so that the desktop reloads their assets too.
    #[must_use]
    pub const fn with_games(self, games: &'static [&'static Cartridge]) -> Self {
        Self { games, ..self }
    }

    /// The name that saves and replays use.
    pub const fn id(&self) -> &'static str {
        self.id
    }

    /// The name that players see.
    pub const fn title(&self) -> &'static str {
        self.title
    }

    /// Its picture for a launcher.
    pub const fn icon(&self) -> Option<&'static Asset<Bitmap<'static>>> {
        self.icon
    }

    /// Its own assets.
    pub const fn assets(&self) -> &'static [AssetFile] {
        self.assets
    }

    /// The games that it can start.
    pub const fn games(&self) -> &'static [&'static Cartridge] {
        self.games
    }

    /// Starts the game inside another, as a launcher does. It shares `cx`, but has saves of its own.
    pub fn start(&self, cx: &mut Context) -> Running {
        Running { id: self.id, game: cx.run_as(self.id, self.new), has_left: false }
    }
}

/// A started [`Cartridge`].
pub struct Running {
    id: &'static str,
    game: Box<dyn Game>,
    has_left: bool,
}

impl Running {
    /// Updates the game, unless it has been left.
    ///
    /// The game sees a press of [`Key::Home`], so that it can save, and is left at the end of that tick unless it
    /// calls [`Context::stay`].
    pub fn update(&mut self, cx: &mut Context) {
        if self.has_left {
            return;
        }
        let outer = core::mem::replace(&mut cx.is_leaving, cx.input.just_pressed(Key::Home));
        cx.run_as(self.id, |cx| self.game.update(cx));
        self.has_left = core::mem::replace(&mut cx.is_leaving, outer);
        if self.has_left {
            cx.audio().reset();
            Key::ALL.iter().for_each(|&key| cx.input.register(key));
        }
    }

    /// Whether the player or the game has ended it. Its sounds have then stopped.
    pub const fn has_left(&self) -> bool {
        self.has_left
    }

    /// The game, to draw or to ask for its state.
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }
}
