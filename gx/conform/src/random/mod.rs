//! Seeded sequences of calls.

mod textured;

use gx::{Align, Blend, Color, Direction, Point, Random, Rect, Size};

use crate::case::CANVAS;
use crate::fixtures::{Face, KEY, Picture, TILE};
use crate::op::{Effect, Frame, Layer, Light, Look, Op, PAPER, Style};

/// How deep scopes and surfaces nest.
const MAX_DEPTH: u32 = 3;

/// The numbers that a sequence uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    /// On the screen or near it.
    Near,
    /// Also from anywhere in `i32`, with a liking for its ends and for powers of two.
    Extreme,
}

pub(crate) fn frame(seed: u64, numbers: Numbers) -> Frame {
    let mut random = Random::new(seed);
    let size = match random.below(8) {
        0 => Size::new(random.range(130..241), random.range(1..9)),
        1 => Size::new(random.range(1..38), random.range(1..38)),
        _ => CANVAS,
    };
    frame_of(size, random, numbers)
}

pub(crate) fn frame_of(size: Size, random: Random, numbers: Numbers) -> Frame {
    Frame::on_backdrop(size, Dice { random, size, numbers }.ops(0))
}

struct Dice {
    random: Random,
    size: Size,
    numbers: Numbers,
}

impl Dice {
    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len() as u32) as usize]
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.random.below(odds) == 0
    }

    fn sometimes<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(3).then(|| make(self))
    }

    fn number(&mut self, low: i32, high: i32) -> i32 {
        let near = self.random.range(low..high);
        if self.numbers == Numbers::Near {
            return near;
        }
        match self.random.below(16) {
            0 => i32::MIN.saturating_add(near),
            1 => i32::MAX.saturating_sub(near),
            2 => self.one_of(&[i32::MIN, i32::MAX]),
            3 => self.random.next_u32() as i32 >> self.random.below(24),
            4 => (self.one_of(&[1, -1]) << self.random.range(7..31)) + near,
            _ => near,
        }
    }

    fn point(&mut self) -> Point {
        Point::new(self.number(-12, self.size.width + 4), self.number(-10, self.size.height + 4))
    }

    /// Two ends, which when far away are often on opposite sides of the screen.
    fn ends(&mut self) -> (Point, Point) {
        let (from, to) = (self.point(), self.point());
        let opposite = Point::new(to.x.saturating_sub(from.x), to.y.saturating_sub(from.y));
        (from, if self.numbers == Numbers::Extreme && self.one_in(2) { opposite } else { to })
    }

    fn points(&mut self) -> Vec<Point> {
        let count = if self.one_in(20) { 40 } else { self.random.below(8) };
        (0..count).map(|_| self.point()).collect()
    }

    /// A start and a length. A vast length often has its middle or its far end on the screen.
    fn extent(&mut self, limit: i32) -> (i32, i32) {
        let (start, length) = (self.number(-limit / 3 - 2, limit), self.number(-2, limit + 8));
        let back = if length > limit + 8 { self.one_of(&[0, length / 2, length]) } else { 0 };
        (start.saturating_sub(back), length)
    }

    fn rect_near(&mut self, size: Size) -> Rect {
        let ((x, width), (y, height)) = (self.extent(size.width), self.extent(size.height));
        Rect::new(x, y, width, height)
    }

    fn rect(&mut self) -> Rect {
        self.rect_near(self.size)
    }

    fn color(&mut self) -> Color {
        let any = Color::from_rgb565(self.random.next_u32() as u16);
        if self.one_in(4) { self.one_of(&[Color::BLACK, Color::WHITE, KEY, PAPER]) } else { any }
    }

    fn opacity(&mut self) -> u8 {
        if self.one_in(4) { self.one_of(&[0, 1, 127, 128, 254, 255]) } else { self.random.next_u32() as u8 }
    }

    fn look(&mut self, bitmap: Size) -> (Look, Point) {
        let stretched = self.sometimes(Self::rect);
        let look = Look {
            source: self.sometimes(|dice| dice.rect_near(bitmap)),
            stretch: stretched.map(Rect::size),
            degrees: self.sometimes(|dice| {
                if dice.one_in(3) { 90 * dice.random.range(0..5) } else { dice.number(-400, 400) }
            }),
            key: self.sometimes(|dice| if dice.one_in(5) { dice.color() } else { KEY }),
            dest_key: self.sometimes(|dice| dice.one_of(&[PAPER, Color::WHITE])).filter(|_| self.one_in(2)),
            tint: self.sometimes(Self::color),
            opacity: self.sometimes(Self::opacity),
            mirror_x: self.one_in(4),
            mirror_y: self.one_in(4),
            opaque: self.one_in(5),
        };
        (look, stretched.map_or(self.point(), |rect| Point::new(rect.x, rect.y)))
    }

    fn sheet(&mut self) -> (Picture, Size) {
        use Picture::{Cutout, Cutout4, Cutout8, Indexed4, Small, SoftCutout};
        let picture = self.one_of(&[Small, Indexed4, Cutout, Cutout4, Cutout8, SoftCutout]);
        let cut = Size::new(self.random.range(1..14), self.random.range(1..10));
        (picture, if self.one_in(3) { cut } else { TILE })
    }

    fn cell(&mut self) -> u16 {
        let flips = if self.one_in(3) { self.random.below(8) << 13 } else { 0 };
        (if self.one_in(2) { 1 } else { self.random.below(24) } | flips) as u16
    }

    fn layer(&mut self) -> Layer {
        let (columns, count) = (self.random.below(7), self.random.below(40));
        let patches = self.one_of(&[0, 0, 3]);
        Layer {
            sheet: self.sheet(),
            columns,
            cells: (0..count).map(|_| self.cell()).collect(),
            changes: (0..patches).map(|at| (4 * at + self.random.below(4), self.cell())).collect(),
            swaps: (0..patches).map(|_| (self.cell(), self.cell())).collect(),
            shifts: (0..self.one_of(&[0, 0, 0, 1, 7])).map(|_| self.number(-2, 3) as i16).collect(),
            at: Point::new(self.number(-14, 10), self.number(-14, 10)),
            opacity: if self.one_in(4) { self.opacity() } else { 255 },
        }
    }

    fn text(&mut self) -> Op {
        let letters = ['a', 'b', 'c', 'é', '🎮', ' ', '\n', 'W', 'g', '7', '€', '\t', '\r'];
        let text = (0..self.random.below(9)).map(|_| self.one_of(&letters)).collect();
        let style = Style {
            face: self.one_of(&[Face::Regular, Face::Bold, Face::Odd, Face::Kerned, Face::Smooth]),
            color: self.color(),
            align: self.one_of(&[Align::Left, Align::Center, Align::Right]),
            scale: self.one_of(&[0, 1, 1, 1, 1, 2, 3, 40]),
        };
        if self.one_in(4) {
            Op::Formatted(text, self.point(), style)
        } else {
            Op::Text(text, self.point(), style)
        }
    }

    fn effect(&mut self) -> Effect {
        match self.random.below(4) {
            0 => Effect::Swap((0..self.random.below(9)).map(|_| (self.color(), self.color())).collect()),
            1 => Effect::Tint(self.color()),
            2 => Effect::Flash(self.color()),
            _ => Effect::Fade(self.color(), self.opacity()),
        }
    }

    fn ops(&mut self, depth: u32) -> Vec<Op> {
        let most = if depth == 0 { 9 } else { 4 };
        (0..=self.random.below(most)).map(|_| self.op(depth)).collect()
    }

    fn op(&mut self, depth: u32) -> Op {
        let (picture, color, (from, to)) = (self.one_of(&Picture::ALL), self.color(), self.ends());
        match self.random.below(48) {
            0 if depth > 0 => Op::Clear(color),
            1 => Op::SetPixel(from, color),
            2 => Op::FillRect(self.rect(), color),
            3 => Op::BlendRect(self.rect(), color, self.opacity()),
            4 => Op::DrawRect(self.rect(), color),
            5 => {
                let direction = self.one_of(&[Direction::Horizontal, Direction::Vertical]);
                Op::Gradient(self.rect(), color, self.color(), direction)
            }
            6 | 7 => Op::Line(from, to, color),
            8 => Op::SmoothLine(from, to, color),
            9 => Op::Polyline(self.points(), color),
            10 => Op::Polygon(self.points(), color),
            11 => Op::FillPolygon(self.points(), color),
            12 => Op::FillEllipse(self.rect(), color),
            13 => Op::DrawEllipse(self.rect(), color),
            14 => Op::Bitmap(picture, from),
            15 | 16 => self.text(),
            17 => Op::SetClip(self.rect()),
            18 => Op::ResetClip,
            19 => Op::FillIfVisible(self.rect(), color),
            20 if depth < MAX_DEPTH => Op::Clipped(self.rect(), self.ops(depth + 1)),
            21 if depth < MAX_DEPTH => {
                Op::Offset(Point::new(self.number(-9, 9), self.number(-9, 9)), self.ops(depth + 1))
            }
            22 if depth < MAX_DEPTH => {
                let size = Size::new(self.random.range(0..24), self.random.range(0..20));
                let (look, at) = self.look(size);
                Op::Surface(size, self.ops(depth + 1), look, at)
            }
            23 | 24 => Op::Tiles((0..self.random.below(4)).map(|_| self.layer()).collect()),
            33 => Op::Rows(self.rect()),
            34..37 => self.plane(picture),
            37 => self.columns(),
            38..41 => self.triangle(picture),
            41..=44 if depth < MAX_DEPTH => Op::Recolored(self.effect(), self.ops(depth + 1)),
            45 | 46 if depth < MAX_DEPTH => {
                Op::Blended(self.one_of(&[Blend::Add, Blend::Multiply]), self.ops(depth + 1))
            }
            47 => {
                let (radius, core) = (self.number(-2, 30), self.number(-9, 20));
                Op::Light(Light {
                    center: from,
                    radius,
                    core,
                    color,
                    opacity: self.opacity(),
                    is_lamp: self.one_in(2),
                })
            }
            25 => {
                let (look, at) = self.look(TILE);
                Op::Frame(self.sheet().0, self.random.below(30), look, at)
            }
            _ => {
                let (look, at) = self.look(picture.size());
                Op::Sprite(picture, look, at)
            }
        }
    }
}
