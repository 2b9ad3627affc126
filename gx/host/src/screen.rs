//! Which screen a run has.

use alloc::format;
use alloc::string::{String, ToString};

use gx::{Cartridge, MAX_SCREEN, MIN_SCREEN, Size};

/// Reads a size such as `320x240`, as `--screen` and a replay give it.
pub fn parse(text: &str) -> Result<Size, String> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?)));
    match size {
        Some(size) if MIN_SCREEN.fits_in(size) && size.fits_in(MAX_SCREEN) => Ok(size),
        Some(size) => Err(format!("a screen is from {MIN_SCREEN} to {MAX_SCREEN}, and {size} is not")),
        None => Err("write a screen's size as WIDTHxHEIGHT, such as 320x240".into()),
    }
}

/// The screen for a run, from `--screen` and the screen of the replay that it plays, if any.
pub fn choose(cartridge: &Cartridge, option: Option<Size>, replay: Option<Size>) -> Result<Size, String> {
    let size = agree(option, replay)?.unwrap_or(cartridge.screen());
    if cartridge.takes_screen(size) {
        return Ok(size);
    }
    let [least, most] = [MIN_SCREEN, MAX_SCREEN].map(|limit| cartridge.nearest_screen(limit));
    let sizes = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let title = cartridge.title();
    Err(match replay {
        Some(_) if size == gx::SCREEN.size() => format!(
            "the replay is for a screen of {size}, and {title} has one of {sizes}. \
             A replay that you write for it needs the line \"screen {}\"",
            cartridge.screen()
        ),
        Some(_) => format!("the replay is for a screen of {size}, and {title} has one of {sizes}"),
        None => format!("--screen {size} does not suit {title}, which has a screen of {sizes}"),
    })
}

/// `--screen` cannot contradict a replay.
pub fn agree(option: Option<Size>, replay: Option<Size>) -> Result<Option<Size>, String> {
    match (option, replay) {
        (Some(option), Some(replay)) if option != replay => {
            Err(format!("--screen {option} differs from the replay's screen, {replay}: leave the option out"))
        }
        _ => Ok(option.or(replay)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_people_type_it_or_refused_with_the_limits() {
        for text in ["97x65", "97X65", "97×65", "97 x 65"] {
            assert_eq!(parse(text), Ok(Size::new(97, 65)));
        }
        assert_eq!(parse("481x64").unwrap_err(), "a screen is from 96x64 to 480x480, and 481x64 is not");
        for text in ["", "240", "240x", "x", "240x320x2", "99999999999x1"] {
            assert!(parse(text).unwrap_err().contains("WIDTHxHEIGHT"), "{text}");
        }
    }
}
