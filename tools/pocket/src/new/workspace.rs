//! Keeps a new project from breaking a Cargo workspace that it is made in.
//!
//! A project is a workspace of its own, since Cargo takes profiles only from a root and allows one copy of the platform
//! in a lock file. A workspace around it whose `members` match its folder would no longer load.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gx_desktop::terminal::println;
use toml_edit::{Array, DocumentMut, Item};

use crate::platform;

/// Adds `project`, which is canonical, to the `exclude` of each workspace that would take it for a member.
pub(super) fn keep_out(project: &Path) -> Result<()> {
    for root in project.ancestors().skip(1) {
        let path = root.join("Cargo.toml");
        let old = fs::read_to_string(&path).unwrap_or_default();
        let Ok(mut manifest) = old.parse::<DocumentMut>() else { continue };
        let (members, excluded) = (list(&manifest, "members"), list(&manifest, "exclude"));
        let inside = project.strip_prefix(root)?;
        let taken = members.iter().filter_map(|member| matched_part(member, inside));
        let Some(taken) = taken.filter(|part| !root.join(part).join("Cargo.toml").exists()).min() else {
            continue;
        };
        // Cargo excludes nothing that is under a member's own name.
        ensure!(
            !members.iter().any(|member| root.join(&taken).starts_with(root.join(member))),
            "it would be a member of the workspace in {}, and a game is a workspace of its own. Choose a folder \
             that its `members` do not match",
            root.display()
        );
        if excluded.iter().any(|folder| root.join(&taken).starts_with(root.join(folder))) {
            continue;
        }
        let name = Vec::from_iter(taken.iter().map(|part| part.to_string_lossy())).join("/");
        let exclude = manifest["workspace"]["exclude"].or_insert(Item::Value(Array::new().into()));
        exclude.as_array_mut().context("the workspace's `exclude` is not a list")?.push(&name);
        fs::write(&path, platform::rewritten(&manifest, &old))
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("Added {name} to `exclude` in {}, since a game is a workspace of its own.", path.display());
    }
    Ok(())
}

fn list(manifest: &DocumentMut, key: &str) -> Vec<PathBuf> {
    let items = manifest.get("workspace").and_then(|workspace| workspace.get(key)?.as_array());
    items.into_iter().flatten().filter_map(|item| Some(item.as_str()?.into())).collect()
}

/// The start of `folder` that a pattern matches, or all of it if the pattern may match something inside.
fn matched_part(pattern: &Path, folder: &Path) -> Option<PathBuf> {
    let mut matched = PathBuf::new();
    for (pattern, name) in pattern.iter().filter(|&part| part != ".").zip(folder) {
        let is_match = glob::Pattern::new(pattern.to_str()?).ok()?.matches(&name.to_string_lossy());
        is_match.then(|| matched.push(name))?;
    }
    Some(matched)
}
