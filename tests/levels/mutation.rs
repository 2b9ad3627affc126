//! Seeded damage to a level: it is either refused by name, or fit to play.

use bust_this::level::LevelSet;
use gx::{Random, Surface};
use gx_levels::Storage;

use crate::workshop::{PLAIN, Workshop};

const ROUNDS: usize = 1500;

const NUMBERS: [&str; 12] =
    ["0", "-1", "1", "2", "7", "-40", "250", "0.5", "1000000", "-1000000", "-2147483648", "1e39"];
const SCRAPS: [&str; 12] =
    ["<", ">", "</", "&", "&#0;", "\"", "<!--", "<![CDATA[", "<Row>", "<!DOCTYPE [", "é", "\0"];

fn mutate(text: &mut Vec<u8>, random: &mut Random) {
    let start = random.below(text.len() as u32) as usize;
    let is_digit = |index: &usize| text[*index].is_ascii_digit();
    let (range, new) = match (random.below(6), (start..text.len()).find(is_digit)) {
        (0, _) => (start..start, *random.choose(&SCRAPS).unwrap()),
        (1, _) | (_, None) => (start..text.len().min(start + random.below(30) as usize), ""),
        (_, Some(first)) => {
            let digits = (first..text.len()).take_while(is_digit).count();
            (first..first + digits, *random.choose(&NUMBERS).unwrap())
        }
    };
    text.splice(range, new.bytes());
}

#[test]
fn damage_never_panics_or_lets_an_unplayable_level_through() {
    let workshop = Workshop::new();
    // A small background keeps each round quick.
    workshop.copy("brick.bmp", "sky.bmp");
    let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
    let mut random = Random::new(2004);
    let mut accepted = 0;
    for _ in 0..ROUNDS {
        let mut text = PLAIN.as_bytes().to_vec();
        (0..random.range(1..4)).for_each(|_| mutate(&mut text, &mut random));
        workshop.write("a.xml", &text);
        let words = match gx_levels::read(workshop.path("a.xml")) {
            Ok(set) => set.pack(Storage::Compact),
            Err(error) => {
                assert!(error.to_string().contains("a.xml:"), "{error}");
                continue;
            }
        };
        let level = LevelSet::new(&words).level(0);
        let (area, paddle, ball) = (level.area, level.paddle.start, level.ball.start);
        let is_playable = area.intersection(gx::SCREEN) == area
            && ball.intersection(area) == ball
            && ball.bottom() <= paddle.y
            && paddle.width <= area.width
            && level.ball.velocity > 0.0
            && level.blocks().all(|block| block.hits > 0 && block.rect.right() <= area.right());
        assert!(is_playable, "{}", String::from_utf8_lossy(&text));
        bust_this::draw_start(&mut screen.graphics(), &level);
        accepted += 1;
    }
    assert!(
        (ROUNDS / 10..ROUNDS * 9 / 10).contains(&accepted),
        "{accepted} accepted: the damage is lopsided"
    );
}
