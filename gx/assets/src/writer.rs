//! Builds a map or an animation in the form of [`gx::records`].

use std::collections::HashMap;

pub(crate) struct Writer {
    words: Vec<u16>,
    /// Equal lists are stored once.
    places: HashMap<Vec<u16>, i32>,
}

impl Writer {
    pub(crate) fn new(header_words: usize) -> Self {
        Self::after(vec![0; header_words])
    }

    /// Goes on from an asset that was finished.
    pub(crate) fn after(words: Vec<u16>) -> Self {
        Self { words, places: HashMap::new() }
    }

    /// Stores a list, at an even place, and returns the field that stands for it.
    pub(crate) fn add(&mut self, list: &[u16]) -> i32 {
        *self.places.entry(list.to_vec()).or_insert_with(|| {
            let at = self.words.len() as i32;
            self.words.extend([list.len() as u16, (list.len() >> 16) as u16]);
            self.words.extend(list);
            self.words.resize(self.words.len().next_multiple_of(2), 0);
            at
        })
    }

    pub(crate) fn add_text(&mut self, text: &str) -> i32 {
        let mut words = Vec::new();
        gx::packed::push_bytes(&mut words, text.as_bytes());
        self.add(&words)
    }

    pub(crate) fn finish(mut self, pack_header: impl FnOnce(&mut Vec<u16>)) -> Vec<u16> {
        let mut header = Vec::new();
        pack_header(&mut header);
        self.words[..header.len()].copy_from_slice(&header);
        self.words
    }
}
