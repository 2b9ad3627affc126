//! Bust This, a bat-and-ball game.
