//! Playing one level: draw, run, and try again.

use serde_json::{Value, json};

use super::board::{Board, Trails};
use super::camera::Camera;
use super::captions;
use super::controls::{self, Action, Controls, Phase};
use super::pen::{Pen, Stroke};
use super::stars::draw_stars;
use crate::sandfall::font::{self, GLYPH};
use crate::sandfall::look::{self, Buttons, LINE};
use crate::sandfall::puzzle::autosave::Autosave;
use crate::sandfall::puzzle::campaign::{Puzzle, campaign};
use crate::sandfall::puzzle::progress::Progress;
use crate::sandfall::puzzle::sketch::{Marks, Sketch, Tool};
use crate::sandfall::puzzle::trial::{Trial, Verdict};
use crate::shell::app::{Context, Input, Layout, Link, Occasion, Screen};
use crate::shell::assets::WatchedFile;
use crate::shell::ui::{Canvas, Rect};

const FAST_FRAMES_PER_STEP: u32 = 3;
const HEADER_HEIGHT: i32 = 12;
/// A level's own hint, then half of its solution, then all of it.
const HINTS: usize = 3;

pub struct Play {
    puzzle: Puzzle,
    /// A player's own level, which is read again when it is saved.
    file: Option<WatchedFile>,
    sketch: Sketch,
    trial: Trial,
    /// Of the last run. They stay while the player draws.
    trails: Trails,
    is_running: bool,
    is_fast: bool,
    /// A bot has none: its marks are not kept, and its win earns nothing.
    autosave: Option<Autosave>,
    /// The most that a win in this level has earned.
    stars: u8,
    hints: usize,
    pen: Pen,
    camera: Camera,
    buttons: Buttons,
}

impl Play {
    /// Twenty frames a second: slow enough to follow one grain.
    pub const STEPS_PER_FRAME: u32 = 3;

    pub fn new(puzzle: Puzzle) -> Self {
        let trial = Trial::new(puzzle.level.clone(), &Marks::new());
        let (file, sketch, trails, is_running, is_fast, autosave, stars, hints, pen, camera, buttons) =
            Default::default();
        Self { puzzle, file, sketch, trial, trails, is_running, is_fast, autosave, stars, hints, pen, camera, buttons }
    }

    /// For a player, with the marks that they last left in this level.
    pub fn resumed(puzzle: Puzzle, cx: &mut Context) -> Self {
        puzzle.level.warnings.iter().for_each(|warning| cx.toast(warning));
        let (autosave, sketch) = Autosave::resume(&puzzle, &mut cx.storage);
        let stars = puzzle.number.map_or(0, |_| cx.load::<Progress>().stars(&puzzle.level.name));
        let mut play = Self { autosave: Some(autosave), sketch, stars, ..Self::new(puzzle) };
        play.rewind();
        play
    }

    pub fn watching(self, file: Option<WatchedFile>) -> Self {
        Self { file, ..self }
    }

    /// Runs these marks at once, in place of a player's.
    pub fn showing(mut self, marks: Marks) -> Self {
        self.sketch.set(marks);
        self.rewind();
        Self { is_running: true, autosave: None, ..self }
    }

    fn rewind(&mut self) {
        (self.trial, self.is_running) = (Trial::new(self.puzzle.level.clone(), self.sketch.marks()), false);
    }

    fn has_won(&self) -> bool {
        self.trial.verdict() == Some(Verdict::Won)
    }

    /// Takes in a level that has been saved, so that its author sees the change at once.
    fn reload(&mut self, cx: &mut Context) {
        let saved = match (&mut self.file, self.puzzle.number) {
            (Some(file), _) => file.poll().map(|bytes| Puzzle::from_file(&file.path().display().to_string(), &bytes)),
            (None, Some(number)) if cx.assets.has_changes() => Some(Puzzle::numbered(number, &cx.assets)),
            _ => None,
        };
        let Some(saved) = saved else { return };
        cx.assets.report("puzzle", saved.as_ref().err().cloned());
        if let Some(puzzle) = saved.ok().filter(|puzzle| puzzle.level != self.puzzle.level) {
            self.autosave(Occasion::Leaving, cx);
            *self = Self::resumed(puzzle, cx).watching(self.file.take());
        }
    }

    fn phase(&self) -> Phase {
        match self.trial.verdict() {
            Some(Verdict::Won) => Phase::Won,
            None if !self.is_running => Phase::Drawing,
            _ => Phase::UnderWay,
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Leave => self.leave_for(None, cx),
            Action::Next => self.leave_for(self.puzzle.number.map(|number| number + 1), cx),
            Action::Share => self.puzzle.share(cx),
            Action::Undo => self.sketch.undo(),
            Action::Redo => self.sketch.redo(),
            Action::Clear => _ = self.sketch.set(Marks::new()),
            Action::Hint => self.hints = (self.hints + 1) % (HINTS + 1),
            Action::Fast => self.is_fast ^= true,
            Action::Run => self.is_running = true,
            Action::Retry => {}
            Action::Step => {
                self.is_running = false;
                self.advance(cx);
            }
        }
        if matches!(action, Action::Undo | Action::Redo | Action::Clear | Action::Hint | Action::Retry) {
            self.rewind();
        }
    }

    /// Goes to this level if there is one, and else to the list.
    fn leave_for(&self, number: Option<usize>, cx: &mut Context) {
        cx.assets.report("puzzle", None);
        let number = number.filter(|&number| number <= campaign(&cx.assets).len());
        match number.and_then(|number| Puzzle::numbered(number, &cx.assets).ok()) {
            Some(puzzle) => {
                let next = Self { is_fast: self.is_fast, ..Self::resumed(puzzle, cx) };
                cx.go(next);
            }
            None => {
                let selected = self.puzzle.number.filter(|_| !self.has_won());
                cx.follow(&Link { mode: "puzzle".to_owned(), selected, ..Link::default() });
            }
        }
    }

    /// The marks after a stroke, and whether the ink ran out.
    fn after(&self, stroke: Stroke) -> (Marks, bool) {
        let level = &self.puzzle.level;
        let tool = if stroke.takes_back { Tool::TakeBack } else { self.sketch.tool_at(level, stroke.from) };
        self.sketch.with_stroke(level, tool, stroke.cells())
    }

    /// Nothing changes until a stroke is finished, since it may be the start of a pinch.
    fn use_pen(&mut self, input: &Input, cx: &mut Context) {
        if let Some(stroke) = self.pen.update(input, &mut self.camera, self.puzzle.level.size()) {
            let (marks, is_short) = self.after(stroke);
            let has_changed = self.sketch.set(marks);
            cx.play(if has_changed && !is_short { "place" } else { "deny" });
            self.rewind();
        }
    }

    /// One frame of the trial.
    fn advance(&mut self, cx: &mut Context) {
        if self.trial.verdict().is_some() {
            return;
        }
        if self.trial.fall().frames() == 0 {
            self.trails.clear();
            cx.play("pour");
        }
        let full_before = self.full_cups();
        self.trial.step();
        let moved = self.trial.fall().grains().filter(|grain| grain.has_moved);
        self.trails.extend(moved.map(|grain| ((grain.x, grain.y), grain.colour)));
        match self.trial.verdict() {
            Some(Verdict::Won) => {
                cx.play("victory");
                self.keep_stars(cx);
            }
            Some(_) => cx.play("deny"),
            None if self.full_cups() > full_before => cx.play("coin"),
            None => {}
        }
    }

    fn full_cups(&self) -> usize {
        let cups = self.trial.tallies().into_iter().zip(&self.puzzle.level.cups);
        cups.filter(|(tally, cup)| tally.shortfall(cup).is_none()).count()
    }

    fn keep_stars(&mut self, cx: &mut Context) {
        let level = &self.puzzle.level;
        self.stars = self.stars.max(level.stars(self.sketch.marks().len()));
        if self.autosave.is_some() && self.puzzle.number.is_some() {
            let mut progress = cx.load::<Progress>();
            progress.record(&level.name, self.stars);
            cx.store(&progress);
        }
    }

    /// The header, the level, the text and the buttons.
    fn areas(&self, cx: &Context) -> [Rect; 4] {
        // On an upright screen the words and the buttons stay near the level.
        let (canvas, strip) = (cx.bounds(), controls::height(cx));
        let mut bounds = canvas.centred(canvas.w, canvas.h.min(canvas.w + strip));
        let (level, columns) = (&self.puzzle.level, ((bounds.w - 4) / GLYPH) as usize);
        let lines = [&level.text, &level.hint].map(|text| font::wrap(text, columns).len() as i32);
        let (header, buttons) = (bounds.cut_top(HEADER_HEIGHT), bounds.cut_bottom(strip));
        let text = bounds.cut_bottom(lines[0].max(lines[1]).clamp(2, 5) * LINE + 2);
        [header, bounds, Rect { x: 2, w: text.w - 4, ..text }, buttons]
    }

    fn draw_words(&self, canvas: &mut Canvas, used: usize, cx: &Context) {
        let ([mut header, _, mut text, _], level) = (self.areas(cx), &self.puzzle.level);
        canvas.rect(Rect { y: 0, h: header.bottom(), ..header }, look::BLACK);
        canvas.rect(Rect { y: text.y, ..canvas.bounds() }, look::BLACK);
        let number = self.puzzle.number.map_or(String::new(), |number| format!("{number}. "));
        draw_stars(canvas, header.cut_right(30), self.stars, 1, look::BLUE);
        let ink = format!("Ink {}/{}", level.ink - used, level.ink);
        let colour = if used < level.ink { look::WHITE } else { look::PINK };
        look::write(canvas, &ink, header.cut_right(look::text_width(&ink) + 2).x, header.y + 2, colour);
        let title: String = number.chars().chain(level.name.chars()).take((header.w / GLYPH - 1) as usize).collect();
        look::write(canvas, &title, 3, header.y + 2, look::YELLOW);
        let (words, colour) = match self.trial.verdict() {
            Some(Verdict::Won) => (captions::verdict(Verdict::Won, level, used, 0), look::YELLOW),
            Some(verdict) => (captions::verdict(verdict, level, used, level.cups.len() - self.full_cups()), look::PINK),
            None if self.hints == HINTS => (captions::WHOLE_SOLUTION.to_owned(), look::GREEN),
            None if self.hints > 1 => (captions::HALF_SOLUTION.to_owned(), look::GREEN),
            None if self.hints > 0 && !level.hint.is_empty() => (level.hint.clone(), look::GREEN),
            None => (level.text.clone(), look::CYAN),
        };
        if self.has_won() {
            draw_stars(canvas, text.cut_left(text.w / 5), level.stars(used), 2, look::BLUE);
        }
        look::write_in(canvas, &words, text, colour);
    }
}

impl Screen for Play {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        if !input.files.is_empty() {
            // The file may be this very level.
            self.autosave(Occasion::Leaving, cx);
            take_files(input, cx);
        }
        self.reload(cx);
        let [_, mut room, _, strip] = self.areas(cx);
        // The labels of spouts and cups stand a little outside the level.
        room.cut_top(LINE + 1);
        room.cut_bottom(LINE / 2);
        self.camera.update(room, self.puzzle.level.size(), input);
        self.buttons.clear();
        let controls = Controls { phase: self.phase(), sketch: &self.sketch, is_fast: self.is_fast };
        if let Some(action) = controls.ask(strip, &mut self.buttons, input, cx) {
            self.act(action, cx);
        }
        self.use_pen(input, cx);
        let is_due = (cx.steps() + 1).is_multiple_of(Self::STEPS_PER_FRAME.into());
        let frames = if self.is_fast { FAST_FRAMES_PER_STEP } else { is_due.into() };
        // A verdict would cut a stroke short, so the run waits for it.
        (0..frames * u32::from(self.is_running && self.pen.stroke().is_none())).for_each(|_| self.advance(cx));
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let level = &self.puzzle.level;
        let marks = self.pen.stroke().map_or_else(|| self.sketch.marks().clone(), |stroke| self.after(stroke).0);
        let shown = (level.solution.len() * self.hints.saturating_sub(1)).div_ceil(HINTS - 1);
        let rewound = self.pen.is_surely_drawing().then(|| Trial::new(level.clone(), &marks));
        let trial = rewound.as_ref().unwrap_or(&self.trial);
        let (camera, trails, cursor) = (&self.camera, &self.trails, self.pen.cursor());
        canvas.clear(look::BLACK);
        Board { level, camera, marks: &marks, trial, trails, ghosts: &level.solution[..shown], cursor }.draw(canvas);
        self.draw_words(canvas, marks.len(), cx);
    }

    fn draw_over(&mut self, canvas: &mut Canvas, _: &Context) {
        self.buttons.draw(canvas);
    }

    fn autosave(&mut self, _: Occasion, cx: &mut Context) {
        if let Some(autosave) = &mut self.autosave {
            autosave.run(&self.puzzle, &self.sketch, &mut cx.storage);
        }
    }

    fn link(&self) -> Option<Link> {
        Some(self.puzzle.link())
    }

    fn layout(&self) -> Layout {
        Layout::Cpc
    }

    fn status(&self) -> Value {
        let first = self.camera.rect((0, 0));
        json!({
            "screen": "puzzle", "level": self.puzzle.number, "name": self.puzzle.level.name,
            "marks": self.sketch.marks(), "frames": self.trial.fall().frames(), "cups": self.trial.tallies(),
            "won": self.trial.verdict().map(|verdict| verdict == Verdict::Won),
            "corner": [first.x, first.y], "cell": first.w, "earned": self.stars,
        })
    }
}

/// Goes to a puzzle that the player drops or picks.
pub fn take_files(input: &Input, cx: &mut Context) {
    for file in &input.files {
        match Puzzle::from_file(&file.name, &file.bytes) {
            Ok(puzzle) => {
                let play = Play::resumed(puzzle, cx);
                cx.go(play.watching(file.path.clone().map(WatchedFile::new)));
            }
            Err(problem) => cx.toast(problem),
        }
    }
}
