//! `pocket upgrade`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::support::{exits_with, repo, succeeds};
use crate::{Project, Tree, tree};

const EDITED: &str = "pocket-gx/gx/core/src/lib.rs";
const RECORD: &str = "pocket-gx/release.toml";

fn differences(first: &Tree, second: &Tree) -> Vec<PathBuf> {
    first.keys().chain(second.keys()).filter(|name| first.get(*name) != second.get(*name)).cloned().collect()
}

impl Project {
    /// A project of release 2: it has that release's manifest, and its copy has other files than today's.
    fn earlier() -> Self {
        let project = Self::new();
        fs::copy(repo("tests/release/2/project.toml"), project.path("Cargo.toml")).unwrap();
        let mut record: toml::Table = project.read(RECORD).parse().unwrap();
        record["release"] = 2.into();
        let files = record["files"].as_table_mut().unwrap();
        for name in ["gx/core/src/lib.rs", "gx/engine/src/lib.rs", "gx/gone/src/lib.rs"] {
            let bytes = project.append(&format!("pocket-gx/{name}"), "// Earlier.\n");
            files.insert(name.into(), format!("{:08x}", crc32fast::hash(&bytes)).into());
        }
        files.remove("gx/mash/src/lib.rs").unwrap();
        fs::remove_file(project.path("pocket-gx/gx/mash/src/lib.rs")).unwrap();
        fs::write(project.path(RECORD), record.to_string()).unwrap();
        project
    }

    fn upgrade(&self) -> Command {
        let mut command = self.pocket("upgrade");
        command.env("PATH", "");
        command
    }

    #[track_caller]
    fn assert_has_todays_copy(&self) {
        let today = tree(&Self::new().path("pocket-gx"));
        assert_eq!(differences(&tree(&self.path("pocket-gx")), &today), [] as [PathBuf; 0]);
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        let before = tree(self.root());
        let message = exits_with(1, self.upgrade().arg("."));
        assert!(message.contains(words), "{message}");
        assert!(tree(self.root()) == before);
    }

    #[track_caller]
    fn assert_builds_nothing(&self, advice: &str) {
        for words in ["firmware --board pico-st7789 --output a.uf2", "web --output a.html"] {
            let message = exits_with(1, &mut self.pocket(words));
            assert!(message.contains(advice), "{words}: {message}");
        }
    }
}

#[test]
fn it_replaces_the_copy_names_every_change_and_leaves_the_users_files_alone() {
    let project = Project::earlier();
    project.append("src/lib.rs", "// Mine.\n");
    let before = tree(project.root());
    let plan = succeeds(project.upgrade().arg("--dry-run"));
    assert!(plan.contains("would upgrade") && tree(project.root()) == before, "{plan}");

    let report = succeeds(project.upgrade().current_dir(project.path("src")));
    project.assert_has_todays_copy();
    assert!(report.contains("Upgraded to release ") && !report.contains("You "), "{report}");
    let after = tree(project.root());
    for name in differences(&before, &after).iter().filter(|name| !name.ends_with("release.toml")) {
        assert!(name.starts_with("pocket-gx") || name == "Cargo.toml", "{name:?}");
        assert!(report.contains(&format!("ed {}", name.display())), "{name:?} is not in {report}");
    }

    assert!(succeeds(&mut project.upgrade()).contains("up to date"));
    assert!(tree(project.root()) == after);
}

#[test]
fn an_earlier_project_is_told_to_upgrade_and_then_has_manifests_and_a_lock_file_that_cargo_takes() {
    let project = Project::earlier();
    project.replace("Cargo.toml", "libm = \"0.2\"", "libm = \"0.2\" # Mine.\nrules.path = \"rules\"");
    project.append("rules/src/lib.rs", "");
    let gx = "[dependencies.gx]\npackage = \"pocket-gx\"\npath = \"../pocket-gx/gx/core\" # Mine.\n";
    project.append("rules/Cargo.toml", &format!("[package]\nname = \"rules\"\n{gx}"));
    project.assert_builds_nothing("run `pocket upgrade` in it");

    let report = succeeds(&mut project.pocket("upgrade"));
    assert!(report.contains("updated rules/Cargo.toml"), "{report}");
    succeeds(&mut project.cargo("tree --locked --edges=normal --no-default-features --features=gamepad"));
    let manifest = project.read("Cargo.toml");
    assert!(manifest.contains("\"*\" = { codegen-units = 1, incremental = false }"), "{manifest}");
    assert!(manifest.contains("# Mine.") && project.read("rules/Cargo.toml").ends_with("api\" # Mine.\n"));
}

#[test]
fn a_copy_with_no_record_is_moved_aside_whole() {
    let project = Project::earlier();
    project.append("pocket-gx-old/notes", "");
    fs::remove_file(project.path(RECORD)).unwrap();
    let copy = tree(&project.path("pocket-gx"));
    project.assert_builds_nothing("run `pocket upgrade` in it");
    assert!(succeeds(project.upgrade().arg("--dry-run")).contains("would move to pocket-gx-old.2"));
    assert!(succeeds(&mut project.upgrade()).contains("has moved to pocket-gx-old.2"));
    assert!(tree(&project.path("pocket-gx-old.2")) == copy);
    project.assert_has_todays_copy();
}

#[test]
fn edits_are_named_and_kept() {
    let project = Project::earlier();
    let edits = [EDITED, "pocket-gx/Cargo.toml", "pocket-gx/.rustfmt.toml"]
        .map(|name| (name, project.append(name, "\n\n")));
    let added = project.append("pocket-gx/gx/core/src/mine.rs", "// Mine.\n");
    fs::remove_file(project.path("pocket-gx/LICENSE-MIT")).unwrap();
    let report = succeeds(&mut project.upgrade());

    for (name, bytes) in &edits {
        let kept = name.replacen("pocket-gx", "pocket-gx-edits", 1);
        assert!(report.contains(&kept) && fs::read(project.path(&kept)).unwrap() == *bytes, "{report}");
    }
    assert_eq!(tree(&project.path("pocket-gx-edits")).len(), edits.len());
    assert!(report.contains("restored pocket-gx/LICENSE-MIT") && report.contains("src/mine.rs"), "{report}");
    assert_eq!(fs::read(project.path("pocket-gx/gx/core/src/mine.rs")).unwrap(), added);
    fs::remove_file(project.path("pocket-gx/gx/core/src/mine.rs")).unwrap();
    project.assert_has_todays_copy();

    // With nothing to upgrade an edit stays. At the next upgrade it does not take the first one's place.
    let second = project.append(EDITED, "// Again.\n");
    assert!(succeeds(&mut project.upgrade()).contains(EDITED));
    assert_eq!(fs::read(project.path(EDITED)).unwrap(), second);
    project.replace(RECORD, "\nrelease = ", "\nrelease = 1 # ");
    succeeds(&mut project.upgrade());
    let kept = |name| fs::read(project.path("pocket-gx-edits/gx/core/src").join(name)).unwrap();
    assert!(kept("lib.rs") == edits[0].1 && kept("lib.rs.2") == second);
}

#[test]
fn a_file_that_the_release_has_dropped_goes_with_its_folder() {
    let project = Project::new();
    for name in ["gx/gone/Cargo.toml", "gx/gone/src/lib.rs"] {
        project.append(&format!("pocket-gx/{name}"), "");
        project.append(RECORD, &format!("{name:?} = \"00000000\"\n"));
    }
    let edit = project.append("pocket-gx/gx/gone/src/lib.rs", "// Mine.\n");
    assert!(succeeds(&mut project.upgrade()).contains("removed pocket-gx/gx/gone/Cargo.toml"));
    assert!(!project.path("pocket-gx/gx/gone").exists());
    assert_eq!(tree(&project.path("pocket-gx-edits")), Tree::from([("gx/gone/src/lib.rs".into(), edit)]));
}

#[test]
fn gits_line_ends_are_no_edit() {
    for project in [Project::earlier(), Project::new()] {
        for (name, bytes) in tree(project.root()) {
            if let Ok(text) = String::from_utf8(bytes) {
                fs::write(project.root().join(name), text.replace('\n', "\r\n")).unwrap();
            }
        }
        let report = succeeds(&mut project.upgrade());
        assert!(!report.contains("edited") && !project.path("pocket-gx-edits").exists(), "{report}");
    }
}

#[test]
fn the_lock_file_keeps_its_versions_and_gains_ours() {
    let project = Project::earlier();
    let package = |name, version| format!("[[package]]\nname = \"{name}\"\nversion = \"{version}\"\n");
    fs::write(
        project.path("Cargo.lock"),
        format!("version = 4\n{}{}", package("libm", "0.2.1"), package("mine", "3.0.0")),
    )
    .unwrap();
    succeeds(&mut project.upgrade());
    let versions = |lock: PathBuf, name: &str| {
        let lock: toml::Table = fs::read_to_string(lock).unwrap().parse().unwrap();
        let packages =
            lock["package"].as_array().unwrap().iter().filter(|package| package["name"] == name.into());
        Vec::from_iter(packages.map(|package| package["version"].as_str().unwrap().to_owned()))
    };
    assert_eq!(
        ["libm", "mine"].map(|name| versions(project.path("Cargo.lock"), name)),
        [["0.2.1"], ["3.0.0"]]
    );
    assert_eq!(versions(project.path("Cargo.lock"), "minifb")[0], versions(repo("Cargo.lock"), "minifb")[0]);
}

#[test]
fn an_upgrade_that_is_killed_again_and_again_is_finished_by_the_next() {
    let project = Project::earlier();
    let edit = project.append(EDITED, "// Mine.\n");
    // Each run is stopped as soon as it is seen to have put back another of these.
    let deleted = Vec::from_iter(
        tree(&project.path("pocket-gx/gx/core/src")).into_keys().filter(|name| name != "lib.rs"),
    );
    let deleted = Vec::from_iter(deleted.iter().map(|name| project.path("pocket-gx/gx/core/src").join(name)));
    deleted.iter().for_each(|path| fs::remove_file(path).unwrap());
    for awaited in deleted.iter().step_by(10) {
        let mut run = project.upgrade().stdout(Stdio::null()).spawn().unwrap();
        while !awaited.exists() && run.try_wait().unwrap().is_none() {}
        run.kill().unwrap();
        run.wait().unwrap();
    }
    succeeds(&mut project.upgrade());
    project.assert_has_todays_copy();
    assert_eq!(tree(&project.path("pocket-gx-edits")), Tree::from([("gx/core/src/lib.rs".into(), edit)]));
}

#[test]
fn an_upgrade_that_fails_part_of_the_way_says_so_until_it_is_finished() {
    let project = Project::earlier();
    project.append(EDITED, "// Mine.\n");
    let obstacle = project.path("pocket-gx/gx/mash/src");
    fs::remove_dir_all(&obstacle).unwrap();
    fs::write(&obstacle, "").unwrap();
    assert!(exits_with(1, &mut project.upgrade()).contains("run `pocket upgrade` again"));
    project.assert_builds_nothing("upgrade was interrupted");

    fs::remove_file(obstacle).unwrap();
    assert!(succeeds(&mut project.upgrade()).contains("pocket-gx-edits/gx/core/src/lib.rs"));
    project.assert_has_todays_copy();
}

#[test]
fn what_is_not_a_project_of_this_release_or_an_earlier_one_is_refused_untouched() {
    let other = Project::empty();
    other.assert_refused("not a project");
    other.append("Cargo.toml", "[package]\nname = \"other\"\n");
    other.assert_refused("not a project");
    other.append("Cargo.toml", "[dependencies]\npocket-gx = { path = \"../checkout/gx/core\" }\n");
    other.assert_refused("../checkout/gx/core");

    let cases = [
        (RECORD, "\nrelease = ", "\nfiles-are = \"different\"\nrelease = 9", "newer release"),
        (RECORD, "[files]", "upgrading_to = 99\n[files]", "newer release, 99"),
        (RECORD, "[files]", "<<<<<<< HEAD", "release.toml"),
        (RECORD, "[files]", "[files]\n\"../src/lib.rs\" = \"0\"", "outside its folder"),
    ];
    for (name, from, to, words) in cases {
        let project = Project::new();
        project.replace(name, from, to);
        project.assert_refused(words);
        project.assert_builds_nothing(words);
    }
    let project = Project::earlier();
    project.append("Cargo.lock", "<<<<<<< HEAD");
    project.assert_refused("Cargo.lock is damaged");
}
