//! Decides which files of a folder make up its level set.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::problem::{Fault, Problem, quote};
use crate::{limits, names};

/// Lists `level1.xml`, `level2.xml` and so on until a number is missing, and warns of those left out.
pub(crate) fn level_files(folder: &Path, warnings: &mut Vec<Problem>) -> Result<Vec<PathBuf>, Problem> {
    let refuse = |cause: String| Fault::whole_file(cause).in_file(folder);
    let mut skip = |name: &str, cause: &str| {
        warnings.push(Fault::whole_file(format!("not played: {cause}")).in_file(&folder.join(name)));
    };

    let mut numbered: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for name in names::entries(folder).map_err(|error| refuse(error.to_string()))? {
        match number_of(&name) {
            Some(0) => skip(&name, "levels are numbered from 1"),
            Some(number) => numbered.entry(number).or_default().push(name),
            None if looks_like_level(&name) => {
                skip(&name, "levels are named level1.xml, level2.xml and so on")
            }
            None => {}
        }
    }

    let mut files = Vec::new();
    while let Some(rivals) = numbered.remove(&(files.len() + 1)) {
        let exact = file_name(files.len() + 1);
        let chosen = match &rivals[..] {
            [first, second, ..] if !rivals.contains(&exact) => {
                let (first, second) = (quote(first), quote(second));
                return Err(refuse(format!("both {first} and {second} could be {exact}: remove one")));
            }
            [only] => only,
            _ => &exact,
        };
        for rival in rivals.iter().filter(|rival| *rival != chosen) {
            skip(rival, &format!("{exact} has the same number"));
        }
        files.push(folder.join(chosen));
    }

    let missing = file_name(files.len() + 1);
    if files.is_empty() {
        return Err(refuse(format!("there is no {missing} in this folder")));
    }
    if files.len() > limits::LEVELS {
        return Err(refuse(format!("{} levels are past the limit of {}", files.len(), limits::LEVELS)));
    }
    for name in numbered.values().flatten() {
        skip(name, &format!("there is a gap in the numbers, because {missing} is missing"));
    }
    Ok(files)
}

fn file_name(number: usize) -> String {
    format!("level{number}.xml")
}

fn number_of(name: &str) -> Option<usize> {
    let name = name.to_ascii_lowercase();
    let digits = name.strip_prefix("level")?.strip_suffix(".xml")?;
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

/// Such as `level 2.xml`, `level2 - Copy.xml`, or the `level2.xml.txt` that Notepad likes to save.
fn looks_like_level(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("level") && (name.ends_with(".xml") || name.ends_with(".xml.txt"))
}
