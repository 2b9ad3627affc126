//! Sheets whose JSON names their frames.

use gx::{Name, Size};
use serde_json::{Value, json};

use crate::folder::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.noise("sheet.png", 16, 8, None).noise("more.png", 4, 4, None);
    folder
}

fn frame(name: &str, x: usize, side: u32) -> Value {
    json!({ "filename": name, "frame": { "x": x, "y": 0, "w": side, "h": side } })
}

#[test]
fn tags_are_right_however_the_frames_were_exported() {
    let folder = folder();
    // The file has `idle` on frames 0 and 1, and `run` on frames 3 and 4.
    for (names, run, warnings) in [
        ("hero 0,hero 1,hero 2,hero 3,hero 4", [3, 4], 0),
        ("hero 1,hero 2,hero 3,hero 4,hero 5", [3, 4], 0),
        ("hero 0,hero 1,hero 3,hero 4,hero 5", [2, 3], 0),
        ("hero 1,hero 2,hero 4,hero 5", [2, 3], 0),
        ("hero 1,hero 2,hero 3,hero 4", [2, 3], 0),
        ("hero 3,hero 4", [0, 1], 1),
        ("hero #idle 0,hero #idle 1,hero #run 0,hero #run 1", [2, 3], 0),
        ("idle-0,idle-1,run-0,run-1", [2, 3], 0),
        ("a,b,c,d,e", [3, 4], 0),
    ] {
        let frames = Vec::from_iter(
            names.split(',').enumerate().map(|(x, name)| frame(&format!("{name}.aseprite"), x, 1)),
        );
        let tags = json!([{ "name": "idle", "from": 0, "to": 1 }, { "name": "run", "from": 3, "to": 4 }]);
        folder.write(
            "a.json",
            json!({ "frames": frames, "meta": { "image": "sheet.png", "frameTags": tags } }).to_string(),
        );
        let animation = folder.animation("a.json").animation(Name::new("run"));
        assert_eq!([0, 5, 10].map(|tick| animation.frame_at(tick)), [run[0], run[1], run[0]], "{names}");
        assert_eq!(folder.convert("a.json").unwrap().1.len(), warnings, "{names}");
    }
}

#[test]
fn an_atlas_has_named_frames_of_their_own_sizes() {
    let folder = folder();
    let frames = [frame("sky.png", 0, 8), frame("coin10.png", 8, 2), frame("coin9.png", 10, 2)];
    let packer = json!({ "frames": frames, "meta": { "image": "sheet.png" } });
    let phaser = json!({ "textures": [{ "image": "sheet.png", "frames": frames }, { "image": "more.png", "frames": [frame("ui/key", 0, 4)] }] });
    let sheet = image::open(folder.path("sheet.png")).unwrap();
    for json in [packer, phaser] {
        let atlas = folder.write("a.json", json.to_string()).animation("a.json");
        assert_eq!(
            ["sky", "coin9"].map(|name| atlas.named(Name::new(name)).size()),
            [Size::new(8, 8), Size::new(2, 2)]
        );
        assert_eq!(atlas.animation(Name::new("coin")).frame_at(5), 2);
        assert_eq!(folder.preview("a.json --frame 1"), sheet.crop_imm(10, 0, 2, 2).into_rgba8());
    }
    assert_eq!(folder.animation("a.json").named(Name::new("ui/key")).size(), Size::new(4, 4));
}
