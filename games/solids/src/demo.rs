//! The built-in player. It plays out every drop that the stick can reach, chains and all.

use core::iter::successors;

use gx::{Key, Keys};
use gx_engine::tap_every;

use crate::rules::{Action, Rules, Stick, Well, points};

/// It taps once in this many ticks.
const TICKS_PER_TAP: u32 = 6;
/// What two neighbours of one colour are worth, against a point scored.
const PAIR_WORTH: i32 = 6;
/// What a drop that ends the game is worth.
const DEATH_WORTH: i32 = -100_000;

pub(crate) fn keys(rules: &Rules, tick: u32) -> Keys {
    let Some(stick) = rules.stick() else { return Keys::NONE };
    let well = &rules.well;
    let repeat =
        |stick, action| successors(Some(stick), move |stick: &Stick| stick.after(action, well)).enumerate();
    let lefts = repeat(stick, Action::Left).map(|(steps, stick)| (steps, Key::Left, stick));
    let rights = repeat(stick, Action::Right).skip(1).map(|(steps, stick)| (steps, Key::Right, stick));
    let plans = lefts.chain(rights).flat_map(|(steps, side, stick)| {
        repeat(stick, Action::Cycle).take(3).map(move |(cycles, stick)| {
            let first_key = if steps > 0 {
                side
            } else if cycles > 0 {
                Key::A
            } else {
                Key::B
            };
            (-worth(well.clone(), stick), steps + cycles, first_key)
        })
    });
    // Of equal drops the nearest wins, so the choice holds still from tick to tick.
    match plans.min() {
        Some((_, _, Key::B)) => Key::B.into(),
        Some((_, _, key)) => tap_every(TICKS_PER_TAP, key, tick),
        None => Keys::NONE,
    }
}

fn worth(mut well: Well, stick: Stick) -> i32 {
    stick.release(&mut well);
    let mut scored = 0;
    for chain in 1.. {
        match well.mark_runs() {
            0 => break,
            blocks => scored += points(blocks, chain) as i32,
        }
        well.remove_marked();
    }
    if well.reaches_top_row() {
        return DEATH_WORTH;
    }
    let tallness: usize = well.columns.iter().map(|column| column.blocks().len().pow(2)).sum();
    scored + PAIR_WORTH * well.pairs().count() as i32 - tallness as i32
}
