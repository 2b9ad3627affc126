//! Reads level files into a set.

use std::path::{Path, PathBuf};

use gx_assets::Storage;

use crate::images::{self, Gallery};
use crate::layout::Layout;
use crate::problem::{Fault, Problem, Warnings};
use crate::records::{Kind, Records};
use crate::{folder, limits, names, pack, xml};

/// Levels that can be played, with their images.
#[derive(Default)]
pub struct Set {
    levels: Vec<Level>,
    gallery: Gallery,
    folder_warnings: Vec<Problem>,
    sources: Vec<PathBuf>,
}

/// One level of a [`Set`].
pub struct Level {
    file: PathBuf,
    warnings: Vec<Problem>,
    pub(crate) layout: Layout,
    /// For each image of the file, its place in the set's gallery.
    pub(crate) pictures: Vec<usize>,
}

impl Level {
    /// The file that this level came from.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// What is odd about this level, in line order.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

/// Reads a folder of levels, or one level file as a set of one.
///
/// # Errors
///
/// The first reason why a level cannot be played.
pub fn read(path: impl AsRef<Path>) -> Result<Set, Problem> {
    let mut set = Set::default();
    for file in set.list(path.as_ref())? {
        set.add(&file)?;
    }
    Ok(set)
}

/// Like [`read`], but goes on past a bad level. Returns the good levels, and an error for each of the rest.
pub fn check(path: impl AsRef<Path>) -> (Set, Vec<Problem>) {
    let mut set = Set::default();
    let errors = match set.list(path.as_ref()) {
        Ok(files) => files.iter().filter_map(|file| set.add(file).err()).collect(),
        Err(error) => vec![error],
    };
    (set, errors)
}

impl Set {
    /// The levels, in playing order.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// Every warning: the levels' own, then [those about the folder](Self::folder_warnings).
    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.levels.iter().flat_map(Level::warnings).chain(&self.folder_warnings)
    }

    /// Warnings about files of the folder that are not played.
    pub fn folder_warnings(&self) -> &[Problem] {
        &self.folder_warnings
    }

    /// Every file and folder that was read, which are those to watch for changes. After [`check`], that
    /// includes the files at fault. Levels that are in the folder but not played count too.
    pub fn sources(&self) -> Vec<PathBuf> {
        // A file that appears, such as an image that was missing, changes only its folder.
        let folders = self.sources.iter().filter(|path| !path.is_dir()).filter_map(|file| file.parent());
        let folders = folders.map(|folder| if folder == Path::new("") { Path::new(".") } else { folder });
        let unplayed = self.folder_warnings.iter().map(|warning| warning.file.as_path());
        let mut sources: Vec<_> =
            folders.chain(unplayed).map(Path::to_owned).chain(self.sources.clone()).collect();
        sources.sort();
        sources.dedup();
        sources
    }

    /// A checksum of the levels' files and their images, for a replay's `sources`.
    pub fn checksum(&self) -> u32 {
        gx_assets::checksum("", self.sources.iter().filter(|path| path.is_file()))
    }

    /// The set in the form that the game reads in place. A picture is stored once, however many levels
    /// and files have it.
    pub fn pack(&self, storage: Storage) -> Vec<u16> {
        pack::set(&self.levels, self.gallery.pictures(), storage)
    }

    fn list(&mut self, path: &Path) -> Result<Vec<PathBuf>, Problem> {
        let path = names::locate(path);
        self.sources.push(path.clone());
        if path.is_dir() { folder::level_files(&path, &mut self.folder_warnings) } else { Ok(vec![path]) }
    }

    fn add(&mut self, file: &Path) -> Result<(), Problem> {
        self.sources.push(file.to_owned());
        let level = self.read_level(file).map_err(|fault| fault.in_file(file))?;
        self.levels.push(level);
        Ok(())
    }

    fn read_level(&mut self, file: &Path) -> Result<Level, Fault> {
        let text = gx_assets::read_text(file, limits::XML_BYTES);
        let root = xml::parse(&text.map_err(|error| Fault::whole_file(error.cause()))?)?;
        let mut warnings = Warnings::default();
        let records = Records::find(&root, &mut warnings);
        let folder = file.parent().unwrap_or(Path::new(""));
        let images = images::measure(&records.all(Kind::Image)?, folder, &mut self.sources)?;
        let layout = Layout::of(&records, &images, &mut warnings)?;
        let pictures = images.iter().map(|image| self.gallery.add(image)).collect::<Result<_, _>>()?;
        Ok(Level { file: file.to_owned(), warnings: warnings.in_file(file), layout, pictures })
    }
}
