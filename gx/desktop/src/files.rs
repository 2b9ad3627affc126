//! The check that no output of a command overwrites a source, an input, a save or another output.

mod sources;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Error, paths, store, terminal};

/// The files of one command. Each method takes any number of paths, so an `Option` will do.
///
/// Files are told apart as the system does it, so links and other spellings of a name hide nothing.
///
/// ```no_run
/// # let (level, picture) = (std::path::PathBuf::new(), std::path::PathBuf::new());
/// gx_desktop::Files::new().reads("the level", [&level]).writes("--output", [&picture]).check()?;
/// # Ok::<(), gx_desktop::Error>(())
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Files {
    inputs: Vec<Use>,
    outputs: Vec<Use>,
}

#[derive(Debug)]
struct Use {
    /// An option, or the thing that is made from the file.
    user: &'static str,
    path: PathBuf,
}

impl Files {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds inputs. `user` is the option that names them, or what is made from them, such as "the level".
    /// Folders and missing files are passed over.
    pub fn reads(mut self, user: &'static str, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(paths.into_iter().map(|path| Use { user, path: path.as_ref().into() }));
        self
    }

    /// Adds the outputs that `option` names. `-` is standard output.
    pub fn writes(mut self, option: &'static str, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.outputs.extend(paths.into_iter().map(|path| Use { user: option, path: path.as_ref().into() }));
        self
    }

    /// Call it before any work is done. It leaves every file as it was.
    ///
    /// # Errors
    /// If an output cannot be written, or is also an input, a save, another output or a source of anything.
    pub fn check(self) -> Result<(), Error> {
        let mut standard = self.outputs.iter().filter(|output| paths::is_standard_output(&output.path));
        if let Some(first) = standard.next() {
            if let Some(second) = standard.next() {
                return Err(second.clash(first));
            }
            terminal::lend_output();
        }

        let mut trials = Trials::default();
        let mut taken: Vec<(Handle, &Use)> = Vec::new();
        for output in &self.outputs {
            let Some(handle) = trials.open(&output.path)? else { continue };
            if let Some((_, earlier)) = taken.iter().find(|(other, _)| *other == handle) {
                return Err(output.clash(earlier));
            }
            taken.push((handle, output));
        }
        // The outputs exist by now, so this finds one that would become a save too.
        let saves = store::files_in(&paths::data_dir());
        let saves = Vec::from_iter(saves.map(|path| Use { user: "a game's save", path }));
        let replaced =
            taken.iter().filter_map(|(_, output)| Some((output.path.canonicalize().ok()?, *output)));
        let replaced = replaced.filter(|(_, output)| !paths::is_standard_output(&output.path));
        let replaced = Vec::from_iter(replaced.filter(|(path, _)| !trials.0.contains(path)));
        let projects = replaced.iter().flat_map(|(path, _)| sources::of_projects(path));
        let projects = Vec::from_iter(projects.map(|path| Use { user: "the game", path }));
        for input in self.inputs.iter().chain(&saves).chain(&projects).filter(|input| input.path.is_file()) {
            let Ok(handle) = Handle::from_path(&input.path) else { continue };
            if let Some((_, output)) = taken.iter().find(|(other, _)| *other == handle) {
                return Err(output.clash(input));
            }
        }
        for (path, Use { user: option, path: name }) in &replaced {
            if let Some(cause) = sources::objection(option, path) {
                return Err(Error::new(format!(
                    "{}: {cause}: choose another name for {option}",
                    name.display()
                )));
            }
        }
        Ok(())
    }
}

impl Use {
    fn clash(&self, other: &Self) -> Error {
        let (path, option, user) = (self.path.display(), self.user, other.user);
        let alias =
            if other.path == self.path { String::new() } else { format!(" (as {})", other.path.display()) };
        let advice = format!("choose another name for {option}");
        if user.starts_with('-') {
            Error::wrong_call(format!("{path} is given to two options, {option} and {user}{alias}: {advice}"))
        } else {
            Error::new(format!("{path}: {user} is made from this file{alias}: {advice}"))
        }
    }
}

/// Outputs that were made only to see which files they would be. They are removed again.
#[derive(Default)]
struct Trials(Vec<PathBuf>);

impl Trials {
    /// `None` for a device or a pipe, where nothing is overwritten and opening may block.
    fn open(&mut self, path: &Path) -> Result<Option<Handle>, Error> {
        if paths::is_standard_output(path) {
            return Ok(Handle::stdout().ok());
        }
        if path.is_dir() {
            return Err(Error::writing(path, "it is a folder"));
        }
        let is_new = !path.exists();
        if !is_new && !path.is_file() {
            return Ok(None);
        }
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|cause| Error::writing(path, cause))?;
        // Through a link that led nowhere, the new file is at the link's end.
        self.0.extend(path.canonicalize().ok().filter(|_| is_new));
        Ok(Handle::from_file(file).ok())
    }
}

impl Drop for Trials {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| drop(fs::remove_file(path)));
    }
}
