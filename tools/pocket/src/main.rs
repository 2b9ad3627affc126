//! The pocket command.

fn main() {}
