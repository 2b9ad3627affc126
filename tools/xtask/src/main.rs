//! Tests, benchmarks and packages Pocket GX.

fn main() {}
