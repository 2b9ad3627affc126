//! Drawing groups of objects.

use gx::{Color, GXGraphics};

use super::{Object, Objects};

/// How an [`Object`] looks.
pub trait Draw: Object {
    /// Paints it, inside its [bounds](Object::bounds).
    fn draw(&self, g: &mut dyn GXGraphics);

    /// Outlines its bounding box in white and its collision box in red.
    fn draw_debug(&self, g: &mut dyn GXGraphics) {
        g.draw_rect(self.bounds(), Color::WHITE);
        g.draw_rect(self.collision_box(), Color::RED);
    }
}

impl<T: Draw> Objects<T> {
    /// Paints the visible objects in order, skipping those whose bounds are outside the clip.
    pub fn draw(&self, g: &mut dyn GXGraphics) {
        self.draw_from(0, i32::MAX, g);
    }

    /// Calls [`Draw::draw_debug`] for every object, visible or not.
    pub fn draw_debug(&self, g: &mut dyn GXGraphics) {
        self.iter().for_each(|(_, object)| object.draw_debug(g));
    }
}

mod sealed {
    pub trait Sealed {
        /// The draw order of the object that is drawn at `place` in the sequence.
        fn order_at(&self, place: usize) -> Option<i32>;

        /// Draws from `place` until an object's draw order is above `last_order`, and gives the place reached.
        fn draw_from(&self, place: usize, last_order: i32, g: &mut dyn gx::GXGraphics) -> usize;
    }
}
use sealed::Sealed;

/// [`Objects`] of any kind that can be drawn, for [`draw_layers`].
pub trait AnyObjects: Sealed {}

impl<T: Draw> AnyObjects for Objects<T> {}

impl<T: Draw> Sealed for Objects<T> {
    fn order_at(&self, place: usize) -> Option<i32> {
        self.order[..self.joined].get(place).map(|&index| self.slots[index as usize].draw_order)
    }

    fn draw_from(&self, mut place: usize, last_order: i32, g: &mut dyn GXGraphics) -> usize {
        let clip = g.clip();
        for &index in &self.order[place..self.joined] {
            let slot = &self.slots[index as usize];
            if slot.draw_order > last_order {
                break;
            }
            if let Some(object) = &slot.object
                && slot.is_visible
                && object.bounds().intersects(clip)
            {
                object.draw(g);
            }
            place += 1;
        }
        place
    }
}

/// Paints several kinds of object together, by draw order. Where that ties, the later kind is on top.
///
/// ```
/// use gx::GXGraphics;
/// use gx_engine::{Draw, Objects, draw_layers};
///
/// fn draw(trees: &Objects<impl Draw>, people: &Objects<impl Draw>, g: &mut dyn GXGraphics) {
///     draw_layers([trees, people], g);
/// }
/// ```
pub fn draw_layers<const N: usize>(layers: [&dyn AnyObjects; N], g: &mut dyn GXGraphics) {
    let mut places = [0; N];
    while let Some(order) = layers.iter().zip(places).filter_map(|(layer, place)| layer.order_at(place)).min()
    {
        for (layer, place) in layers.iter().zip(&mut places) {
            *place = layer.draw_from(*place, order, g);
        }
    }
}
