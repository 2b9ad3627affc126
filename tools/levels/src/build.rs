//! Builds a level set into the game.

use std::error::Error;
use std::path::{self, Path};

use gx_assets::Script;

use crate::Set;

/// Packs the levels in `folder` and writes `levels.rs` into `OUT_DIR`. Call it from `build.rs`.
///
/// That file declares three items:
///
/// - `LEVELS`, a `gx::Asset<gx::Data>` with the packed set;
/// - `LEVELS_CHECKSUM`, its [checksum](Set::checksum);
/// - `LEVEL_FILES`, the name and content of each source file, for making a copy to edit. It takes no space
///   in a program that does not use it.
///
/// A level that cannot be played is a build error, and a level's warning is a build warning.
///
/// # Panics
/// Outside a build script.
pub fn build(folder: impl AsRef<Path>) {
    let script = Script::from_env();
    let (set, errors) = crate::check(&folder);
    set.sources().iter().for_each(|path| script.watch(path));
    set.warnings().for_each(|warning| script.warn(warning));
    errors.iter().for_each(|error| script.fail(error));
    if let Err(error) = generate(&script, &set, folder.as_ref()) {
        script.fail(error);
    }
}

fn generate(script: &Script, set: &Set, folder: &Path) -> Result<(), Box<dyn Error>> {
    let words = script.embed("levels.bin", &set.pack(script.storage()))?;
    let (checksum, mut files) = (set.checksum(), String::new());
    for source in set.sources().iter().filter(|path| path.is_file()) {
        let name = source.strip_prefix(folder).unwrap_or(source).to_string_lossy();
        files +=
            &format!("    ({name:?}, include_bytes!({:?})),\n", path::absolute(source)?.to_string_lossy());
    }
    let code = format!(
        "static LEVEL_WORDS: &[u16] = {words};\n\
         /// The levels in play: the built-in ones, unless a host has replaced them.\n\
         pub static LEVELS: ::gx::Asset<::gx::Data> = ::gx::Asset::new(::gx::packed::read_data(LEVEL_WORDS));\n\
         /// The checksum of the built-in levels' files.\n\
         pub const LEVELS_CHECKSUM: u32 = {checksum};\n\
         /// The name and content of every file that the built-in levels are made from.\n\
         pub static LEVEL_FILES: &[(&str, &[u8])] = &[\n{files}];\n"
    );
    Ok(script.write("levels.rs", code)?)
}
