//! Recolours a picture by its palette alone.

use core::hash::{Hash, Hasher};

use super::ColorEffect;
use crate::bitmap::{Colors, Identity};
use crate::hash::WordHasher;
use crate::{Bitmap, Color};

/// The palette that was last put through a scope's effect.
pub(super) struct LastPalette {
    /// What the key has become. No other entry has that colour.
    key: Option<Color>,
    /// The id that an asset has with it.
    id: u64,
    /// The id and the palette's address of the asset that it came from, with the key and the tint.
    source: Option<(u64, usize, Option<Color>, Color)>,
    colors: [u16; 256],
}

impl LastPalette {
    #[inline(always)]
    pub(super) const fn new() -> Self {
        Self { key: None, id: 0, source: None, colors: [0; _] }
    }

    /// `bitmap` with `tint` and then `effect` applied, and the key to draw it with, if it has a palette. Any stand-in
    /// that it has is `key`.
    #[inline(always)]
    pub(super) fn recolor<'a>(
        &'a mut self,
        bitmap: &Bitmap<'a>,
        key: Option<Color>,
        tint: Color,
        effect: &ColorEffect<'_>,
    ) -> Option<(Bitmap<'a>, Option<Color>)> {
        let palette = &bitmap.colors.palette()[..bitmap.palette_length.into()];
        if palette.is_empty() {
            return None;
        }
        let id = if let Identity::Known(id) = bitmap.identity { Some(id) } else { None };
        let source = id.map(|id| (id, palette.as_ptr().addr(), key, tint));
        if source.is_none() || self.source != source {
            self.source = source;
            self.fill(palette, key, tint, effect);
        }
        let colors = match bitmap.colors {
            Colors::Indexed4(_, bytes) => Colors::Indexed4(self.colors.first_chunk()?, bytes),
            Colors::Indexed8(_, bytes) => Colors::Indexed8(&self.colors, bytes),
            Colors::Rgb565(_) => return None,
        };
        let identity = if id.is_some() { Identity::Known(self.id) } else { bitmap.identity };
        Some((Bitmap { colors, identity, stand_in: bitmap.stand_in.and(self.key), ..*bitmap }, self.key))
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", allow(unsafe_code), unsafe(link_section = ".text.gx_ram"))]
    fn fill(&mut self, palette: &[u16], key: Option<Color>, tint: Color, effect: &ColorEffect<'_>) {
        let mut hasher = WordHasher::new();
        (self.source.map(|source| source.0), key, tint, effect).hash(&mut hasher);
        self.id = hasher.finish();

        let colors = &mut self.colors[..palette.len()];
        colors.copy_from_slice(palette);
        if tint != Color::WHITE {
            ColorEffect::Tint(tint).apply_to_all(colors);
        }
        effect.apply_to_all(colors);
        // The search for a free colour starts among the magentas, which art seldom has.
        self.key = key.and_then(|Color(key)| {
            (0..Color::MAGENTA.0).rfind(|&free| rekey(colors, palette, key, free)).map(Color)
        });
    }
}

/// Puts `new` wherever `palette` has `key`, and says whether it is nowhere else.
#[inline(always)]
fn rekey(colors: &mut [u16], palette: &[u16], key: u16, new: u16) -> bool {
    colors.iter_mut().zip(palette).all(|(color, &old)| {
        if old == key {
            *color = new;
        }
        old == key || *color != new
    })
}
