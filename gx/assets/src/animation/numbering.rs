//! What the names of a sheet's frames say about which is which.
//!
//! Aseprite numbers tags and slices by the frames of its own file. An export can leave some of those out, or list them
//! tag by tag, and then only their names say what they were.

use super::{Film, Tag};
use crate::Notes;

/// A name without its last number, and that number: `hero 3.png` is `hero ` and `.png`, and 3.
pub(super) fn split(name: &str) -> ([&str; 2], Option<usize>) {
    let head = name.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let stem = head.trim_end_matches(|letter: char| letter.is_ascii_digit());
    ([stem, &name[head.len()..]], head[stem.len()..].parse().ok())
}

/// Makes the tags and slices count the frames that were exported.
pub(super) fn renumber(film: &mut Film, names: &[&str], notes: &mut Notes) {
    let names = Vec::from_iter(names.iter().map(|name| split(name)));
    let sources = sources(&names, &film.tags);
    let is_split = film.tags.iter().any(|tag| named_after(&names, tag).is_some());
    film.tags.retain_mut(|tag| {
        let range = match &sources {
            _ if is_split => named_after(&names, tag).unwrap_or(0..0),
            Some(sources) => {
                sources.partition_point(|&frame| frame < tag.first)
                    ..sources.partition_point(|&frame| frame <= tag.last)
            }
            None => return true,
        };
        if range.is_empty() {
            notes.warn(format!("the tag {:?} is left out, since none of its frames was exported", tag.name));
            return false;
        }
        (tag.first, tag.last) = (range.start, range.end - 1);
        true
    });
    if let Some(sources) = sources {
        for key in &mut film.slices {
            key.first_frame = sources.partition_point(|&frame| frame < key.first_frame as usize) as u32;
        }
    }
}

type Name<'a> = ([&'a str; 2], Option<usize>);

/// The frame of Aseprite's file that each was, if the names are numbered so and that is not simply its place.
fn sources(names: &[Name<'_>], tags: &[Tag]) -> Option<Vec<usize>> {
    let numbers: Vec<usize> =
        names.iter().map(|name| name.1.filter(|_| name.0 == names[0].0)).collect::<Option<_>>()?;
    let (&first, &last, highest) =
        (numbers.first()?, numbers.last()?, tags.iter().map(|tag| tag.last).max()?);
    // A file name can ask for frames to be counted from 1, and then the last tag ends one short.
    let base = usize::from(first >= 1 && (last == highest + 1 || (last == numbers.len() && highest < last)));
    let is_about_them = tags.iter().any(|tag| tag.first + base <= last && tag.last + base >= first);
    (numbers.is_sorted_by(|a, b| a < b) && is_about_them)
        .then(|| numbers.iter().map(|number| number - base).collect())
}

/// The frames whose names end in the tag's, as `hero #run 0` and `run-0` do, unless all are named alike.
fn named_after(names: &[Name<'_>], tag: &Tag) -> Option<std::ops::Range<usize>> {
    let has_it = |&([stem, ending], number): &Name<'_>| {
        let stem =
            if number.is_some() { stem } else { ending.rsplit_once('.').map_or(ending, |(stem, _)| stem) };
        let before = stem.trim_end_matches([' ', '_', '-', '/', '.']).strip_suffix(&tag.name);
        before.is_some_and(|before| before.is_empty() || before.ends_with(['#', '/', '_', '-', ' ']))
    };
    // `#run` comes before `#fast run`, which also ends in it.
    let is_exact = |name: &Name<'_>| has_it(name) && name.0.concat().contains(&format!("#{}", tag.name));
    let first = names.iter().position(is_exact).or_else(|| names.iter().position(has_it))?;
    let count = names[first..].iter().take_while(|name| name.0 == names[first].0).count();
    (count < names.len() || names[first].0[0].contains('#')).then_some(first..first + count)
}

/// An atlas's frames that differ only by a number, such as `coin0` to `coin3`, as animations.
pub(super) fn sequences(names: &[String]) -> Vec<Tag> {
    let (mut tags, mut first) = (Vec::new(), 0);
    for run in names.chunk_by(|a, b| split(a).0 == split(b).0) {
        if run.len() > 1 {
            let name = split(&run[0]).0.concat().trim_matches([' ', '_', '-', '/', '.']).to_owned();
            tags.push(Tag { name, first, last: first + run.len() - 1, ..Tag::default() });
        }
        first += run.len();
    }
    tags.retain(|tag| !tag.name.is_empty());
    tags
}
