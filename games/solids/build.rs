//! Converts the art and the sounds.

fn main() {
    gx_assets::build("../../assets/solids");
}
