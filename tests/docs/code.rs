//! The Rust that the manual shows is compiled.

use std::fs;

use super::{Page, files_in, repo};

#[test]
fn the_readme_shows_the_smallest_game_in_at_most_30_lines() {
    let game = fs::read_to_string(repo("gx/api/examples/smallest.rs")).unwrap();
    assert!(game.lines().count() <= 30);
    assert!(Page::read(repo("README.md")).blocks().any(|block| block == ("rust", &game)));
}

#[test]
fn every_example_is_a_program_that_cargo_builds() {
    let manifest = fs::read_to_string(repo("docs/examples/Cargo.toml")).unwrap();
    for path in files_in("docs/examples", "rs") {
        let name = path.file_name().unwrap().display().to_string();
        let is_example = path.parent().unwrap().ends_with("examples") && name != "build.rs";
        assert!(!is_example || manifest.contains(&format!("path = \"{name}\"")), "{name}");
    }
}

/// Its lines with no indent, each between two line ends.
fn flush_left(code: &str) -> String {
    code.lines().fold("\n".into(), |text, line| text + line.trim() + "\n")
}

/// A block may leave lines out with `// …`. A page that a crate takes as its documentation is compiled as doctests.
#[test]
fn every_block_of_rust_is_cut_from_a_file_that_its_page_links_to() {
    let sources = ["gx", "tests"].map(|folder| files_in(folder, "rs")).concat();
    let sources = String::from_iter(sources.iter().map(|path| fs::read_to_string(path).unwrap()));
    let (mut count, mut strays) = (0, Vec::new());
    for page in Page::all() {
        let include = format!("docs/{}\")]", page.path.file_name().unwrap().display());
        let is_doctested = sources.contains(&include);
        let linked =
            page.links().into_iter().filter(|(file, _)| file.extension().is_some_and(|it| it == "rs"));
        let linked = Vec::from_iter(linked.map(|(file, _)| flush_left(&fs::read_to_string(file).unwrap())));
        for (words, block) in page.blocks().filter(|(words, _)| words.starts_with("rust")) {
            assert_eq!(words, "rust", "{}: a block of Rust is never ignored", page.path.display());
            let is_linked = |piece: &str| linked.iter().any(|code| code.contains(&flush_left(piece.trim())));
            if !is_doctested && !block.split("// …\n").all(is_linked) {
                strays.push(format!("{}:\n{block}", page.path.display()));
            }
            count += 1;
        }
    }
    assert!(count > 10 && strays.is_empty(), "{}", strays.join("\n"));
}
