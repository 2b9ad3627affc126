//! How the race looks: the sky, the ground in perspective, and all that stands on it.

use alloc::vec::Vec;

use gx::{Color, Direction, GXGraphics, Name, Plane, Point, Rect, Sprite};
use gx_engine::{Billboards, GroundCamera, Vec2, math};

use crate::assets;
use crate::assets::TRACK::{class, layer};
use crate::race::{PLAYER, Race};

/// The sky overhead and where the skyline's picture starts, and the haze in which the ground ends.
const SKY: (Color, Color) = (Color::rgb(64, 128, 232), Color::rgb(144, 200, 248));
const HAZE: Color = Color::rgb(200, 228, 224);
/// How far ahead the haze starts, how far anything stands out of it, and where it hides the ground.
const HAZE_START: i32 = 200;
const SIGHT: f32 = 500.0;
const HAZE_END: i32 = 680;

/// How far the camera is behind the kart, and the share of a turn that it catches up on each tick.
const BEHIND: f32 = 56.0;
const CATCH_UP: f32 = 0.14;

/// The class of object that each frame of the scenery shows. These sizes are in the map's pixels.
const SCENERY: [Name; 5] = [class::PINE, class::OAK, class::BUSH, class::TYRES, class::FLAG];
const SCENERY_SIZE: Vec2 = Vec2::new(36.0, 54.0);
const KART_SIZE: Vec2 = Vec2::new(22.4, 17.9);
/// A kart's picture reaches this far below its middle.
const KART_SINK: f32 = 4.5;
/// Each kart has a row of frames, which turn it to the right by this many degrees each, to face the camera.
const KART_FRAMES: u32 = 13;
const KART_FRAME_DEGREES: f32 = 15.0;

enum Look {
    Scenery(u32),
    Kart { frame: u32, is_mirrored: bool },
}

pub(crate) struct View {
    camera: GroundCamera,
    height: f32,
    heading: f32,
    /// How far the skyline has scrolled.
    skyline_x: i32,
    scenery: Vec<(Point, u32)>,
    seen: Billboards<Look>,
}

impl View {
    pub(crate) fn new(race: &Race, screen: Rect) -> Self {
        let (horizon, focus) = (screen.height * 3 / 8, screen.width.min(screen.height) * 5 / 6);
        let camera = GroundCamera::new(screen).horizon(horizon).focus(focus as u16);
        // From this height the player's kart is near the foot of the screen.
        let height = BEHIND * (screen.height - focus / 5 - horizon) as f32 / focus as f32;
        let scenery = Vec::from_iter(race.track.level.map().objects().filter_map(|object| {
            let frame = SCENERY.iter().position(|&class| class == object.class())?;
            Some((object.rect().center(), frame as u32))
        }));
        let (heading, seen) = (race.karts[PLAYER].heading, Billboards::new(32));
        let mut view = Self { camera, height, heading, skyline_x: 0, scenery, seen };
        view.update(race);
        view
    }

    /// Works out where everything is seen, which `draw` would otherwise do many times a frame on a board.
    pub(crate) fn update(&mut self, race: &Race) {
        let player = &race.karts[PLAYER];
        let turn = math::wrapped_difference(self.heading, player.heading, 360.0);
        self.heading = math::wrap(self.heading + turn * CATCH_UP, 360.0);
        self.camera.follow(player.position, BEHIND, self.height, self.heading);
        self.skyline_x = math::round(self.heading / 360.0 * assets::SKYLINE.width() as f32);

        self.seen.clear();
        // A board has no hardware for `f32`, so what is plainly out of sight is left out in integers.
        let middle = (player.position + Vec2::from_heading(self.heading) * (SIGHT / 2.0)).to_point();
        let near = Rect::new(middle.x, middle.y, 0, 0).inflate((SIGHT * 0.8) as i32);
        for &(at, frame) in self.scenery.iter().filter(|(at, _)| near.contains(*at)) {
            let billboard = self.camera.place(at.into(), SCENERY_SIZE, 0.0);
            self.seen.add(billboard.filter(|billboard| billboard.distance < SIGHT), Look::Scenery(frame));
        }
        for (kart, row) in race.karts.iter().zip(0..) {
            let Some(billboard) = self.camera.place(kart.position, KART_SIZE, -KART_SINK) else { continue };
            let turn = math::wrapped_difference(self.heading, kart.heading + 6.0 * kart.wheel, 360.0);
            let frame = row * KART_FRAMES + math::round(turn.abs() / KART_FRAME_DEGREES) as u32;
            let look = Look::Kart { frame, is_mirrored: turn < -KART_FRAME_DEGREES / 2.0 };
            self.seen.add(Some(billboard).filter(|billboard| billboard.distance < SIGHT), look);
        }
    }

    pub(crate) fn draw(&self, race: &Race, g: &mut dyn GXGraphics) {
        let (screen, eye) = (self.camera.view(), self.camera.eye());
        let skyline = Point::new(-self.skyline_x, eye.center.y - assets::SKYLINE.height());
        g.fill_gradient(Rect { height: skyline.y, ..screen }, SKY.0, SKY.1, Direction::Vertical);
        for x in [skyline.x, skyline.x + assets::SKYLINE.width()] {
            g.draw_bitmap(&assets::SKYLINE, x, skyline.y);
        }

        if let Some(tiles) = race.track.level.tiles(layer::GROUND) {
            g.draw_plane(screen, &Plane::tiles(tiles, eye).wrap().fog(HAZE, HAZE_START, HAZE_END));
        }
        for (billboard, look) in self.seen.within(g.clip()) {
            billboard.draw(g, look.sprite());
        }
    }
}

impl Look {
    fn sprite(&self) -> Sprite<'static> {
        match *self {
            Self::Scenery(frame) => assets::SCENERY.frame(frame),
            Self::Kart { frame, is_mirrored } => assets::KARTS.frame(frame).mirror_x(is_mirrored),
        }
    }
}
