//! The desktop host, through the `pocket` command.
