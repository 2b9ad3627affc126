//! Impressive Solids.
