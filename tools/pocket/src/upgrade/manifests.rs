//! The changes that a release needs in a project's own manifests. Comments and layout stay as they are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Formatted, Item};

use crate::platform;

/// A manifest's new text, and what has changed in it.
pub(super) struct Edit {
    pub path: PathBuf,
    pub text: String,
    pub changes: Vec<&'static str>,
}

pub(super) fn edits(project: &Path) -> Result<Vec<Edit>> {
    let (template, mut edits) = (platform::project_manifest()?, Vec::new());
    for path in platform::own_files(project).filter(|path| path.ends_with("Cargo.toml")) {
        let old = fs::read_to_string(&path)?;
        let mut manifest: DocumentMut = old.parse().with_context(|| path.display().to_string())?;
        let mut moved = Moved(false);
        moved.visit_document_mut(&mut manifest);
        let mut changes = Vec::from_iter(moved.0.then_some("pocket-gx is now in gx/api"));
        if path.parent() == Some(project) && moved.0 {
            changes.extend(optimise_libraries(&mut manifest).map(|_| "libraries are optimised"));
            changes.extend(add_gamepad(&mut manifest, &template).map(|_| "it has the feature `gamepad`"));
        }
        let text = platform::rewritten(&manifest, &old);
        edits.extend(moved.0.then_some(Edit { path, text, changes }));
    }
    Ok(edits)
}

/// Until release 3, the crate `pocket-gx` was in gx/core.
struct Moved(bool);

impl VisitMut for Moved {
    fn visit_table_like_kv_mut(&mut self, key: toml_edit::KeyMut<'_>, item: &mut Item) {
        let is_gx = item.get("package").and_then(Item::as_str).unwrap_or(key.get()) == "pocket-gx";
        let path = item.as_table_like_mut().and_then(|table| table.get_mut("path")?.as_value_mut());
        if let Some(path) = path.filter(|_| is_gx)
            && let Some(start) =
                path.as_str().and_then(|path| path.trim_end_matches('/').strip_suffix("pocket-gx/gx/core"))
        {
            let mut new = Formatted::new(format!("{start}pocket-gx/gx/api"));
            *new.decor_mut() = path.decor().clone();
            (*path, self.0) = (toml_edit::Value::String(new), true);
        }
        visit_mut::visit_table_like_kv_mut(self, key, item);
    }
}

/// Those releases' projects optimise only the crates that they name, and the loops have moved to others.
fn optimise_libraries(manifest: &mut DocumentMut) -> Option<Item> {
    let keys = ["profile", "dev", "package", "*"];
    let all =
        keys.iter().try_fold(manifest.as_item_mut(), |item, key| item.as_table_like_mut()?.get_mut(key))?;
    all.get("opt-level")?.as_integer().filter(|&level| level == 0)?;
    all.as_table_like_mut()?.remove("opt-level")
}

fn add_gamepad(manifest: &mut DocumentMut, template: &DocumentMut) -> Option<()> {
    manifest.get("dependencies")?.get("pocket-gx-desktop")?.get("optional")?;
    let features = manifest.get_mut("features").filter(|features| features.get("gamepad").is_none())?;
    features["gamepad"] = template["features"]["gamepad"].clone();
    Some(())
}
