//! Converts the art, the sounds and the levels.

use std::env;

/// Names a folder or a file of levels to build in, in place of the usual ten.
const LEVELS_VARIABLE: &str = "POCKET_LEVELS";

fn main() {
    gx_assets::build("../../assets/bust-this");
    println!("cargo::rerun-if-env-changed={LEVELS_VARIABLE}");
    let levels = env::var_os(LEVELS_VARIABLE).filter(|path| !path.is_empty());
    gx_levels::build(levels.unwrap_or_else(|| "../../levels".into()));
}
