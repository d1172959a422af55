mod economy;
mod keeping;
mod playing;
mod touch;

use std::rc::Rc;

use proptest::prelude::*;

use super::campaign::{Puzzle, campaign};
use super::level::Level;
use super::sketch::{Marks, Sketch, Tool};
use super::trial::{Shortfall, Trial, Verdict};
use crate::sandfall::stroke::line;
use crate::sandfall::tests::seeded;
use crate::shell::app::App;
use crate::shell::assets::Assets;
use sandcastle_engine::Vec2;

const FIXTURE: &str = include_str!("puzzle-v1.toml");

fn parse(text: &str) -> Result<Rc<Level>, String> {
    Level::parse("mine.toml", text.as_bytes()).map(Rc::new).map_err(|error| error.to_string())
}

fn solved(level: Rc<Level>) -> Verdict {
    Trial::new(level.clone(), &level.solution.iter().copied().collect()).finish()
}

fn middle_of(app: &App, x: u8, y: u8) -> Vec2 {
    let status = app.status();
    let [left, top, side] = [&status["corner"][0], &status["corner"][1], &status["cell"]].map(|n| n.as_f64().unwrap());
    Vec2::new((left + (f64::from(x) + 0.5) * side) as f32, (top + (f64::from(y) + 0.5) * side) as f32)
}

#[test]
fn every_level_is_won_by_its_solution_within_its_ink_and_not_by_waiting() {
    let assets = Assets::builtin();
    assert_eq!(campaign(&assets).len(), 20);
    for number in 1..=20 {
        let level = Puzzle::numbered(number, &assets).unwrap().level;
        assert!(level.solution.len() <= level.ink && !level.text.is_empty() && !level.hint.is_empty());
        assert_eq!(solved(level.clone()), Verdict::Won, "{}", level.name);
        assert!(matches!(Trial::new(level.clone(), &Marks::new()).finish(), Verdict::Lost(_)), "{}", level.name);
    }
}

#[test]
fn a_version_1_puzzle_still_loads_and_plays() {
    let level = parse(FIXTURE).unwrap();
    assert_eq!((level.size(), &level.solution[..]), ((12, 7), &[(8, 0), (2, 2)][..]));
    assert_eq!([2, 3, 4].map(|ink| level.stars(ink)), [3, 2, 1]);
    assert_eq!(solved(level), Verdict::Won);
}

#[test]
fn a_cup_is_spoilt_by_a_stray_colour_or_a_wrong_count() {
    for (pour, verdict) in [
        ("[1, \"red\"]", Verdict::Lost(Shortfall::WrongColour)),
        ("[0, \"cyan\"]", Verdict::Lost(Shortfall::TooFew(1))),
        ("[2, \"Cyan\"]", Verdict::Lost(Shortfall::TooMany(1))),
    ] {
        let text = FIXTURE.replace("[1, \"cyan\"]", pour).replace("...#....", "........");
        assert_eq!(solved(parse(&text).unwrap()), verdict);
    }
    assert_eq!(solved(parse(&FIXTURE.replace("start = 4", "start = 4000000000")).unwrap()), Verdict::OutOfTime);
}

#[test]
fn a_mistake_gets_its_file_line_and_cause() {
    for (right, wrong, message) in [
        ("version = 1", "version = 2\nnew = 1", "mine.toml:1: version"),
        ("ink = 5", "ink = 1", "mine.toml:5: ink: the solution in the map needs 2"),
        ("..*..", "..?..", "mine.toml:6: map: row 3, column 3: '?' is unknown"),
        ("..*..", "..B..", "mine.toml:6: map: row 3, column 3: 'B' has no [[spout]]"),
        ("..*..", "..A..", "mine.toml:16: spout 1 must be in the map exactly once"),
        ("every = 3", "every = 0", "mine.toml:18: every"),
        ("grains = 3", "grains = 30", "mine.toml:22: grains: the map has only 10 cells marked 1"),
        ("exact", "exatc", "mine.toml:24: unknown key \"exatc\""),
    ] {
        let error = parse(&FIXTURE.replace(right, wrong)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_stroke_skips_what_it_cannot_mark_and_stops_when_the_ink_does() {
    let (level, mut sketch) = (parse(FIXTURE).unwrap(), Sketch::default());
    let (marks, is_short) = sketch.with_stroke(&level, Tool::Draw, line((-1, 3), (11, 3)));
    assert_eq!((&marks, is_short), (&[0, 1, 2, 4, 5].map(|x| (x, 3)).into(), true));
    sketch.set(marks.clone());
    assert_eq!(
        [(0, 3), (9, 0), (0, 0)].map(|at| sketch.tool_at(&level, at)),
        [Tool::TakeBack, Tool::RubOut, Tool::Draw]
    );
    sketch.undo();
    assert!(sketch.marks().is_empty());
    sketch.redo();
    assert_eq!(sketch.marks(), &marks);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mistyped_puzzle_plays_to_its_end_or_is_refused_by_name(
        slips in prop::collection::vec((any::<prop::sample::Index>(), "[.:#+orcgAB0-39*x\n-]{0,3}"), 1..4),
    ) {
        let mut text = FIXTURE.to_owned();
        for (at, typed) in slips {
            let at = at.index(text.len());
            text.replace_range(at..=at, &typed);
        }
        match parse(&text) {
            Ok(level) => _ = solved(level),
            Err(problem) => prop_assert!(problem.starts_with("mine.toml"), "{problem}"),
        }
    }
}
