//! Converts the art of the layouts other than 240x320.

fn main() {
    gx_assets::build("../../assets/arcade");
}
