//! Converts the assets.

fn main() {
    gx_assets::build("assets");
}
