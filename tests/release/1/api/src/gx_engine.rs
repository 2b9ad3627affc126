// Written by tools/freeze. Never edit it.

released! {
use gx_engine as _;
use gx_engine::Burst as _;
use gx_engine::Camera as _;
use gx_engine::Draw as _;
fn draw<'this, This>(a0: &'this This, a1: &mut (dyn gx::GXGraphics)) where This: gx_engine::Draw + ?Sized { <This as gx_engine::Draw>::draw(a0, a1) }
fn draw_debug<'this, This>(a0: &'this This, a1: &mut (dyn gx::GXGraphics)) where This: gx_engine::Draw + ?Sized { <This as gx_engine::Draw>::draw_debug(a0, a1) }
fn supertraits(it: impl gx_engine::Draw) -> impl gx_engine::Object { it }
fn is_dyn_compatible(it: &dyn gx_engine::Draw) {  }
mod required { struct Own<T>(T); impl<Inner> gx_engine::Draw for Own<(Inner,)> where Self: gx_engine::Object { fn draw(self: &Self, _: &mut (dyn gx::GXGraphics)) { loop {} } } }
mod overridden { struct Own<T>(T); impl<Inner> gx_engine::Draw for Own<(Inner,)> where Self: gx_engine::Object { fn draw(self: &Self, _: &mut (dyn gx::GXGraphics)) { loop {} } fn draw_debug(self: &Self, _: &mut (dyn gx::GXGraphics)) { loop {} } } }
use gx_engine::Easing as _;
fn make() -> gx_engine::Easing { gx_engine::Easing::Linear }
fn make() -> gx_engine::Easing { gx_engine::Easing::QuadIn }
fn make() -> gx_engine::Easing { gx_engine::Easing::QuadOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::QuadInOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::CubicIn }
fn make() -> gx_engine::Easing { gx_engine::Easing::CubicOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::CubicInOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::SineIn }
fn make() -> gx_engine::Easing { gx_engine::Easing::SineOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::SineInOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::BackIn }
fn make() -> gx_engine::Easing { gx_engine::Easing::BackOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::BackInOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::BounceIn }
fn make() -> gx_engine::Easing { gx_engine::Easing::BounceOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::BounceInOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::ElasticIn }
fn make() -> gx_engine::Easing { gx_engine::Easing::ElasticOut }
fn make() -> gx_engine::Easing { gx_engine::Easing::ElasticInOut }
use gx_engine::Engine as _;
use gx_engine::GameOverGuard as _;
use gx_engine::Handle as _;
use gx_engine::KeyRepeat as _;
use gx_engine::Layer as _;
fn is_dyn_compatible(it: &dyn gx_engine::Layer) {  }
use gx_engine::Lerp as _;
fn lerp<This>(a0: This, a1: This, a2: f32) -> This where This: gx_engine::Lerp { <This as gx_engine::Lerp>::lerp(a0, a1, a2) }
fn supertraits(it: impl gx_engine::Lerp) -> impl core::marker::Copy { it }
mod required { struct Own<T>(T); impl<Inner> gx_engine::Lerp for Own<(Inner,)> where Self: core::marker::Copy { fn lerp(self: Self, _: Self, _: f32) -> Self { loop {} } } }
use gx_engine::Next as _;
use gx_engine::Object as _;
fn bounds<'this, This>(a0: &'this This) -> gx::Rect where This: gx_engine::Object + ?Sized { <This as gx_engine::Object>::bounds(a0) }
fn collision_box<'this, This>(a0: &'this This) -> gx::Rect where This: gx_engine::Object + ?Sized { <This as gx_engine::Object>::collision_box(a0) }
fn is_dyn_compatible(it: &dyn gx_engine::Object) {  }
mod required { struct Own<T>(T); impl<Inner> gx_engine::Object for Own<(Inner,)> { fn bounds(self: &Self) -> gx::Rect { loop {} } } }
mod overridden { struct Own<T>(T); impl<Inner> gx_engine::Object for Own<(Inner,)> { fn bounds(self: &Self) -> gx::Rect { loop {} } fn collision_box(self: &Self) -> gx::Rect { loop {} } } }
use gx_engine::Objects as _;
use gx_engine::Particles as _;
use gx_engine::Stage as _;
fn new<This>(a0: &mut gx::Context) -> This where This: gx_engine::Stage { <This as gx_engine::Stage>::new(a0) }
fn first_world<'this, This>(a0: &'this This) -> alloc::boxed::Box<(dyn gx_engine::World<This>)> where This: gx_engine::Stage { <This as gx_engine::Stage>::first_world(a0) }
fn state<'this, This>(a0: &'this This) -> gx::Value where This: gx_engine::Stage { <This as gx_engine::Stage>::state(a0) }
fn refresh<'this, This>(a0: &'this mut This) where This: gx_engine::Stage { <This as gx_engine::Stage>::refresh(a0) }
fn leave<'this, This>(a0: &'this mut This, a1: &mut gx::Context) where This: gx_engine::Stage { <This as gx_engine::Stage>::leave(a0, a1) }
fn draw_paused<'this, This>(a0: &'this This, a1: &mut (dyn gx::GXGraphics)) where This: gx_engine::Stage { <This as gx_engine::Stage>::draw_paused(a0, a1) }
fn supertraits(it: impl gx_engine::Stage) -> impl core::marker::Sized + 'static { it }
mod required { struct Own<T>(T); impl<Inner> gx_engine::Stage for Own<(Inner,)> where Self: core::marker::Sized + 'static { fn new(_: &mut gx::Context) -> Self { loop {} } fn first_world(self: &Self) -> alloc::boxed::Box<(dyn gx_engine::World<Self>)> { loop {} } } }
mod overridden { struct Own<T>(T); impl<Inner> gx_engine::Stage for Own<(Inner,)> where Self: core::marker::Sized + 'static { fn new(_: &mut gx::Context) -> Self { loop {} } fn first_world(self: &Self) -> alloc::boxed::Box<(dyn gx_engine::World<Self>)> { loop {} } fn state(self: &Self) -> gx::Value { loop {} } fn refresh(self: &mut Self) { loop {} } fn leave(self: &mut Self, _: &mut gx::Context) { loop {} } fn draw_paused(self: &Self, _: &mut (dyn gx::GXGraphics)) { loop {} } } }
use gx_engine::State as _;
use gx_engine::StateMachine as _;
use gx_engine::Theme as _;
use gx_engine::TileMap as _;
use gx_engine::Timer as _;
use gx_engine::Tween as _;
use gx_engine::Vec2 as _;
fn field(it: &mut gx_engine::Vec2) -> *mut f32 { &raw mut it.x }
fn field(it: &mut gx_engine::Vec2) -> *mut f32 { &raw mut it.y }
fn make(f_x: f32, f_y: f32) -> gx_engine::Vec2 { gx_engine::Vec2 { x: f_x, y: f_y } }
use gx_engine::World as _;
fn name<'this, S, This>(a0: &'this This) -> &'static str where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::name(a0) }
fn begin<'this, S, This>(a0: &'this mut This, a1: &mut S, a2: &mut gx::Context) where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::begin(a0, a1, a2) }
fn update<'this, S, This>(a0: &'this mut This, a1: &mut S, a2: &mut gx::Context) -> gx_engine::Next<S> where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::update(a0, a1, a2) }
fn draw<'this, S, This>(a0: &'this This, a1: &S, a2: &mut (dyn gx::GXGraphics)) where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::draw(a0, a1, a2) }
fn end<'this, S, This>(a0: &'this mut This, a1: &mut S, a2: &mut gx::Context) where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::end(a0, a1, a2) }
fn can_pause<'this, S, This>(a0: &'this This, a1: &S) -> bool where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::can_pause(a0, a1) }
fn demo<'this, S, This>(a0: &'this This, a1: &S, a2: u32) -> gx::Keys where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::demo(a0, a1, a2) }
fn draw_debug<'this, S, This>(a0: &'this This, a1: &S, a2: &mut (dyn gx::GXGraphics)) where This: gx_engine::World<S> + ?Sized { <This as gx_engine::World<S>>::draw_debug(a0, a1, a2) }
fn is_dyn_compatible<S>(it: &dyn gx_engine::World<S>) {  }
mod required { struct Own<T>(T); impl<S, Inner> gx_engine::World<S> for Own<(Inner,)> { fn name(self: &Self) -> &'static str { loop {} } fn update(self: &mut Self, _: &mut S, _: &mut gx::Context) -> gx_engine::Next<S> { loop {} } fn draw(self: &Self, _: &S, _: &mut (dyn gx::GXGraphics)) { loop {} } } }
mod overridden { struct Own<T>(T); impl<S, Inner> gx_engine::World<S> for Own<(Inner,)> { fn name(self: &Self) -> &'static str { loop {} } fn update(self: &mut Self, _: &mut S, _: &mut gx::Context) -> gx_engine::Next<S> { loop {} } fn draw(self: &Self, _: &S, _: &mut (dyn gx::GXGraphics)) { loop {} } fn begin(self: &mut Self, _: &mut S, _: &mut gx::Context) { loop {} } fn end(self: &mut Self, _: &mut S, _: &mut gx::Context) { loop {} } fn can_pause(self: &Self, _: &S) -> bool { loop {} } fn demo(self: &Self, _: &S, _: u32) -> gx::Keys { loop {} } fn draw_debug(self: &Self, _: &S, _: &mut (dyn gx::GXGraphics)) { loop {} } } }
use gx_engine::collide as _;
use gx_engine::collide::Aabb as _;
fn field(it: &mut gx_engine::collide::Aabb) -> *mut gx_engine::Vec2 { &raw mut it.min }
fn field(it: &mut gx_engine::collide::Aabb) -> *mut gx_engine::Vec2 { &raw mut it.max }
fn make(f_min: gx_engine::Vec2, f_max: gx_engine::Vec2) -> gx_engine::collide::Aabb { gx_engine::collide::Aabb { min: f_min, max: f_max } }
use gx_engine::collide::Hit as _;
fn field(it: &mut gx_engine::collide::Hit) -> *mut f32 { &raw mut it.time }
fn field(it: &mut gx_engine::collide::Hit) -> *mut gx_engine::Vec2 { &raw mut it.normal }
use gx_engine::collide::outline_bounds as _;
fn outline_bounds(a0: &[gx::Point]) -> gx::Rect { gx_engine::collide::outline_bounds(a0) }
use gx_engine::collide::outline_contains as _;
fn outline_contains(a0: &[gx::Point], a1: gx::Point) -> bool { gx_engine::collide::outline_contains(a0, a1) }
use gx_engine::collide::outlines_meet as _;
fn outlines_meet(a0: &[gx::Point], a1: &[gx::Point]) -> bool { gx_engine::collide::outlines_meet(a0, a1) }
use gx_engine::collide::segment_meets_outline as _;
fn segment_meets_outline(a0: [gx::Point; 2], a1: &[gx::Point]) -> bool { gx_engine::collide::segment_meets_outline(a0, a1) }
use gx_engine::collide::segments_meet as _;
fn segments_meet(a0: [gx::Point; 2], a1: [gx::Point; 2]) -> bool { gx_engine::collide::segments_meet(a0, a1) }
use gx_engine::console as _;
use gx_engine::console::Console as _;
use gx_engine::console::Readings as _;
fn field(it: &mut gx_engine::console::Readings) -> *mut u32 { &raw mut it.frames_per_second }
fn field(it: &mut gx_engine::console::Readings) -> *mut u32 { &raw mut it.update_micros }
fn field(it: &mut gx_engine::console::Readings) -> *mut u32 { &raw mut it.draw_micros }
fn field(it: &mut gx_engine::console::Readings) -> *mut core::option::Option<u32> { &raw mut it.heap_bytes }
fn field(it: &mut gx_engine::console::Readings) -> *mut core::option::Option<(u32, u32)> { &raw mut it.panel }
use gx_engine::draw_layers as _;
fn draw_layers<const N: usize>(a0: [&(dyn gx_engine::Layer); N], a1: &mut (dyn gx::GXGraphics)) { gx_engine::draw_layers::<N>(a0, a1) }
use gx_engine::math as _;
use gx_engine::math::Vec2 as _;
fn is_same(it: gx_engine::math::Vec2) -> gx_engine::Vec2 { it }
use gx_engine::math::round as _;
fn round(a0: f32) -> i32 { gx_engine::math::round(a0) }
use gx_engine::math::sin_cos as _;
fn sin_cos(a0: f32) -> (f32, f32) { gx_engine::math::sin_cos(a0) }
use gx_engine::math::wrap as _;
fn wrap(a0: f32, a1: f32) -> f32 { gx_engine::math::wrap(a0, a1) }
use gx_engine::math::wrapped_difference as _;
fn wrapped_difference(a0: f32, a1: f32, a2: f32) -> f32 { gx_engine::math::wrapped_difference(a0, a1, a2) }
use gx_engine::sound as _;
use gx_engine::sound::Mixer as _;
use gx_engine::tap_every as _;
const fn tap_every(a0: u32, a1: gx::Key, a2: u32) -> gx::Keys { gx_engine::tap_every(a0, a1, a2) }
const fn new(a0: u16) -> gx_engine::Burst { <gx_engine::Burst>::new(a0) }
const fn speed(a0: gx_engine::Burst, a1: f32, a2: f32) -> gx_engine::Burst { <gx_engine::Burst>::speed(a0, a1, a2) }
const fn life(a0: gx_engine::Burst, a1: u16, a2: u16) -> gx_engine::Burst { <gx_engine::Burst>::life(a0, a1, a2) }
const fn toward(a0: gx_engine::Burst, a1: f32, a2: f32) -> gx_engine::Burst { <gx_engine::Burst>::toward(a0, a1, a2) }
const fn gravity(a0: gx_engine::Burst, a1: f32) -> gx_engine::Burst { <gx_engine::Burst>::gravity(a0, a1) }
const fn colors(a0: gx_engine::Burst, a1: gx::Color, a2: gx::Color) -> gx_engine::Burst { <gx_engine::Burst>::colors(a0, a1, a2) }
const fn size(a0: gx_engine::Burst, a1: u8) -> gx_engine::Burst { <gx_engine::Burst>::size(a0, a1) }
const fn new() -> gx_engine::Camera { <gx_engine::Camera>::new() }
const fn position<'this>(a0: &'this gx_engine::Camera) -> gx_engine::Vec2 { <gx_engine::Camera>::position(a0) }
const fn set_position<'this>(a0: &'this mut gx_engine::Camera, a1: gx_engine::Vec2) { <gx_engine::Camera>::set_position(a0, a1) }
const fn zoom<'this>(a0: &'this gx_engine::Camera) -> f32 { <gx_engine::Camera>::zoom(a0) }
const fn set_zoom<'this>(a0: &'this mut gx_engine::Camera, a1: f32) { <gx_engine::Camera>::set_zoom(a0, a1) }
const fn rotation<'this>(a0: &'this gx_engine::Camera) -> f32 { <gx_engine::Camera>::rotation(a0) }
fn set_rotation<'this>(a0: &'this mut gx_engine::Camera, a1: f32) { <gx_engine::Camera>::set_rotation(a0, a1) }
fn follow<'this>(a0: &'this mut gx_engine::Camera, a1: gx_engine::Vec2, a2: f32) { <gx_engine::Camera>::follow(a0, a1, a2) }
fn keep_within<'this>(a0: &'this mut gx_engine::Camera, a1: gx::Rect) { <gx_engine::Camera>::keep_within(a0, a1) }
fn offset<'this>(a0: &'this gx_engine::Camera) -> gx::Point { <gx_engine::Camera>::offset(a0) }
const fn shake<'this>(a0: &'this mut gx_engine::Camera, a1: f32, a2: u32) { <gx_engine::Camera>::shake(a0, a1, a2) }
fn tick<'this>(a0: &'this mut gx_engine::Camera, a1: &mut gx::Random) { <gx_engine::Camera>::tick(a0, a1) }
fn to_screen<'this>(a0: &'this gx_engine::Camera, a1: gx_engine::Vec2) -> gx_engine::Vec2 { <gx_engine::Camera>::to_screen(a0, a1) }
fn to_world<'this>(a0: &'this gx_engine::Camera, a1: gx_engine::Vec2) -> gx_engine::Vec2 { <gx_engine::Camera>::to_world(a0, a1) }
fn apply(a0: gx_engine::Easing, a1: f32) -> f32 { <gx_engine::Easing>::apply(a0, a1) }
const fn stage<'this, S>(a0: &'this gx_engine::Engine<S>) -> &'this S where S: gx_engine::Stage { <gx_engine::Engine<S>>::stage(a0) }
fn stage_mut<'this, S>(a0: &'this mut gx_engine::Engine<S>) -> &'this mut S where S: gx_engine::Stage { <gx_engine::Engine<S>>::stage_mut(a0) }
fn mode<'this, S>(a0: &'this gx_engine::Engine<S>) -> &'static str where S: gx_engine::Stage { <gx_engine::Engine<S>>::mode(a0) }
const fn is_paused<'this, S>(a0: &'this gx_engine::Engine<S>) -> bool where S: gx_engine::Stage { <gx_engine::Engine<S>>::is_paused(a0) }
fn TICKS() -> u32 { <gx_engine::GameOverGuard>::TICKS }
const fn new() -> gx_engine::GameOverGuard { <gx_engine::GameOverGuard>::new() }
fn update<'this>(a0: &'this mut gx_engine::GameOverGuard, a1: &gx::GXInput) -> bool { <gx_engine::GameOverGuard>::update(a0, a1) }
const fn is_open<'this>(a0: &'this gx_engine::GameOverGuard) -> bool { <gx_engine::GameOverGuard>::is_open(a0) }
const fn demo<'this>(a0: &'this gx_engine::GameOverGuard) -> gx::Keys { <gx_engine::GameOverGuard>::demo(a0) }
const fn new(a0: gx::Keys, a1: u32, a2: u32) -> gx_engine::KeyRepeat { <gx_engine::KeyRepeat>::new(a0, a1, a2) }
fn update<'this>(a0: &'this mut gx_engine::KeyRepeat, a1: &gx::GXInput) -> impl core::iter::Iterator<Item = gx::Key> + use<> { <gx_engine::KeyRepeat>::update(a0, a1) }
const fn stay<S>() -> gx_engine::Next<S> { <gx_engine::Next<S>>::stay() }
fn to<S>(a0: impl gx_engine::World<S> + 'static) -> gx_engine::Next<S> { <gx_engine::Next<S>>::to(a0) }
fn draw<'this, T>(a0: &'this gx_engine::Objects<T>, a1: &mut (dyn gx::GXGraphics)) where T: gx_engine::Draw { <gx_engine::Objects<T>>::draw(a0, a1) }
fn draw_debug<'this, T>(a0: &'this gx_engine::Objects<T>, a1: &mut (dyn gx::GXGraphics)) where T: gx_engine::Draw { <gx_engine::Objects<T>>::draw_debug(a0, a1) }
fn with_capacity<T>(a0: usize) -> gx_engine::Objects<T> { <gx_engine::Objects<T>>::with_capacity(a0) }
fn add<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: T) -> gx_engine::Handle<T> { <gx_engine::Objects<T>>::add(a0, a1) }
fn remove<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: gx_engine::Handle<T>) -> bool { <gx_engine::Objects<T>>::remove(a0, a1) }
fn clear<'this, T>(a0: &'this mut gx_engine::Objects<T>) { <gx_engine::Objects<T>>::clear(a0) }
fn update<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: impl core::ops::FnMut(gx_engine::Handle<T>, &mut T, &mut gx_engine::Objects<T>)) { <gx_engine::Objects<T>>::update(a0, a1) }
fn commit<'this, T>(a0: &'this mut gx_engine::Objects<T>) { <gx_engine::Objects<T>>::commit(a0) }
fn get<'this, T>(a0: &'this gx_engine::Objects<T>, a1: gx_engine::Handle<T>) -> core::option::Option<&'this T> { <gx_engine::Objects<T>>::get(a0, a1) }
fn get_mut<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: gx_engine::Handle<T>) -> core::option::Option<&'this mut T> { <gx_engine::Objects<T>>::get_mut(a0, a1) }
const fn len<'this, T>(a0: &'this gx_engine::Objects<T>) -> usize { <gx_engine::Objects<T>>::len(a0) }
const fn is_empty<'this, T>(a0: &'this gx_engine::Objects<T>) -> bool { <gx_engine::Objects<T>>::is_empty(a0) }
fn iter<'this, T>(a0: &'this gx_engine::Objects<T>) -> impl core::iter::Iterator<Item = (gx_engine::Handle<T>, &'this T)> { <gx_engine::Objects<T>>::iter(a0) }
fn for_each_mut<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: impl core::ops::FnMut(&mut T)) { <gx_engine::Objects<T>>::for_each_mut(a0, a1) }
fn active<'this, T>(a0: &'this gx_engine::Objects<T>) -> impl core::iter::Iterator<Item = (gx_engine::Handle<T>, &'this T)> { <gx_engine::Objects<T>>::active(a0) }
fn is_active<'this, T>(a0: &'this gx_engine::Objects<T>, a1: gx_engine::Handle<T>) -> bool { <gx_engine::Objects<T>>::is_active(a0, a1) }
fn set_active<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: gx_engine::Handle<T>, a2: bool) { <gx_engine::Objects<T>>::set_active(a0, a1, a2) }
fn is_visible<'this, T>(a0: &'this gx_engine::Objects<T>, a1: gx_engine::Handle<T>) -> bool { <gx_engine::Objects<T>>::is_visible(a0, a1) }
fn set_visible<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: gx_engine::Handle<T>, a2: bool) { <gx_engine::Objects<T>>::set_visible(a0, a1, a2) }
fn draw_order<'this, T>(a0: &'this gx_engine::Objects<T>, a1: gx_engine::Handle<T>) -> core::option::Option<i32> { <gx_engine::Objects<T>>::draw_order(a0, a1) }
fn set_draw_order<'this, T>(a0: &'this mut gx_engine::Objects<T>, a1: gx_engine::Handle<T>, a2: i32) { <gx_engine::Objects<T>>::set_draw_order(a0, a1, a2) }
fn colliding<'this, T>(a0: &'this gx_engine::Objects<T>, a1: gx::Rect) -> impl core::iter::Iterator<Item = (gx_engine::Handle<T>, &'this T)> where T: gx_engine::Object { <gx_engine::Objects<T>>::colliding(a0, a1) }
fn new(a0: usize, a1: gx::Random) -> gx_engine::Particles { <gx_engine::Particles>::new(a0, a1) }
fn emit<'this>(a0: &'this mut gx_engine::Particles, a1: gx_engine::Vec2, a2: &gx_engine::Burst) { <gx_engine::Particles>::emit(a0, a1, a2) }
fn tick<'this>(a0: &'this mut gx_engine::Particles) { <gx_engine::Particles>::tick(a0) }
fn draw<'this>(a0: &'this gx_engine::Particles, a1: &mut (dyn gx::GXGraphics)) { <gx_engine::Particles>::draw(a0, a1) }
fn clear<'this>(a0: &'this mut gx_engine::Particles) { <gx_engine::Particles>::clear(a0) }
fn len<'this>(a0: &'this gx_engine::Particles) -> usize { <gx_engine::Particles>::len(a0) }
fn is_empty<'this>(a0: &'this gx_engine::Particles) -> bool { <gx_engine::Particles>::is_empty(a0) }
const fn new<N, T, C>(a0: N) -> gx_engine::State<N, T, C> where N: core::marker::Copy { <gx_engine::State<N, T, C>>::new(a0) }
const fn on_enter<N, T, C>(a0: gx_engine::State<N, T, C>, a1: fn(&mut T, &mut C)) -> gx_engine::State<N, T, C> where N: core::marker::Copy { <gx_engine::State<N, T, C>>::on_enter(a0, a1) }
const fn on_update<N, T, C>(a0: gx_engine::State<N, T, C>, a1: fn(&mut T, &mut C, u32) -> core::option::Option<N>) -> gx_engine::State<N, T, C> where N: core::marker::Copy { <gx_engine::State<N, T, C>>::on_update(a0, a1) }
const fn on_exit<N, T, C>(a0: gx_engine::State<N, T, C>, a1: fn(&mut T, &mut C)) -> gx_engine::State<N, T, C> where N: core::marker::Copy { <gx_engine::State<N, T, C>>::on_exit(a0, a1) }
const fn new<N, T, C>(a0: &'static [gx_engine::State<N, T, C>]) -> gx_engine::StateMachine<N, T, C> where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::new(a0) }
fn add<'this, N, T, C>(a0: &'this mut gx_engine::StateMachine<N, T, C>, a1: gx_engine::State<N, T, C>) where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::add(a0, a1) }
fn extend<'this, N, T, C>(a0: &'this mut gx_engine::StateMachine<N, T, C>, a1: gx_engine::State<N, T, C>) where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::extend(a0, a1) }
fn remove<'this, N, T, C>(a0: &'this mut gx_engine::StateMachine<N, T, C>, a1: N, a2: &mut T, a3: &mut C) -> bool where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::remove(a0, a1, a2, a3) }
fn names<'this, N, T, C>(a0: &'this gx_engine::StateMachine<N, T, C>) -> impl core::iter::Iterator<Item = N> where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::names(a0) }
fn has<'this, N, T, C>(a0: &'this gx_engine::StateMachine<N, T, C>, a1: N) -> bool where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::has(a0, a1) }
const fn current<'this, N, T, C>(a0: &'this gx_engine::StateMachine<N, T, C>) -> core::option::Option<N> where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::current(a0) }
fn is_in<'this, N, T, C>(a0: &'this gx_engine::StateMachine<N, T, C>, a1: N) -> bool where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::is_in(a0, a1) }
const fn ticks<'this, N, T, C>(a0: &'this gx_engine::StateMachine<N, T, C>) -> u32 where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::ticks(a0) }
fn go<'this, N, T, C>(a0: &'this mut gx_engine::StateMachine<N, T, C>, a1: N, a2: &mut T, a3: &mut C) -> bool where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::go(a0, a1, a2, a3) }
fn update<'this, N, T, C>(a0: &'this mut gx_engine::StateMachine<N, T, C>, a1: &mut T, a2: &mut C) where N: core::marker::Copy + core::cmp::PartialEq { <gx_engine::StateMachine<N, T, C>>::update(a0, a1, a2) }
const fn new() -> gx_engine::Theme { <gx_engine::Theme>::new() }
const fn fill(a0: gx_engine::Theme, a1: gx::Color) -> gx_engine::Theme { <gx_engine::Theme>::fill(a0, a1) }
const fn border(a0: gx_engine::Theme, a1: gx::Color) -> gx_engine::Theme { <gx_engine::Theme>::border(a0, a1) }
const fn text(a0: gx_engine::Theme, a1: gx::Color) -> gx_engine::Theme { <gx_engine::Theme>::text(a0, a1) }
const fn accent(a0: gx_engine::Theme, a1: gx::Color) -> gx_engine::Theme { <gx_engine::Theme>::accent(a0, a1) }
const fn across(a0: gx_engine::Theme, a1: i32, a2: i32) -> gx_engine::Theme { <gx_engine::Theme>::across(a0, a1, a2) }
fn draw_panel<'this>(a0: &'this gx_engine::Theme, a1: &mut (dyn gx::GXGraphics), a2: gx::Rect) { <gx_engine::Theme>::draw_panel(a0, a1, a2) }
fn draw_controls<'this>(a0: &'this gx_engine::Theme, a1: &mut (dyn gx::GXGraphics), a2: i32, a3: &[(&str, &str)], a4: u32) { <gx_engine::Theme>::draw_controls(a0, a1, a2, a3, a4) }
fn draw_paused<'this>(a0: &'this gx_engine::Theme, a1: &mut (dyn gx::GXGraphics)) { <gx_engine::Theme>::draw_paused(a0, a1) }
fn draw_game_over<'this>(a0: &'this gx_engine::Theme, a1: &mut (dyn gx::GXGraphics), a2: u32, a3: u32, a4: &gx_engine::GameOverGuard) { <gx_engine::Theme>::draw_game_over(a0, a1, a2, a3, a4) }
fn new<T>(a0: u16, a1: u16, a2: u8, a3: T) -> gx_engine::TileMap<T> where T: core::marker::Copy { <gx_engine::TileMap<T>>::new(a0, a1, a2, a3) }
fn from_text<T>(a0: &str, a1: u8, a2: impl core::ops::FnMut(char) -> T) -> gx_engine::TileMap<T> where T: core::marker::Copy { <gx_engine::TileMap<T>>::from_text(a0, a1, a2) }
const fn bounds<'this, T>(a0: &'this gx_engine::TileMap<T>) -> gx::Rect where T: core::marker::Copy { <gx_engine::TileMap<T>>::bounds(a0) }
fn get<'this, T>(a0: &'this gx_engine::TileMap<T>, a1: gx::Point) -> core::option::Option<T> where T: core::marker::Copy { <gx_engine::TileMap<T>>::get(a0, a1) }
fn set<'this, T>(a0: &'this mut gx_engine::TileMap<T>, a1: gx::Point, a2: T) where T: core::marker::Copy { <gx_engine::TileMap<T>>::set(a0, a1, a2) }
fn tiles_in<'this, T>(a0: &'this gx_engine::TileMap<T>, a1: gx::Rect) -> impl core::iter::Iterator<Item = (gx::Rect, T)> where T: core::marker::Copy { <gx_engine::TileMap<T>>::tiles_in(a0, a1) }
fn slide<'this, T>(a0: &'this gx_engine::TileMap<T>, a1: gx::Rect, a2: i32, a3: i32, a4: impl core::ops::Fn(T) -> bool) -> gx::Rect where T: core::marker::Copy { <gx_engine::TileMap<T>>::slide(a0, a1, a2, a3, a4) }
const fn stopped() -> gx_engine::Timer { <gx_engine::Timer>::stopped() }
const fn once(a0: u32) -> gx_engine::Timer { <gx_engine::Timer>::once(a0) }
const fn repeating(a0: u32) -> gx_engine::Timer { <gx_engine::Timer>::repeating(a0) }
const fn tick<'this>(a0: &'this mut gx_engine::Timer) -> bool { <gx_engine::Timer>::tick(a0) }
const fn start<'this>(a0: &'this mut gx_engine::Timer, a1: u32) { <gx_engine::Timer>::start(a0, a1) }
const fn restart<'this>(a0: &'this mut gx_engine::Timer) { <gx_engine::Timer>::restart(a0) }
const fn cancel<'this>(a0: &'this mut gx_engine::Timer) { <gx_engine::Timer>::cancel(a0) }
const fn is_running<'this>(a0: &'this gx_engine::Timer) -> bool { <gx_engine::Timer>::is_running(a0) }
const fn remaining<'this>(a0: &'this gx_engine::Timer) -> u32 { <gx_engine::Timer>::remaining(a0) }
const fn elapsed<'this>(a0: &'this gx_engine::Timer) -> u32 { <gx_engine::Timer>::elapsed(a0) }
const fn new<T>(a0: T, a1: T, a2: u32, a3: gx_engine::Easing) -> gx_engine::Tween<T> where T: gx_engine::Lerp { <gx_engine::Tween<T>>::new(a0, a1, a2, a3) }
const fn at<T>(a0: T) -> gx_engine::Tween<T> where T: gx_engine::Lerp { <gx_engine::Tween<T>>::at(a0) }
const fn go_to<'this, T>(a0: &'this mut gx_engine::Tween<T>, a1: T, a2: u32, a3: gx_engine::Easing) where T: gx_engine::Lerp { <gx_engine::Tween<T>>::go_to(a0, a1, a2, a3) }
fn tick<'this, T>(a0: &'this mut gx_engine::Tween<T>) -> bool where T: gx_engine::Lerp { <gx_engine::Tween<T>>::tick(a0) }
const fn value<'this, T>(a0: &'this gx_engine::Tween<T>) -> T where T: gx_engine::Lerp { <gx_engine::Tween<T>>::value(a0) }
const fn is_done<'this, T>(a0: &'this gx_engine::Tween<T>) -> bool where T: gx_engine::Lerp { <gx_engine::Tween<T>>::is_done(a0) }
fn ZERO() -> gx_engine::Vec2 { <gx_engine::Vec2>::ZERO }
const fn new(a0: f32, a1: f32) -> gx_engine::Vec2 { <gx_engine::Vec2>::new(a0, a1) }
fn from_heading(a0: f32) -> gx_engine::Vec2 { <gx_engine::Vec2>::from_heading(a0) }
fn heading(a0: gx_engine::Vec2) -> f32 { <gx_engine::Vec2>::heading(a0) }
fn rotated(a0: gx_engine::Vec2, a1: f32) -> gx_engine::Vec2 { <gx_engine::Vec2>::rotated(a0, a1) }
fn dot(a0: gx_engine::Vec2, a1: gx_engine::Vec2) -> f32 { <gx_engine::Vec2>::dot(a0, a1) }
fn length_squared(a0: gx_engine::Vec2) -> f32 { <gx_engine::Vec2>::length_squared(a0) }
fn length(a0: gx_engine::Vec2) -> f32 { <gx_engine::Vec2>::length(a0) }
fn normalized(a0: gx_engine::Vec2) -> gx_engine::Vec2 { <gx_engine::Vec2>::normalized(a0) }
fn limited(a0: gx_engine::Vec2, a1: f32) -> gx_engine::Vec2 { <gx_engine::Vec2>::limited(a0, a1) }
fn reflected(a0: gx_engine::Vec2, a1: gx_engine::Vec2) -> gx_engine::Vec2 { <gx_engine::Vec2>::reflected(a0, a1) }
fn to_point(a0: gx_engine::Vec2) -> gx::Point { <gx_engine::Vec2>::to_point(a0) }
const fn new(a0: gx_engine::Vec2, a1: gx_engine::Vec2) -> gx_engine::collide::Aabb { <gx_engine::collide::Aabb>::new(a0, a1) }
fn overlaps(a0: gx_engine::collide::Aabb, a1: gx_engine::collide::Aabb) -> bool { <gx_engine::collide::Aabb>::overlaps(a0, a1) }
fn sweep(a0: gx_engine::collide::Aabb, a1: gx_engine::Vec2, a2: gx_engine::collide::Aabb) -> core::option::Option<gx_engine::collide::Hit> { <gx_engine::collide::Aabb>::sweep(a0, a1, a2) }
const fn new() -> gx_engine::console::Console { <gx_engine::console::Console>::new() }
fn update<'this>(a0: &'this mut gx_engine::console::Console, a1: &mut gx::Session) { <gx_engine::console::Console>::update(a0, a1) }
fn draw<'this>(a0: &'this gx_engine::console::Console, a1: &mut (dyn gx::GXGraphics), a2: &(dyn gx::Game), a3: &gx_engine::console::Readings) { <gx_engine::console::Console>::draw(a0, a1, a2, a3) }
fn new(a0: u32, a1: usize) -> gx_engine::sound::Mixer { <gx_engine::sound::Mixer>::new(a0, a1) }
fn follow<'this>(a0: &'this mut gx_engine::sound::Mixer, a1: &mut gx::Session) { <gx_engine::sound::Mixer>::follow(a0, a1) }
fn take_commands<'this>(a0: &'this mut gx_engine::sound::Mixer, a1: &mut gx::sound::Audio) { <gx_engine::sound::Mixer>::take_commands(a0, a1) }
fn set_master_volume<'this>(a0: &'this mut gx_engine::sound::Mixer, a1: f32) { <gx_engine::sound::Mixer>::set_master_volume(a0, a1) }
fn set_loudness<'this>(a0: &'this mut gx_engine::sound::Mixer, a1: u8) { <gx_engine::sound::Mixer>::set_loudness(a0, a1) }
fn voices_in_use<'this>(a0: &'this gx_engine::sound::Mixer) -> usize { <gx_engine::sound::Mixer>::voices_in_use(a0) }
fn is_silent<'this>(a0: &'this gx_engine::sound::Mixer) -> bool { <gx_engine::sound::Mixer>::is_silent(a0) }
fn fill<'this>(a0: &'this mut gx_engine::sound::Mixer, a1: &mut [i16]) { <gx_engine::sound::Mixer>::fill(a0, a1) }
fn implements(it: f32) -> impl gx_engine::Lerp { it }
fn implements(it: gx::Color) -> impl gx_engine::Lerp { it }
fn implements(it: gx::Point) -> impl gx_engine::Lerp { it }
fn implements(it: gx_engine::Burst) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_engine::Camera) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_engine::Easing) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<S>(it: gx_engine::Engine<S>) -> impl core::marker::Unpin where S: core::marker::Unpin { it }
fn implements<S>(it: gx_engine::Engine<S>) -> impl gx::Game where S: gx_engine::Stage { it }
fn implements(it: gx_engine::GameOverGuard) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<T>(it: gx_engine::Handle<T>) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_engine::KeyRepeat) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<S>(it: gx_engine::Next<S>) -> impl core::marker::Unpin { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl core::default::Default { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl core::fmt::Debug where T: core::fmt::Debug { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl core::marker::Send where T: core::marker::Send { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl core::marker::Sync where T: core::marker::Sync { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl core::marker::Unpin where T: core::marker::Unpin { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl core::panic::RefUnwindSafe where T: core::panic::RefUnwindSafe { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl core::panic::UnwindSafe where T: core::panic::UnwindSafe { it }
fn implements<T>(it: gx_engine::Objects<T>) -> impl gx_engine::Layer where T: gx_engine::Draw { it }
fn implements(it: gx_engine::Particles) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<N, T, C>(it: gx_engine::State<N, T, C>) -> impl core::marker::Send where N: core::marker::Send { it }
fn implements<N, T, C>(it: gx_engine::State<N, T, C>) -> impl core::marker::Sync where N: core::marker::Sync { it }
fn implements<N, T, C>(it: gx_engine::State<N, T, C>) -> impl core::marker::Unpin where N: core::marker::Unpin { it }
fn implements<N, T, C>(it: gx_engine::State<N, T, C>) -> impl core::panic::RefUnwindSafe where N: core::panic::RefUnwindSafe { it }
fn implements<N, T, C>(it: gx_engine::State<N, T, C>) -> impl core::panic::UnwindSafe where N: core::panic::UnwindSafe { it }
fn implements<N, T, C>(it: gx_engine::StateMachine<N, T, C>) -> impl core::marker::Send where N: core::marker::Send + core::marker::Sync, N: 'static, T: 'static, C: 'static { it }
fn implements<N, T, C>(it: gx_engine::StateMachine<N, T, C>) -> impl core::marker::Sync where N: core::marker::Sync, N: 'static, T: 'static, C: 'static { it }
fn implements<N, T, C>(it: gx_engine::StateMachine<N, T, C>) -> impl core::marker::Unpin where N: core::marker::Unpin, N: 'static, T: 'static, C: 'static { it }
fn implements<N, T, C>(it: gx_engine::StateMachine<N, T, C>) -> impl core::panic::RefUnwindSafe where N: core::panic::RefUnwindSafe, N: 'static, T: 'static, C: 'static { it }
fn implements<N, T, C>(it: gx_engine::StateMachine<N, T, C>) -> impl core::panic::UnwindSafe where N: core::panic::UnwindSafe + core::panic::RefUnwindSafe, N: 'static, T: 'static, C: 'static { it }
fn implements(it: gx_engine::Theme) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<T>(it: gx_engine::TileMap<T>) -> impl core::clone::Clone where T: core::clone::Clone { it }
fn implements<T>(it: gx_engine::TileMap<T>) -> impl core::fmt::Debug where T: core::fmt::Debug { it }
fn implements<T>(it: gx_engine::TileMap<T>) -> impl core::marker::Send where T: core::marker::Send { it }
fn implements<T>(it: gx_engine::TileMap<T>) -> impl core::marker::Sync where T: core::marker::Sync { it }
fn implements<T>(it: gx_engine::TileMap<T>) -> impl core::marker::Unpin where T: core::marker::Unpin { it }
fn implements<T>(it: gx_engine::TileMap<T>) -> impl core::panic::RefUnwindSafe where T: core::panic::RefUnwindSafe { it }
fn implements<T>(it: gx_engine::TileMap<T>) -> impl core::panic::UnwindSafe where T: core::panic::UnwindSafe { it }
fn implements(it: gx_engine::Timer) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<T>(it: gx_engine::Tween<T>) -> impl core::clone::Clone where T: core::clone::Clone { it }
fn implements<T>(it: gx_engine::Tween<T>) -> impl core::fmt::Debug where T: core::fmt::Debug { it }
fn implements<T>(it: gx_engine::Tween<T>) -> impl core::marker::Send where T: core::marker::Send { it }
fn implements<T>(it: gx_engine::Tween<T>) -> impl core::marker::Sync where T: core::marker::Sync { it }
fn implements<T>(it: gx_engine::Tween<T>) -> impl core::marker::Unpin where T: core::marker::Unpin { it }
fn implements<T>(it: gx_engine::Tween<T>) -> impl core::panic::RefUnwindSafe where T: core::panic::RefUnwindSafe { it }
fn implements<T>(it: gx_engine::Tween<T>) -> impl core::panic::UnwindSafe where T: core::panic::UnwindSafe { it }
fn implements(it: gx_engine::Vec2) -> impl core::clone::Clone + core::cmp::PartialEq + core::convert::From<gx::Point> + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::ops::Add<Output = gx_engine::Vec2> + core::ops::AddAssign + core::ops::Div<f32, Output = gx_engine::Vec2> + core::ops::Mul<f32, Output = gx_engine::Vec2> + core::ops::MulAssign<f32> + core::ops::Neg<Output = gx_engine::Vec2> + core::ops::Sub<Output = gx_engine::Vec2> + core::ops::SubAssign + core::panic::RefUnwindSafe + core::panic::UnwindSafe + gx_engine::Lerp { it }
fn implements(it: gx_engine::collide::Aabb) -> impl core::clone::Clone + core::cmp::PartialEq + core::convert::From<gx::Rect> + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_engine::collide::Hit) -> impl core::clone::Clone + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_engine::console::Console) -> impl core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_engine::console::Readings) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx_engine::sound::Mixer) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: i32) -> impl gx_engine::Lerp { it }
#[cfg(target_os = "none")] use gx_engine::saves as _;
#[cfg(target_os = "none")] use gx_engine::saves::FlashError as _;
#[cfg(target_os = "none")] fn make() -> gx_engine::saves::FlashError { gx_engine::saves::FlashError::Damaged }
#[cfg(target_os = "none")] fn make() -> gx_engine::saves::FlashError { gx_engine::saves::FlashError::Newer }
#[cfg(target_os = "none")] fn make() -> gx_engine::saves::FlashError { gx_engine::saves::FlashError::Full }
#[cfg(target_os = "none")] fn make() -> gx_engine::saves::FlashError { gx_engine::saves::FlashError::Flash }
#[cfg(target_os = "none")] use gx_engine::saves::FlashStore as _;
#[cfg(target_os = "none")] fn open<F>(a0: F, a1: core::ops::Range<u32>, a2: &mut gx::Saves) -> gx_engine::saves::FlashStore<F> where F: embedded_storage::nor_flash::NorFlash { <gx_engine::saves::FlashStore<F>>::open(a0, a1, a2) }
#[cfg(target_os = "none")] fn problem<'this, F>(a0: &'this gx_engine::saves::FlashStore<F>) -> core::option::Option<gx_engine::saves::FlashError> where F: embedded_storage::nor_flash::NorFlash { <gx_engine::saves::FlashStore<F>>::problem(a0) }
#[cfg(target_os = "none")] fn write<'this, F>(a0: &'this mut gx_engine::saves::FlashStore<F>, a1: &gx::SaveEntry) -> core::result::Result<(), gx_engine::saves::FlashError> where F: embedded_storage::nor_flash::NorFlash { <gx_engine::saves::FlashStore<F>>::write(a0, a1) }
#[cfg(target_os = "none")] fn implements(it: gx_engine::saves::FlashError) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
#[cfg(target_os = "none")] fn implements<F>(it: gx_engine::saves::FlashStore<F>) -> impl core::marker::Send where F: core::marker::Send, F: embedded_storage::nor_flash::NorFlash { it }
#[cfg(target_os = "none")] fn implements<F>(it: gx_engine::saves::FlashStore<F>) -> impl core::marker::Sync where F: core::marker::Sync, F: embedded_storage::nor_flash::NorFlash { it }
#[cfg(target_os = "none")] fn implements<F>(it: gx_engine::saves::FlashStore<F>) -> impl core::marker::Unpin where F: core::marker::Unpin, F: embedded_storage::nor_flash::NorFlash { it }
#[cfg(target_os = "none")] fn implements<F>(it: gx_engine::saves::FlashStore<F>) -> impl core::panic::RefUnwindSafe where F: core::panic::RefUnwindSafe, F: embedded_storage::nor_flash::NorFlash { it }
#[cfg(target_os = "none")] fn implements<F>(it: gx_engine::saves::FlashStore<F>) -> impl core::panic::UnwindSafe where F: core::panic::UnwindSafe, F: embedded_storage::nor_flash::NorFlash { it }
}
