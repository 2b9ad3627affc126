//! Tiled's custom properties.

use core::marker::PhantomData;

use super::{Map, ObjectId};
use crate::records::{self, PropertyRecord, property};
use crate::{Color, Name};

/// The name and type of a custom property, one of `assets::MAP::property`.
///
/// A map, layer, object or tile gives its value from `get`, or `None` if it has no such property of that type. A
/// member of a property that is a class has both names, as in `"attack.range"`.
#[derive(Clone, Copy, Debug)]
pub struct Property<T> {
    name: Name,
    value: PhantomData<T>,
}

impl<T: PropertyValue> Property<T> {
    /// The property with exactly this name, unchecked.
    pub const fn new(name: &str) -> Self {
        Self { name: Name::new(name), value: PhantomData }
    }

    pub(super) fn find(self, map: &Map, list: i32) -> Option<T> {
        let mut records = map.list(list).chunks_exact(PropertyRecord::WORDS).map(PropertyRecord::read);
        T::read(records.find(|record| record.name == self.name.0)?, map.words)
    }
}

/// A type that a property can have: `bool`, `i32`, `f32` (which reads an int too), [`Color`], `&str` (a string or a
/// file's name) and [`ObjectId`].
pub trait PropertyValue: Copy + sealed::Read {}

mod sealed {
    pub trait Read: Sized {
        fn read(record: super::PropertyRecord, words: &'static [u16]) -> Option<Self>;
    }
}

macro_rules! values {
    ($($type:ty: |$value:ident, $words:pat_param| $($kind:ident => $read:expr),+;)*) => {$(
        impl PropertyValue for $type {}

        impl sealed::Read for $type {
            fn read(PropertyRecord { kind, value: $value, .. }: PropertyRecord, $words: &'static [u16]) -> Option<Self> {
                match kind {
                    $(property::$kind => Some($read),)+
                    _ => None,
                }
            }
        }
    )*};
}

values! {
    bool: |value, _| BOOL => value != 0;
    i32: |value, _| INT => value;
    f32: |value, _| FLOAT => f32::from_bits(value as u32), INT => value as f32;
    Color: |value, _| COLOR => Color(value as u16);
    &'static str: |value, words| TEXT => records::text(words, value);
    ObjectId: |value, _| OBJECT => ObjectId(value);
}
