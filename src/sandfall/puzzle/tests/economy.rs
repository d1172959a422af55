//! A level's own solution sets the ink for three stars, so no win may take less.

use std::rc::Rc;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

use crate::platform::Store;
use crate::sandfall::puzzle::Puzzle;
use crate::sandfall::puzzle::level::{Level, Tile};
use crate::sandfall::puzzle::sketch::Marks;
use crate::sandfall::puzzle::trial::{Trial, Verdict};
use crate::sandfall::stroke::Cell;
use crate::shell::app::App;
use crate::shell::assets::Assets;
use crate::shell::storage::MemoryStore;

/// For each level. `SANDCASTLE_PUZZLE_RUNS` asks for more, after a level has been changed.
const QUICK_RUNS: u32 = 300;
/// After this many runs a search begins afresh, in case it is stuck.
const RUNS_PER_START: u32 = 3000;
/// A change that is this many grains further from a win is taken about one time in three.
const TOLERANCE: f32 = 1.0;

fn level(number: usize) -> Rc<Level> {
    Puzzle::numbered(number, &Assets::builtin()).unwrap().level
}

/// One run, and what it tells the search.
struct Attempt {
    marks: Marks,
    /// The grains that the cups lack or should not have.
    miss: u32,
    /// The cells that held a grain at some time. A mark that is not next to one changes nothing.
    trail: Vec<Cell>,
}

impl Attempt {
    fn new(level: &Rc<Level>, marks: Marks) -> Self {
        let (mut trial, width) = (Trial::new(level.clone(), &marks), level.size().0);
        let (mut trail, mut is_seen) = (Vec::new(), vec![false; (width * level.size().1) as usize]);
        while trial.verdict().is_none() {
            for grain in trial.fall().grains() {
                if !std::mem::replace(&mut is_seen[(grain.y * width + grain.x) as usize], true) {
                    trail.push((grain.x, grain.y));
                }
            }
            trial.step();
        }
        let misses = trial.tallies().into_iter().zip(&level.cups).map(|(tally, cup)| match cup.exact {
            true => tally.stray + cup.grains.abs_diff(tally.wanted),
            false => tally.stray + cup.grains.saturating_sub(tally.wanted),
        });
        Self { marks, miss: misses.sum(), trail }
    }
}

/// Anneals: moves one mark at a time to beside another or to beside the sand, from the solution and from nothing.
fn cheaper_win(level: &Rc<Level>, runs: u32) -> Option<Marks> {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let ink = level.par() - 1;
    let mut current = Attempt::new(level, Marks::new());
    for run in 0..runs * u32::from(ink > 0) {
        if run % RUNS_PER_START == 0 {
            let without = |cell: &Cell| level.solution.iter().copied().filter(|other| other != cell).collect();
            let trimmed = level.solution.iter().map(|cell| Attempt::new(level, without(cell)));
            current = match (run / RUNS_PER_START).is_multiple_of(2) {
                true => trimmed.min_by_key(|attempt| attempt.miss)?,
                false => Attempt::new(level, Marks::new()),
            };
        } else if let Some(cell) = nearby_cell(level, &current, &mut random) {
            let mut marks: Vec<Cell> = current.marks.iter().copied().collect();
            if marks.len() == ink {
                marks.swap_remove(random.random_range(0..ink));
            }
            let marks = marks.into_iter().chain([cell]).collect();
            let next = Attempt::new(level, marks);
            if random.random::<f32>() < ((current.miss as f32 - next.miss as f32) / TOLERANCE).exp() || next.miss == 0 {
                current = next;
            }
        }
        if current.miss == 0 {
            return Some(current.marks);
        }
    }
    None
}

fn nearby_cell(level: &Level, attempt: &Attempt, random: &mut TestRng) -> Option<Cell> {
    let places: Vec<&Cell> = match attempt.marks.is_empty() || random.random_bool(0.6) {
        true => attempt.trail.iter().collect(),
        false => attempt.marks.iter().collect(),
    };
    let &(x, y) = places[random.random_range(0..places.len())];
    let cell = (x + random.random_range(-1..=1), y + random.random_range(-1..=1));
    matches!(level.tile(cell), Some(Tile::Air | Tile::Chalk)).then_some(cell)
}

/// The solutions that the first release had for the levels that have changed since.
fn first_solutions() -> [(usize, Vec<Cell>); 7] {
    let line = |from, to| crate::sandfall::stroke::line(from, to).collect::<Vec<_>>();
    [
        (1, line((14, 4), (19, 9))),
        (2, line((12, 7), (20, 15))),
        (8, line((19, 1), (19, 7))),
        (10, vec![(13, 2), (21, 2), (13, 4), (21, 4)]),
        (14, line((12, 9), (20, 9))),
        (19, [line((12, 1), (16, 5)), line((11, 16), (17, 16))].concat()),
        (20, vec![(36, 1), (38, 1), (19, 3), (31, 3), (19, 5), (25, 5), (31, 5), (12, 6), (13, 7), (40, 8)]),
    ]
}

#[test]
fn a_search_finds_no_win_with_less_ink_than_a_levels_own_solution() {
    let runs = std::env::var("SANDCASTLE_PUZZLE_RUNS").map_or(QUICK_RUNS, |runs| runs.parse().unwrap());
    let wins: Vec<_> = (1..=20).filter_map(|number| Some((number, cheaper_win(&level(number), runs)?))).collect();
    assert_eq!(wins, []);
}

#[test]
fn the_search_sees_through_a_wasteful_solution() {
    let [first, _, eighth, ..] = first_solutions();
    // In the corners, these marks give no clue.
    let useless = [4, 12].map(|number| (number, vec![(0, 0), (0, 9), (37, 9)]));
    for (number, solution) in [first, eighth].into_iter().chain(useless) {
        let mut wasteful = Level::clone(&level(number));
        wasteful.solution = solution;
        let win = cheaper_win(&Rc::new(wasteful.clone()), 10 * RUNS_PER_START).unwrap();
        assert!(win.len() < wasteful.par() && Trial::new(level(number), &win).finish() == Verdict::Won);
    }
}

#[test]
fn the_flukes_that_once_beat_a_solution_lose() {
    for (number, marks) in [
        (2, &[(9, 8), (18, 5), (10, 8), (17, 18)][..]),
        (2, &[(10, 5), (12, 0), (16, 14), (11, 6), (15, 13)]),
        (10, &[(13, 4), (21, 8), (11, 4)]),
        (10, &[(21, 4), (12, 7), (20, 11)]),
    ] {
        assert_ne!(Trial::new(level(number), &marks.iter().copied().collect()).finish(), Verdict::Won, "{marks:?}");
    }
}

#[test]
fn the_first_releases_solutions_open_whole_and_win_and_keep_their_stars() {
    for (number, mut marks) in first_solutions() {
        let (store, level) = (MemoryStore::default(), level(number));
        let progress = json!({"version": 1, "data": {"stars": {&level.name: 3}, "marks": {&level.name: marks}}});
        store.write("puzzles", progress.to_string().as_bytes()).unwrap();
        let mut app = App::visit(&store, "puzzle", Some(&number.to_string()));
        app.click_each(&["Fast", "Run"]);
        app.run(100);
        marks.sort();
        assert_eq!((&app.status()["marks"], &app.status()["won"]), (&json!(marks), &json!(true)), "{number}");
        app.click("Menu");
        assert!(app.status()["stars"] == 3 && level.stars(marks.len()) >= 2, "{number}");
    }
}
