//! One layer of a map.

use super::{Map, Object, Property, PropertyValue};
use crate::records::{LayerRecord, layer};
use crate::{Name, Point};

/// A layer of tiles or of objects, or an image. What the groups around it set is already part of it.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub(super) map: &'a Map,
    pub(super) words: &'a [u16; LayerRecord::WORDS],
}

impl<'a> Layer<'a> {
    /// Its name, one of `assets::MAP::layer`.
    #[inline]
    pub const fn name(&self) -> Name {
        Name(self.record().name)
    }

    /// Its class, one of `assets::MAP::class`.
    pub const fn class(&self) -> Name {
        Name(self.record().class)
    }

    /// One of its custom properties, or else its group's.
    pub fn get<T: PropertyValue>(&self, property: Property<T>) -> Option<T> {
        property.find(self.map.words, self.record().properties, self.map.links)
    }

    /// Whether the file shows it.
    #[inline]
    pub const fn is_visible(&self) -> bool {
        self.record().is_visible != 0
    }

    /// From 0 (unseen) to 255.
    pub const fn opacity(&self) -> u8 {
        self.record().opacity as u8
    }

    /// How far it is moved. The places of its objects include this.
    #[inline]
    pub const fn offset(&self) -> Point {
        Point::new(self.record().x, self.record().y)
    }

    /// Its objects, in the file's order. Other kinds of layer have none.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + use<'a> {
        let LayerRecord { kind, content, .. } = self.record();
        self.map.objects_at(if kind == layer::OBJECTS { self.map.list(content) } else { &[] })
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn record(&self) -> LayerRecord {
        LayerRecord::read(self.words)
    }
}
