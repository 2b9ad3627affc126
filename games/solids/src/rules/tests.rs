use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::*;

/// A stick of `colors` at its start, over a well whose last rows are `floor`.
fn scene(colors: [u8; 3], floor: &[&str]) -> Rules {
    let mut rules = Rules::new(1, &mut Random::new(1));
    for row in floor.iter().rev() {
        for (column, digit) in
            rules.well.columns.iter_mut().zip(row.bytes()).filter(|&(_, digit)| digit != b'.')
        {
            column.push(digit - b'0', column.free_y() as u16);
        }
    }
    rules.phase = Phase::Steering(Stick { x: FIRST_COLUMN, y: 0, colors });
    rules
}

fn run(rules: &mut Rules, ticks: u32, is_hurried: bool) {
    (0..ticks).for_each(|_| _ = rules.update(is_hurried, &mut Random::new(2)));
}

fn land(rules: &mut Rules) {
    while rules.stick().is_some() {
        run(rules, 1, true);
    }
}

/// Drops the stick, plays on to the next one or the end, and gives each wave's points.
fn resolve(rules: &mut Rules) -> Vec<u32> {
    land(rules);
    let mut waves = Vec::new();
    while rules.stick().is_none() && rules.phase != Phase::Over {
        let before = rules.score;
        run(rules, 1, false);
        waves.extend((rules.score != before).then(|| rules.score - before));
    }
    waves
}

fn floor(rules: &Rules) -> Vec<String> {
    crate::trace::rows(&rules.well).filter(|row| row != ".......").collect()
}

/// A column of `height` blocks in column `x`, with no run in it.
fn tower(x: usize, height: usize) -> Vec<String> {
    let row =
        |index: usize| (0..WIDTH).map(move |column| if column == x { ['3', '4'][index % 2] } else { '.' });
    (0..height).map(|index| row(index).collect()).collect()
}

fn with_tower(colors: [u8; 3], x: usize, height: usize) -> Rules {
    scene(colors, &Vec::from_iter(tower(x, height).iter().map(String::as_str)))
}

#[test]
fn a_stick_appears_at_the_top_in_columns_two_to_four_in_any_of_five_colours() {
    let sticks = Vec::from_iter((0..40).map(|seed| Rules::new(1, &mut Random::new(seed)).stick().unwrap()));
    assert!(sticks.iter().all(|stick| (stick.x, stick.y) == (2, 0)));
    assert!(BTreeSet::from_iter(sticks.iter().flat_map(|stick| stick.colors)).into_iter().eq(0..5));
}

#[test]
fn it_falls_one_and_a_half_cells_a_second_then_faster_and_ten_when_hurried() {
    let fallen = [(0, false), (10, false), (u32::MAX, false), (0, true)].map(|(sticks, is_hurried)| {
        let mut rules = scene([0, 1, 2], &[]);
        rules.sticks_landed = sticks;
        run(&mut rules, gx::TICKS_PER_SECOND, is_hurried);
        rules.stick().unwrap().y
    });
    assert_eq!(fallen, [1500, 1800, 9000, 10_000]);
}

#[test]
fn cycling_moves_the_leftmost_colour_to_the_right_end() {
    let mut rules = scene([0, 1, 2], &[]);
    rules.press(Action::Cycle);
    assert_eq!(rules.stick().unwrap().colors, [1, 2, 0]);
}

#[test]
fn it_stops_at_the_walls() {
    let mut rules = scene([0, 1, 2], &[]);
    assert_eq!([Action::Left; 3].map(|action| rules.press(action)), [true, true, false]);
    assert_eq!([Action::Right; 5].map(|action| rules.press(action)), [true, true, true, true, false]);
    assert_eq!(rules.stick().unwrap().x, 4);
}

#[test]
fn it_cannot_be_pushed_into_a_stack_even_by_a_sliver() {
    for (x, action) in [(1, Action::Left), (5, Action::Right)] {
        for (y, moves) in [(3999, true), (4000, true), (4001, false), (9000, false)] {
            let mut rules = with_tower([0, 1, 2], x, 8);
            rules.phase = Phase::Steering(Stick { y, ..rules.stick().unwrap() });
            assert_eq!(rules.press(action), moves, "at {y}");
        }
    }
}

#[test]
fn when_one_block_lands_control_ends_and_the_others_fall_six_cells_a_second() {
    let mut rules = with_tower([0, 1, 2], 3, 8);
    land(&mut rules);
    assert!(!rules.press(Action::Left));
    run(&mut rules, gx::TICKS_PER_SECOND, true);
    let tops = [2, 3, 4].map(|x| rules.well.columns[x].blocks().last().unwrap().y);
    assert_eq!(tops, [10_000, 4000, 10_000]);
}

#[test]
fn runs_go_across_down_and_on_both_diagonals_but_pairs_stay() {
    for (colors, before, points, after) in [
        ([0, 0, 1], &["00....."][..], &[40][..], &["....1.."][..]),
        ([0, 1, 2], &["..0....", "..0...."], &[30], &["...12.."]),
        ([0, 1, 2], &[".03....", "043...."], &[30], &["..3....", ".4312.."]),
        ([1, 2, 0], &["....30.", "....340"], &[30], &["....3..", "..1234."]),
        ([0, 0, 1], &["1......"], &[], &["1.001.."]),
    ] {
        let mut rules = scene(colors, before);
        assert_eq!(resolve(&mut rules), points);
        assert_eq!(floor(&rules), after);
    }
}

#[test]
fn crossing_runs_go_together_and_count_their_shared_block_once() {
    let mut rules = scene([0, 0, 0], &["..102..", "..201.."]);
    assert_eq!(resolve(&mut rules), [50]);
    assert_eq!(floor(&rules), ["..1.2..", "..2.1.."]);
}

#[test]
fn each_wave_of_a_chain_scores_by_its_number_and_the_next_stick_starts_afresh() {
    // The 0s go, which drops two 1s beside the third.
    let mut rules = scene([1, 0, 3], &[".1.....", "100...."]);
    let next = rules.next;
    assert_eq!(resolve(&mut rules), [30, 60]);
    assert_eq!(rules.stick(), Some(next));
    rules.phase = Phase::Steering(Stick { x: 4, y: 0, colors: [0, 0, 0] });
    rules.well = Well::default();
    assert_eq!(resolve(&mut rules), [30]);
}

#[test]
fn a_block_in_the_top_row_ends_the_game_unless_it_goes() {
    let mut rules = with_tower([0, 1, 2], 3, 11);
    resolve(&mut rules);
    assert!(rules.stick().is_some());
    let mut rules = with_tower([0, 1, 2], 3, 12);
    resolve(&mut rules);
    assert_eq!(rules.phase, Phase::Over);

    let mut rules = with_tower([0, 1, 2], 3, 10);
    [2000, 1000].into_iter().for_each(|y| rules.well.columns[3].push(1, y));
    assert_eq!(resolve(&mut rules), [30]);
    assert!(rules.stick().is_some());
}

#[test]
fn the_score_saturates() {
    let mut rules = scene([0, 0, 0], &[]);
    rules.score = u32::MAX - 1;
    assert_eq!(resolve(&mut rules), [1]);
}
