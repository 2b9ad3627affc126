//! Bricks and Balloons.
