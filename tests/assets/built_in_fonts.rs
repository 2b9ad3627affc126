//! The core's built-in fonts are committed in packed form, because the core cannot depend on the converter.

use std::path::Path;
use std::{env, fs};

use gx_assets::Storage;

#[test]
fn built_in_fonts_match_their_sources() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for name in ["regular", "bold"] {
        let words =
            gx_assets::convert(root.join(format!("assets/fonts/{name}.bdf")), Storage::Compact).unwrap();
        let fresh: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let packed = format!("gx/core/fonts/{name}.gxfont");
        if env::var_os("UPDATE_GOLDEN").is_some_and(|value| value == "1") {
            fs::write(root.join(&packed), &fresh).unwrap();
        }
        let is_current = fs::read(root.join(&packed)).unwrap() == fresh;
        assert!(is_current, "{packed} is stale: run `UPDATE_GOLDEN=1 cargo test --test assets`");
    }
}
