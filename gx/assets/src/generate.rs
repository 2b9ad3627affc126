//! Writes the Rust source that names a folder's assets.

use std::path::{self, Path};

use crate::folder::{LIST_NAME, Listing, Source};
use crate::name::Kind;
use crate::{Error, Script, Storage, file};

/// The flash of a Raspberry Pi Pico.
const BOARD_FLASH_BYTES: usize = 2 << 20;

/// Converts every asset in and under `folder`, for `gx::include_assets!()` to declare. Call it from `build.rs`.
///
/// `folder` is relative to the crate. Each file that cannot be converted is a build error.
///
/// ```no_run
/// gx_assets::build("assets");
/// ```
///
/// # Panics
/// Outside a build script.
pub fn build(folder: impl AsRef<Path>) {
    let script = Script::from_env();
    script.watch(folder.as_ref());
    for error in generate(&script, folder.as_ref()) {
        script.fail(error);
    }
}

/// Writes `assets.rs` and the files that it includes, and returns what went wrong.
fn generate(script: &Script, folder: &Path) -> Vec<Error> {
    let Listing { sources, mut errors } = Listing::of(folder);
    let (mut items, mut list) = (String::new(), String::new());
    for (index, (name, source)) in sources.iter().enumerate() {
        match declare(script, index, name, source) {
            Ok(Declaration { item, list_entry }) => {
                items += &item;
                list += &list_entry;
            }
            Err(error) => errors.push(error),
        }
    }
    let code = format!(
        "{items}/// Every asset, for `Cartridge::with_assets`.\n\
         pub static {LIST_NAME}: &[::gx::AssetFile] = &[\n{list}];\n"
    );
    errors.extend(script.write("assets.rs", code).err());
    errors
}

struct Declaration {
    item: String,
    list_entry: String,
}

/// A file's name reaches the code only as an identifier that [`Listing`] made, or in a string literal.
fn declare(script: &Script, index: usize, name: &str, source: &Source) -> Result<Declaration, Error> {
    let words = crate::convert(&source.path, script.storage())?;
    let bytes = size_of_val(words.as_slice());
    if script.storage() == Storage::Compact && bytes > BOARD_FLASH_BYTES {
        let flash = file::size(BOARD_FLASH_BYTES as u64);
        return Err(Error::new(&source.path, format!("this takes {bytes} bytes, and a board has {flash}")));
    }
    let embedded = script.embed(&format!("asset-{index}.bin"), &words)?;
    let path = path::absolute(&source.path).map_err(|error| Error::new(&source.path, error))?;
    // Doc comments are Markdown, where a stray backtick or line break could open a doc test.
    let label = source.label.replace(|c: char| c == '`' || c.is_control(), " ");
    let doc = format!("`{label}`: {}.", describe(source.kind, &words));
    let (type_name, reader) = source.kind.rust_names();
    // Item names have no lower-case letters, so this one cannot clash.
    let storage = format!("words_{index}");
    Ok(Declaration {
        item: format!(
            "#[allow(non_upper_case_globals)]\n\
             static {storage}: &[u16] = {embedded};\n\
             #[doc = {doc:?}]\n\
             pub static {name}: ::gx::Asset<::gx::{type_name}> = ::gx::Asset::new(::gx::{reader}({storage}));\n\n"
        ),
        list_entry: format!("    ::gx::packed::file(&{name}, {:?}, {storage}),\n", path.to_string_lossy()),
    })
}

fn describe(kind: Kind, words: &[u16]) -> String {
    match kind {
        Kind::Bitmap => {
            let bitmap = gx::packed::read_bitmap(words);
            format!("a picture of {}x{} pixels", bitmap.width(), bitmap.height())
        }
        Kind::SpriteSheet { frame } => format!("frames of {}x{} pixels", frame.width, frame.height),
        Kind::Song | Kind::Recording => crate::sound::describe(words),
        Kind::BitmapFont | Kind::OutlineFont { .. } => {
            format!("a font whose lines are {} pixels high", gx::packed::read_font(words).line_height())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Runs the generator on a folder of `pictures` and of `others` that hold junk.
    fn run(pictures: &[&str], others: &[&str]) -> (String, Vec<String>) {
        let (folder, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for name in pictures.iter().chain(others) {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            if pictures.contains(name) {
                image::RgbImage::new(4, 2).save_with_format(path, image::ImageFormat::Png).unwrap();
            } else {
                fs::write(path, "junk").unwrap();
            }
        }
        let errors = generate(&Script::new(out.path().into(), Storage::Fast), folder.path());
        let prefix = format!("{}{}", folder.path().display(), path::MAIN_SEPARATOR);
        let errors = errors.iter().map(|error| error.to_string().replace(&prefix, "")).collect();
        (fs::read_to_string(out.path().join("assets.rs")).unwrap(), errors)
    }

    fn item_names(code: &str) -> Vec<&str> {
        code.lines().filter_map(|line| line.strip_prefix("pub static ")?.split(':').next()).collect()
    }

    #[test]
    fn assets_become_items_and_clutter_does_not() {
        let clutter = [
            "._a.png",
            ".git/b.png",
            "a.png~",
            "a.png.bak",
            "a.xcf",
            "README.md",
            "Thumbs.db",
            "__MACOSX/c.png",
        ];
        let (code, errors) = run(&["a.png", "ships/hero.2x2.PNG"], &clutter);
        assert_eq!(errors, [""; 0]);
        assert_eq!(item_names(&code), ["A", "SHIPS_HERO", "ALL"]);
        assert!(code.contains("`a.png`: a picture of 4x2 pixels."));
        assert!(code.contains("SHIPS_HERO: ::gx::Asset<::gx::SpriteSheet<'static>>"));
    }

    #[test]
    fn every_bad_file_is_named_with_its_cause() {
        let (_, errors) = run(&["a-b.png", "a_b.bmp", "all.png", "s.3x2.png"], &["bad.png", "photo.jpg"]);
        assert_eq!(
            errors,
            [
                "a_b.bmp: this and a-b.png would both be `A_B`: rename one",
                "all.png: `ALL` names the list of every asset: rename the file",
                "photo.jpg: this format is not supported: save the file as PNG or BMP",
                "bad.png: this is not a PNG or BMP picture",
                "s.3x2.png: the picture is 4x2 pixels, which is not a whole number of 3x2 frames",
            ]
        );
    }

    #[test]
    #[cfg(unix)]
    fn an_awkward_name_stays_text() {
        let (code, errors) = run(&["x\"]\npub static EVIL: u8 = 0;```\\.png"], &[]);
        assert_eq!(errors, [""; 0]);
        assert_eq!(item_names(&code), ["X_PUB_STATIC_EVIL_U8_0", "ALL"]);
        assert!(code.contains(r#"#[doc = "`x\"] pub static EVIL: u8 = 0;   \\.png`: a picture"#), "{code}");
    }
}
