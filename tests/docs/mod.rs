//! The manual's links lead somewhere, and its code is code that is compiled.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::repo;
use walkdir::{DirEntry, WalkDir};

fn pages() -> Vec<PathBuf> {
    let files =
        ["docs", "docs/examples", "docs/games"].into_iter().flat_map(|dir| fs::read_dir(repo(dir)).unwrap());
    let files = files.map(|entry| entry.unwrap().path()).chain([repo("README.md")]);
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn the_readme_shows_the_smallest_game_in_at_most_30_lines() {
    let game = fs::read_to_string(repo("gx/core/examples/smallest.rs")).unwrap();
    assert!(game.lines().count() <= 30);
    assert!(fs::read_to_string(repo("README.md")).unwrap().contains(&format!("```rust\n{game}```")));
}

/// Its lines with no indent, each between two line ends.
fn flush_left(code: &str) -> String {
    code.lines().fold("\n".into(), |text, line| text + line.trim() + "\n")
}

/// A block may leave lines out with `// …`. A page that a crate takes as its documentation is compiled as doctests.
#[test]
fn every_block_of_rust_is_cut_from_code_that_is_compiled() {
    let is_ours =
        |entry: &DirEntry| !["node_modules", "target"].iter().any(|name| entry.file_name() == *name);
    let walks = ["docs", "games", "gx", "tests", "tools"]
        .map(|dir| WalkDir::new(repo(dir)).into_iter().filter_entry(is_ours));
    let files = walks.into_iter().flatten().map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let code = String::from_iter(sources.map(|path| flush_left(&fs::read_to_string(path).unwrap())));
    let mut blocks = 0;
    for page in pages() {
        let doctested = format!("docs/{}\")]", page.file_name().unwrap().display());
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let block = block.strip_prefix('\n').expect("a block of Rust is never ignored");
            for piece in block.split("// …\n").map(|piece| flush_left(piece.trim())) {
                assert!(code.contains(&piece) || code.contains(&doctested), "{}:{piece}", page.display());
            }
            blocks += 1;
        }
    }
    assert!(blocks > 10);
}

/// As GitHub names them.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    fs::read_to_string(page).unwrap().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_and_picture_is_there() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).chain(text.split("<img src=\"").skip(1));
        for link in
            links.filter_map(|rest| rest.split([')', '"']).next()).filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).contains(&anchor.into()) {
                broken.push(format!("{}: {link}", page.display()));
            }
            count += 1;
        }
    }
    assert!(count > 20 && broken.is_empty(), "{broken:#?}");
}
