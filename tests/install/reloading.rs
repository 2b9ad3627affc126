//! Runs in a new project, where the converter is another program. It reloads as the window does.

use std::fs;

use gx_desktop::{Content, Converted};

#[test]
fn a_file_is_converted_again_as_the_build_did_it() {
    let find = |name| game::CARTRIDGE.assets().iter().find(|file| file.files()[0].ends_with(name)).unwrap();
    let [mut star, basket] = ["star.png", "basket.png"].map(find).map(Converted::from);
    let path = star.files().remove(0);
    assert_eq!(star.read().unwrap(), star.words());

    let original = fs::read(&path).unwrap();
    fs::copy(&basket.files()[0], &path).unwrap();
    assert_eq!(star.read().unwrap(), basket.words());
    fs::write(&path, "junk").unwrap();
    println!("{}", star.read().unwrap_err());
    fs::write(&path, original).unwrap();
}
