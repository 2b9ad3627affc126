//! Links the firmware as `pocket firmware` does, and with LVGL if `cargo xtask bench` has compiled it.

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=POCKET_LVGL_OBJECTS");
    println!("cargo::rustc-check-cfg=cfg(lvgl)");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none") {
        println!("cargo::rustc-link-arg=-Tlink.x");
        println!("cargo::rustc-link-arg=--nmagic");
        if let Some(folder) = std::env::var_os("POCKET_LVGL_OBJECTS") {
            link_lvgl(folder.as_ref());
        }
    }
}

fn link_lvgl(folder: &Path) {
    println!("cargo::rustc-cfg=lvgl");
    // Both objects define all that the benchmark never calls.
    println!("cargo::rustc-link-arg=--allow-multiple-definition");
    for object in ["lvgl-2.o", "lvgl-3.o"].map(|name| folder.join(name)) {
        println!("cargo::rerun-if-changed={}", object.display());
        println!("cargo::rustc-link-arg={}", object.display());
    }
}
