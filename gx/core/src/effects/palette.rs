//! Recolours a picture by its palette alone.

use core::hash::{Hash, Hasher};

use super::ColorEffect;
use crate::bitmap::{Colors, Identity};
use crate::hash::WordHasher;
use crate::{Bitmap, Color};

/// The palette that was last put through a scope's effect.
#[derive(Default)]
pub(super) struct LastPalette(Option<Changed>);

struct Changed {
    colors: [u16; 256],
    /// What the key has become. No other entry has that colour.
    key: Option<Color>,
    id: u64,
    /// The id and the palette's address of the asset that it came from, with the key and the tint.
    source: Option<(u64, usize, Option<Color>, Color)>,
}

impl LastPalette {
    /// `bitmap` with `tint` and then `effect` applied, and the key to draw it with, if it has a palette. Any stand-in
    /// that it has is `key`.
    #[inline]
    pub(super) fn recolor<'a>(
        &'a mut self,
        bitmap: &Bitmap<'a>,
        key: Option<Color>,
        tint: Color,
        effect: &ColorEffect<'_>,
    ) -> Option<(Bitmap<'a>, Option<Color>)> {
        let palette =
            bitmap.colors.palette().get(..bitmap.palette_length.into()).filter(|used| !used.is_empty())?;
        let id = if let Identity::Known(id) = bitmap.identity { Some(id) } else { None };
        let source = id.map(|id| (id, palette.as_ptr().addr(), key, tint));
        let changed =
            self.0.get_or_insert_with(|| Changed { colors: [0; _], key: None, id: 0, source: None });
        if source.is_none() || changed.source != source {
            changed.fill(palette, key, tint, effect);
            let mut hasher = WordHasher::new();
            (id, key, tint, effect).hash(&mut hasher);
            (changed.id, changed.source) = (hasher.finish(), source);
        }
        let colors = match bitmap.colors {
            Colors::Indexed4(_, bytes) => Colors::Indexed4(changed.colors.first_chunk()?, bytes),
            Colors::Indexed8(_, bytes) => Colors::Indexed8(&changed.colors, bytes),
            Colors::Rgb565(_) => return None,
        };
        let identity = if id.is_some() { Identity::Known(changed.id) } else { bitmap.identity };
        Some((
            Bitmap { colors, identity, stand_in: bitmap.stand_in.and(changed.key), ..*bitmap },
            changed.key,
        ))
    }
}

impl Changed {
    #[inline(never)]
    fn fill(&mut self, palette: &[u16], key: Option<Color>, tint: Color, effect: &ColorEffect<'_>) {
        let colors = &mut self.colors[..palette.len()];
        colors.copy_from_slice(palette);
        if tint != Color::WHITE {
            ColorEffect::Tint(tint).apply_to_all(colors);
        }
        effect.apply_to_all(colors);
        self.key = key.map(|Color(key)| {
            // The search starts among the magentas, which art seldom has.
            let mut unused = Color::MAGENTA.0 - 1;
            while colors.contains(&unused) {
                unused -= 1;
            }
            colors.iter_mut().zip(palette).filter(|(_, old)| **old == key).for_each(|(new, _)| *new = unused);
            Color(unused)
        });
    }
}
