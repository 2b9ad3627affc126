//! Seeded planes, columns and triangles.

use gx::{Eye, Point, Rect, Size};

use super::Dice;
use crate::fixtures::Picture;
use crate::op::Op;
use crate::textured::{Column, Columns, Face, Ground, Plane, Triangle};

impl Dice {
    pub(super) fn plane(&mut self, picture: Picture) -> Op {
        let mut layer = self.layer();
        if self.one_in(3) {
            layer.sheet.1 = Size::new(6, 6);
        }
        let ground = if self.one_in(2) { Ground::Picture(picture) } else { Ground::Tiles(layer) };
        let mut part = || {
            if self.one_in(4) {
                self.one_of(&[0, Eye::UNIT, i16::MIN, i16::MAX])
            } else {
                self.number(-17_000, 17_000) as i16
            }
        };
        let forward = (part(), part());
        let tallest = self.one_of(&[600, 4000, 40_000]);
        let eye = Eye {
            over: Point::new(self.number(-3000, 9000), self.number(-3000, 9000)),
            height: self.number(-tallest / 4, tallest),
            forward,
            focus: self.number(0, 30) as u16,
            center: Point::new(self.point().x, self.number(-20, self.size.height)),
        };
        let fog = self.sometimes(|dice| (dice.color(), dice.number(-5, 20), dice.number(0, 200)));
        let rect =
            if self.one_in(2) { self.rect() } else { Rect::new(0, 0, self.size.width, self.size.height) };
        Op::Plane(rect, Plane { ground, eye, wraps: !self.one_in(3), fog })
    }

    pub(super) fn columns(&mut self) -> Op {
        let columns = Vec::from_iter((0..self.random.below(40)).map(|_| {
            let ((top, height), frame) =
                (self.extent(self.size.height), self.one_of(&[0, 0, 0, 2, 7, u16::MAX]));
            let shade = if self.one_in(2) { 0 } else { self.opacity() };
            Column { top, height, frame, across: self.random.next_u32() as u16, shade }
        }));
        let at = Point::new(self.point().x, self.number(-4, 4));
        Op::Columns(Columns { sheet: self.sheet(), columns, fog: self.sometimes(Self::color) }, at)
    }

    pub(super) fn triangle(&mut self, picture: Picture) -> Op {
        let ((a, b), Size { width, height }) = (self.ends(), picture.size());
        let margin = self.one_of(&[0, 0, 1, 90, 16_000]);
        let texels = [(); 3].map(|()| {
            Point::new(self.number(-margin, width.max(1) + margin), self.number(-margin, height + margin))
        });
        let face = if self.one_in(4) { Face::Flat(self.color()) } else { Face::Textured(picture, texels) };
        let shade = self.sometimes(|dice| (dice.color(), dice.opacity()));
        Op::Triangle(Triangle { corners: [a, b, self.point()], face, shade })
    }
}
