//! `pocket upgrade`: replaces a project's copy of the platform with this `pocket`'s.
//!
//! Every step replaces one whole file, a file that is already new counts as unedited, and the new record is written
//! last. So a run that was stopped anywhere is finished by the next.

mod manifests;
mod plan;

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process};

use anyhow::{Context, Result, bail, ensure};
use gx_cross::Lock;
use gx_desktop::terminal::println;
use toml::Value;

use self::manifests::Edit;
use self::plan::{Plan, files_under};
use crate::platform::{self, FOLDER, Files, RECORD, RELEASE, Record};
use crate::sources;

/// Where the user's versions of edited files go, in the project.
const EDITS: &str = "pocket-gx-edits";
/// Where a copy with no record goes, since its edits cannot be found.
const UNKNOWN: &str = "pocket-gx-old";
/// How the name of a file starts while it is being written.
const PART: &str = ".upgrade-";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A project made by `pocket new` [default: the one that you are in]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub(crate) fn run(Args { folder, dry_run }: Args) -> Result<()> {
    let here = env::current_dir()?;
    let project = folder.as_deref().or_else(|| project_around(&here)).unwrap_or(&here);
    let report =
        upgrade(project, dry_run).with_context(|| format!("cannot upgrade {}", project.display()))?;
    println!("{}", report.trim());
    Ok(())
}

fn project_around(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|folder| folder.join(FOLDER).join(RECORD).exists() || check_project(folder).is_ok())
}

fn text_at<'a>(manifest: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().try_fold(manifest, |table, key| table.get(key))?.as_str()
}

fn check_project(project: &Path) -> Result<()> {
    const NOT_OURS: &str = "it is not a project made by `pocket new`";
    let read = || -> Result<Value> { Ok(toml::from_str(&fs::read_to_string(project.join("Cargo.toml"))?)?) };
    let manifest = read().context("cannot read its Cargo.toml").context(NOT_OURS)?;
    let keys = ["workspace", "dependencies", "pocket-gx", "path"];
    let Some(core) = text_at(&manifest, &keys[1..]).or(text_at(&manifest, &keys)) else {
        bail!("{NOT_OURS}: its Cargo.toml has no path to pocket-gx");
    };
    ensure!(
        project.join(core).starts_with(project.join(FOLDER)),
        "{NOT_OURS}: it takes the platform from {core}, and not from a copy in {FOLDER}"
    );
    ensure!(
        !platform::is_checkout(&project.join(FOLDER)),
        "{FOLDER} is a whole checkout of Pocket GX: update it with Git"
    );
    Ok(())
}

/// Returns what to tell the user.
fn upgrade(project: &Path, is_dry_run: bool) -> Result<String> {
    check_project(project)?;
    let copy = project.join(FOLDER);
    let (record, files) = (Record::read(&copy)?, platform::files()?);
    let aside = (record.is_none() && copy.exists())
        .then(|| numbered(project.join(UNKNOWN), |path| Ok(path.exists())));
    let aside = aside.transpose()?;
    let (old, new) = (record.unwrap_or_default(), Record::of(&files));
    // Nothing is at `aside` yet, so every file then counts as added.
    let plan = Plan::new(aside.as_ref().unwrap_or(&copy), &old, &new)?;
    let edits = manifests::edits(project)?;
    let mut report = String::new();
    let in_copy = |names: &[String]| Vec::from_iter(names.iter().map(|name| format!("{FOLDER}/{name}")));

    if old == new && plan.missing.is_empty() && edits.is_empty() {
        list(&mut report, "You have edited these files, which stay as they are:", &in_copy(&plan.edited));
        return Ok(report + &format!("The project is up to date, at release {RELEASE}.\n"));
    }
    let lock = merged_lock(project)?;
    if !is_dry_run {
        let moved = aside.iter().try_for_each(|aside| Ok(fs::rename(&copy, aside)?));
        moved.and_then(|()| apply(project, &plan, &files, &old, &edits, lock.as_deref())).context(
            "it stopped part of the way. Nothing is lost: put this right, and run `pocket upgrade` again",
        )?;
        platform::settle_lock(project);
    }

    let changes = [
        ("updated", &plan.updated),
        ("added", &plan.added),
        ("removed", &plan.removed),
        ("restored", &plan.missing),
    ];
    for (change, names) in changes {
        names.iter().try_for_each(|name| writeln!(report, "{change:>9} {FOLDER}/{name}"))?;
    }
    for Edit { path, changes, .. } in &edits {
        writeln!(report, "  updated {}: {}", path.strip_prefix(project)?.display(), changes.join("; "))?;
    }
    if lock.is_some() {
        report += "  updated Cargo.lock, with the tested versions of new libraries. Your versions stay\n";
    }
    let [updated, added, removed, _] = changes.map(|(_, names)| names.len());
    let done = if is_dry_run { "Nothing was changed. This would upgrade" } else { "Upgraded" };
    writeln!(
        report,
        "\n{done} to release {RELEASE}: {updated} files updated, {added} added and {removed} removed."
    )?;
    if let Some(aside) = aside {
        let (moved, name) =
            (if is_dry_run { "would move" } else { "has moved" }, aside.strip_prefix(project)?);
        writeln!(
            report,
            "\n{FOLDER} had no {RECORD} to find your edits by, so all of it {moved} to {}. Carry over any that you made, \
             and then delete that.",
            name.display()
        )?;
    }
    list(&mut report, "You added these files, which stay:", &in_copy(&plan.foreign));
    if is_dry_run {
        list(
            &mut report,
            &format!("You have edited these files. Your versions would move to {EDITS}:"),
            &in_copy(&plan.edited),
        );
    } else {
        // The folder also holds what an interrupted run put there.
        let kept =
            Vec::from_iter(files_under(&project.join(EDITS))?.iter().map(|name| format!("{EDITS}/{name}")));
        let heading = format!(
            "You had edited files in {FOLDER}. Carry over what you still need from your versions, and then delete them:"
        );
        list(&mut report, &heading, &kept);
    }
    Ok(report)
}

fn list(report: &mut String, heading: &str, names: &[String]) {
    if !names.is_empty() {
        *report += &format!("\n{heading}\n    {}\n", names.join("\n    "));
    }
}

/// The project's lock file with our versions of the libraries that it lacks, unless that changes nothing.
fn merged_lock(project: &Path) -> Result<Option<String>> {
    let Some(theirs) = plan::read(&project.join("Cargo.lock"))? else { return Ok(None) };
    let merge = || -> Result<Option<String>> {
        let theirs = Lock::parse(str::from_utf8(&theirs)?)?;
        let merged = theirs.clone().filled_from(Lock::parse(sources::text("Cargo.lock")?)?);
        (merged != theirs).then(|| merged.to_text()).transpose()
    };
    merge().context("its Cargo.lock is damaged")
}

fn apply(
    project: &Path,
    plan: &Plan,
    files: &Files,
    old: &Record,
    edits: &[Edit],
    lock: Option<&str>,
) -> Result<()> {
    let copy = project.join(FOLDER);
    fs::create_dir_all(&copy)?;
    for entry in
        fs::read_dir(&copy)?.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(PART))
    {
        fs::remove_file(entry.path())?;
    }
    let part = copy.join(format!("{PART}{}", process::id()));
    let write = |path: &Path, bytes: &[u8]| {
        replace(path, bytes, &part).with_context(|| format!("cannot write {}", path.display()))
    };

    for name in &plan.edited {
        let bytes = fs::read(copy.join(name))?;
        let holds_another = |path: &Path| Ok(plan::read(path)?.is_some_and(|kept| kept != bytes));
        write(&numbered(project.join(EDITS).join(name), holds_another)?, &bytes)?;
    }
    write(&copy.join(RECORD), Record { upgrading_to: Some(RELEASE), ..old.clone() }.to_text()?.as_bytes())?;
    for name in &plan.removed {
        let path = copy.join(name);
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    // Cargo takes every folder in gx for a crate. Only an empty one can be removed like this.
    for name in old.files.keys() {
        Path::new(name).ancestors().skip(1).take_while(|folder| *folder != "").for_each(|folder| {
            let _ = fs::remove_dir(copy.join(folder));
        });
    }
    for name in plan.updated.iter().chain(&plan.added).chain(&plan.missing) {
        write(&copy.join(name), &files[name.as_str()])?;
    }
    edits.iter().try_for_each(|edit| write(&edit.path, edit.text.as_bytes()))?;
    lock.map(|lock| write(&project.join("Cargo.lock"), lock.as_bytes())).transpose()?;
    write(&copy.join(RECORD), Record::of(files).to_text()?.as_bytes())
}

/// `wanted`, with a number added if it is taken.
fn numbered(wanted: PathBuf, is_taken: impl Fn(&Path) -> Result<bool>) -> Result<PathBuf> {
    let (mut path, mut number) = (wanted.clone(), 1);
    while is_taken(&path)? {
        number += 1;
        path = wanted.with_added_extension(number.to_string());
    }
    Ok(path)
}

/// Leaves `path` either as it was or whole, by way of the file `part`.
fn replace(path: &Path, bytes: &[u8], part: &Path) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = File::create(part)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(part, path)
}
