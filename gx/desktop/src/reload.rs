//! Reloads assets and levels when their files change.

use std::path::PathBuf;
use std::time::SystemTime;

use gx::packed::Storage;
use gx::{AssetFile, Cartridge};
use gx_assets::Notes;

/// Something that a game shows, converted from files.
pub trait Content {
    /// The files and folders that it was last read from.
    fn files(&self) -> Vec<PathBuf>;

    /// Its converted form, as the run starts.
    fn words(&self) -> &'static [u16];

    /// What to add to the cartridge's checksum, if the run starts with other files than those built in.
    fn checksum_change(&self) -> u32 {
        0
    }

    /// Converts the files again.
    fn read(&mut self) -> Result<Vec<u16>, String>;

    /// Hands a conversion to the game.
    fn replace(&self, words: &'static [u16]);
}

/// An asset and the files that it was last made from: its own, and then others such as a map's tilesets.
struct Converted(&'static AssetFile, Vec<PathBuf>);

impl Content for Converted {
    fn files(&self) -> Vec<PathBuf> {
        self.1.clone()
    }

    fn words(&self) -> &'static [u16] {
        self.0.words()
    }

    fn read(&mut self) -> Result<Vec<u16>, String> {
        let mut notes = Notes::default();
        let read = gx_assets::convert_noting(&self.1[0], Storage::Fast, &mut notes);
        self.1.splice(1.., notes.parts);
        read.map_err(|error| error.to_string())
    }

    fn replace(&self, words: &'static [u16]) {
        self.0.replace(words);
    }
}

/// The time and size of each file, or `None` for one that is missing.
type Stamps = Vec<Option<(SystemTime, u64)>>;

fn stamps(content: &dyn Content) -> Stamps {
    let stamp = |path: &PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    content.files().iter().map(stamp).collect()
}

struct Watched {
    content: Box<dyn Content>,
    words: &'static [u16],
    loaded: Stamps,
    /// As of the last look. A change is loaded once two looks agree, so that a file being written is left alone.
    seen: Stamps,
    error: Option<String>,
}

/// What one round of reloading did.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Report {
    /// How many now differ from what the game had.
    pub(crate) reloaded: usize,
    pub(crate) errors: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Reloader {
    watched: Vec<Watched>,
    checksum: u32,
}

impl Reloader {
    pub(crate) fn new(cartridge: &Cartridge) -> Self {
        let mut reloader = Self { watched: Vec::new(), checksum: cartridge.sources_checksum() };
        let games = cartridge.games().iter().copied();
        for asset in [cartridge].into_iter().chain(games).flat_map(Cartridge::assets) {
            reloader.add(Box::new(Converted(asset, asset.files().iter().map(PathBuf::from).collect())));
        }
        reloader
    }

    pub(crate) fn add(&mut self, content: Box<dyn Content>) {
        self.checksum = self.checksum.wrapping_add(content.checksum_change());
        let loaded = stamps(&*content);
        // An installed game has no source files to watch.
        if loaded.iter().any(Option::is_some) {
            self.watched.push(Watched {
                words: content.words(),
                content,
                seen: loaded.clone(),
                loaded,
                error: None,
            });
        }
    }

    /// A replay's `sources`, for the content that the run starts with.
    pub(crate) fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The files that the content was converted from.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.watched.iter().flat_map(|watched| watched.content.files())
    }

    /// What is wrong with the first file that is still broken.
    pub(crate) fn error(&self) -> Option<&str> {
        self.watched.iter().find_map(|watched| watched.error.as_deref())
    }

    /// Reloads what has changed and then settled, or with `everything`, all that has a file.
    pub(crate) fn reload(&mut self, everything: bool) -> Report {
        let mut report = Report::default();
        for watched in &mut self.watched {
            let now = stamps(&*watched.content);
            if everything || (now != watched.loaded && now == watched.seen) {
                let files = watched.content.files();
                let read = watched.content.read();
                watched.error = read.as_ref().err().cloned();
                if let Some(words) = read.ok().filter(|words| words != watched.words) {
                    report.reloaded += 1;
                    // The game may still borrow the old words, so each version is kept for good.
                    watched.words = words.leak();
                    watched.content.replace(watched.words);
                }
                report.errors.extend(watched.error.clone());
                // Stamps from before the reading catch a save that lands during it.
                watched.loaded =
                    if watched.content.files() == files { now.clone() } else { stamps(&*watched.content) };
            }
            watched.seen = now;
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Number(PathBuf);

    impl Content for Number {
        fn files(&self) -> Vec<PathBuf> {
            vec![self.0.clone()]
        }
        fn words(&self) -> &'static [u16] {
            &[]
        }
        fn read(&mut self) -> Result<Vec<u16>, String> {
            let number = std::fs::read_to_string(&self.0).unwrap().parse();
            number.map(|number| vec![number]).map_err(|_| "no number".into())
        }
        fn replace(&self, _: &'static [u16]) {}
    }

    #[test]
    fn a_change_is_loaded_once_it_settles_and_an_error_is_told_once() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("number");
        std::fs::write(&path, "1").unwrap();
        let mut reloader = Reloader::default();
        reloader.add(Box::new(Number(path.clone())));
        reloader.add(Box::new(Number(dir.path().join("never there"))));
        let broken = Report { reloaded: 0, errors: vec!["no number".into()] };
        let loaded = Report { reloaded: 1, errors: vec![] };
        for (text, report) in [("one", broken), ("22", loaded), ("0022", Report::default())] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(
                [(); 3].map(|()| reloader.reload(false)),
                [Report::default(), report, Report::default()]
            );
        }
        assert_eq!(reloader.reload(true).reloaded, 0);
        std::fs::write(&path, "7").unwrap();
        assert_eq!(reloader.reload(true).reloaded, 1);
    }

    #[test]
    fn a_map_follows_the_files_that_it_names() {
        let dir = tempfile::tempdir().unwrap();
        let write_map = |picture: &str| {
            let head = r#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">"#;
            let map = format!(r#"{head}<imagelayer><image source="{picture}"/></imagelayer></map>"#);
            std::fs::write(dir.path().join("a.tmx"), map).unwrap();
        };
        let paint = |name: &str, width| image::RgbImage::new(width, 1).save(dir.path().join(name)).unwrap();
        let path = |name: &str| &*dir.path().join(name).display().to_string().leak();
        write_map("old.bmp");
        paint("old.bmp", 1);
        let words = &*gx_assets::convert(path("a.tmx"), Storage::Fast).unwrap().leak();
        let map = Box::leak(Box::new(gx::Asset::new(gx::map::Map::from_packed(words))));
        let file = AssetFile::new(map, vec![path("a.tmx"), path("old.bmp")].leak(), words, 0);
        let mut reloader = Reloader::new(&Cartridge::new::<Blank>("a", "A").with_assets(vec![file].leak()));

        let mut settle = || {
            [(); 2].map(|()| reloader.reload(false)).map(|report| (report.reloaded, report.errors.len()))[1]
        };
        paint("old.bmp", 9);
        assert_eq!(settle(), (1, 0));
        write_map("not yet there.bmp");
        assert_eq!(settle(), (0, 1));
        paint("not yet there.bmp", 2);
        assert_eq!(settle(), (1, 0));
    }

    struct Blank;

    impl gx::Game for Blank {
        fn new(_: &mut gx::Context) -> Self {
            Self
        }
        fn update(&mut self, _: &mut gx::Context) {}
        fn draw(&self, _: &mut dyn gx::GXGraphics) {}
    }
}
