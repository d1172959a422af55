//! The campaign's map.

use std::rc::Rc;

use sandcastle_engine::{Document, Vec2};
use serde_json::{Value, json};

use super::art::noise::chance;
use super::battle::BattleScreen;
use super::island::paint_island;
use super::progress::{MOST_STARS, Progress};
use super::rules::{CAMPAIGN_LEVELS, Level};
use super::source::Origin;
use crate::shell::app::{Context, Input, Key, Screen};
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW};
use crate::shell::ui::{Button, Canvas, Rect, Stance, Team, Text};

/// With less room than this for each castle, its title shows only as a hint.
const ROOMY: (i32, i32) = (100, 66);

pub struct MapScreen {
    progress: Progress,
    /// Painted again when the canvas changes size.
    island: Canvas,
    /// Where each castle stands.
    stops: Vec<Vec2>,
    is_roomy: bool,
}

impl MapScreen {
    pub fn new(cx: &mut Context) -> Self {
        Self { progress: cx.load(), island: Canvas::new(1, 1), stops: Vec::new(), is_roomy: false }
    }

    pub fn go(cx: &mut Context) {
        let map = Self::new(cx);
        cx.go(map);
    }

    /// The road winds up from the bottom left, row by row.
    fn lay_out(&mut self, bounds: Rect, assets: &Assets) {
        let columns = if bounds.h > bounds.w { 3 } else { 4 };
        let rows = CAMPAIGN_LEVELS as i32 / columns;
        let land = Rect { y: 34, h: bounds.h - 44, ..bounds }.inset(bounds.w.min(bounds.h) / 24);
        let cell = ((land.w / columns).min(136), (land.h / rows).min(130));
        let land = land.centred(cell.0 * columns, cell.1 * rows);
        self.is_roomy = cell.0 >= ROOMY.0 && cell.1 >= ROOMY.1;
        let wander = if self.is_roomy { 14.0 } else { 0.0 };
        let stop = |index: i32| {
            let (row, along) = (index / columns, index % columns);
            let column = if row % 2 == 0 { along } else { columns - 1 - along };
            let (x, y) =
                Rect::new(land.x + column * cell.0, land.bottom() - (row + 1) * cell.1, cell.0, cell.1).centre();
            Vec2::new(x as f32, y as f32 - 6.0) + Vec2::new(chance(index, 60) - 0.5, chance(index, 61) - 0.5) * wander
        };
        self.stops = (0..CAMPAIGN_LEVELS as i32).map(stop).collect();
        self.island = paint_island(bounds, &self.stops, (cell.1 as f32 * 0.56).max(34.0), assets);
    }

    fn offer_level(&self, number: u32, stop: Vec2, input: &Input, cx: &mut Context) {
        let ((x, y), is_open) = (stop.cell(), self.progress.is_open(number));
        let title = title_of(number, &cx.assets);
        let rect = Rect::new(x - 30, y + 3, 22, 18);
        let mut button = Button::new(rect, &number.to_string()).enabled(is_open);
        if !self.is_roomy || !is_open {
            button = button.hint(if is_open { &title.0 } else { "Win an earlier castle first" });
        }
        let is_next = self.progress.next_level() == Some(number);
        let is_on_castle =
            input.pointer.left.pressed && Rect::new(x - 34, y - 26, 68, 60).contains(input.pointer.position);
        if cx.ui.press(if is_next { button.primary() } else { button }) || (is_on_castle && is_open) {
            BattleScreen::go(Origin::Campaign(number), self.progress.setup(), cx);
        }
        for star in 0..MOST_STARS * u32::from(is_open) {
            let stance = Stance::default().frame(usize::from(star < self.progress.stars(number)));
            cx.ui.sprite(cx.assets.sprite("ui/star"), x + 12 * star as i32, y + 12, stance);
        }
        if !is_open {
            cx.ui.sprite(cx.assets.sprite("ui/lock"), x + 1, y + 11, Stance::default());
        }
        if self.is_roomy {
            let style =
                Text::new(if is_open { WHITE } else { palette::MIST }).outline(INK).centred().wrap(ROOMY.0 + 10);
            cx.ui.label(&title.0, x, y + 24, style);
        }
    }
}

struct Title(String);

/// Without building the level's world.
fn title_of(number: u32, assets: &Assets) -> Rc<Title> {
    let read = |file: &str, bytes: &[u8]| Document::parse(file, bytes)?.read("siege.title").map(Title);
    let title = assets.parsed(&Level::path(number), |file, bytes| read(file, bytes).map_err(|error| error.to_string()));
    title.unwrap_or_else(|_| Rc::new(Title(format!("Level {number}"))))
}

impl Screen for MapScreen {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        if self.island.bounds() != cx.bounds() || cx.assets.has_changes() {
            self.lay_out(cx.bounds(), &cx.assets);
        }
        cx.ui.menu();
        for (number, &stop) in (1..).zip(&self.stops) {
            self.offer_level(number, stop, input, cx);
        }
        let mut bar = cx.bounds().inset(4).cut_top(if cx.bounds().h > cx.bounds().w { 36 } else { 24 });
        if cx.ui.press(Button::new(bar.cut_left(58), "Title").icon(cx.assets.sprite("ui/back")).key(Key::Escape)) {
            cx.go_home();
        }
        self.progress.offer_difficulties(bar.cut_right(148), cx);
        let (x, y) = bar.cut_left(90).centre();
        cx.ui.sprite(cx.assets.sprite("ui/star"), x - 26, y, Stance::default().frame(1));
        let total = format!("{} of {}", self.progress.total_stars(), CAMPAIGN_LEVELS * MOST_STARS);
        cx.ui.label(&total, x - 16, y - 3, Text::new(YELLOW).outline(INK));
        if let Some(file) = input.files.last() {
            BattleScreen::go(file.into(), self.progress.setup(), cx);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        canvas.clone_from(&self.island);
        for (number, stop) in (1..).zip(&self.stops) {
            let (x, y) = stop.cell();
            let team = if self.progress.stars(number) > 0 { Team::BLUE } else { Team::RED };
            let shade = palette::fade(INK, if self.progress.is_open(number) { 0.0 } else { 0.3 });
            let scale = if number == CAMPAIGN_LEVELS && self.is_roomy { 2 } else { 1 };
            canvas.sprite(
                &cx.assets.sprite("siege_map/castle"),
                x,
                y,
                Stance::default().team(team).tint(shade).scale(scale),
            );
            if self.progress.next_level() == Some(number) {
                let marching = Stance::default().frame(cx.steps() as usize / 9);
                canvas.sprite(&cx.assets.sprite("siege/blue_spearman_walk"), x - 22, y, marching);
            }
        }
    }

    fn status(&self) -> Value {
        let stars: Vec<u32> = (1..=CAMPAIGN_LEVELS).map(|number| self.progress.stars(number)).collect();
        json!({"screen": "map", "stars": stars, "difficulty": self.progress.difficulty.name()})
    }
}
