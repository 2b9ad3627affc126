//! The source files that `pocket` carries. build.rs lists them.

pub(crate) static SOURCES: gx_board::Sources = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
