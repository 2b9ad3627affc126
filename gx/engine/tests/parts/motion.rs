use gx::{Color, Point, Random, Surface};
use gx_engine::{Burst, Camera, Particles, Vec2, math};

#[test]
fn sines_are_within_their_stated_error_and_exact_at_right_angles() {
    let mut random = Random::new(1);
    for _ in 0..50_000 {
        let degrees = random.between(-3600.0, 3600.0);
        let ((sine, cosine), exact) = (math::sin_cos(degrees), f64::from(degrees).to_radians().sin_cos());
        assert!(
            (f64::from(sine) - exact.0).abs() < 1e-4 && (f64::from(cosine) - exact.1).abs() < 1e-4,
            "{degrees}"
        );
    }
    let right_angles = [0.0, 90.0, 180.0, 270.0, -90.0].map(math::sin_cos);
    assert_eq!(right_angles, [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (-1.0, 0.0)]);
}

#[test]
fn headings_go_clockwise_from_up_and_come_back() {
    assert_eq!(Vec2::new(0.0, -2.0).rotated(90.0), Vec2::new(2.0, 0.0));
    for degrees in (0..360).map(|degrees| degrees as f32) {
        assert!((Vec2::from_heading(degrees).heading() - degrees).abs() < 0.01, "{degrees}");
    }
    assert_eq!((Vec2::ZERO.heading(), Vec2::ZERO.normalized()), (0.0, Vec2::ZERO));
}

#[test]
fn vectors_shorten_and_bounce() {
    let vector = Vec2::new(6.0, 8.0);
    assert_eq!([vector.limited(5.0), vector.limited(20.0)], [Vec2::new(3.0, 4.0), vector]);
    assert_eq!(vector.reflected(Vec2::new(0.0, -1.0)), Vec2::new(6.0, -8.0));
}

#[test]
fn wrapping_always_lands_inside() {
    for (value, wrapped) in [(-1.0, 239.0), (240.0, 0.0), (725.0, 5.0), (-1e-9, 0.0), (f32::NAN, 0.0)] {
        assert_eq!(math::wrap(value, 240.0), wrapped);
    }
    assert_eq!(math::wrapped_difference(350.0, 10.0, 360.0), 20.0);
    assert_eq!([-1.5, -0.4, 2.5, f32::INFINITY, f32::NAN].map(math::round), [-2, 0, 3, i32::MAX, 0]);
}

#[test]
fn screen_to_world_undoes_world_to_screen() {
    let mut random = Random::new(2);
    let mut camera = Camera::for_screen(gx::SCREEN.size());
    assert_eq!(camera.to_screen(Vec2::new(3.0, 4.0)), Vec2::new(3.0, 4.0));
    for _ in 0..1_000 {
        let [position, place] =
            [(); 2].map(|()| Vec2::new(random.between(-500.0, 500.0), random.between(-500.0, 500.0)));
        camera.set_position(position);
        camera.set_zoom(random.between(0.25, 4.0));
        camera.set_rotation(random.between(0.0, 360.0));
        camera.shake(5.0, 10);
        camera.tick(&mut random);
        assert!((camera.to_world(camera.to_screen(place)) - place).length() < 0.1);
    }
}

#[test]
fn a_turned_camera_puts_its_heading_at_the_top() {
    let mut camera = Camera::for_screen(gx::SCREEN.size());
    camera.set_rotation(90.0);
    assert_eq!(camera.to_screen(camera.position() + Vec2::new(10.0, 0.0)), Vec2::new(120.0, 150.0));
    camera.set_zoom(0.0);
    assert!(camera.to_world(Vec2::ZERO).x.is_finite());
}

#[test]
fn a_camera_closes_on_its_target_and_a_shake_dies_away() {
    let mut camera = Camera::for_screen(gx::SCREEN.size());
    camera.follow(Vec2::new(220.0, 160.0), 0.25);
    assert_eq!(camera.position(), Vec2::new(145.0, 160.0));

    let (mut camera, mut random) = (Camera::for_screen(gx::SCREEN.size()), Random::new(3));
    camera.shake(8.0, 8);
    for reach in (0..=8).rev() {
        camera.tick(&mut random);
        let Vec2 { x, y } = camera.to_screen(Vec2::ZERO);
        assert!(x.abs().max(y.abs()) <= reach as f32 && (x != 0.0) == (reach > 0));
    }
}

fn inked(particles: &Particles) -> Vec<(Point, Color)> {
    let mut screen = Surface::new(100, 100);
    particles.draw(&mut screen.graphics());
    let all = (0..10_000).map(|index| Point::new(index % 100, index / 100));
    all.map(|at| (at, screen.pixel(at.x, at.y).unwrap()))
        .filter(|&(_, color)| color != Color::BLACK)
        .collect()
}

#[test]
fn a_particle_flies_falls_fades_and_ends() {
    let burst = Burst::new(1).speed(100.0, 100.0).toward(90.0, 0.0).gravity(625.0).life(20, 20);
    let mut particles = Particles::new(4, Random::new(1));
    particles.emit(Vec2::new(10.5, 10.5), &burst.colors(Color::RED, Color::BLUE));
    assert_eq!(inked(&particles), [(Point::new(10, 10), Color::RED)]);
    (0..10).for_each(|_| particles.tick());
    assert_eq!(inked(&particles), [(Point::new(30, 24), Color::RED.blend(Color::BLUE, 127))]);
    (0..10).for_each(|_| particles.tick());
    assert!(particles.is_empty());
}

#[test]
fn the_oldest_particles_make_way() {
    let mut particles = Particles::new(2, Random::new(1));
    for x in [1.0, 2.0, 3.0] {
        particles.emit(Vec2::new(x, 0.0), &Burst::new(1));
    }
    assert!(inked(&particles).iter().map(|(at, _)| at.x).eq([2, 3]));
    particles.emit(Vec2::new(f32::MAX, f32::NAN), &Burst::new(u16::MAX).life(0, 0).speed(1e9, 1e9));
    assert_eq!(particles.len(), 2);
    particles.tick();
    assert!(particles.is_empty());
}
