//! The manual is true: its links lead somewhere, its code is compiled, and its command lines parse.
//!
//! These are among `pocket`'s own unit tests, so that they can use its parser.

mod code;
mod commands;

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(path)
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let walk = WalkDir::new(repo(folder)).into_iter().filter_entry(|entry| entry.file_name() != "target");
    let files = walk.map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn all() -> Vec<Self> {
        let top = vec![repo("README.md"), repo("CHANGELOG.md")];
        [top, files_in("docs", "md"), files_in("tools/pocket", "md")]
            .concat()
            .into_iter()
            .map(Self::read)
            .collect()
    }

    fn read(path: PathBuf) -> Self {
        Self { text: fs::read_to_string(&path).unwrap(), path }
    }

    /// The words after each opening fence, and the block's lines.
    fn blocks(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
    }

    /// The text between the blocks.
    fn prose(&self) -> String {
        self.text.split("```").step_by(2).collect()
    }

    /// The file and the anchor of each link and picture within the repository.
    fn links(&self) -> Vec<(PathBuf, String)> {
        let prose = self.prose();
        let starts = prose.split("](").skip(1).chain(prose.split("<img src=\"").skip(1));
        let links =
            starts.filter_map(|rest| rest.split([')', '"']).next()).filter(|link| !link.contains("://"));
        let target =
            |file: &str| if file.is_empty() { self.path.clone() } else { self.path.with_file_name(file) };
        let parts = links.map(|link| link.split_once('#').unwrap_or((link, "")));
        parts.map(|(file, anchor)| (target(file), anchor.into())).collect()
    }

    /// As GitHub names them.
    fn anchors(&self) -> Vec<String> {
        let anchor = |heading: &str| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
        };
        self.prose().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
    }
}

#[test]
fn every_link_and_picture_is_there() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in Page::all() {
        for (file, anchor) in page.links() {
            if !file.exists() || !anchor.is_empty() && !Page::read(file.clone()).anchors().contains(&anchor) {
                broken.push(format!("{}: {}#{anchor}", page.path.display(), file.display()));
            }
            count += 1;
        }
    }
    assert!(count > 20 && broken.is_empty(), "{broken:#?}");
}
