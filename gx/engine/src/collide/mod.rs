//! Collision tests: swept boxes, and exact outlines.
//!
//! A swept test looks along the whole of a tick's movement, so nothing is too fast or too thin for it.
//!
//! ```
//! use gx::Rect;
//! use gx_engine::Vec2;
//! use gx_engine::collide::Aabb;
//!
//! let ball = Aabb::new(Vec2::new(0.0, 0.0), Vec2::new(4.0, 4.0));
//! let wall = Aabb::from(Rect::new(29, -50, 1, 100));
//! let hit = ball.sweep(Vec2::new(100.0, 0.0), wall).unwrap();
//! assert_eq!((hit.time, hit.normal), (0.25, Vec2::new(-1.0, 0.0)));
//! ```
//!
//! An outline is the corners of a polygon, convex or not, in order. Outline tests use integers, and count touching
//! as meeting. They are exact for coordinates within ±2³⁰.

mod outline;
mod swept;

pub use outline::{outline_bounds, outline_contains, outlines_meet, segment_meets_outline, segments_meet};
pub use swept::{Aabb, Hit};
