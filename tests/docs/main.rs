//! The manual's links lead somewhere, and its code is code that is compiled.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;

use support::repo;

fn pages() -> Vec<PathBuf> {
    let files = ["docs", "docs/games"].into_iter().flat_map(|dir| fs::read_dir(repo(dir)).unwrap());
    let files = files.map(|entry| entry.unwrap().path()).chain([repo("README.md")]);
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn the_readme_shows_the_smallest_game_in_at_most_30_lines() {
    let game = fs::read_to_string(repo("gx/core/examples/smallest.rs")).unwrap();
    assert!(game.lines().count() <= 30);
    assert!(fs::read_to_string(repo("README.md")).unwrap().contains(&format!("```rust\n{game}```")));
}

#[test]
fn every_link_and_picture_is_there() {
    let mut targets = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).chain(text.split("src=\"").skip(1));
        let files =
            links.filter_map(|rest| rest.split([')', '"', '#']).next()).filter(|link| !link.contains("://"));
        targets.extend(files.map(|file| page.parent().unwrap().join(file)));
    }
    assert!(targets.len() > 20);
    assert_eq!(Vec::from_iter(targets.iter().filter(|target| !target.exists())), [] as [&PathBuf; 0]);
}
