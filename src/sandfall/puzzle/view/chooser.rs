//! The list of levels, with their stars. Any of them can be played at once.

use serde_json::{Value, json};

use super::captions;
use super::play::{Play, take_files};
use super::stars::draw_stars;
use crate::sandfall::WIDTH;
use crate::sandfall::look::{self, BUTTON_HEIGHT, Buttons, Keycap, LINE};
use crate::sandfall::puzzle::campaign::{Puzzle, campaign};
use crate::sandfall::puzzle::progress::Progress;
use crate::shell::app::{Context, Input, Key, Layout, Link, Screen};
use crate::shell::ui::{Canvas, Rect};

const PER_PAGE: usize = 20;
const TILE: (i32, i32) = (58, 24);
const GAP: i32 = 4;
const TITLE_HEIGHT: i32 = 28;
const CAPTION_HEIGHT: i32 = 4 * LINE + 2;

#[derive(Clone, Copy)]
enum Action {
    Leave,
    Open,
    Turn,
}

pub struct Chooser {
    /// Each level's name and stars.
    levels: Vec<(String, u8)>,
    page: usize,
    /// The levels on this page, by their place in the campaign.
    tiles: Vec<(Rect, usize)>,
    /// The level that Enter opens.
    offered: Option<usize>,
    pointed_at: Option<usize>,
    buttons: Buttons,
}

impl Chooser {
    pub fn new(cx: &mut Context) -> Self {
        let progress: Progress = cx.load();
        let name = |number| Puzzle::numbered(number, &cx.assets).map(|puzzle| puzzle.level.name.clone());
        let names = (1..=campaign(&cx.assets).len()).map(|number| name(number).unwrap_or_default());
        let levels = names.map(|name| (progress.stars(&name), name)).map(|(stars, name)| (name, stars)).collect();
        let (page, tiles, offered, pointed_at, buttons) = Default::default();
        Self { levels, page, tiles, offered, pointed_at, buttons }.at(None)
    }

    /// Offers the level of this number, or else the first that is not solved.
    pub fn at(self, number: Option<usize>) -> Self {
        let offered = number.map(|number| number - 1).filter(|&place| place < self.levels.len());
        let offered = offered.or_else(|| self.levels.iter().position(|&(_, stars)| stars == 0));
        Self { offered, page: offered.unwrap_or(0) / PER_PAGE, ..self }
    }

    fn stars(&self) -> usize {
        self.levels.iter().map(|&(_, stars)| usize::from(stars)).sum()
    }
}

struct Areas {
    title: Rect,
    tiles: Vec<Rect>,
    caption: Rect,
    buttons: Rect,
}

impl Areas {
    /// The tiles stand in four rows, or in two where a finger needs them higher than four can be.
    fn of(cx: &Context) -> Self {
        let (canvas, tile_h, strip) = (cx.bounds(), cx.ui.target_height(TILE.1), cx.ui.target_height(BUTTON_HEIGHT));
        let height = |rows: i32| TITLE_HEIGHT + rows * (tile_h + GAP) - GAP + CAPTION_HEIGHT + strip + GAP;
        let (rows, width) = if height(4) <= canvas.h { (4, WIDTH) } else { (2, canvas.w) };
        let mut screen = canvas.centred(width, height(rows)).inset(GAP / 2);
        let tile_w = (screen.w * rows / PER_PAGE as i32 - GAP).min(TILE.0);
        let (title, buttons) = (screen.cut_top(TITLE_HEIGHT), screen.cut_bottom(strip));
        let caption = screen.cut_bottom(CAPTION_HEIGHT);
        let grid = screen.centred(PER_PAGE as i32 / rows * (tile_w + GAP), screen.h);
        Self { title, tiles: grid.grid(PER_PAGE, tile_w, tile_h, GAP), caption, buttons }
    }
}

impl Screen for Chooser {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        take_files(input, cx);
        cx.ui.menu();
        self.buttons.clear();
        let Areas { tiles: places, buttons: strip, .. } = Areas::of(cx);
        self.tiles = places.into_iter().zip(self.page * PER_PAGE..self.levels.len()).collect();
        let is_pointed_at =
            |rect: Rect| cx.ui.shown_focus().map_or(rect.contains(input.pointer.position), |at| at == rect);
        self.pointed_at = self.tiles.iter().find(|&&(rect, _)| is_pointed_at(rect)).map(|tile| tile.1);
        for (rect, place) in self.tiles.clone() {
            let keycap = Keycap::new(&(place + 1).to_string()).lit(self.offered == Some(place));
            if self.buttons.press(rect, keycap, input, cx) {
                match Puzzle::numbered(place + 1, &cx.assets) {
                    Ok(puzzle) => {
                        let play = Play::resumed(puzzle, cx);
                        cx.go(play);
                    }
                    Err(problem) => cx.toast(problem),
                }
            }
        }
        let mut choices =
            vec![(Keycap::new("Exit").key(Key::Escape), Action::Leave), (Keycap::new("Open"), Action::Open)];
        choices.extend((self.levels.len() > PER_PAGE).then(|| (Keycap::new("More"), Action::Turn)));
        match self.buttons.row(strip, &choices, input, cx) {
            Some(Action::Leave) => cx.go_home(),
            Some(Action::Open) => cx.pick_file(),
            Some(Action::Turn) => self.page = (self.page + 1) % self.levels.len().div_ceil(PER_PAGE),
            None => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let Areas { mut title, mut caption, .. } = Areas::of(cx);
        canvas.clear(look::BLUE);
        look::write_in(canvas, "*** SAND FALL PUZZLES ***", title.cut_top(16), look::YELLOW);
        let stars = format!("{} of {} stars", self.stars(), 3 * self.levels.len());
        look::write_in(canvas, &stars, title.cut_top(LINE), look::CYAN);
        let name = self.pointed_at.or(self.offered).map(|place| self.levels[place].0.as_str());
        look::write_in(canvas, name.unwrap_or_default(), caption.cut_top(LINE), look::YELLOW);
        look::write_in(canvas, captions::CONTROLS, caption, look::CYAN);
    }

    fn draw_over(&mut self, canvas: &mut Canvas, _: &Context) {
        self.buttons.draw(canvas);
        for &(mut rect, place) in &self.tiles {
            let number = (place + 1).to_string();
            let (paper, is_next) = (canvas.get(rect.x + 1, rect.y + 1), self.offered == Some(place));
            canvas.rect(rect.inset(1), paper);
            look::write_in(
                canvas,
                &number,
                rect.cut_top(rect.h / 2 + 2).moved(0, 1),
                if is_next { look::BLUE } else { look::WHITE },
            );
            if is_next {
                canvas.rect(Rect::new(rect.x + 1, rect.y - 2, rect.w - 2, rect.h + 1), look::BLUE);
            }
            draw_stars(canvas, rect.moved(0, -2), self.levels[place].1, 1, look::BLACK);
        }
    }

    fn link(&self) -> Option<Link> {
        Some(Link::to("puzzle"))
    }

    fn layout(&self) -> Layout {
        Layout::Cpc
    }

    fn status(&self) -> Value {
        json!({"screen": "puzzles", "levels": self.levels.len(), "stars": self.stars()})
    }
}
