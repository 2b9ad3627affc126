//! A small game on the parts of the engine that a one-screen game does not need: a camera that follows, turns and
//! zooms, inactive objects, draw order, and states that come and go.
//!
//! A bee flies over a meadow, and rests on each flower that it opens. `left` and `right` steer, and `a` zooms.
//! `cargo run -p pocket-gx-engine --example meadow` lets the demo player fly, and prints the state.

use gx::{Cartridge, Color, Context, GXGraphics, Key, Keys, Point, Rect, Session, Setup, Surface, Value};
use gx_engine::collide::Aabb;
use gx_engine::{
    Burst, Camera, Draw, Easing, Engine, Next, Object, Objects, Particles, Stage, State, StateMachine, Tween,
    Vec2, World, math,
};

const MEADOW_REACH: f32 = 300.0;
const FLOWERS: usize = 40;
const FLOWER_SIZE: f32 = 20.0;
const BEE_SIZE: Vec2 = Vec2::new(6.0, 6.0);
const BEE_PIXELS_A_TICK: f32 = 2.0;
const TURN_DEGREES_A_TICK: f32 = 6.0;
const REST_TICKS: u32 = 15;
const FLOWERS_BEFORE_NO_RESTS: u32 = 10;
const POLLEN: Burst = Burst::new(16).toward(0.0, 90.0).gravity(200.0).colors(Color::YELLOW, Color::GREEN);

struct Flower {
    place: Vec2,
    on_screen: Rect,
    color: Tween<Color>,
}

impl Object for Flower {
    fn bounds(&self) -> Rect {
        self.on_screen
    }
}

impl Draw for Flower {
    fn draw(&self, g: &mut dyn GXGraphics) {
        g.fill_ellipse(self.on_screen, self.color.value());
    }
}

#[derive(Default)]
struct Bee {
    place: Vec2,
    heading: f32,
}

fn fly(bee: &mut Bee, cx: &mut Context, _ticks: u32) -> Option<&'static str> {
    let turn = cx.input().axis(Key::Left, Key::Right) as f32;
    bee.heading = math::wrap(bee.heading + turn * TURN_DEGREES_A_TICK, 360.0);
    bee.place += Vec2::from_heading(bee.heading) * BEE_PIXELS_A_TICK;
    None
}

static INSECT: [State<&str, Bee>; 2] = [
    State::new("flying").on_update(fly),
    State::<_, _, Context>::new("resting")
        .on_update(|_, _, ticks| (ticks == REST_TICKS).then_some("flying"))
        .on_exit(|_, cx| cx.log("off again")),
];

struct Meadow {
    bee: Bee,
    states: StateMachine<&'static str, Bee>,
    flowers: Objects<Flower>,
    opened: u32,
}

impl Stage for Meadow {
    fn new(cx: &mut Context) -> Self {
        let mut flowers = Objects::with_capacity(FLOWERS);
        for _ in 0..FLOWERS {
            let place =
                Vec2::from_heading(cx.random().between(0.0, 360.0)) * cx.random().between(0.0, MEADOW_REACH);
            flowers.add(Flower { place, on_screen: Rect::EMPTY, color: Tween::at(Color::GREEN) });
        }
        flowers.commit();
        Self { bee: Bee::default(), states: StateMachine::new(&INSECT), flowers, opened: 0 }
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        let pollen = Particles::new(32, gx::Random::new(0));
        Box::new(Flight {
            camera: Camera::for_screen(gx::SCREEN.size()),
            zoom: Tween::new(0.2, 1.0, 50, Easing::BounceOut),
            pollen,
        })
    }

    fn state(&self) -> Value {
        gx::state! { opened: self.opened, bee: self.states.current(), states: Value::list(self.states.names()) }
    }
}

impl Meadow {
    /// Opens the closed flower that the bee met on its way from `from`, and says where that is.
    fn open_flower(&mut self, from: Vec2, cx: &mut Context) -> Option<Vec2> {
        let petals = Vec2::new(FLOWER_SIZE, FLOWER_SIZE);
        let (bee, step) = (Aabb::new(from - BEE_SIZE / 2.0, BEE_SIZE), self.bee.place - from);
        let is_met =
            |flower: &Flower| bee.sweep(step, Aabb::new(flower.place - petals / 2.0, petals)).is_some();
        let (handle, _) = self.flowers.active().find(|(_, flower)| is_met(flower))?;
        // An open flower is inactive, so it cannot be met again, and lies under the closed ones.
        self.flowers.set_active(handle, false);
        self.flowers.set_draw_order(handle, -1);
        self.flowers.commit();
        self.opened += 1;
        if self.opened == FLOWERS_BEFORE_NO_RESTS {
            self.states.remove("resting", &mut self.bee, cx);
        }
        self.states.go("resting", &mut self.bee, cx);
        let flower = self.flowers.get_mut(handle)?;
        flower.color.go_to(Color::MAGENTA, REST_TICKS, Easing::SineInOut);
        Some(flower.place)
    }
}

struct Flight {
    camera: Camera,
    zoom: Tween<f32>,
    pollen: Particles,
}

impl World<Meadow> for Flight {
    fn name(&self) -> &'static str {
        "flight"
    }

    fn begin(&mut self, meadow: &mut Meadow, cx: &mut Context) {
        meadow.states.go("flying", &mut meadow.bee, cx);
    }

    fn update(&mut self, meadow: &mut Meadow, cx: &mut Context) -> Next<Meadow> {
        let from = meadow.bee.place;
        meadow.states.update(&mut meadow.bee, cx);
        if let Some(place) = meadow.open_flower(from, cx) {
            self.pollen.emit(self.camera.to_screen(place), &POLLEN);
        }
        if cx.input().just_pressed(Key::A) {
            self.zoom.go_to(if self.camera.zoom() > 0.75 { 0.5 } else { 1.0 }, 20, Easing::BackOut);
        }
        self.zoom.tick();
        self.pollen.tick();
        self.camera.set_zoom(self.zoom.value());
        self.camera.set_rotation(meadow.bee.heading);
        self.camera.follow(meadow.bee.place, 0.2);
        // Working out places here keeps `draw` cheap.
        meadow.flowers.for_each_mut(|flower| {
            let Point { x, y } = self.camera.to_screen(flower.place).to_point();
            flower.on_screen =
                Rect::new(x, y, 0, 0).inflate(math::round(FLOWER_SIZE / 2.0 * self.camera.zoom()));
            flower.color.tick();
        });
        Next::stay()
    }

    fn draw(&self, meadow: &Meadow, g: &mut dyn GXGraphics) {
        g.clear(Color::rgb(16, 72, 32));
        meadow.flowers.draw(g);
        self.pollen.draw(g);
        let Point { x, y } = self.camera.to_screen(meadow.bee.place).to_point();
        g.fill_ellipse(Rect::new(x, y, 0, 0).inflate(3), Color::YELLOW);
    }

    /// Steers toward the closed flower that is nearest a spot on the screen, just ahead of the bee.
    fn demo(&self, meadow: &Meadow, _: u32) -> Keys {
        let ahead = self.camera.to_world(Vec2::new(120.0, 110.0));
        let places = meadow.flowers.active().map(|(_, flower)| flower.place);
        let Some(goal) = places.min_by_key(|&place| (place - ahead).length() as u32) else {
            return Keys::NONE;
        };
        let turn = math::wrapped_difference(meadow.bee.heading, (goal - meadow.bee.place).heading(), 360.0);
        Keys::NONE
            .with_if(Key::Left, turn < -TURN_DEGREES_A_TICK)
            .with_if(Key::Right, turn > TURN_DEGREES_A_TICK)
    }

    fn draw_debug(&self, meadow: &Meadow, g: &mut dyn GXGraphics) {
        meadow.flowers.draw_debug(g);
    }
}

fn main() {
    let mut session = Session::new(&Cartridge::new::<Engine<Meadow>>("meadow", "Meadow"), Setup::new(7));
    let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
    for tick in 1..=1_000 {
        session.demo_events().for_each(|event| session.send(event));
        session.tick();
        if tick % 200 == 0 {
            session.draw(&mut screen.graphics());
            println!("tick {tick}: {:?}", session.game().state());
        }
    }
}
