//! What a file beside an asset asks for: `sky.png.options` for `sky.png`.
//!
//! Options are not part of an asset's name, because any name may already belong to a game's picture or font.

use std::path::Path;

use crate::{Error, Notes, read_text};

pub(crate) const EXTENSION: &str = "options";
const MAX_BYTES: u64 = 4096;

/// Whether the asset at `path` asks for each of the `known` options. They are words, and `#` starts a comment.
pub(crate) fn read<const N: usize>(
    path: &Path,
    known: [&str; N],
    notes: &mut Notes,
) -> Result<[bool; N], Error> {
    let file = path.with_added_extension(EXTENSION);
    let mut asked = [false; N];
    if !file.exists() {
        return Ok(asked);
    }
    notes.add_part(&file);
    for (line, number) in read_text(&file, MAX_BYTES)?.lines().zip(1..) {
        let words = line.split('#').next().unwrap_or_default().split(|c: char| c.is_whitespace() || c == ',');
        for word in words.filter(|word| !word.is_empty()) {
            let index =
                known.iter().position(|option| option.eq_ignore_ascii_case(word)).ok_or_else(|| {
                    let known = known.join("` and `");
                    Error::new(
                        &file,
                        format!("line {number}: {word:?} is not an option: this kind of asset has `{known}`"),
                    )
                })?;
            asked[index] = true;
        }
    }
    Ok(asked)
}
