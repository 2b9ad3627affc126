//! `pocket upgrade`: replaces a project's copy of the platform with this `pocket`'s.
//!
//! Every step replaces one whole file, a file that is already new counts as unedited, and the new record is written
//! last. So a run that was stopped anywhere is finished by the next.

mod plan;

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process};

use anyhow::{Context, Result, bail, ensure};
use gx_desktop::terminal::println;
use toml::Value;

use self::plan::{Plan, files_under};
use crate::platform::{self, FOLDER, Files, RECORD, RELEASE, Record};
use crate::sources;

/// Where the user's versions of edited files go, in the project.
const EDITS: &str = "pocket-gx-edits";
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

/// Refuses to go on in a project whose crates are partly of one release and partly of another.
pub(crate) fn check_finished(folder: &Path) -> Result<()> {
    let record = project_around(folder).and_then(|project| Record::read(&project.join(FOLDER)).ok());
    ensure!(
        record.is_none_or(|record| record.upgrading_to.is_none()),
        "this project's upgrade was interrupted: run `pocket upgrade` to finish it"
    );
    Ok(())
}

fn project_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| check_project(folder).is_ok())
}

fn read_manifest(folder: &Path) -> Result<Value> {
    Ok(toml::from_str(&fs::read_to_string(folder.join("Cargo.toml"))?)?)
}

fn text_at<'a>(manifest: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().try_fold(manifest, |table, key| table.get(key))?.as_str()
}

fn check_project(project: &Path) -> Result<()> {
    const NOT_OURS: &str = "it is not a project made by `pocket new`";
    let manifest = read_manifest(project).context("cannot read its Cargo.toml").context(NOT_OURS)?;
    let keys = ["workspace", "dependencies", "pocket-gx", "path"];
    let Some(core) = text_at(&manifest, &keys[1..]).or(text_at(&manifest, &keys)) else {
        bail!("{NOT_OURS}: its Cargo.toml has no path to pocket-gx");
    };
    ensure!(
        ["gx/api", "gx/core"].iter().any(|path| project.join(core) == project.join(FOLDER).join(path)),
        "{NOT_OURS}: it takes the platform from {core}, and not from a copy in {FOLDER}"
    );
    ensure!(
        !project.join(FOLDER).join("tools/pocket").exists(),
        "{FOLDER} is a whole checkout of Pocket GX: update it with Git"
    );
    Ok(())
}

/// Catches a later release's copy that has lost its record.
fn check_version(copy: &Path) -> Result<()> {
    let (manifest, own) = (read_manifest(copy).ok(), env!("CARGO_PKG_VERSION"));
    let version =
        manifest.as_ref().and_then(|it| text_at(it, &["workspace", "package", "version"])).unwrap_or(own);
    let numbers =
        |text: &str| Vec::from_iter(text.split(['.', '-']).map_while(|part| part.parse::<u64>().ok()));
    ensure!(
        numbers(version) <= numbers(own),
        "it is from a newer release, {version}, and this pocket is {own}. Install a newer pocket"
    );
    Ok(())
}

/// Returns what to tell the user.
fn upgrade(project: &Path, is_dry_run: bool) -> Result<String> {
    check_project(project)?;
    let copy = project.join(FOLDER);
    let (old, files) = (Record::read(&copy)?, platform::files()?);
    check_version(&copy)?;
    let new = Record::of(&files);
    let plan = Plan::new(&copy, &old, &new)?;
    let mut report = String::new();
    let in_copy = |names: &[String]| Vec::from_iter(names.iter().map(|name| format!("{FOLDER}/{name}")));

    if old == new && plan.missing.is_empty() {
        list(&mut report, "You have edited these files, which stay as they are:", &in_copy(&plan.edited));
        return Ok(report + &format!("The project is up to date, at release {RELEASE}.\n"));
    }
    let lock = merged_lock(project)?;
    if !is_dry_run {
        apply(project, &plan, &files, &old, lock.as_deref()).context(
            "it stopped part of the way. Nothing is lost: put this right, and run `pocket upgrade` again",
        )?;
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
    if lock.is_some() {
        report += "  updated Cargo.lock, with the tested versions of new libraries. Your versions stay\n";
    }
    let [updated, added, removed, _] = changes.map(|(_, names)| names.len());
    let done = if is_dry_run { "Nothing was changed. This would upgrade" } else { "Upgraded" };
    writeln!(
        report,
        "\n{done} from release {} to {RELEASE}: {updated} files updated, {added} added and {removed} removed.",
        old.release
    )?;
    let heading = "A new project's Cargo.toml also has these settings, which you may want to copy:";
    list(&mut report, heading, &new_settings(&read_manifest(project)?)?);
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

/// The lines of the template's manifest that set up the build of a library which `manifest` does not mention.
/// Cargo takes such settings only from the user's own file.
fn new_settings(manifest: &Value) -> Result<Vec<String>> {
    let template: Value = toml::from_str(sources::text("tools/pocket/template/project.toml")?)?;
    let mut lines = Vec::new();
    for profile in ["dev", "release"] {
        let libraries =
            |manifest: &Value| manifest.get("profile")?.get(profile)?.get("package")?.as_table().cloned();
        let known = libraries(manifest).unwrap_or_default();
        for (name, settings) in libraries(&template).unwrap_or_default() {
            if let Some(settings) = settings.as_table().filter(|_| !known.contains_key(&name)) {
                let name = if name == "*" { "\"*\"" } else { &name };
                lines.push(format!("[profile.{profile}.package.{name}]"));
                lines.extend(settings.to_string().lines().map(str::to_owned));
            }
        }
    }
    Ok(lines)
}

/// The project's lock file with our versions of the libraries that it lacks, unless that changes nothing.
fn merged_lock(project: &Path) -> Result<Option<String>> {
    let Some(theirs) = plan::read(&project.join("Cargo.lock"))? else { return Ok(None) };
    let merge = || -> Result<Option<String>> {
        let theirs = str::from_utf8(&theirs)?;
        let merged = gx_cross::merge_locks(theirs, sources::text("Cargo.lock")?)?;
        Ok((merged.parse::<toml::Table>()? != theirs.parse()?).then_some(merged))
    };
    merge().context("its Cargo.lock is damaged")
}

fn apply(project: &Path, plan: &Plan, files: &Files, old: &Record, lock: Option<&str>) -> Result<()> {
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
        write(&place_for(&project.join(EDITS).join(name), &bytes)?, &bytes)?;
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
    lock.map(|lock| write(&project.join("Cargo.lock"), lock.as_bytes())).transpose()?;
    write(&copy.join(RECORD), Record::of(files).to_text()?.as_bytes())
}

/// `wanted`, with a number added if it holds some other edit.
fn place_for(wanted: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let (mut path, mut number) = (wanted.to_owned(), 1);
    while plan::read(&path)?.is_some_and(|kept| kept != bytes) {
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
