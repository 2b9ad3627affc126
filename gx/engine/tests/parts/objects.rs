use gx::{Color, GXGraphics, Random, Rect, Surface};
use gx_engine::{Draw, Handle, Object, Objects, draw_layers};

struct Tile(Rect, Color);

impl Object for Tile {
    fn bounds(&self) -> Rect {
        self.0
    }

    fn collision_box(&self) -> Rect {
        self.0.inflate(-1)
    }
}

impl Draw for Tile {
    fn draw(&self, g: &mut dyn GXGraphics) {
        g.fill_rect(self.0, self.1);
    }
}

fn values(objects: &Objects<u32>) -> Vec<u32> {
    objects.iter().map(|(_, &value)| value).collect()
}

fn group_of(values: [u32; 3]) -> (Objects<u32>, [Handle<u32>; 3]) {
    let mut objects = Objects::default();
    let handles = values.map(|value| objects.add(value));
    objects.commit();
    (objects, handles)
}

#[test]
fn adding_and_removing_wait_for_the_end_of_the_update() {
    let (mut objects, [_, _, third]) = group_of([1, 2, 3]);
    let mut updated = Vec::new();
    objects.update(|handle, &mut value, objects| {
        updated.push(value);
        objects.add(value * 10);
        objects.remove(third);
        objects.remove(handle);
        objects.commit();
        assert_eq!((objects.len(), objects.get(third)), (3, Some(&3)));
    });
    assert_eq!((updated, values(&objects)), (vec![1, 2], vec![10, 20]));
}

#[test]
fn a_stale_handle_does_not_touch_the_object_that_took_its_place() {
    let (mut objects, [stale, ..]) = group_of([1, 2, 3]);
    assert!(objects.remove(stale) && !objects.remove(stale));
    objects.commit();
    let fresh = objects.add(4);
    objects.set_active(stale, false);
    objects.set_visible(stale, false);
    objects.set_draw_order(stale, -1);
    assert!(!objects.remove(stale) && objects.get_mut(stale).is_none());
    objects.commit();
    assert!(objects.is_active(fresh) && objects.is_visible(fresh) && objects.draw_order(fresh) == Some(0));
    assert_eq!(values(&objects), [2, 3, 4]);
}

#[test]
fn an_inactive_object_is_not_updated_and_an_invisible_one_is() {
    let (mut objects, [first, second, _]) = group_of([1, 2, 3]);
    objects.set_active(first, false);
    objects.set_visible(second, false);
    objects.update(|_, value, _| *value += 10);
    assert_eq!(values(&objects), [1, 12, 13]);
    objects.for_each_mut(|value| *value *= 2);
    assert_eq!(values(&objects), [2, 24, 26]);
}

#[test]
fn random_changes_match_a_plain_list() {
    let mut random = Random::new(1);
    let mut objects = Objects::default();
    let mut handles = Vec::new();
    // For each object ever added, its draw order, or `None` once it is removed.
    let mut model: Vec<Option<i32>> = Vec::new();
    for _ in 0..500 {
        for _ in 0..random.below(6) {
            handles.push(objects.add(model.len() as u32));
            model.push(Some(0));
            let [removed, reordered] = [(); 2].map(|()| random.below(model.len() as u32) as usize);
            assert_eq!(objects.remove(handles[removed]), model[removed].take().is_some());
            let order = random.range(-2..3);
            objects.set_draw_order(handles[reordered], order);
            model[reordered] = model[reordered].map(|_| order);
        }
        if random.chance(0.01) {
            objects.clear();
            model.fill(None);
        }
        objects.commit();
        let mut expected: Vec<u32> =
            (0..model.len() as u32).filter(|&id| model[id as usize].is_some()).collect();
        expected.sort_by_key(|&id| model[id as usize]);
        assert_eq!(values(&objects), expected);
    }
}

#[test]
fn kinds_are_drawn_together_by_draw_order() {
    let (mut reds, mut blues) = (Objects::default(), Objects::default());
    for (x, red_order, blue_order) in [(0, 1, 0), (1, -1, 0), (2, 5, 5), (3, 0, 9)] {
        let red = reds.add(Tile(Rect::new(x, 0, 1, 1), Color::RED));
        let blue = blues.add(Tile(Rect::new(x, 0, 1, 1), Color::BLUE));
        reds.set_draw_order(red, red_order);
        blues.set_draw_order(blue, blue_order);
        blues.set_visible(blue, x != 3);
    }
    reds.commit();
    blues.commit();
    let mut screen = Surface::new(4, 1);
    draw_layers([&reds, &blues], &mut screen.graphics());
    assert_eq!(screen.pixels(), [Color::RED, Color::BLUE, Color::BLUE, Color::RED].map(Color::to_rgb565));
}

#[test]
fn collision_and_the_console_use_the_collision_box() {
    let mut tiles = Objects::default();
    let tile = tiles.add(Tile(Rect::new(0, 0, 5, 5), Color::GREEN));
    tiles.commit();
    let mut screen = Surface::new(5, 5);
    tiles.draw_debug(&mut screen.graphics());
    assert_eq!([0, 1, 2].map(|x| screen.pixel(x, 2).unwrap()), [Color::WHITE, Color::RED, Color::BLACK]);

    let hits = |tiles: &Objects<Tile>| [0, 1].map(|x| tiles.colliding(Rect::new(x, 2, 1, 1)).count());
    assert_eq!(hits(&tiles), [0, 1]);
    tiles.set_active(tile, false);
    assert_eq!(hits(&tiles), [0, 0]);
}
