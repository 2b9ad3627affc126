//! `pocket new`. tests/install builds what it makes.

use crate::support::{exits_with, succeeds};
use crate::{Project, tree};

#[test]
fn two_projects_of_one_name_have_their_own_ids_and_lock_files_that_need_no_change() {
    let ids = ["first", "second"].map(|author| {
        let home = Project::empty();
        succeeds(&mut home.pocket(&format!("new {author}/Asteroids --template platformer --screen 240x240")));
        let read = |name: &str| home.read(&format!("{author}/Asteroids/{name}"));
        let replay: gx_host::Replay = read("tests/play.replay").parse().unwrap();
        assert!(read("src/about.rs").contains(&format!("ID: &str = {:?};", replay.game)));
        assert!(
            read("src/about.rs").contains("\"Asteroids\"") && read("assets/hills.tmx").contains("tiles.tsx")
        );
        assert!(
            read("src/main.rs").contains("(game::CARTRIDGE)") && replay.screen() == gx::Size::new(240, 240)
        );
        let words = format!("tree --locked --features=gamepad --manifest-path={author}/Asteroids/Cargo.toml");
        assert!(succeeds(&mut home.cargo(&words)).contains("gilrs"));
        replay.game
    });
    assert!(ids[0] != ids[1] && ids[0].starts_with("asteroids-"), "{ids:?}");
}

#[test]
fn a_workspace_around_it_still_loads() {
    let home = Project::empty();
    home.append("Cargo.toml", "[workspace]\nmembers = [\"games/*\"] # Mine.\r\n");
    home.append("games/old/Cargo.toml", "[package]\nname = \"old\"\n");
    home.append("games/old/src/lib.rs", "");
    for folder in ["games/one", "games/jam/two", "games/old/three", "four"] {
        succeeds(home.pocket("new").arg(folder).env("PATH", ""));
        for folder in [".", folder] {
            succeeds(home.cargo("metadata --no-deps --format-version=1").current_dir(home.path(folder)));
        }
    }
    assert!(home.read("Cargo.toml").ends_with("# Mine.\r\nexclude = [\"games/one\", \"games/jam\"]\r\n"));

    // Cargo heeds no `exclude` under a member that is named outright.
    home.replace("Cargo.toml", "[\"games/*\"]", "[\".\", \"games/*\"]");
    let before = tree(home.root());
    assert!(exits_with(1, &mut home.pocket("new games/five")).contains("would be a member of the workspace"));
    assert!(tree(home.root()) == before && !home.path("games/five").exists());
}
