// Written by tools/freeze. Never edit it.

released! {
use gx as _;
use gx::Align as _;
fn make() -> gx::Align { gx::Align::Left }
fn make() -> gx::Align { gx::Align::Center }
fn make() -> gx::Align { gx::Align::Right }
use gx::Asset as _;
use gx::AssetFile as _;
use gx::Bitmap as _;
use gx::Cartridge as _;
use gx::Color as _;
use gx::Context as _;
use gx::Data as _;
use gx::Direction as _;
fn make() -> gx::Direction { gx::Direction::Horizontal }
fn make() -> gx::Direction { gx::Direction::Vertical }
use gx::Event as _;
fn make(f_0: gx::Key) -> gx::Event { gx::Event::Press(f_0) }
fn make(f_0: gx::Key) -> gx::Event { gx::Event::Release(f_0) }
fn make() -> gx::Event { gx::Event::FocusLost }
fn make(f_0: u8) -> gx::Event { gx::Event::Volume(f_0) }
use gx::Font as _;
use gx::GXGraphics as _;
fn size<'this, This>(a0: &'this This) -> gx::Size where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::size(a0) }
fn clip<'this, This>(a0: &'this This) -> gx::Rect where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::clip(a0) }
fn set_clip<'this, This>(a0: &'this mut This, a1: gx::Rect) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::set_clip(a0, a1) }
fn reset_clip<'this, This>(a0: &'this mut This) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::reset_clip(a0) }
fn is_visible<'this, This>(a0: &'this This, a1: gx::Rect) -> bool where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::is_visible(a0, a1) }
fn clear<'this, This>(a0: &'this mut This, a1: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::clear(a0, a1) }
fn set_pixel<'this, This>(a0: &'this mut This, a1: i32, a2: i32, a3: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::set_pixel(a0, a1, a2, a3) }
fn fill_rect<'this, This>(a0: &'this mut This, a1: gx::Rect, a2: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::fill_rect(a0, a1, a2) }
fn blend_rect<'this, This>(a0: &'this mut This, a1: gx::Rect, a2: gx::Color, a3: u8) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::blend_rect(a0, a1, a2, a3) }
fn draw_rect<'this, This>(a0: &'this mut This, a1: gx::Rect, a2: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_rect(a0, a1, a2) }
fn fill_gradient<'this, This>(a0: &'this mut This, a1: gx::Rect, a2: gx::Color, a3: gx::Color, a4: gx::Direction) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::fill_gradient(a0, a1, a2, a3, a4) }
fn draw_line<'this, This>(a0: &'this mut This, a1: gx::Point, a2: gx::Point, a3: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_line(a0, a1, a2, a3) }
fn draw_smooth_line<'this, This>(a0: &'this mut This, a1: gx::Point, a2: gx::Point, a3: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_smooth_line(a0, a1, a2, a3) }
fn draw_polyline<'this, This>(a0: &'this mut This, a1: &[gx::Point], a2: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_polyline(a0, a1, a2) }
fn draw_polygon<'this, This>(a0: &'this mut This, a1: &[gx::Point], a2: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_polygon(a0, a1, a2) }
fn fill_polygon<'this, This>(a0: &'this mut This, a1: &[gx::Point], a2: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::fill_polygon(a0, a1, a2) }
fn fill_ellipse<'this, This>(a0: &'this mut This, a1: gx::Rect, a2: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::fill_ellipse(a0, a1, a2) }
fn draw_ellipse<'this, This>(a0: &'this mut This, a1: gx::Rect, a2: gx::Color) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_ellipse(a0, a1, a2) }
fn draw_bitmap<'this, This>(a0: &'this mut This, a1: &gx::Bitmap<'_>, a2: i32, a3: i32) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_bitmap(a0, a1, a2, a3) }
fn draw_sprite<'this, This>(a0: &'this mut This, a1: &gx::Sprite<'_>, a2: i32, a3: i32) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_sprite(a0, a1, a2, a3) }
fn draw_text<'this, This>(a0: &'this mut This, a1: &str, a2: i32, a3: i32, a4: &gx::TextStyle<'_>) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_text(a0, a1, a2, a3, a4) }
fn draw_formatted<'this, This>(a0: &'this mut This, a1: core::fmt::Arguments<'_>, a2: i32, a3: i32, a4: &gx::TextStyle<'_>) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::draw_formatted(a0, a1, a2, a3, a4) }
fn view<'this, This>(a0: &'this This) -> &'this gx::backend::View where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::view(a0) }
fn view_mut<'this, This>(a0: &'this mut This) -> &'this mut gx::backend::View where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::view_mut(a0) }
fn write_span<'this, This>(a0: &'this mut This, a1: &gx::backend::Span<'_>) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::write_span(a0, a1) }
fn write_fill<'this, This>(a0: &'this mut This, a1: &gx::backend::Fill) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::write_fill(a0, a1) }
fn write_blit<'this, This>(a0: &'this mut This, a1: &gx::backend::Blit<'_>) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::write_blit(a0, a1) }
fn write_line<'this, This>(a0: &'this mut This, a1: &gx::backend::Line) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::write_line(a0, a1) }
fn write_text<'this, This>(a0: &'this mut This, a1: &gx::backend::Text<'_>) where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::write_text(a0, a1) }
fn accept<'this, This>(a0: &'this mut This, a1: &gx::backend::Call<'_>) -> bool where This: gx::GXGraphics + ?Sized { <This as gx::GXGraphics>::accept(a0, a1) }
fn is_dyn_compatible(it: &dyn gx::GXGraphics) {  }
mod required { struct Own<T>(T); impl<Inner> gx::GXGraphics for Own<(Inner,)> { fn view(self: &Self) -> &gx::backend::View { loop {} } fn view_mut(self: &mut Self) -> &mut gx::backend::View { loop {} } fn write_span(self: &mut Self, _: &gx::backend::Span<'_>) { loop {} } } }
mod overridden { struct Own<T>(T); impl<Inner> gx::GXGraphics for Own<(Inner,)> { fn view(self: &Self) -> &gx::backend::View { loop {} } fn view_mut(self: &mut Self) -> &mut gx::backend::View { loop {} } fn write_span(self: &mut Self, _: &gx::backend::Span<'_>) { loop {} } fn size(self: &Self) -> gx::Size { loop {} } fn clip(self: &Self) -> gx::Rect { loop {} } fn set_clip(self: &mut Self, _: gx::Rect) { loop {} } fn reset_clip(self: &mut Self) { loop {} } fn is_visible(self: &Self, _: gx::Rect) -> bool { loop {} } fn clear(self: &mut Self, _: gx::Color) { loop {} } fn set_pixel(self: &mut Self, _: i32, _: i32, _: gx::Color) { loop {} } fn fill_rect(self: &mut Self, _: gx::Rect, _: gx::Color) { loop {} } fn blend_rect(self: &mut Self, _: gx::Rect, _: gx::Color, _: u8) { loop {} } fn draw_rect(self: &mut Self, _: gx::Rect, _: gx::Color) { loop {} } fn fill_gradient(self: &mut Self, _: gx::Rect, _: gx::Color, _: gx::Color, _: gx::Direction) { loop {} } fn draw_line(self: &mut Self, _: gx::Point, _: gx::Point, _: gx::Color) { loop {} } fn draw_smooth_line(self: &mut Self, _: gx::Point, _: gx::Point, _: gx::Color) { loop {} } fn draw_polyline(self: &mut Self, _: &[gx::Point], _: gx::Color) { loop {} } fn draw_polygon(self: &mut Self, _: &[gx::Point], _: gx::Color) { loop {} } fn fill_polygon(self: &mut Self, _: &[gx::Point], _: gx::Color) { loop {} } fn fill_ellipse(self: &mut Self, _: gx::Rect, _: gx::Color) { loop {} } fn draw_ellipse(self: &mut Self, _: gx::Rect, _: gx::Color) { loop {} } fn draw_bitmap(self: &mut Self, _: &gx::Bitmap<'_>, _: i32, _: i32) { loop {} } fn draw_sprite(self: &mut Self, _: &gx::Sprite<'_>, _: i32, _: i32) { loop {} } fn draw_text(self: &mut Self, _: &str, _: i32, _: i32, _: &gx::TextStyle<'_>) { loop {} } fn draw_formatted(self: &mut Self, _: core::fmt::Arguments<'_>, _: i32, _: i32, _: &gx::TextStyle<'_>) { loop {} } fn write_fill(self: &mut Self, _: &gx::backend::Fill) { loop {} } fn write_blit(self: &mut Self, _: &gx::backend::Blit<'_>) { loop {} } fn write_line(self: &mut Self, _: &gx::backend::Line) { loop {} } fn write_text(self: &mut Self, _: &gx::backend::Text<'_>) { loop {} } fn accept(self: &mut Self, _: &gx::backend::Call<'_>) -> bool { loop {} } } }
use gx::GXInput as _;
use gx::Game as _;
fn new<This>(a0: &mut gx::Context) -> This where This: gx::Game + ?Sized, This: core::marker::Sized { <This as gx::Game>::new(a0) }
fn update<'this, This>(a0: &'this mut This, a1: &mut gx::Context) where This: gx::Game + ?Sized { <This as gx::Game>::update(a0, a1) }
fn draw<'this, This>(a0: &'this This, a1: &mut (dyn gx::GXGraphics)) where This: gx::Game + ?Sized { <This as gx::Game>::draw(a0, a1) }
fn state<'this, This>(a0: &'this This) -> gx::Value where This: gx::Game + ?Sized { <This as gx::Game>::state(a0) }
fn demo<'this, This>(a0: &'this This, a1: u32) -> gx::Keys where This: gx::Game + ?Sized { <This as gx::Game>::demo(a0, a1) }
fn draw_debug<'this, This>(a0: &'this This, a1: &mut (dyn gx::GXGraphics)) where This: gx::Game + ?Sized { <This as gx::Game>::draw_debug(a0, a1) }
fn is_dyn_compatible(it: &dyn gx::Game) {  }
mod required { struct Own<T>(T); impl<Inner> gx::Game for Own<(Inner,)> { fn new(_: &mut gx::Context) -> Self where Self: core::marker::Sized { loop {} } fn update(self: &mut Self, _: &mut gx::Context) { loop {} } fn draw(self: &Self, _: &mut (dyn gx::GXGraphics)) { loop {} } } }
mod overridden { struct Own<T>(T); impl<Inner> gx::Game for Own<(Inner,)> { fn new(_: &mut gx::Context) -> Self where Self: core::marker::Sized { loop {} } fn update(self: &mut Self, _: &mut gx::Context) { loop {} } fn draw(self: &Self, _: &mut (dyn gx::GXGraphics)) { loop {} } fn state(self: &Self) -> gx::Value { loop {} } fn demo(self: &Self, _: u32) -> gx::Keys { loop {} } fn draw_debug(self: &Self, _: &mut (dyn gx::GXGraphics)) { loop {} } } }
use gx::HEIGHT as _;
const VALUE: i32 = gx::HEIGHT;
use gx::Key as _;
fn make() -> gx::Key { gx::Key::Up }
fn make() -> gx::Key { gx::Key::Down }
fn make() -> gx::Key { gx::Key::Left }
fn make() -> gx::Key { gx::Key::Right }
fn make() -> gx::Key { gx::Key::A }
fn make() -> gx::Key { gx::Key::B }
fn make() -> gx::Key { gx::Key::C }
fn make() -> gx::Key { gx::Key::Home }
fn make() -> gx::Key { gx::Key::Start }
use gx::KeyList as _;
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.up }
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.down }
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.left }
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.right }
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.a }
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.b }
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.c }
fn field(it: &mut gx::KeyList) -> *mut gx::Key { &raw mut it.start }
use gx::Keys as _;
use gx::Message as _;
use gx::Orientation as _;
fn make() -> gx::Orientation { gx::Orientation::Portrait }
fn make() -> gx::Orientation { gx::Orientation::Landscape }
use gx::Point as _;
fn field(it: &mut gx::Point) -> *mut i32 { &raw mut it.x }
fn field(it: &mut gx::Point) -> *mut i32 { &raw mut it.y }
fn make(f_x: i32, f_y: i32) -> gx::Point { gx::Point { x: f_x, y: f_y } }
use gx::Random as _;
use gx::Rect as _;
fn field(it: &mut gx::Rect) -> *mut i32 { &raw mut it.x }
fn field(it: &mut gx::Rect) -> *mut i32 { &raw mut it.y }
fn field(it: &mut gx::Rect) -> *mut i32 { &raw mut it.width }
fn field(it: &mut gx::Rect) -> *mut i32 { &raw mut it.height }
fn make(f_x: i32, f_y: i32, f_width: i32, f_height: i32) -> gx::Rect { gx::Rect { x: f_x, y: f_y, width: f_width, height: f_height } }
use gx::Running as _;
use gx::SCREEN as _;
const VALUE: gx::Rect = gx::SCREEN;
use gx::SaveEntry as _;
use gx::SaveKind as _;
fn make() -> gx::SaveKind { gx::SaveKind::Record }
fn make() -> gx::SaveKind { gx::SaveKind::Setting }
use gx::Saves as _;
use gx::Scope as _;
use gx::Session as _;
use gx::Setup as _;
use gx::Size as _;
fn field(it: &mut gx::Size) -> *mut i32 { &raw mut it.width }
fn field(it: &mut gx::Size) -> *mut i32 { &raw mut it.height }
fn make(f_width: i32, f_height: i32) -> gx::Size { gx::Size { width: f_width, height: f_height } }
use gx::Sound as _;
use gx::Sprite as _;
use gx::SpriteSheet as _;
use gx::Surface as _;
use gx::TICKS_PER_SECOND as _;
const VALUE: u32 = gx::TICKS_PER_SECOND;
use gx::TextStyle as _;
use gx::Value as _;
fn make() -> gx::Value { gx::Value::Null }
fn make(f_0: bool) -> gx::Value { gx::Value::Bool(f_0) }
fn make(f_0: i64) -> gx::Value { gx::Value::Int(f_0) }
fn make(f_0: f32) -> gx::Value { gx::Value::Float(f_0) }
fn make(f_0: alloc::string::String) -> gx::Value { gx::Value::Text(f_0) }
fn make(f_0: alloc::vec::Vec<gx::Value>) -> gx::Value { gx::Value::List(f_0) }
fn make(f_0: alloc::vec::Vec<(&'static str, gx::Value)>) -> gx::Value { gx::Value::Object(f_0) }
use gx::WIDTH as _;
const VALUE: i32 = gx::WIDTH;
use gx::backend as _;
use gx::backend::Backend as _;
fn name<'this, This>(a0: &'this This) -> &'this str where This: gx::backend::Backend + ?Sized { <This as gx::backend::Backend>::name(a0) }
fn render<'this, This>(a0: &'this mut This, a1: gx::backend::Strip<'_>, a2: &mut (dyn core::ops::FnMut(&mut (dyn gx::GXGraphics)))) where This: gx::backend::Backend + ?Sized { <This as gx::backend::Backend>::render(a0, a1, a2) }
fn is_dyn_compatible(it: &dyn gx::backend::Backend) {  }
mod required { struct Own<T>(T); impl<Inner> gx::backend::Backend for Own<(Inner,)> { fn name(self: &Self) -> &str { loop {} } fn render(self: &mut Self, _: gx::backend::Strip<'_>, _: &mut (dyn core::ops::FnMut(&mut (dyn gx::GXGraphics)))) { loop {} } } }
use gx::backend::Blit as _;
use gx::backend::Call as _;
use gx::backend::DisplayProperties as _;
use gx::backend::Fill as _;
use gx::backend::FrameBuffer as _;
use gx::backend::GapiDraw as _;
use gx::backend::Gdi as _;
use gx::backend::Glyph as _;
use gx::backend::Gx as _;
fn make() -> gx::backend::Gx { gx::backend::Gx }
use gx::backend::LayoutError as _;
fn make() -> gx::backend::LayoutError { gx::backend::LayoutError::Empty }
fn make() -> gx::backend::LayoutError { gx::backend::LayoutError::Unaligned }
fn make() -> gx::backend::LayoutError { gx::backend::LayoutError::Overlapping }
fn make() -> gx::backend::LayoutError { gx::backend::LayoutError::OutsideBuffer }
use gx::backend::Line as _;
use gx::backend::Pixels as _;
use gx::backend::Span as _;
use gx::backend::Strip as _;
use gx::backend::Text as _;
use gx::backend::View as _;
use gx::embedded as _;
use gx::embedded::Canvas as _;
use gx::embedded::draw as _;
fn draw<D>(a0: &mut (dyn gx::GXGraphics), a1: &D) -> D::Output where D: embedded_graphics::Drawable<Color: core::convert::Into<embedded_graphics::pixelcolor::Rgb565>> { gx::embedded::draw::<D>(a0, a1) }
use gx::embedded::graphics as _;
use gx::gdi as _;
use gx::gdi::BackgroundMode as _;
fn make() -> gx::gdi::BackgroundMode { gx::gdi::BackgroundMode::Transparent }
fn make() -> gx::gdi::BackgroundMode { gx::gdi::BackgroundMode::Opaque }
use gx::gdi::Brush as _;
fn make<'a>() -> gx::gdi::Brush<'a> { gx::gdi::Brush::Null }
fn make<'a>(f_0: gx::Color) -> gx::gdi::Brush<'a> { gx::gdi::Brush::Solid(f_0) }
fn make<'a>(f_0: gx::gdi::Hatch, f_1: gx::Color) -> gx::gdi::Brush<'a> { gx::gdi::Brush::Hatch(f_0, f_1) }
fn make<'a>(f_0: &'a gx::Bitmap<'a>) -> gx::gdi::Brush<'a> { gx::gdi::Brush::Pattern(f_0) }
use gx::gdi::DeviceContext as _;
use gx::gdi::FillMode as _;
fn make() -> gx::gdi::FillMode { gx::gdi::FillMode::Alternate }
fn make() -> gx::gdi::FillMode { gx::gdi::FillMode::Winding }
use gx::gdi::Hatch as _;
fn make() -> gx::gdi::Hatch { gx::gdi::Hatch::Horizontal }
fn make() -> gx::gdi::Hatch { gx::gdi::Hatch::Vertical }
fn make() -> gx::gdi::Hatch { gx::gdi::Hatch::ForwardDiagonal }
fn make() -> gx::gdi::Hatch { gx::gdi::Hatch::BackwardDiagonal }
fn make() -> gx::gdi::Hatch { gx::gdi::Hatch::Cross }
fn make() -> gx::gdi::Hatch { gx::gdi::Hatch::DiagonalCross }
use gx::gdi::Pen as _;
use gx::gdi::PenStyle as _;
fn make() -> gx::gdi::PenStyle { gx::gdi::PenStyle::Solid }
fn make() -> gx::gdi::PenStyle { gx::gdi::PenStyle::Dash }
fn make() -> gx::gdi::PenStyle { gx::gdi::PenStyle::Dot }
fn make() -> gx::gdi::PenStyle { gx::gdi::PenStyle::DashDot }
fn make() -> gx::gdi::PenStyle { gx::gdi::PenStyle::DashDotDot }
fn make() -> gx::gdi::PenStyle { gx::gdi::PenStyle::Null }
use gx::gdi::Region as _;
use gx::gdi::Rop2 as _;
use gx::gdi::Rop3 as _;
use gx::include_assets as _;
use gx::sound as _;
use gx::sound::Audio as _;
use gx::sound::Group as _;
fn make() -> gx::sound::Group { gx::sound::Group::Effects }
fn make() -> gx::sound::Group { gx::sound::Group::Music }
fn make() -> gx::sound::Group { gx::sound::Group::Interface }
use gx::sound::Playback as _;
use gx::sound::Sound as _;
fn is_same(it: gx::sound::Sound) -> gx::Sound { it }
use gx::sound::Target as _;
fn make(f_0: gx::sound::Voice) -> gx::sound::Target { gx::sound::Target::Voice(f_0) }
fn make(f_0: gx::sound::Group) -> gx::sound::Target { gx::sound::Target::Group(f_0) }
use gx::sound::Voice as _;
use gx::state as _;
const fn new<T>(a0: T) -> gx::Asset<T> { <gx::Asset<T>>::new(a0) }
fn MAX_SIDE<'a>() -> i32 { <gx::Bitmap<'a>>::MAX_SIDE }
const fn new<'a>(a0: i32, a1: i32, a2: &'a [u16]) -> gx::Bitmap<'a> { <gx::Bitmap<'a>>::new(a0, a1, a2) }
const fn with_alpha<'a>(a0: gx::Bitmap<'a>, a1: &'a [u8]) -> gx::Bitmap<'a> { <gx::Bitmap<'a>>::with_alpha(a0, a1) }
const fn width<'this, 'a>(a0: &'this gx::Bitmap<'a>) -> i32 { <gx::Bitmap<'a>>::width(a0) }
const fn height<'this, 'a>(a0: &'this gx::Bitmap<'a>) -> i32 { <gx::Bitmap<'a>>::height(a0) }
const fn size<'this, 'a>(a0: &'this gx::Bitmap<'a>) -> gx::Size { <gx::Bitmap<'a>>::size(a0) }
const fn has_alpha<'this, 'a>(a0: &'this gx::Bitmap<'a>) -> bool { <gx::Bitmap<'a>>::has_alpha(a0) }
fn id<'this, 'a>(a0: &'this gx::Bitmap<'a>) -> u64 { <gx::Bitmap<'a>>::id(a0) }
fn pixel<'this, 'a>(a0: &'this gx::Bitmap<'a>, a1: i32, a2: i32) -> core::option::Option<(gx::Color, u8)> { <gx::Bitmap<'a>>::pixel(a0, a1, a2) }
fn read_row<'this, 'a>(a0: &'this gx::Bitmap<'a>, a1: i32, a2: i32, a3: &mut [u16], a4: &mut [u8]) { <gx::Bitmap<'a>>::read_row(a0, a1, a2, a3, a4) }
const fn new<G>(a0: &'static str, a1: &'static str) -> gx::Cartridge where G: gx::Game + 'static { <gx::Cartridge>::new::<G>(a0, a1) }
const fn with_icon(a0: gx::Cartridge, a1: &'static gx::Asset<gx::Bitmap<'static>>) -> gx::Cartridge { <gx::Cartridge>::with_icon(a0, a1) }
const fn with_assets(a0: gx::Cartridge, a1: &'static [gx::AssetFile]) -> gx::Cartridge { <gx::Cartridge>::with_assets(a0, a1) }
const fn with_games(a0: gx::Cartridge, a1: &'static [&'static gx::Cartridge]) -> gx::Cartridge { <gx::Cartridge>::with_games(a0, a1) }
const fn id<'this>(a0: &'this gx::Cartridge) -> &'static str { <gx::Cartridge>::id(a0) }
const fn title<'this>(a0: &'this gx::Cartridge) -> &'static str { <gx::Cartridge>::title(a0) }
const fn icon<'this>(a0: &'this gx::Cartridge) -> core::option::Option<&'static gx::Asset<gx::Bitmap<'static>>> { <gx::Cartridge>::icon(a0) }
const fn assets<'this>(a0: &'this gx::Cartridge) -> &'static [gx::AssetFile] { <gx::Cartridge>::assets(a0) }
const fn games<'this>(a0: &'this gx::Cartridge) -> &'static [&'static gx::Cartridge] { <gx::Cartridge>::games(a0) }
fn start<'this>(a0: &'this gx::Cartridge, a1: &mut gx::Context) -> gx::Running { <gx::Cartridge>::start(a0, a1) }
fn BLACK() -> gx::Color { <gx::Color>::BLACK }
fn WHITE() -> gx::Color { <gx::Color>::WHITE }
fn RED() -> gx::Color { <gx::Color>::RED }
fn GREEN() -> gx::Color { <gx::Color>::GREEN }
fn BLUE() -> gx::Color { <gx::Color>::BLUE }
fn YELLOW() -> gx::Color { <gx::Color>::YELLOW }
fn CYAN() -> gx::Color { <gx::Color>::CYAN }
fn MAGENTA() -> gx::Color { <gx::Color>::MAGENTA }
fn GRAY() -> gx::Color { <gx::Color>::GRAY }
const fn rgb(a0: u8, a1: u8, a2: u8) -> gx::Color { <gx::Color>::rgb(a0, a1, a2) }
const fn from_rgb565(a0: u16) -> gx::Color { <gx::Color>::from_rgb565(a0) }
const fn to_rgb565(a0: gx::Color) -> u16 { <gx::Color>::to_rgb565(a0) }
const fn to_rgb888(a0: gx::Color) -> [u8; 3] { <gx::Color>::to_rgb888(a0) }
const fn blend(a0: gx::Color, a1: gx::Color, a2: u8) -> gx::Color { <gx::Color>::blend(a0, a1, a2) }
const fn tint(a0: gx::Color, a1: gx::Color) -> gx::Color { <gx::Color>::tint(a0, a1) }
fn new(a0: gx::Setup) -> gx::Context { <gx::Context>::new(a0) }
const fn input<'this>(a0: &'this gx::Context) -> &'this gx::GXInput { <gx::Context>::input(a0) }
fn input_mut<'this>(a0: &'this mut gx::Context) -> &'this mut gx::GXInput { <gx::Context>::input_mut(a0) }
fn random<'this>(a0: &'this mut gx::Context) -> &'this mut gx::Random { <gx::Context>::random(a0) }
fn audio<'this>(a0: &'this mut gx::Context) -> &'this mut gx::sound::Audio { <gx::Context>::audio(a0) }
const fn tick<'this>(a0: &'this gx::Context) -> u32 { <gx::Context>::tick(a0) }
const fn start_level<'this>(a0: &'this gx::Context) -> u32 { <gx::Context>::start_level(a0) }
const fn lost_focus<'this>(a0: &'this gx::Context) -> bool { <gx::Context>::lost_focus(a0) }
const fn backends<'this>(a0: &'this gx::Context) -> &'static [&'static str] { <gx::Context>::backends(a0) }
fn leave<'this>(a0: &'this mut gx::Context) { <gx::Context>::leave(a0) }
fn stay<'this>(a0: &'this mut gx::Context) { <gx::Context>::stay(a0) }
fn record<'this>(a0: &'this gx::Context) -> u32 { <gx::Context>::record(a0) }
fn submit_record<'this>(a0: &'this mut gx::Context, a1: u32) -> bool { <gx::Context>::submit_record(a0, a1) }
fn setting<'this>(a0: &'this gx::Context, a1: &str) -> core::option::Option<i64> { <gx::Context>::setting(a0, a1) }
fn set_setting<'this>(a0: &'this mut gx::Context, a1: &str, a2: i64) { <gx::Context>::set_setting(a0, a1, a2) }
const fn game_id<'this>(a0: &'this gx::Context) -> &'static str { <gx::Context>::game_id(a0) }
const fn saves<'this>(a0: &'this gx::Context) -> &'this gx::Saves { <gx::Context>::saves(a0) }
fn saves_mut<'this>(a0: &'this mut gx::Context) -> &'this mut gx::Saves { <gx::Context>::saves_mut(a0) }
fn log<'this>(a0: &'this mut gx::Context, a1: impl core::fmt::Display) { <gx::Context>::log(a0, a1) }
fn log_for<'this>(a0: &'this mut gx::Context, a1: u32, a2: impl core::fmt::Display) { <gx::Context>::log_for(a0, a1, a2) }
fn end_tick<'this>(a0: &'this mut gx::Context) { <gx::Context>::end_tick(a0) }
const fn words<'this>(a0: &'this gx::Data) -> &'static [u16] { <gx::Data>::words(a0) }
const fn line_height<'this, 'a>(a0: &'this gx::Font<'a>) -> i32 { <gx::Font<'a>>::line_height(a0) }
fn width<'this, 'a>(a0: &'this gx::Font<'a>, a1: &str) -> i32 { <gx::Font<'a>>::width(a0, a1) }
fn contains<'this, 'a>(a0: &'this gx::Font<'a>, a1: char) -> bool { <gx::Font<'a>>::contains(a0, a1) }
fn is_inked<'this, 'a>(a0: &'this gx::Font<'a>, a1: char, a2: i32, a3: i32) -> bool { <gx::Font<'a>>::is_inked(a0, a1, a2, a3) }
fn REGULAR() -> &'static gx::Font<'static> { <gx::Font<'static>>::REGULAR }
fn BOLD() -> &'static gx::Font<'static> { <gx::Font<'static>>::BOLD }
fn new() -> gx::GXInput { <gx::GXInput>::new() }
const fn hardware_keys() -> &'static [gx::Key] { <gx::GXInput>::hardware_keys() }
const fn default_keys(a0: gx::Orientation) -> gx::KeyList { <gx::GXInput>::default_keys(a0) }
fn register<'this>(a0: &'this mut gx::GXInput, a1: gx::Key) { <gx::GXInput>::register(a0, a1) }
fn unregister<'this>(a0: &'this mut gx::GXInput, a1: gx::Key) { <gx::GXInput>::unregister(a0, a1) }
fn register_hardware_keys<'this>(a0: &'this mut gx::GXInput) { <gx::GXInput>::register_hardware_keys(a0) }
fn unregister_hardware_keys<'this>(a0: &'this mut gx::GXInput) { <gx::GXInput>::unregister_hardware_keys(a0) }
const fn is_registered<'this>(a0: &'this gx::GXInput, a1: gx::Key) -> bool { <gx::GXInput>::is_registered(a0, a1) }
const fn is_down<'this>(a0: &'this gx::GXInput, a1: gx::Key) -> bool { <gx::GXInput>::is_down(a0, a1) }
const fn axis<'this>(a0: &'this gx::GXInput, a1: gx::Key, a2: gx::Key) -> i32 { <gx::GXInput>::axis(a0, a1, a2) }
const fn just_pressed<'this>(a0: &'this gx::GXInput, a1: gx::Key) -> bool { <gx::GXInput>::just_pressed(a0, a1) }
const fn just_released<'this>(a0: &'this gx::GXInput, a1: gx::Key) -> bool { <gx::GXInput>::just_released(a0, a1) }
const fn any_just_pressed<'this>(a0: &'this gx::GXInput) -> bool { <gx::GXInput>::any_just_pressed(a0) }
const fn any_button_just_pressed<'this>(a0: &'this gx::GXInput) -> bool { <gx::GXInput>::any_button_just_pressed(a0) }
fn presses<'this>(a0: &'this gx::GXInput) -> &'this [gx::Key] { <gx::GXInput>::presses(a0) }
fn press<'this>(a0: &'this mut gx::GXInput, a1: gx::Key) { <gx::GXInput>::press(a0, a1) }
fn release<'this>(a0: &'this mut gx::GXInput, a1: gx::Key) { <gx::GXInput>::release(a0, a1) }
fn end_tick<'this>(a0: &'this mut gx::GXInput) { <gx::GXInput>::end_tick(a0) }
fn ALL() -> &'static [gx::Key] { <gx::Key>::ALL }
const fn name(a0: gx::Key) -> &'static str { <gx::Key>::name(a0) }
fn from_name(a0: &str) -> core::option::Option<gx::Key> { <gx::Key>::from_name(a0) }
const fn virtual_code(a0: gx::Key) -> u8 { <gx::Key>::virtual_code(a0) }
fn NONE() -> gx::Keys { <gx::Keys>::NONE }
const fn with(a0: gx::Keys, a1: gx::Key) -> gx::Keys { <gx::Keys>::with(a0, a1) }
const fn with_if(a0: gx::Keys, a1: gx::Key, a2: bool) -> gx::Keys { <gx::Keys>::with_if(a0, a1, a2) }
const fn without(a0: gx::Keys, a1: gx::Key) -> gx::Keys { <gx::Keys>::without(a0, a1) }
const fn contains(a0: gx::Keys, a1: gx::Key) -> bool { <gx::Keys>::contains(a0, a1) }
const fn is_empty(a0: gx::Keys) -> bool { <gx::Keys>::is_empty(a0) }
fn iter(a0: gx::Keys) -> impl core::iter::Iterator<Item = gx::Key> { <gx::Keys>::iter(a0) }
fn text<'this>(a0: &'this gx::Message) -> &'this str { <gx::Message>::text(a0) }
const fn ticks<'this>(a0: &'this gx::Message) -> u32 { <gx::Message>::ticks(a0) }
const fn new(a0: i32, a1: i32) -> gx::Point { <gx::Point>::new(a0, a1) }
const fn translate(a0: gx::Point, a1: i32, a2: i32) -> gx::Point { <gx::Point>::translate(a0, a1, a2) }
fn new(a0: u64) -> gx::Random { <gx::Random>::new(a0) }
fn next_u32<'this>(a0: &'this mut gx::Random) -> u32 { <gx::Random>::next_u32(a0) }
fn below<'this>(a0: &'this mut gx::Random, a1: u32) -> u32 { <gx::Random>::below(a0, a1) }
fn range<'this>(a0: &'this mut gx::Random, a1: core::ops::Range<i32>) -> i32 { <gx::Random>::range(a0, a1) }
fn unit<'this>(a0: &'this mut gx::Random) -> f32 { <gx::Random>::unit(a0) }
fn between<'this>(a0: &'this mut gx::Random, a1: f32, a2: f32) -> f32 { <gx::Random>::between(a0, a1, a2) }
fn chance<'this>(a0: &'this mut gx::Random, a1: f32) -> bool { <gx::Random>::chance(a0, a1) }
fn choose<'this, 'a, T>(a0: &'this mut gx::Random, a1: &'a [T]) -> core::option::Option<&'a T> { <gx::Random>::choose::<T>(a0, a1) }
fn shuffle<'this, T>(a0: &'this mut gx::Random, a1: &mut [T]) { <gx::Random>::shuffle::<T>(a0, a1) }
fn fork<'this>(a0: &'this mut gx::Random) -> gx::Random { <gx::Random>::fork(a0) }
fn EMPTY() -> gx::Rect { <gx::Rect>::EMPTY }
const fn new(a0: i32, a1: i32, a2: i32, a3: i32) -> gx::Rect { <gx::Rect>::new(a0, a1, a2, a3) }
const fn right(a0: gx::Rect) -> i32 { <gx::Rect>::right(a0) }
const fn bottom(a0: gx::Rect) -> i32 { <gx::Rect>::bottom(a0) }
const fn size(a0: gx::Rect) -> gx::Size { <gx::Rect>::size(a0) }
const fn center(a0: gx::Rect) -> gx::Point { <gx::Rect>::center(a0) }
const fn is_empty(a0: gx::Rect) -> bool { <gx::Rect>::is_empty(a0) }
const fn contains(a0: gx::Rect, a1: gx::Point) -> bool { <gx::Rect>::contains(a0, a1) }
fn intersects(a0: gx::Rect, a1: gx::Rect) -> bool { <gx::Rect>::intersects(a0, a1) }
fn intersection(a0: gx::Rect, a1: gx::Rect) -> gx::Rect { <gx::Rect>::intersection(a0, a1) }
fn union(a0: gx::Rect, a1: gx::Rect) -> gx::Rect { <gx::Rect>::union(a0, a1) }
const fn translate(a0: gx::Rect, a1: i32, a2: i32) -> gx::Rect { <gx::Rect>::translate(a0, a1, a2) }
const fn inflate(a0: gx::Rect, a1: i32) -> gx::Rect { <gx::Rect>::inflate(a0, a1) }
fn update<'this>(a0: &'this mut gx::Running, a1: &mut gx::Context) { <gx::Running>::update(a0, a1) }
const fn has_left<'this>(a0: &'this gx::Running) -> bool { <gx::Running>::has_left(a0) }
fn game<'this>(a0: &'this gx::Running) -> &'this (dyn gx::Game) { <gx::Running>::game(a0) }
fn new(a0: &str, a1: gx::SaveKind, a2: &str, a3: i64) -> core::option::Option<gx::SaveEntry> { <gx::SaveEntry>::new(a0, a1, a2, a3) }
fn game<'this>(a0: &'this gx::SaveEntry) -> &'this str { <gx::SaveEntry>::game(a0) }
const fn kind<'this>(a0: &'this gx::SaveEntry) -> gx::SaveKind { <gx::SaveEntry>::kind(a0) }
fn name<'this>(a0: &'this gx::SaveEntry) -> &'this str { <gx::SaveEntry>::name(a0) }
const fn value<'this>(a0: &'this gx::SaveEntry) -> i64 { <gx::SaveEntry>::value(a0) }
fn SYSTEM() -> &'static str { <gx::Saves>::SYSTEM }
fn VOLUME() -> &'static str { <gx::Saves>::VOLUME }
fn BACKEND() -> &'static str { <gx::Saves>::BACKEND }
fn BEST() -> &'static str { <gx::Saves>::BEST }
fn MAX_VOLUME() -> u8 { <gx::Saves>::MAX_VOLUME }
const fn new() -> gx::Saves { <gx::Saves>::new() }
fn get<'this>(a0: &'this gx::Saves, a1: &str, a2: gx::SaveKind, a3: &str) -> core::option::Option<i64> { <gx::Saves>::get(a0, a1, a2, a3) }
fn put<'this>(a0: &'this mut gx::Saves, a1: &str, a2: gx::SaveKind, a3: &str, a4: i64) -> bool { <gx::Saves>::put(a0, a1, a2, a3, a4) }
fn best<'this>(a0: &'this gx::Saves, a1: &str) -> u32 { <gx::Saves>::best(a0, a1) }
fn volume<'this>(a0: &'this gx::Saves) -> u8 { <gx::Saves>::volume(a0) }
fn set_volume<'this>(a0: &'this mut gx::Saves, a1: u8) { <gx::Saves>::set_volume(a0, a1) }
fn entries<'this>(a0: &'this gx::Saves) -> impl core::iter::Iterator<Item = &'this gx::SaveEntry> { <gx::Saves>::entries(a0) }
fn load<'this>(a0: &'this mut gx::Saves, a1: gx::SaveEntry) { <gx::Saves>::load(a0, a1) }
fn take_changed<'this>(a0: &'this mut gx::Saves) -> core::option::Option<gx::SaveEntry> { <gx::Saves>::take_changed(a0) }
fn new(a0: &gx::Cartridge, a1: gx::Setup) -> gx::Session { <gx::Session>::new(a0, a1) }
fn send<'this>(a0: &'this mut gx::Session, a1: gx::Event) { <gx::Session>::send(a0, a1) }
fn demo_events<'this>(a0: &'this mut gx::Session) -> impl core::iter::Iterator<Item = gx::Event> + use<> { <gx::Session>::demo_events(a0) }
fn tick<'this>(a0: &'this mut gx::Session) { <gx::Session>::tick(a0) }
fn draw<'this>(a0: &'this gx::Session, a1: &mut (dyn gx::GXGraphics)) { <gx::Session>::draw(a0, a1) }
fn game<'this>(a0: &'this gx::Session) -> &'this (dyn gx::Game) { <gx::Session>::game(a0) }
const fn ticks<'this>(a0: &'this gx::Session) -> u32 { <gx::Session>::ticks(a0) }
const fn has_left<'this>(a0: &'this gx::Session) -> bool { <gx::Session>::has_left(a0) }
const fn saves<'this>(a0: &'this gx::Session) -> &'this gx::Saves { <gx::Session>::saves(a0) }
fn saves_mut<'this>(a0: &'this mut gx::Session) -> &'this mut gx::Saves { <gx::Session>::saves_mut(a0) }
fn audio<'this>(a0: &'this mut gx::Session) -> &'this mut gx::sound::Audio { <gx::Session>::audio(a0) }
fn take_messages<'this>(a0: &'this mut gx::Session) -> impl core::iter::Iterator<Item = gx::Message> { <gx::Session>::take_messages(a0) }
const fn new(a0: u64) -> gx::Setup { <gx::Setup>::new(a0) }
fn with_level(a0: gx::Setup, a1: u32) -> gx::Setup { <gx::Setup>::with_level(a0, a1) }
fn with_saves(a0: gx::Setup, a1: gx::Saves) -> gx::Setup { <gx::Setup>::with_saves(a0, a1) }
fn with_backends(a0: gx::Setup, a1: &'static [&'static str]) -> gx::Setup { <gx::Setup>::with_backends(a0, a1) }
const fn new(a0: i32, a1: i32) -> gx::Size { <gx::Size>::new(a0, a1) }
const fn new<'a>(a0: &'a gx::Bitmap<'a>) -> gx::Sprite<'a> { <gx::Sprite<'a>>::new(a0) }
const fn source<'a>(a0: gx::Sprite<'a>, a1: gx::Rect) -> gx::Sprite<'a> { <gx::Sprite<'a>>::source(a0, a1) }
const fn key<'a>(a0: gx::Sprite<'a>, a1: gx::Color) -> gx::Sprite<'a> { <gx::Sprite<'a>>::key(a0, a1) }
const fn dest_key<'a>(a0: gx::Sprite<'a>, a1: gx::Color) -> gx::Sprite<'a> { <gx::Sprite<'a>>::dest_key(a0, a1) }
const fn opacity<'a>(a0: gx::Sprite<'a>, a1: u8) -> gx::Sprite<'a> { <gx::Sprite<'a>>::opacity(a0, a1) }
const fn opaque<'a>(a0: gx::Sprite<'a>) -> gx::Sprite<'a> { <gx::Sprite<'a>>::opaque(a0) }
const fn mirror_x<'a>(a0: gx::Sprite<'a>, a1: bool) -> gx::Sprite<'a> { <gx::Sprite<'a>>::mirror_x(a0, a1) }
const fn mirror_y<'a>(a0: gx::Sprite<'a>, a1: bool) -> gx::Sprite<'a> { <gx::Sprite<'a>>::mirror_y(a0, a1) }
const fn stretch<'a>(a0: gx::Sprite<'a>, a1: i32, a2: i32) -> gx::Sprite<'a> { <gx::Sprite<'a>>::stretch(a0, a1, a2) }
const fn rotate<'a>(a0: gx::Sprite<'a>, a1: i32) -> gx::Sprite<'a> { <gx::Sprite<'a>>::rotate(a0, a1) }
const fn tint<'a>(a0: gx::Sprite<'a>, a1: gx::Color) -> gx::Sprite<'a> { <gx::Sprite<'a>>::tint(a0, a1) }
const fn size<'this, 'a>(a0: &'this gx::Sprite<'a>) -> gx::Size { <gx::Sprite<'a>>::size(a0) }
fn overlaps<'this, 'a>(a0: &'this gx::Sprite<'a>, a1: gx::Point, a2: &gx::Sprite<'_>, a3: gx::Point) -> bool { <gx::Sprite<'a>>::overlaps(a0, a1, a2, a3) }
const fn new<'a>(a0: gx::Bitmap<'a>, a1: i32, a2: i32) -> gx::SpriteSheet<'a> { <gx::SpriteSheet<'a>>::new(a0, a1, a2) }
const fn bitmap<'this, 'a>(a0: &'this gx::SpriteSheet<'a>) -> &'this gx::Bitmap<'a> { <gx::SpriteSheet<'a>>::bitmap(a0) }
const fn frame_size<'this, 'a>(a0: &'this gx::SpriteSheet<'a>) -> gx::Size { <gx::SpriteSheet<'a>>::frame_size(a0) }
const fn frame_count<'this, 'a>(a0: &'this gx::SpriteSheet<'a>) -> u32 { <gx::SpriteSheet<'a>>::frame_count(a0) }
const fn frame<'this, 'a>(a0: &'this gx::SpriteSheet<'a>, a1: u32) -> gx::Sprite<'this> { <gx::SpriteSheet<'a>>::frame(a0, a1) }
fn animate<'this, 'a>(a0: &'this gx::SpriteSheet<'a>, a1: core::ops::Range<u32>, a2: u32, a3: u32) -> gx::Sprite<'this> { <gx::SpriteSheet<'a>>::animate(a0, a1, a2, a3) }
fn new(a0: i32, a1: i32) -> gx::Surface { <gx::Surface>::new(a0, a1) }
const fn size<'this>(a0: &'this gx::Surface) -> gx::Size { <gx::Surface>::size(a0) }
fn graphics<'this>(a0: &'this mut gx::Surface) -> gx::backend::FrameBuffer<'this> { <gx::Surface>::graphics(a0) }
fn strip<'this>(a0: &'this mut gx::Surface) -> gx::backend::Strip<'this> { <gx::Surface>::strip(a0) }
fn bitmap<'this>(a0: &'this gx::Surface) -> gx::Bitmap<'this> { <gx::Surface>::bitmap(a0) }
fn pixel<'this>(a0: &'this gx::Surface, a1: i32, a2: i32) -> core::option::Option<gx::Color> { <gx::Surface>::pixel(a0, a1, a2) }
fn pixels<'this>(a0: &'this gx::Surface) -> &'this [u16] { <gx::Surface>::pixels(a0) }
fn pixels_mut<'this>(a0: &'this mut gx::Surface) -> &'this mut [u16] { <gx::Surface>::pixels_mut(a0) }
const fn new<'a>(a0: gx::Color) -> gx::TextStyle<'a> { <gx::TextStyle<'a>>::new(a0) }
const fn font<'a>(a0: gx::TextStyle<'a>, a1: &'a gx::Font<'a>) -> gx::TextStyle<'a> { <gx::TextStyle<'a>>::font(a0, a1) }
const fn color<'a>(a0: gx::TextStyle<'a>, a1: gx::Color) -> gx::TextStyle<'a> { <gx::TextStyle<'a>>::color(a0, a1) }
const fn align<'a>(a0: gx::TextStyle<'a>, a1: gx::Align) -> gx::TextStyle<'a> { <gx::TextStyle<'a>>::align(a0, a1) }
const fn scale<'a>(a0: gx::TextStyle<'a>, a1: u8) -> gx::TextStyle<'a> { <gx::TextStyle<'a>>::scale(a0, a1) }
fn measure<'this, 'a>(a0: &'this gx::TextStyle<'a>, a1: &str) -> gx::Size { <gx::TextStyle<'a>>::measure(a0, a1) }
fn list<T>(a0: impl core::iter::IntoIterator<Item = T>) -> gx::Value where T: core::convert::Into<gx::Value> { <gx::Value>::list::<T>(a0) }
fn get<'this>(a0: &'this gx::Value, a1: &str) -> core::option::Option<&'this gx::Value> { <gx::Value>::get(a0, a1) }
fn with(a0: gx::Value, a1: &'static str, a2: impl core::convert::Into<gx::Value>) -> gx::Value { <gx::Value>::with(a0, a1, a2) }
const fn area<'this, 'a>(a0: &'this gx::backend::Blit<'a>) -> gx::Rect { <gx::backend::Blit<'a>>::area(a0) }
fn for_each_span<'this, 'a>(a0: &'this gx::backend::Blit<'a>, a1: impl core::ops::FnMut(&gx::backend::Span<'_>)) { <gx::backend::Blit<'a>>::for_each_span(a0, a1) }
const fn area<'this, 'l0>(a0: &'this gx::backend::Call<'l0>) -> gx::Rect { <gx::backend::Call<'l0>>::area(a0) }
fn fingerprint<'this, 'l0>(a0: &'this gx::backend::Call<'l0>) -> u32 { <gx::backend::Call<'l0>>::fingerprint(a0) }
const fn new(a0: i32, a1: i32) -> gx::backend::DisplayProperties { <gx::backend::DisplayProperties>::new(a0, a1) }
const fn with_pitches(a0: gx::backend::DisplayProperties, a1: i32, a2: i32, a3: u32) -> gx::backend::DisplayProperties { <gx::backend::DisplayProperties>::with_pitches(a0, a1, a2, a3) }
const fn size<'this>(a0: &'this gx::backend::DisplayProperties) -> gx::Size { <gx::backend::DisplayProperties>::size(a0) }
const fn x_pitch<'this>(a0: &'this gx::backend::DisplayProperties) -> i32 { <gx::backend::DisplayProperties>::x_pitch(a0) }
const fn y_pitch<'this>(a0: &'this gx::backend::DisplayProperties) -> i32 { <gx::backend::DisplayProperties>::y_pitch(a0) }
const fn byte_offset<'this>(a0: &'this gx::backend::DisplayProperties, a1: i32, a2: i32) -> i64 { <gx::backend::DisplayProperties>::byte_offset(a0, a1, a2) }
const fn area<'this>(a0: &'this gx::backend::Fill) -> gx::Rect { <gx::backend::Fill>::area(a0) }
const fn color<'this>(a0: &'this gx::backend::Fill) -> gx::Color { <gx::backend::Fill>::color(a0) }
const fn opacity<'this>(a0: &'this gx::backend::Fill) -> u8 { <gx::backend::Fill>::opacity(a0) }
fn for_each_span<'this>(a0: &'this gx::backend::Fill, a1: impl core::ops::FnMut(&gx::backend::Span<'_>)) { <gx::backend::Fill>::for_each_span(a0, a1) }
fn new<'a>(a0: &'a mut [u16], a1: gx::backend::DisplayProperties) -> core::result::Result<gx::backend::FrameBuffer<'a>, gx::backend::LayoutError> { <gx::backend::FrameBuffer<'a>>::new(a0, a1) }
fn from_strip<'a>(a0: gx::backend::Strip<'a>) -> gx::backend::FrameBuffer<'a> { <gx::backend::FrameBuffer<'a>>::from_strip(a0) }
const fn properties<'this, 'a>(a0: &'this gx::backend::FrameBuffer<'a>) -> gx::backend::DisplayProperties { <gx::backend::FrameBuffer<'a>>::properties(a0) }
fn begin_draw<'this, 'a>(a0: &'this mut gx::backend::FrameBuffer<'a>) -> gx::backend::Pixels<'this, 'a> { <gx::backend::FrameBuffer<'a>>::begin_draw(a0) }
const fn new() -> gx::backend::GapiDraw { <gx::backend::GapiDraw>::new() }
fn draw_on<'this, D>(a0: &'this gx::backend::GapiDraw, a1: &mut D, a2: &mut (dyn core::ops::FnMut(&mut (dyn gx::GXGraphics)))) -> core::result::Result<(), D::Error> where D: embedded_graphics::draw_target::DrawTarget<Color = embedded_graphics::pixelcolor::Rgb565> + embedded_graphics::image::GetPixel<Color = embedded_graphics::pixelcolor::Rgb565> { <gx::backend::GapiDraw>::draw_on::<D>(a0, a1, a2) }
fn draw_through<'this, D>(a0: &'this gx::backend::GapiDraw, a1: &mut D, a2: gx::Rect, a3: &mut [u16], a4: &mut (dyn core::ops::FnMut(&mut (dyn gx::GXGraphics)))) -> core::result::Result<(), D::Error> where D: embedded_graphics::draw_target::DrawTarget<Color = embedded_graphics::pixelcolor::Rgb565> { <gx::backend::GapiDraw>::draw_through::<D>(a0, a1, a2, a3, a4) }
const fn new() -> gx::backend::Gdi { <gx::backend::Gdi>::new() }
const fn area<'this, 'l0>(a0: &'this gx::backend::Glyph<'l0>) -> gx::Rect { <gx::backend::Glyph<'l0>>::area(a0) }
fn for_each_run<'this, 'l0>(a0: &'this gx::backend::Glyph<'l0>, a1: impl core::ops::FnMut(gx::Rect)) { <gx::backend::Glyph<'l0>>::for_each_run(a0, a1) }
const fn color<'this>(a0: &'this gx::backend::Line) -> gx::Color { <gx::backend::Line>::color(a0) }
fn points<'this>(a0: &'this gx::backend::Line) -> impl core::iter::Iterator<Item = gx::Point> + use<> { <gx::backend::Line>::points(a0) }
const fn properties<'this, 'l0, 'l1>(a0: &'this gx::backend::Pixels<'l0, 'l1>) -> gx::backend::DisplayProperties { <gx::backend::Pixels<'l0, 'l1>>::properties(a0) }
fn words<'this, 'l0, 'l1>(a0: &'this mut gx::backend::Pixels<'l0, 'l1>) -> &'this mut [u16] { <gx::backend::Pixels<'l0, 'l1>>::words(a0) }
fn pixel_mut<'this, 'l0, 'l1>(a0: &'this mut gx::backend::Pixels<'l0, 'l1>, a1: i32, a2: i32) -> core::option::Option<&'this mut u16> { <gx::backend::Pixels<'l0, 'l1>>::pixel_mut(a0, a1, a2) }
fn end_draw<'l0, 'l1>(a0: gx::backend::Pixels<'l0, 'l1>) { <gx::backend::Pixels<'l0, 'l1>>::end_draw(a0) }
const fn x<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> i32 { <gx::backend::Span<'a>>::x(a0) }
const fn y<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> i32 { <gx::backend::Span<'a>>::y(a0) }
const fn colors<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> &'a [u16] { <gx::backend::Span<'a>>::colors(a0) }
const fn alpha<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> core::option::Option<&'a [u8]> { <gx::backend::Span<'a>>::alpha(a0) }
const fn key<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> core::option::Option<gx::Color> { <gx::backend::Span<'a>>::key(a0) }
const fn dest_key<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> core::option::Option<gx::Color> { <gx::backend::Span<'a>>::dest_key(a0) }
const fn opacity<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> u8 { <gx::backend::Span<'a>>::opacity(a0) }
fn is_copy<'this, 'a>(a0: &'this gx::backend::Span<'a>) -> bool { <gx::backend::Span<'a>>::is_copy(a0) }
fn over<'this, 'a>(a0: &'this gx::backend::Span<'a>, a1: usize, a2: gx::Color) -> gx::Color { <gx::backend::Span<'a>>::over(a0, a1, a2) }
fn new<'a>(a0: gx::Size, a1: gx::Rect, a2: &'a mut [u16]) -> gx::backend::Strip<'a> { <gx::backend::Strip<'a>>::new(a0, a1, a2) }
const fn screen<'this, 'a>(a0: &'this gx::backend::Strip<'a>) -> gx::Size { <gx::backend::Strip<'a>>::screen(a0) }
const fn area<'this, 'a>(a0: &'this gx::backend::Strip<'a>) -> gx::Rect { <gx::backend::Strip<'a>>::area(a0) }
fn view<'this, 'a>(a0: &'this gx::backend::Strip<'a>) -> gx::backend::View { <gx::backend::Strip<'a>>::view(a0) }
fn pixels_mut<'this, 'a>(a0: &'this mut gx::backend::Strip<'a>) -> &'this mut [u16] { <gx::backend::Strip<'a>>::pixels_mut(a0) }
fn into_pixels<'a>(a0: gx::backend::Strip<'a>) -> &'a mut [u16] { <gx::backend::Strip<'a>>::into_pixels(a0) }
fn row_mut<'this, 'a>(a0: &'this mut gx::backend::Strip<'a>, a1: i32, a2: i32, a3: usize) -> &'this mut [u16] { <gx::backend::Strip<'a>>::row_mut(a0, a1, a2, a3) }
const fn color<'this, 'a>(a0: &'this gx::backend::Text<'a>) -> gx::Color { <gx::backend::Text<'a>>::color(a0) }
fn glyphs<'this, 'a>(a0: &'this gx::backend::Text<'a>) -> impl core::iter::Iterator<Item = gx::backend::Glyph<'a>> + use<'a> { <gx::backend::Text<'a>>::glyphs(a0) }
fn new(a0: gx::Size, a1: gx::Rect) -> gx::backend::View { <gx::backend::View>::new(a0, a1) }
fn new<'a>(a0: &'a mut (dyn gx::GXGraphics)) -> gx::embedded::Canvas<'a> { <gx::embedded::Canvas<'a>>::new(a0) }
fn pat_blt<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect, a2: gx::gdi::Rop3) { <gx::gdi::DeviceContext<'l0>>::pat_blt(a0, a1, a2) }
fn bit_blt<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect, a2: &gx::Bitmap<'_>, a3: gx::Point, a4: gx::gdi::Rop3) { <gx::gdi::DeviceContext<'l0>>::bit_blt(a0, a1, a2, a3, a4) }
fn stretch_blt<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect, a2: &gx::Bitmap<'_>, a3: gx::Rect, a4: gx::gdi::Rop3) { <gx::gdi::DeviceContext<'l0>>::stretch_blt(a0, a1, a2, a3, a4) }
fn transparent_blt<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect, a2: &gx::Bitmap<'_>, a3: gx::Rect, a4: gx::Color) { <gx::gdi::DeviceContext<'l0>>::transparent_blt(a0, a1, a2, a3, a4) }
fn alpha_blend<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect, a2: &gx::Bitmap<'_>, a3: gx::Rect, a4: u8) { <gx::gdi::DeviceContext<'l0>>::alpha_blend(a0, a1, a2, a3, a4) }
fn line_to<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Point) { <gx::gdi::DeviceContext<'l0>>::line_to(a0, a1) }
fn polyline<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: &[gx::Point]) { <gx::gdi::DeviceContext<'l0>>::polyline(a0, a1) }
fn rectangle<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect) { <gx::gdi::DeviceContext<'l0>>::rectangle(a0, a1) }
fn round_rect<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect, a2: gx::Size) { <gx::gdi::DeviceContext<'l0>>::round_rect(a0, a1, a2) }
fn ellipse<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: gx::Rect) { <gx::gdi::DeviceContext<'l0>>::ellipse(a0, a1) }
fn polygon<'this, 'l0>(a0: &'this mut gx::gdi::DeviceContext<'l0>, a1: &[gx::Point]) { <gx::gdi::DeviceContext<'l0>>::polygon(a0, a1) }
fn new<'a>(a0: &'a mut gx::Surface) -> gx::gdi::DeviceContext<'a> { <gx::gdi::DeviceContext<'a>>::new(a0) }
fn from_strip<'a>(a0: gx::backend::Strip<'a>) -> gx::gdi::DeviceContext<'a> { <gx::gdi::DeviceContext<'a>>::from_strip(a0) }
fn release<'a>(a0: gx::gdi::DeviceContext<'a>) { <gx::gdi::DeviceContext<'a>>::release(a0) }
fn select_pen<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::gdi::Pen) -> gx::gdi::Pen { <gx::gdi::DeviceContext<'a>>::select_pen(a0, a1) }
fn select_brush<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::gdi::Brush<'a>) -> gx::gdi::Brush<'a> { <gx::gdi::DeviceContext<'a>>::select_brush(a0, a1) }
fn select_font<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: &'a gx::Font<'a>) -> &'a gx::Font<'a> { <gx::gdi::DeviceContext<'a>>::select_font(a0, a1) }
fn set_brush_origin<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::Point) -> gx::Point { <gx::gdi::DeviceContext<'a>>::set_brush_origin(a0, a1) }
fn set_rop2<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::gdi::Rop2) -> gx::gdi::Rop2 { <gx::gdi::DeviceContext<'a>>::set_rop2(a0, a1) }
fn set_fill_mode<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::gdi::FillMode) -> gx::gdi::FillMode { <gx::gdi::DeviceContext<'a>>::set_fill_mode(a0, a1) }
fn set_text_color<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::Color) -> gx::Color { <gx::gdi::DeviceContext<'a>>::set_text_color(a0, a1) }
fn set_text_align<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::Align) -> gx::Align { <gx::gdi::DeviceContext<'a>>::set_text_align(a0, a1) }
fn set_background_color<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::Color) -> gx::Color { <gx::gdi::DeviceContext<'a>>::set_background_color(a0, a1) }
fn set_background_mode<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::gdi::BackgroundMode) -> gx::gdi::BackgroundMode { <gx::gdi::DeviceContext<'a>>::set_background_mode(a0, a1) }
fn move_to<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::Point) -> gx::Point { <gx::gdi::DeviceContext<'a>>::move_to(a0, a1) }
const fn position<'this, 'a>(a0: &'this gx::gdi::DeviceContext<'a>) -> gx::Point { <gx::gdi::DeviceContext<'a>>::position(a0) }
fn save<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>) { <gx::gdi::DeviceContext<'a>>::save(a0) }
fn restore<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>) -> bool { <gx::gdi::DeviceContext<'a>>::restore(a0) }
fn select_clip_region<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: core::option::Option<gx::gdi::Region>) -> core::option::Option<gx::gdi::Region> { <gx::gdi::DeviceContext<'a>>::select_clip_region(a0, a1) }
fn intersect_clip_rect<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::Rect) { <gx::gdi::DeviceContext<'a>>::intersect_clip_rect(a0, a1) }
fn exclude_clip_rect<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: gx::Rect) { <gx::gdi::DeviceContext<'a>>::exclude_clip_rect(a0, a1) }
fn clip_box<'this, 'a>(a0: &'this gx::gdi::DeviceContext<'a>) -> gx::Rect { <gx::gdi::DeviceContext<'a>>::clip_box(a0) }
fn pixel<'this, 'a>(a0: &'this gx::gdi::DeviceContext<'a>, a1: i32, a2: i32) -> core::option::Option<gx::Color> { <gx::gdi::DeviceContext<'a>>::pixel(a0, a1, a2) }
fn text_extent<'this, 'a>(a0: &'this gx::gdi::DeviceContext<'a>, a1: &str) -> gx::Size { <gx::gdi::DeviceContext<'a>>::text_extent(a0, a1) }
fn text_out<'this, 'a>(a0: &'this mut gx::gdi::DeviceContext<'a>, a1: i32, a2: i32, a3: &str) { <gx::gdi::DeviceContext<'a>>::text_out(a0, a1, a2, a3) }
fn NULL() -> gx::gdi::Pen { <gx::gdi::Pen>::NULL }
const fn solid(a0: gx::Color) -> gx::gdi::Pen { <gx::gdi::Pen>::solid(a0) }
const fn style(a0: gx::gdi::Pen, a1: gx::gdi::PenStyle) -> gx::gdi::Pen { <gx::gdi::Pen>::style(a0, a1) }
const fn width(a0: gx::gdi::Pen, a1: i32) -> gx::gdi::Pen { <gx::gdi::Pen>::width(a0, a1) }
fn rects<'this>(a0: &'this gx::gdi::Region) -> &'this [gx::Rect] { <gx::gdi::Region>::rects(a0) }
fn contains<'this>(a0: &'this gx::gdi::Region, a1: gx::Point) -> bool { <gx::gdi::Region>::contains(a0, a1) }
fn bounds<'this>(a0: &'this gx::gdi::Region) -> gx::Rect { <gx::gdi::Region>::bounds(a0) }
fn intersection<'this>(a0: &'this gx::gdi::Region, a1: &gx::gdi::Region) -> gx::gdi::Region { <gx::gdi::Region>::intersection(a0, a1) }
fn union<'this>(a0: &'this gx::gdi::Region, a1: &gx::gdi::Region) -> gx::gdi::Region { <gx::gdi::Region>::union(a0, a1) }
fn difference<'this>(a0: &'this gx::gdi::Region, a1: &gx::gdi::Region) -> gx::gdi::Region { <gx::gdi::Region>::difference(a0, a1) }
fn xor<'this>(a0: &'this gx::gdi::Region, a1: &gx::gdi::Region) -> gx::gdi::Region { <gx::gdi::Region>::xor(a0, a1) }
fn BLACK() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::BLACK }
fn NOT_MERGE_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::NOT_MERGE_PEN }
fn MASK_NOT_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::MASK_NOT_PEN }
fn NOT_COPY_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::NOT_COPY_PEN }
fn MASK_PEN_NOT() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::MASK_PEN_NOT }
fn NOT() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::NOT }
fn XOR_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::XOR_PEN }
fn NOT_MASK_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::NOT_MASK_PEN }
fn MASK_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::MASK_PEN }
fn NOT_XOR_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::NOT_XOR_PEN }
fn NOP() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::NOP }
fn MERGE_NOT_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::MERGE_NOT_PEN }
fn COPY_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::COPY_PEN }
fn MERGE_PEN_NOT() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::MERGE_PEN_NOT }
fn MERGE_PEN() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::MERGE_PEN }
fn WHITE() -> gx::gdi::Rop2 { <gx::gdi::Rop2>::WHITE }
const fn from_code(a0: u8) -> core::option::Option<gx::gdi::Rop2> { <gx::gdi::Rop2>::from_code(a0) }
fn BLACKNESS() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::BLACKNESS }
fn NOT_SRC_ERASE() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::NOT_SRC_ERASE }
fn NOT_SRC_COPY() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::NOT_SRC_COPY }
fn SRC_ERASE() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::SRC_ERASE }
fn DST_INVERT() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::DST_INVERT }
fn PAT_INVERT() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::PAT_INVERT }
fn SRC_INVERT() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::SRC_INVERT }
fn SRC_AND() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::SRC_AND }
fn MERGE_PAINT() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::MERGE_PAINT }
fn MERGE_COPY() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::MERGE_COPY }
fn SRC_COPY() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::SRC_COPY }
fn SRC_PAINT() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::SRC_PAINT }
fn PAT_COPY() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::PAT_COPY }
fn PAT_PAINT() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::PAT_PAINT }
fn WHITENESS() -> gx::gdi::Rop3 { <gx::gdi::Rop3>::WHITENESS }
const fn from_code(a0: u8) -> gx::gdi::Rop3 { <gx::gdi::Rop3>::from_code(a0) }
fn play<'this>(a0: &'this mut gx::sound::Audio, a1: &gx::Sound) -> gx::sound::Voice { <gx::sound::Audio>::play(a0, a1) }
fn play_music<'this>(a0: &'this mut gx::sound::Audio, a1: &gx::Sound) -> gx::sound::Voice { <gx::sound::Audio>::play_music(a0, a1) }
fn play_with<'this>(a0: &'this mut gx::sound::Audio, a1: &gx::Sound, a2: gx::sound::Playback) -> gx::sound::Voice { <gx::sound::Audio>::play_with(a0, a1, a2) }
fn pause<'this>(a0: &'this mut gx::sound::Audio, a1: impl core::convert::Into<gx::sound::Target>) { <gx::sound::Audio>::pause(a0, a1) }
fn resume<'this>(a0: &'this mut gx::sound::Audio, a1: impl core::convert::Into<gx::sound::Target>) { <gx::sound::Audio>::resume(a0, a1) }
fn stop<'this>(a0: &'this mut gx::sound::Audio, a1: impl core::convert::Into<gx::sound::Target>) { <gx::sound::Audio>::stop(a0, a1) }
fn set_volume<'this>(a0: &'this mut gx::sound::Audio, a1: impl core::convert::Into<gx::sound::Target>, a2: f32) { <gx::sound::Audio>::set_volume(a0, a1, a2) }
fn reset<'this>(a0: &'this mut gx::sound::Audio) { <gx::sound::Audio>::reset(a0) }
const fn new() -> gx::sound::Playback { <gx::sound::Playback>::new() }
const fn group(a0: gx::sound::Playback, a1: gx::sound::Group) -> gx::sound::Playback { <gx::sound::Playback>::group(a0, a1) }
const fn volume(a0: gx::sound::Playback, a1: f32) -> gx::sound::Playback { <gx::sound::Playback>::volume(a0, a1) }
const fn looping(a0: gx::sound::Playback) -> gx::sound::Playback { <gx::sound::Playback>::looping(a0) }
const fn paused(a0: gx::sound::Playback) -> gx::sound::Playback { <gx::sound::Playback>::paused(a0) }
fn implements(it: embedded_graphics::geometry::Point) -> impl core::convert::From<gx::Point> { it }
fn implements(it: embedded_graphics::pixelcolor::Rgb565) -> impl core::convert::From<gx::Color> { it }
fn implements(it: embedded_graphics::primitives::Rectangle) -> impl core::convert::From<gx::Rect> { it }
fn implements(it: gx::Align) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::default::Default + core::fmt::Debug + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<T>(it: gx::Asset<T>) -> impl core::ops::Deref<Target = T> { it }
fn implements<T>(it: gx::Asset<T>) -> impl core::fmt::Debug where T: core::fmt::Debug { it }
fn implements<T>(it: gx::Asset<T>) -> impl core::marker::Send where T: core::marker::Send { it }
#[cfg(not(target_os = "none"))] fn implements<T>(it: gx::Asset<T>) -> impl core::marker::Sync where T: core::marker::Sync + core::marker::Send { it }
fn implements<T>(it: gx::Asset<T>) -> impl core::marker::Unpin where T: core::marker::Unpin { it }
#[cfg(not(target_os = "none"))] fn implements<T>(it: gx::Asset<T>) -> impl core::panic::RefUnwindSafe where T: core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<T>(it: gx::Asset<T>) -> impl core::panic::UnwindSafe where T: core::panic::UnwindSafe { it }
#[cfg(not(target_os = "none"))] fn implements(it: gx::AssetFile) -> impl core::clone::Clone + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin { it }
fn implements<'a>(it: gx::Bitmap<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
#[cfg(not(target_os = "none"))] fn implements(it: gx::Cartridge) -> impl core::clone::Clone + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin { it }
fn implements(it: gx::Color) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::convert::From<embedded_graphics::pixelcolor::Rgb565> + core::default::Default + core::fmt::Debug + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Context) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Data) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Direction) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Event) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::Font<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::GXInput) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Key) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::Ord + core::cmp::PartialEq + core::cmp::PartialOrd + core::fmt::Debug + core::fmt::Display + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::KeyList) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Keys) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::convert::From<gx::Key> + core::default::Default + core::fmt::Debug + core::hash::Hash + core::iter::FromIterator<gx::Key> + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Message) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Orientation) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Point) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::convert::From<embedded_graphics::geometry::Point> + core::default::Default + core::fmt::Debug + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Random) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Rect) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::convert::From<embedded_graphics::primitives::Rectangle> + core::default::Default + core::fmt::Debug + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Running) -> impl core::marker::Unpin { it }
fn implements(it: gx::SaveEntry) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::SaveKind) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::Ord + core::cmp::PartialEq + core::cmp::PartialOrd + core::fmt::Debug + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Saves) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::Scope<'a>) -> impl core::marker::Unpin + core::ops::Deref<Target = (dyn gx::GXGraphics + 'a)> { it }
fn implements<'l0>(it: gx::Scope<'l0>) -> impl core::ops::DerefMut + core::ops::Drop { it }
fn implements(it: gx::Session) -> impl core::marker::Unpin { it }
fn implements(it: gx::Setup) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Size) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::default::Default + core::fmt::Debug + core::hash::Hash + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Sound) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::Sprite<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'l0>(it: gx::Sprite<'l0>) -> impl core::hash::Hash { it }
fn implements<'a>(it: gx::SpriteSheet<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Surface) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Unpin + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::TextStyle<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::Value) -> impl core::clone::Clone + core::cmp::PartialEq + core::convert::From<alloc::string::String> + core::convert::From<bool> + core::convert::From<f32> + core::convert::From<i16> + core::convert::From<i32> + core::convert::From<i64> + core::convert::From<i8> + core::convert::From<u16> + core::convert::From<u32> + core::convert::From<u8> + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'l0>(it: gx::Value) -> impl core::convert::From<&'l0 str> { it }
fn implements<T>(it: gx::Value) -> impl core::convert::From<core::option::Option<T>> where T: core::convert::Into<gx::Value> { it }
fn implements<'a>(it: gx::backend::Blit<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::backend::Call<'a>) -> impl core::marker::Unpin { it }
fn implements(it: gx::backend::DisplayProperties) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::backend::Fill) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::backend::FrameBuffer<'a>) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe { it }
fn implements<'l0>(it: gx::backend::FrameBuffer<'l0>) -> impl gx::GXGraphics { it }
fn implements(it: gx::backend::GapiDraw) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe + gx::backend::Backend { it }
fn implements(it: gx::backend::Gdi) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe + gx::backend::Backend { it }
fn implements<'a>(it: gx::backend::Glyph<'a>) -> impl core::clone::Clone + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::backend::Gx) -> impl core::clone::Clone + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe + gx::backend::Backend { it }
fn implements(it: gx::backend::LayoutError) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::backend::Line) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'b, 'a>(it: gx::backend::Pixels<'b, 'a>) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe { it }
fn implements<'a>(it: gx::backend::Span<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::backend::Strip<'a>) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe { it }
fn implements<'a>(it: gx::backend::Text<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::backend::View) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::embedded::Canvas<'a>) -> impl core::marker::Unpin { it }
fn implements<'l0>(it: gx::embedded::Canvas<'l0>) -> impl embedded_graphics::draw_target::DrawTarget<Color = embedded_graphics::pixelcolor::Rgb565, Error = core::convert::Infallible> + embedded_graphics::geometry::OriginDimensions { it }
fn implements(it: gx::gdi::BackgroundMode) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::gdi::Brush<'a>) -> impl core::clone::Clone + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements<'a>(it: gx::gdi::DeviceContext<'a>) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe { it }
fn implements<'l0>(it: gx::gdi::DeviceContext<'l0>) -> impl gx::GXGraphics { it }
fn implements(it: gx::gdi::FillMode) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::gdi::Hatch) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::gdi::Pen) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::gdi::PenStyle) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::gdi::Region) -> impl core::clone::Clone + core::convert::From<gx::Rect> + core::default::Default + core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::gdi::Rop2) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::gdi::Rop3) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::sound::Audio) -> impl core::fmt::Debug + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::sound::Group) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::sound::Playback) -> impl core::clone::Clone + core::cmp::PartialEq + core::default::Default + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::sound::Target) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::convert::From<gx::sound::Group> + core::convert::From<gx::sound::Voice> + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
fn implements(it: gx::sound::Voice) -> impl core::clone::Clone + core::cmp::Eq + core::cmp::PartialEq + core::fmt::Debug + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
#[cfg(target_os = "none")] fn implements<T>(it: gx::Asset<T>) -> impl core::marker::Sync where T: core::marker::Sync { it }
#[cfg(target_os = "none")] fn implements<T>(it: gx::Asset<T>) -> impl core::panic::RefUnwindSafe where T: core::panic::RefUnwindSafe { it }
#[cfg(target_os = "none")] fn implements(it: gx::AssetFile) -> impl core::clone::Clone + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
#[cfg(target_os = "none")] fn implements(it: gx::Cartridge) -> impl core::clone::Clone + core::marker::Copy + core::marker::Send + core::marker::Sync + core::marker::Unpin + core::panic::RefUnwindSafe + core::panic::UnwindSafe { it }
}
