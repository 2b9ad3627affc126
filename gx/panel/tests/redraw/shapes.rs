//! Screens and glass of any shape.

use gx::backend::Gx;
use gx::{Random, Size, Surface};

use crate::scene::Scene;
use crate::{ST7789, start};

#[derive(Clone, PartialEq)]
struct Picture(Vec<Vec<u16>>);

impl Picture {
    fn clockwise(&self) -> Self {
        Self((0..self.0[0].len()).map(|x| self.0.iter().rev().map(|row| row[x]).collect()).collect())
    }

    fn doubled(&self) -> Self {
        let wide = self.0.iter().map(|row| Vec::from_iter(row.iter().flat_map(|&pixel| [pixel; 2])));
        Self(wide.flat_map(|row| [row.clone(), row]).collect())
    }

    fn size(&self) -> Size {
        Size::new(self.0[0].len() as i32, self.0.len() as i32)
    }

    fn placed(&self, x: i32, y: i32, on: Size, background: u16) -> Self {
        let mut rows = vec![vec![background; on.width as usize]; on.height as usize];
        for (row, own) in rows[y as usize..].iter_mut().zip(&self.0) {
            row[x as usize..][..own.len()].copy_from_slice(own);
        }
        Self(rows)
    }

    /// As a glass of this size shows it to someone who holds the board the usual way.
    fn on_glass(&self, glass: Size) -> Self {
        if !self.size().fits_in(glass) {
            return self.on_glass(Size::new(glass.height, glass.width)).clockwise();
        }
        let shown = Some(self.doubled()).filter(|twice| twice.size().fits_in(glass)).unwrap_or(self.clone());
        let Size { width, height } = shown.size();
        shown.placed((glass.width - width) / 2, (glass.height - height) / 2, glass, 0)
    }
}

#[test]
fn any_screen_is_centred_doubled_or_turned_on_any_glass() {
    let mut seen = [0; 3];
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (columns, rows) = (random.range(130..241), random.range(130..321));
        let (left, top) = (random.range(0..241 - columns), random.range(0..321 - rows));
        let (turns, mirror) = (seed % 4, random.range(0..2) == 1);
        let glass = if turns % 2 == 1 { Size::new(rows, columns) } else { Size::new(columns, rows) };
        let room =
            [glass, Size::new(glass.height, glass.width), Size::new(glass.width / 2, glass.height / 2)]
                [seed as usize % 3];
        let screen = Size::new(room.width - random.range(0..9), room.height - random.range(0..9));
        let settings = ST7789.glass(glass.width, glass.height).offset(left, top).rotation(90 * turns as u16);
        let settings = settings.mirror(mirror).screen(screen);
        seen[if settings.is_turned() { 1 } else { 2 * usize::from(seed % 3 == 2) }] += 1;

        let mut buffer = vec![0; *random.choose(&[240, 401, 3840]).unwrap()];
        let (mut panel, wires) = start(settings, &mut buffer);
        let mut scene = Scene::new(&mut random);
        for frame in 0..4 {
            panel.show(&mut Gx, &mut |g| scene.draw(g)).unwrap();
            let mut whole = Surface::new(screen.width, screen.height);
            scene.draw(&mut whole.graphics());
            let drawn = Picture(whole.pixels().chunks(screen.width as usize).map(<[u16]>::to_vec).collect());
            let mut expected = (0..turns).fold(drawn.on_glass(glass), |picture, _| picture.clockwise());
            expected.0.iter_mut().filter(|_| mirror).for_each(|row| row.reverse());
            let memory = expected.placed(left, top, Size::new(240, 320), 0xDEAD).0.concat();
            assert!(wires.0.borrow().pixels == memory, "seed {seed}, frame {frame}: {settings:?}");
            (0..3).for_each(|_| scene.change(&mut random));
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn a_boards_own_commands_come_last() {
    let mut buffer = [0; 240];
    let (_, wires) = start(ST7789.commands(&[&[0xBB, 0x1F], &[0x13]]), &mut buffer);
    let last = [vec![0x29], vec![0xB0, 0x00, 0xC0], vec![0xBB, 0x1F], vec![0x13]];
    assert!(wires.0.borrow().commands.ends_with(&last));
}
