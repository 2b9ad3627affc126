//! What a new game is called.

use std::hash::{BuildHasher, RandomState};

use gx::{Cartridge, MAX_SCREEN, MIN_SCREEN, Size};

use crate::platform::FOLDER;

const MAX_ID_LENGTH: usize = 32;
/// Of 36 digits, which makes 46 bits: among 10,000 games of one name, the odds that two share an id are one in 2 million.
const RANDOM_DIGITS: u32 = 9;
/// Names that Cargo uses inside `target`.
const RESERVED_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

pub(super) struct About {
    title: String,
    /// Its name for Cargo.
    pub(super) package: String,
    /// Its name in saves and replays, which no other game has.
    pub(super) id: String,
}

impl About {
    pub(super) fn new(title: &str) -> Self {
        let lower = title.to_ascii_lowercase();
        let words = lower.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let plain = words.join("-");
        let starts_with_letter = plain.starts_with(|letter: char| letter.is_ascii_alphabetic());
        if !starts_with_letter || RESERVED_NAMES.contains(&plain.as_str()) || plain.starts_with(FOLDER) {
            words.insert(0, "game");
        }
        let name = words.join("-");
        let start = |length: usize| name[..length.min(name.len())].trim_end_matches('-');

        // The standard library seeds this from the system.
        let number = RandomState::new().hash_one(0);
        let digit = |place| char::from_digit((number / 36_u64.pow(place) % 36) as u32, 36);
        let digits = String::from_iter((0..RANDOM_DIGITS).filter_map(digit));
        let id = format!("{}-{digits}", start(MAX_ID_LENGTH - digits.len() - 1));
        Self { title: title.into(), package: start(MAX_ID_LENGTH).into(), id }
    }

    /// The project's `src/about.rs`, with the screens that `game` takes.
    pub(super) fn to_rust(&self, game: &Cartridge) -> String {
        let size = |Size { width, height }| format!("Size::new({width}, {height})");
        let [least, most] = [MIN_SCREEN, MAX_SCREEN].map(|limit| size(game.nearest_screen(limit)));
        // Debug formatting makes a Rust string literal of any text.
        let Self { id, title, .. } = self;
        format!(
            "//! What the game is called, and its screen.

use gx::Size;

/// Saves and replays know the game by this, and its last part keeps them apart from every other game's.
pub(crate) const ID: &str = {id:?};
/// Players know it by this.
pub(crate) const TITLE: &str = {title:?};
/// It takes any screen from the one to the other, within 96x64 to 480x480.
pub(crate) const LEAST_SCREEN: Size = {least};
pub(crate) const MOST_SCREEN: Size = {most};
"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_name_gives_a_package_and_an_id_of_its_own() {
        let cases = [
            ("Space Rocks!", "space-rocks"),
            ("Asteroids", "asteroids"),
            ("snake_2", "snake_2"),
            ("2048", "game-2048"),
            ("build", "game-build"),
            ("pocket-gx", "game-pocket-gx"),
            ("ゲーム", "game"),
            ("a\"; $(b)", "a-b"),
            ("a name that goes on for much too long", "a-name-that-goes-on-for-much-too"),
        ];
        for (folder, package) in cases {
            let (first, second) = (About::new(folder), About::new(folder));
            assert_eq!(first.package, package);
            assert!(first.id != second.id && package.starts_with(first.id.rsplit_once('-').unwrap().0));
            let replay = format!("pocket-replay 1\ngame {}", first.id).parse::<gx_host::Replay>();
            assert!(replay.is_ok() && first.id.len() <= MAX_ID_LENGTH, "{}", first.id);
        }
    }
}
