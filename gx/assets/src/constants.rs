//! The names inside a file, such as its tags or layers, as constants for the compiler to check.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gx::Name;

use crate::name::item_name;

/// The most names in one file.
const MAX_NAMES: usize = 4096;

/// What a constant is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Type {
    Name,
    /// A `gx::map::Property` of this Rust type.
    Property(String),
}

#[derive(Debug, Default)]
pub(crate) struct Constants {
    /// By the module that each goes in.
    modules: BTreeMap<&'static str, BTreeSet<(String, Type)>>,
    texts: HashMap<Name, String>,
}

impl Constants {
    /// Declares `text` in `module`, and returns what stands for it in packed words.
    pub(crate) fn add(&mut self, module: &'static str, text: &str, kind: Type) -> Result<i32, String> {
        let name = Name::new(text);
        let first = self.texts.entry(name).or_insert_with(|| text.to_owned());
        if first != text {
            return Err(format!("the names {first:?} and {text:?} have the same hash: change one"));
        }
        if self.texts.len() > MAX_NAMES {
            return Err(format!("the file has more than the limit of {MAX_NAMES} different names"));
        }
        self.modules.entry(module).or_default().insert((text.to_owned(), kind));
        Ok(gx::records::pack_name(name))
    }

    /// Each constant's module, identifier, text and type. Those that would share an identifier are numbered.
    fn list(&self) -> Vec<(&'static str, String, &str, Type)> {
        let mut list = Vec::new();
        for (&module, constants) in &self.modules {
            let plain: BTreeSet<_> = constants.iter().filter_map(|(text, _)| item_name(text)).collect();
            let mut counts = HashMap::new();
            for (text, kind) in constants {
                let Some(stem) = item_name(text) else { continue };
                // A whole number reads as an `f32` too.
                let is_float = || constants.contains(&(text.clone(), Type::Property("f32".into())));
                if *kind == Type::Property("i32".into()) && is_float() {
                    continue;
                }
                let count = counts.entry(stem.clone()).or_insert(0);
                let identifier = loop {
                    *count += 1;
                    match format!("{stem}_{count}") {
                        _ if *count == 1 => break stem,
                        numbered if !plain.contains(&numbered) => break numbered,
                        _ => {}
                    }
                };
                list.push((module, identifier, text.as_str(), kind.clone()));
            }
        }
        list
    }

    /// Each constant's path within its item's module.
    pub(crate) fn paths(&self) -> Vec<String> {
        self.list().iter().map(|(module, identifier, ..)| format!("{module}::{identifier}")).collect()
    }

    /// A module with the item's own name, so that one `use` brings in both. A text reaches it only as an identifier
    /// or in a string literal.
    pub(crate) fn declare(&self, item: &str) -> String {
        let mut modules = String::new();
        for constants in self.list().chunk_by(|a, b| a.0 == b.0) {
            modules += &format!("    pub mod {} {{\n", constants[0].0);
            for (_, identifier, text, kind) in constants {
                let (kind, maker) = match kind {
                    Type::Name => ("Name".to_owned(), "Name"),
                    Type::Property(value) => (format!("map::Property<{value}>"), "map::Property"),
                };
                modules += &format!(
                    "        pub const {identifier}: ::gx::{kind} = ::gx::{maker}::new({text:?});\n"
                );
            }
            modules += "    }\n";
        }
        match modules.is_empty() {
            true => modules,
            false => format!("#[allow(nonstandard_style, missing_docs)]\npub mod {item} {{\n{modules}}}\n\n"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gets_an_identifier_of_its_own_and_stays_text() {
        let mut constants = Constants::default();
        for text in ["walk", "Walk", "walk 2", "", "?", "\"); fn x() {}"] {
            constants.add("tag", text, Type::Name).unwrap();
        }
        for kind in ["i32", "f32", "bool"] {
            constants.add("property", "speed", Type::Property(kind.into())).unwrap();
        }
        assert_eq!(
            constants.paths(),
            ["property::SPEED", "property::SPEED_2", "tag::FN_X", "tag::WALK", "tag::WALK_3", "tag::WALK_2"]
        );
        assert!(
            constants.declare("HERO").contains(r#"FN_X: ::gx::Name = ::gx::Name::new("\"); fn x() {}");"#)
        );
    }

    #[test]
    fn two_names_with_one_hash_are_refused() {
        let mut constants = Constants::default();
        constants.add("tag", "costarring", Type::Name).unwrap();
        assert!(constants.add("tag", "liquid", Type::Name).unwrap_err().contains("same hash"));
    }
}
