//! Bust This level files, through `pocket level`.

mod commands;
mod folders;
mod mutation;
mod refusals;
mod rules;
mod samples;
#[path = "../support/mod.rs"]
mod support;
mod workshop;
