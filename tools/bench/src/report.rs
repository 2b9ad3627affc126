//! Prints results as Markdown or as JSON Lines.

use gx_desktop::terminal::println;
use rows::Row;
use serde_json::{Map, Value, json};

use crate::floors::MEMCPY;
use crate::timing::Times;

const OURS: [&str; 3] = ["gx", "gapidraw", "gdi"];
const PEERS: [&str; 4] = ["sdl2", "sdl3", "pixman", "embedded-graphics"];

/// The main table, printed a row at a time.
pub(crate) struct Table {
    is_json: bool,
    has_heading: bool,
}

impl Table {
    pub(crate) fn new(is_json: bool) -> Self {
        Self { is_json, has_heading: false }
    }

    pub(crate) fn add(&mut self, row: &Row, times: &Times) {
        if self.is_json {
            return print_json(row.name, times);
        }
        let names = || OURS.into_iter().chain(PEERS).chain([MEMCPY]);
        if !std::mem::replace(&mut self.has_heading, true) {
            print_heading(["Row"].into_iter().chain(names()).chain(["Fastest peer / gx", "Target"]));
        }
        let best_peer = PEERS.into_iter().filter_map(|name| times.get(name)).reduce(f64::min);
        let ratio = best_peer.zip(times.get("gx")).map(|(peer, ours)| peer / ours);
        let mut cells = vec![format!("`{}`", row.name)];
        cells.extend(names().map(|name| times.get(name).map(grouped).unwrap_or_default()));
        cells.push(ratio.map(|ratio| format!("{ratio:.2}")).unwrap_or_default());
        let is_met = ratio.is_none_or(|ratio| ratio >= row.target);
        cells.push(verdict(row.target, is_met));
        print_row(cells);
    }
}

pub(crate) fn print_json(row: &str, times: &Times) {
    let nanos = times.0.iter().map(|&(name, nanos)| (name.to_owned(), Value::from(nanos.round() as u64)));
    println!("{}", json!({ "row": row, "ns": Map::from_iter(nanos) }));
}

/// The first column is aligned left, and the others right.
pub(crate) fn print_heading<'a>(titles: impl IntoIterator<Item = &'a str>) {
    let titles = Vec::from_iter(titles);
    println!("\n| {} |\n|---|{}", titles.join(" | "), "--:|".repeat(titles.len() - 1));
}

pub(crate) fn print_row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", Vec::from_iter(cells).join(" | "));
}

pub(crate) fn verdict(target: impl std::fmt::Display, is_met: bool) -> String {
    if is_met { target.to_string() } else { format!("{target}, **missed**") }
}

/// A whole number with commas between the thousands.
pub(crate) fn grouped(number: f64) -> String {
    let whole = number.round() as u64;
    if whole < 1000 {
        whole.to_string()
    } else {
        format!("{},{:03}", grouped((whole / 1000) as f64), whole % 1000)
    }
}
