//! Tiled's custom properties.

use core::marker::PhantomData;

use super::{Link, Map, ObjectId};
use crate::records::{self, PropertyRecord, property};
use crate::{Asset, Color, Name};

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

    pub(super) fn find(self, words: &'static [u16], list: i32, links: &'static [Link]) -> Option<T> {
        let mut records =
            records::list(words, list).chunks_exact(PropertyRecord::WORDS).map(PropertyRecord::read);
        T::read(records.find(|record| record.name == self.name.0)?, words, links)
    }
}

impl Property<&'static str> {
    /// The same property, for when it names another map's file: its value is then that map.
    ///
    /// ```
    /// use gx::Asset;
    /// use gx::map::{Map, Object, Property};
    ///
    /// // The build makes this, as `assets::CAVE::property::LEADS_TO`.
    /// const LEADS_TO: Property<&str> = Property::new("leads to");
    ///
    /// fn beyond(door: Object) -> Option<&'static Asset<Map>> {
    ///     door.get(LEADS_TO.map())
    /// }
    /// ```
    pub const fn map(self) -> Property<&'static Asset<Map>> {
        Property { name: self.name, value: PhantomData }
    }
}

/// The value of a property that is a list: those of its items that have the type `T`.
#[derive(Clone, Copy, Debug)]
pub struct List<T> {
    items: &'static [[u16; PropertyRecord::WORDS]],
    words: &'static [u16],
    links: &'static [Link],
    item: PhantomData<T>,
}

impl<T: PropertyValue> List<T> {
    /// The items, in order.
    pub fn iter(self) -> impl Iterator<Item = T> {
        self.items.iter().filter_map(move |item| T::read(PropertyRecord::read(item), self.words, self.links))
    }
}

/// A type that a property can have: `bool`, `i32`, `f32` (which reads an int too), [`Color`], `&str` (a string or a
/// file's name), [`ObjectId`], [another map](Property::map), and a [`List`] of any of them.
pub trait PropertyValue: Copy + sealed::Read {}

mod sealed {
    use super::{Link, PropertyRecord};

    pub trait Read: Sized {
        fn read(record: PropertyRecord, words: &'static [u16], links: &'static [Link]) -> Option<Self>;
    }
}

macro_rules! values {
    ($(<$($item:ident)?> $type:ty: |$value:ident, $words:pat_param, $links:pat_param| $($kind:ident => $read:expr),+;)*) => {$(
        impl$(<$item: PropertyValue>)? PropertyValue for $type {}

        impl$(<$item: PropertyValue>)? sealed::Read for $type {
            fn read(record: PropertyRecord, $words: &'static [u16], $links: &'static [Link]) -> Option<Self> {
                let $value = record.value;
                match record.kind {
                    $(property::$kind => Some($read),)+
                    _ => None,
                }
            }
        }
    )*};
}

values! {
    <> bool: |value, _, _| BOOL => value != 0;
    <> i32: |value, _, _| INT => value;
    <> f32: |value, _, _| FLOAT => f32::from_bits(value as u32), INT => value as f32;
    <> Color: |value, _, _| COLOR => Color(value as u16);
    <> &'static str: |value, words, _| TEXT => records::text(words, value);
    <> ObjectId: |value, _, _| OBJECT => ObjectId(value);
    <> &'static Asset<Map>: |value, words, links| TEXT => follow(links, Name::new(records::text(words, value)))?;
    <T> List<T>: |value, words, links| LIST => {
        List { items: records::list(words, value).as_chunks().0, words, links, item: PhantomData }
    };
}

pub(super) fn follow(links: &[Link], name: Name) -> Option<&'static Asset<Map>> {
    links.iter().find(|link| link.0 == name).map(|link| link.1)
}
