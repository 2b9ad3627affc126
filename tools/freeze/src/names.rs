//! The paths by which a user names things. rustdoc gives the paths where they are defined, which are often private.

use std::collections::HashMap;

use rustdoc_types::{Crate, Id, ItemEnum};

/// Other people's items in our signatures: the start of where each is defined, and the module that exports it.
const FOREIGN: [(&str, &str); 8] = [
    ("clap_builder::", "clap"),
    ("embedded_graphics_core::draw_target::", "embedded_graphics::draw_target"),
    ("embedded_graphics_core::drawable::", "embedded_graphics"),
    ("embedded_graphics_core::geometry::", "embedded_graphics::geometry"),
    ("embedded_graphics_core::image::", "embedded_graphics::image"),
    ("embedded_graphics_core::pixelcolor::", "embedded_graphics::pixelcolor"),
    ("embedded_graphics_core::primitives::", "embedded_graphics::primitives"),
    ("rand_core::", "rand"),
];

/// The first public path of each of our items, by the path where it is defined.
pub(crate) struct Names(HashMap<Vec<String>, String>);

impl Names {
    pub(crate) fn of(crates: &[Crate]) -> Self {
        let mut names = HashMap::new();
        for docs in crates {
            for (path, id) in exports(docs) {
                if let Some(summary) = docs.paths.get(&id).filter(|summary| summary.crate_id == 0) {
                    names.entry(summary.path.clone()).or_insert(path);
                }
            }
        }
        Self(names)
    }

    /// The public path of one of our items.
    pub(crate) fn own(&self, docs: &Crate, id: Id) -> Option<&String> {
        self.0.get(&docs.paths.get(&id)?.path)
    }

    /// The path of anyone's item, or `None` if it is ours and private or hidden.
    pub(crate) fn get(&self, docs: &Crate, id: Id) -> Option<String> {
        if let Some(path) = self.own(docs, id) {
            return Some(path.clone());
        }
        let parts = &docs.paths.get(&id)?.path;
        let (path, name) = (parts.join("::"), parts.last()?);
        match &*parts[0] {
            "core" | "alloc" | "std" => Some(format!("{}::{}::{name}", parts[0], parts[1])),
            ours if ours == "gx" || ours.starts_with("gx_") => None,
            _ => {
                let module = FOREIGN.iter().find(|(start, _)| path.starts_with(start));
                Some(module.map_or(path, |(_, module)| format!("{module}::{name}")))
            }
        }
    }
}

/// Every documented path of the crate, in order, with what it names.
pub(crate) fn exports(docs: &Crate) -> Vec<(String, Id)> {
    let mut found = vec![(docs.index[&docs.root].name.clone().unwrap_or_default(), docs.root)];
    let mut next = 0;
    while let Some((parent, id)) = found.get(next).cloned() {
        next += 1;
        let Some(ItemEnum::Module(module)) = docs.index.get(&id).map(|item| &item.inner) else { continue };
        for item in module.items.iter().map(|id| &docs.index[id]) {
            match (&item.inner, &item.name) {
                (ItemEnum::Use(import), _) => {
                    assert!(!import.is_glob, "name the items of `{}::*`", import.source);
                    found.extend(import.id.map(|id| (format!("{parent}::{}", import.name), id)));
                }
                (_, Some(name)) => found.push((format!("{parent}::{name}"), item.id)),
                (_, None) => {}
            }
        }
    }
    found.sort();
    found
}
