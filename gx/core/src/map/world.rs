//! Maps that lie side by side.

use super::property::follow;
use super::{Link, Map};
use crate::packed::Unpack;
use crate::records::PlaceRecord;
use crate::{Asset, Name, Point};

/// The maps of a Tiled `.world` file, and where each lies. A map's origin is the place in the world of its own `(0, 0)`.
///
/// ```
/// use gx::map::{Map, World};
/// use gx::{Asset, Point};
///
/// /// The map that a hero has walked into from `here`, and the hero's place on it.
/// fn cross(world: &World, here: &Asset<Map>, hero: Point) -> Option<(&'static Asset<Map>, Point)> {
///     let origin = world.origin_of(here)?;
///     world.map_at(hero.translate(origin.x, origin.y))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct World {
    places: &'static [[u16; PlaceRecord::WORDS]],
    links: &'static [Link],
}

impl World {
    /// Each map with its origin, in the file's order.
    pub fn maps(&self) -> impl Iterator<Item = (&'static Asset<Map>, Point)> + use<> {
        let links = self.links;
        let places = self.places.iter().map(|place| PlaceRecord::read(place));
        places.filter_map(move |PlaceRecord { name, x, y }| {
            Some((follow(links, Name(name))?, Point::new(x, y)))
        })
    }

    /// The first map that covers a place in the world, and that place in the map's own pixels.
    pub fn map_at(&self, place: Point) -> Option<(&'static Asset<Map>, Point)> {
        let mut places = self.maps().map(|(map, origin)| (map, place.translate(-origin.x, -origin.y)));
        places.find(|(map, place)| map.bounds().contains(*place))
    }

    /// The origin of one of its maps.
    pub fn origin_of(&self, map: &Asset<Map>) -> Option<Point> {
        self.maps().find(|&(other, _)| core::ptr::eq(other, map)).map(|(_, origin)| origin)
    }
}

/// For generated code.
#[doc(hidden)]
impl World {
    pub const fn from_packed(words: &'static [u16]) -> Self {
        Self { places: words.as_chunks().0, links: &[] }
    }

    #[must_use]
    pub const fn linked(self, links: &'static [Link]) -> Self {
        Self { links, ..self }
    }
}

impl Unpack for World {
    fn unpack(words: &'static [u16]) -> Self {
        Self::from_packed(words)
    }

    fn reloaded(&self, words: &'static [u16]) -> Self {
        Self::from_packed(words).linked(self.links)
    }
}
