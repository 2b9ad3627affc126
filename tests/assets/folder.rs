//! A scratch folder of assets.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use gx::map::Map;
use gx::{AnimationSheet, Asset, Color, Random};
use gx_assets::{Notes, Storage};
use image::{Rgba, RgbaImage};

use crate::support::{pocket, succeeds};

pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Saves noise in the screen's colours. With `holes`, a quarter of it is that.
    pub(crate) fn noise(&self, name: &str, width: u32, height: u32, holes: Option<[u8; 4]>) -> &Self {
        let mut random = Random::new((width * height).into());
        let image = RgbaImage::from_fn(width, height, |_, _| {
            let [red, green, blue] = Color::from_rgb565(random.range(0..0xF000) as u16).to_rgb888();
            Rgba(holes.filter(|_| random.range(0..4) == 0).unwrap_or([red, green, blue, 255]))
        });
        image.save(self.path(name)).unwrap();
        self
    }

    /// The words and the warnings, or the cause of a refusal.
    pub(crate) fn convert(&self, name: &str) -> Result<(&'static [u16], Vec<String>), String> {
        let mut notes = Notes::default();
        let words = gx_assets::convert_noting(&self.path(name), Storage::Compact, &mut notes);
        let prefix = format!("{}/", self.0.path().display());
        Ok((words.map_err(|error| error.cause().replace(&prefix, ""))?.leak(), notes.warnings))
    }

    pub(crate) fn map(&self, name: &str) -> &'static Asset<Map> {
        Box::leak(Box::new(Asset::new(Map::from_packed(self.convert(name).unwrap().0))))
    }

    pub(crate) fn animation(&self, name: &str) -> &'static Asset<AnimationSheet> {
        Box::leak(Box::new(Asset::new(AnimationSheet::from_packed(self.convert(name).unwrap().0))))
    }

    #[track_caller]
    pub(crate) fn refuses(&self, name: &str, content: impl AsRef<[u8]>, cause: &str) {
        let error = self.write(name, content).convert(name).map(|_| ()).expect_err(cause);
        assert!(error.contains(cause), "{error:?} lacks {cause:?}");
    }

    /// Converts copies of `content` that are cut short or have bytes changed. Some must fail, and none may panic.
    pub(crate) fn survives_damage(&self, name: &str, content: &[u8]) {
        let (mut random, mut refused) = (Random::new(7), 0);
        for round in 0..300 {
            let mut damaged = content.to_vec();
            for _ in 0..random.range(1..3) {
                let byte = [0, 1, b'-', b'9', b'"', 0x7F, 0xFF][random.range(0..7) as usize];
                damaged[random.range(0..content.len() as i32) as usize] = byte;
            }
            damaged.truncate(if round % 8 == 0 { round * content.len() / 300 } else { content.len() });
            refused += usize::from(self.write(name, damaged).convert(name).is_err());
        }
        assert!(refused > 30, "{name}");
    }

    pub(crate) fn asset(&self, args: &str) -> Command {
        let mut command = pocket(self.0.path());
        command.arg("asset").args(args.split(' '));
        command
    }

    pub(crate) fn preview(&self, args: &str) -> RgbaImage {
        succeeds(&mut self.asset(&format!("preview {args} --output preview.png")));
        image::open(self.path("preview.png")).unwrap().into_rgba8()
    }
}

/// A map of `columns` by `rows` cells of 8x8 pixels.
pub(crate) fn tmx(columns: u32, rows: u32, body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="8" tileheight="8">
{body}
</map>"#
    )
}

/// A tileset of the 8x8 tiles in `tiles.png`.
pub(crate) fn tileset(body: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8"><image source="tiles.png"/>{body}</tileset>"#
    )
}

pub(crate) fn layer(attributes: &str, columns: usize, cells: &[u32]) -> String {
    let (rows, csv) = (cells.len() / columns, Vec::from_iter(cells.iter().map(u32::to_string)).join(","));
    format!(
        r#"<layer {attributes} width="{columns}" height="{rows}"><data encoding="csv">{csv}</data></layer>"#
    )
}
