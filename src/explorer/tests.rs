//! Shakes the explorer with seeded random keys, clicks, pastes and resizes.

use ratatui::layout::Size;

use super::dialog::Choice;
use super::keymap::KEYMAP;
use super::*;
use crate::problem::generate::{Kind, Random};

const PASTES: [&str; 9] = [
    "7",
    ",東京,\u{1b}[2J\nZoë,1/3,x\n👩‍👩‍👧 a very long label indeed,-2,1e300",
    "0,1,2\n5,9,1\n10,3,2\n8,7,4",
    "x x\nx x",
    "1e308 -1e308 1e-308\n-1e308 1e308 0",
    r#"{"cost": [[1, null, 3], [null, 0, 2]], "supply": [0, 5], "demand": [2, 0, 1], "maximize": true}"#,
    r#"{"source": {"points": [[0, 0], [0, 0]]}, "target": {"points": [[0, 0]]}}"#,
    r#"{"source": {"grid": [[1, 0], [0, 2]]}, "target": {"grid": [[0, 1, 1], [3, 0, 0]]}, "power": 0.5}"#,
    "not a table",
];
const SIZES: [(u16, u16); 6] = [(80, 24), (60, 18), (120, 24), (101, 33), (165, 45), (20, 7)];
/// Larger problems are slow to step in a debug build, and find nothing new.
const MOST_CELLS: usize = 700;

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())].clone()
}

fn random_input(random: &mut Random, screen: Size) -> Input {
    let bound = KEYMAP.iter().flat_map(|(_, bindings)| *bindings).flat_map(|binding| binding.keys);
    let gestures = [Gesture::Press, Gesture::Press, Gesture::Drag, Gesture::ScrollUp, Gesture::ScrollDown];
    match random.below(40) {
        0 => Input::Paste(pick(random, &PASTES).to_owned()),
        1..=5 => {
            let [x, y] = [screen.width, screen.height].map(|length| random.below(usize::from(length) + 2) as u16);
            Input::Mouse { gesture: pick(random, &gestures), x, y }
        }
        6..=9 => Input::Key(pick(random, &[Key::Char('0'), Key::Char('2'), Key::Char('y'), Key::Backspace])),
        10..=20 => Input::Key(pick(random, &[Key::Right, Key::Right, Key::Down, Key::Enter, Key::Esc, Key::Char('a')])),
        _ => Input::Key(pick(random, &Vec::from_iter(bound.map(|(key, _)| *key)))),
    }
}

fn open_small_problem(explorer: &mut Explorer, random: &mut Random) {
    let source = match pick(random, &Choice::all()) {
        Choice::Sample(index) => Source::Sample(index),
        _ => {
            let shape = (1 + random.below(24), 1 + random.below(24));
            Source::Generated { kind: pick(random, &Kind::ALL), shape, seed: random.below(100) as u64 }
        }
    };
    let read = source.load(&ReadOptions::default());
    let settings = Settings { max_iterations: Some(40), ..Settings::default() };
    let views: Vec<_> =
        view_names(&read.as_ref().unwrap().problem).map(str::to_owned).map(Some).chain([None]).collect();
    let opening = Opening {
        method: Some(pick(random, &Method::ALL)),
        settings,
        view: pick(random, &views),
        practice: random.below(3) == 0,
    };
    explorer.open(source, ReadOptions::default(), read, opening);
}

fn shake(seed: u64, inputs: usize) {
    let (random, folder) = (&mut Random::new(seed), tempfile::tempdir().unwrap());
    let depth = pick(random, &[Depth::Basic, Depth::Indexed, Depth::Full]);
    let host = Host { folder: folder.path().to_owned(), ..Host::without_files() };
    let mut explorer = Explorer::new(host, Theme::new(Palette::Dark, depth, seed % 2 == 1), false);
    let mut screen = Size::new(80, 24);
    for count in 0..inputs {
        explorer.handle(random_input(random, screen));
        if count % 60 == 59 {
            open_small_problem(&mut explorer, random);
        }
        while explorer.document.problem().shape().0 * explorer.document.problem().shape().1 > MOST_CELLS {
            open_small_problem(&mut explorer, random);
        }
        // Work is often left waiting, so that inputs also arrive while it runs.
        if random.below(3) > 0 {
            explorer.finish_all();
        }
        if explorer.tick_interval().is_some() {
            explorer.tick();
        }
        match random.below(12) {
            0 => screen = pick(random, &SIZES).into(),
            1 => screen = Size::new(random.below(50) as u16, random.below(26) as u16),
            _ => {}
        }
        let frame = explorer.frame(screen);
        let mut symbols = frame.content.iter().map(|cell| cell.symbol());
        assert!(
            symbols.all(|symbol| !symbol.contains(char::is_control) && (symbol.is_ascii() || seed.is_multiple_of(2)))
        );
    }
}

/// `SHAKE_SEEDS=500 cargo test --release shaking` shakes harder.
#[test]
fn shaking_never_panics_or_draws_a_control_character() {
    use rayon::prelude::*;
    let seeds = std::env::var("SHAKE_SEEDS").map_or(4, |count| count.parse().unwrap());
    (0..seeds).into_par_iter().for_each(|seed| shake(seed, 1000));
}
