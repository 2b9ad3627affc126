//! A project's copy of the platform, and the record of what was copied.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gx_desktop::terminal::println;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use toml_edit::DocumentMut;
use walkdir::{DirEntry, WalkDir};

use crate::sources::{self, SOURCES};

/// The number of the release that this `pocket` belongs to. docs/releases.md says when it rises.
pub(crate) const RELEASE: u32 = 3;
/// Where the copy is in a project. The template's project.toml names it too.
pub(crate) const FOLDER: &str = "pocket-gx";
/// The record's name in that folder.
pub(crate) const RECORD: &str = "release.toml";

/// Files by their paths in the copy.
pub(crate) type Files = BTreeMap<&'static str, Cow<'static, [u8]>>;

/// The copy that this `pocket` makes, apart from its record.
pub(crate) fn files() -> Result<Files> {
    // `cargo fmt --all` in a project reaches these crates, and would make every file look edited.
    let mut files = Files::from([(".rustfmt.toml", b"disable_all_formatting = true\n".into())]);
    for &(name, bytes) in SOURCES {
        if name == "Cargo.toml" {
            files.insert(name, manifest(bytes)?.into_bytes().into());
        } else if name.starts_with("gx/") || name.starts_with("LICENSE") {
            files.insert(name, bytes.into());
        }
    }
    Ok(files)
}

/// The repository's workspace, cut down to the crates under gx/.
fn manifest(manifest: &[u8]) -> Result<String> {
    let mut manifest: Table = toml::from_slice(manifest)?;
    manifest.remove("profile");
    let workspace = manifest["workspace"].as_table_mut().context("no workspace")?;
    workspace.remove("default-members");
    workspace.insert("members".into(), vec!["gx/*"].into());
    let dependencies = workspace["dependencies"].as_table_mut().context("no dependencies")?;
    dependencies.retain(|_, entry| {
        entry.get("path").and_then(Value::as_str).is_none_or(|path| path.starts_with("gx/"))
    });
    Ok(manifest.to_string())
}

/// The `Cargo.toml` of a new project.
pub(crate) fn project_manifest() -> Result<DocumentMut> {
    Ok(sources::text("tools/pocket/template/project.toml")?.parse()?)
}

/// The text of a manifest that was read from `old`, with the line ends that it had.
pub(crate) fn rewritten(manifest: &DocumentMut, old: &str) -> String {
    let text = manifest.to_string();
    if old.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
}

/// Which of our libraries a project's lock file is to have depends on their features, which only Cargo can work out.
pub(crate) fn settle_lock(project: &Path) {
    if gx_cross::settle_lock(project).is_err() {
        println!("Cargo could not complete Cargo.lock just now. The next build without --locked does that.");
    }
}

/// The files that the user has put in a project, in the order of their names.
pub(crate) fn own_files(project: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(project).min_depth(1).sort_by_file_name().into_iter().filter_entry(|entry| {
        let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
        // A folder with a copy of its own is another project. Cargo tags a target folder, whatever its name.
        let is_other = path.join(FOLDER).exists() || path.join("CACHEDIR.TAG").exists();
        !(is_other || name == "target" || name.starts_with(FOLDER) || name.starts_with('.'))
    });
    entries.flatten().map(DirEntry::into_path)
}

/// Whether `folder` is the whole repository, and not a copy of its platform.
pub(crate) fn is_checkout(folder: &Path) -> bool {
    folder.join("tools/pocket").exists()
}

/// Refuses the copy in `folder` unless it is of this release. What `pocket` generates suits no other.
pub(crate) fn check_release(folder: &Path) -> Result<()> {
    if is_checkout(folder) {
        return Ok(());
    }
    let record = Record::read(folder).context("cannot build this project")?.unwrap_or_default();
    ensure!(
        record.upgrading_to.is_none(),
        "this project's upgrade was interrupted: run `pocket upgrade` to finish it"
    );
    ensure!(
        record.release == RELEASE,
        "this project has an earlier release of Pocket GX: run `pocket upgrade` in it"
    );
    Ok(())
}

/// A file's CRC-32, which is the same whichever line ends Git gives a text.
pub(crate) fn checksum(bytes: &[u8]) -> String {
    let text = str::from_utf8(bytes).map(|text| text.replace("\r\n", "\n"));
    format!("{:08x}", crc32fast::hash(text.as_ref().map_or(bytes, String::as_bytes)))
}

/// Which release a copy came from, and what its files were.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub(crate) struct Record {
    pub release: u32,
    /// The release that an upgrade set out for, until it has finished.
    pub upgrading_to: Option<u32>,
    /// Each file's checksum.
    pub files: BTreeMap<String, String>,
}

impl Record {
    pub(crate) fn of(files: &Files) -> Self {
        let files = files.iter().map(|(name, bytes)| (name.to_string(), checksum(bytes))).collect();
        Self { release: RELEASE, upgrading_to: None, files }
    }

    /// Reads the record of the copy in `folder`, if it has one, and refuses one from a later release.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(RECORD);
        let damaged = || {
            format!(
                "cannot read {}. Restore it, or delete it to have `pocket upgrade` move the whole folder aside",
                path.display()
            )
        };
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            text => text.with_context(damaged)?,
        };
        // A later release may lay the rest out differently.
        let table: Table = text.parse().with_context(damaged)?;
        let numbers = ["release", "upgrading_to"].into_iter().filter_map(|key| table.get(key)?.as_integer());
        let release = numbers.max().unwrap_or_default();
        ensure!(
            release <= RELEASE.into(),
            "it is from a newer release, {release}, and this pocket is from release {RELEASE}. Install a newer pocket"
        );
        let record: Self = table.try_into().with_context(damaged)?;
        let is_inside =
            |name: &String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(record.files.keys().all(is_inside), "{} names a file outside its folder", path.display());
        Ok(Some(record))
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        Ok(format!(
            "# `pocket upgrade` finds your edits by this. Keep it with the folder.\n{}",
            toml::to_string(self)?
        ))
    }
}
