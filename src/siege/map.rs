//! The campaign's map.

use std::rc::Rc;

use sandcastle_engine::{Document, Vec2};
use serde_json::{Value, json};

use super::art::noise::chance;
use super::battle::BattleScreen;
use super::difficulty;
use super::island::paint_island;
use super::progress::{MOST_STARS, Mode, Progress};
use super::rules::{CAMPAIGN_LEVELS, Level};
use super::source::Origin;
use crate::shell::app::{Context, Input, Key, Link, Screen};
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW, fade};
use crate::shell::ui::{Button, Canvas, Rect, Stance, Team, Text};

/// With less room than this for each castle, its title shows only as a hint.
const ROOMY: (i32, i32) = (80, 62);
/// On a vast canvas the castles are no further apart than this.
const WIDEST_CELL: (i32, i32) = (136, 120);
/// What a press on a castle may hit: it, its number and its stars.
const TARGET: (i32, i32) = (56, 42);
/// From the top of that to the castle's foot.
const CASTLE_HEIGHT: i32 = 24;

pub struct MapScreen {
    progress: Progress,
    /// Painted again when the canvas changes size.
    island: Canvas,
    /// Where each castle stands, and the room that each has.
    stops: Vec<Vec2>,
    cell: (i32, i32),
    hovered: Option<u32>,
}

impl MapScreen {
    pub fn new(cx: &mut Context) -> Self {
        Self { progress: cx.load(), island: Canvas::new(1, 1), stops: Vec::new(), cell: (0, 0), hovered: None }
    }

    pub fn go(cx: &mut Context) {
        let map = Self::new(cx);
        cx.go(map);
    }

    fn is_roomy(&self) -> bool {
        self.cell.0 >= ROOMY.0 && self.cell.1 >= ROOMY.1
    }

    /// The road winds up from the bottom left of `land`, row by row.
    fn lay_out(&mut self, bounds: Rect, land: Rect, assets: &Assets) {
        let rows_of = |columns: i32| CAMPAIGN_LEVELS.div_ceil(columns as u32) as i32;
        let cell_of = |columns: i32| (land.w / columns, land.h / rows_of(columns));
        let room = |&columns: &i32| (cell_of(columns).0 * ROOMY.1).min(cell_of(columns).1 * ROOMY.0 * 5 / 4);
        let columns = (2..=10).max_by_key(room).unwrap_or(1);
        let cell = (cell_of(columns).0.min(WIDEST_CELL.0), cell_of(columns).1.min(WIDEST_CELL.1));
        let land = land.centred(cell.0 * columns, cell.1 * rows_of(columns));
        let wander = Vec2::new(((cell.0 - ROOMY.0) / 3).max(0) as f32, ((cell.1 - ROOMY.1) / 2).max(0) as f32);
        let stop = |index: i32| {
            let (row, along) = (index / columns, index % columns);
            let column = if row % 2 == 0 { along } else { columns - 1 - along };
            let (x, y) =
                Rect::new(land.x + column * cell.0, land.bottom() - (row + 1) * cell.1, cell.0, cell.1).centre();
            let (right, down) = (chance(index, 60) - 0.5, chance(index, 61) - 0.5);
            Vec2::new(x as f32 + right * wander.x, y as f32 + down * wander.y - 2.0)
        };
        (self.stops, self.cell) = ((0..CAMPAIGN_LEVELS as i32).map(stop).collect(), cell);
        let covers: Vec<_> = (1..=CAMPAIGN_LEVELS).map(|number| Cover::of(number, assets)).collect();
        let skies: Vec<&str> = covers.iter().map(|cover| cover.sky.as_str()).collect();
        self.island = paint_island(bounds, &self.stops, &skies, (cell.1 as f32 * 0.5).max(30.0), assets);
    }

    fn offer_level(&mut self, number: u32, input: &Input, cx: &mut Context) {
        let ((x, y), is_open) = (self.stops[number as usize - 1].cell(), self.progress.is_open(number));
        let (width, top) = (TARGET.0.min(self.cell.0), y - CASTLE_HEIGHT.min(self.cell.1 / 2 - 2));
        let rect = Rect::new(x - width / 2, top, width, cx.ui.target_height(TARGET.1).min(self.cell.1));
        let mut button = Button::new(rect, &number.to_string()).bare().enabled(is_open);
        if !is_open {
            button = button.hint("Win an earlier castle first");
        } else if !self.is_roomy() {
            button = button.hint(&Cover::of(number, &cx.assets).title);
        }
        if cx.ui.press(if self.progress.next_level() == Some(number) { button.primary() } else { button }) {
            BattleScreen::go(Origin::Campaign(number), cx);
        }
        if is_open && input.pointer.is_inside && rect.contains(input.pointer.position) {
            self.hovered = Some(number);
        }
    }

    fn offer_bar(&mut self, mut bar: Rect, cx: &mut Context) {
        if cx.ui.press(Button::new(bar.cut_left(58), "Title").icon(cx.assets.sprite("ui/back")).key(Key::Escape)) {
            cx.go_home();
        }
        difficulty::offer_row(&mut self.progress, Mode::Campaign, bar.cut_right(148), cx);
        let (x, y) = bar.cut_left(90).centre();
        cx.ui.sprite(cx.assets.sprite("ui/star"), x - 26, y, Stance::default().frame(1));
        let total = format!("{} of {}", self.progress.total_stars(), CAMPAIGN_LEVELS * MOST_STARS);
        cx.ui.label(&total, x - 16, y - 3, Text::new(YELLOW).outline(INK));
        if bar.w > 40 {
            cx.ui.label("Enemy", bar.right() - 6, y - 3, Text::new(WHITE).outline(INK).right());
        }
    }

    fn draw_level(&self, canvas: &mut Canvas, number: u32, cx: &Context) {
        let ((x, y), is_open) = (self.stops[number as usize - 1].cell(), self.progress.is_open(number));
        let (stars, is_next) = (self.progress.stars(number), self.progress.next_level() == Some(number));
        let is_hovered = self.hovered == Some(number);
        if is_next {
            let pulse = (cx.steps() % 70) as f32 / 70.0;
            let middle = Vec2::new(x as f32 + 0.5, y as f32 - 8.0);
            canvas.disc(middle, 18.0, fade(WHITE, 0.3));
            canvas.ring(middle, 18.0 + 7.0 * pulse, fade(WHITE, 1.0 - pulse));
            let marching = Stance::default().frame(cx.steps() as usize / 9);
            canvas.sprite(&cx.assets.sprite("siege/blue_spearman_walk"), x - 23, y, marching);
        }
        let tint = if is_hovered { fade(WHITE, 0.3) } else { fade(INK, if is_open { 0.0 } else { 0.3 }) };
        let stance = Stance::default().team(if stars > 0 { Team::BLUE } else { Team::RED }).tint(tint);
        let castle = cx.assets.sprite(&format!("siege_map/{}", castle_of(number)));
        canvas.sprite(&castle, x, y - i32::from(is_hovered), stance);

        let face = if is_next {
            palette::TEAL
        } else if is_open {
            palette::BROWN
        } else {
            palette::SLATE
        };
        let plate = Rect::new(x - if is_open && self.cell.0 >= TARGET.0 { 26 } else { 13 }, y + 4, 15, 11);
        canvas.rect(plate.inset(-1), INK);
        canvas.rect(plate, face);
        canvas.text(&number.to_string(), plate.centre().0 + 1, plate.y + 2, Text::new(WHITE).centred());
        if !is_open {
            canvas.sprite(&cx.assets.sprite("ui/lock"), plate.right() + 7, y + 9, Stance::default());
        }
        let pitch = if self.cell.0 >= TARGET.0 { 12 } else { 5 };
        for star in 0..MOST_STARS * u32::from(is_open) {
            let stance = Stance::default().frame(usize::from(star < stars));
            canvas.sprite(&cx.assets.sprite("ui/star"), plate.right() + 8 + pitch * star as i32, y + 9, stance);
        }
        if self.is_roomy() {
            let colour = if is_hovered {
                YELLOW
            } else if is_open {
                WHITE
            } else {
                palette::MIST
            };
            let style = Text::new(colour).outline(INK).centred().wrap(self.cell.0 - 8);
            canvas.text(&Cover::of(number, &cx.assets).title, x, y + 19, style);
        }
    }
}

/// They grow along the road.
fn castle_of(number: u32) -> &'static str {
    match number {
        CAMPAIGN_LEVELS => "citadel",
        _ if number * 4 <= CAMPAIGN_LEVELS => "tower",
        _ if number * 5 <= CAMPAIGN_LEVELS * 3 => "castle",
        _ => "fortress",
    }
}

/// What the map tells of a level, read without building its world.
struct Cover {
    title: String,
    sky: String,
}

impl Cover {
    fn of(number: u32, assets: &Assets) -> Rc<Self> {
        let read = |file: &str, bytes: &[u8]| -> Result<Self, sandcastle_engine::Error> {
            let document = Document::parse(file, bytes)?;
            let sky: Option<String> = document.read("siege.sky")?;
            Ok(Self { title: document.read("siege.title")?, sky: sky.unwrap_or_default() })
        };
        let cover = assets.parsed(&Level::path(number), |file, bytes| read(file, bytes).map_err(|why| why.to_string()));
        cover.unwrap_or_else(|_| Rc::new(Self { title: format!("Level {number}"), sky: String::new() }))
    }
}

impl Screen for MapScreen {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        let mut land = cx.bounds().inset(4);
        let bar = land.cut_top(cx.ui.target_height(24));
        if self.island.bounds() != cx.bounds() || cx.assets.has_changes() {
            self.lay_out(cx.bounds(), land.inset(land.w.min(land.h) / 28), &cx.assets);
        }
        cx.ui.menu();
        self.hovered = None;
        (1..=CAMPAIGN_LEVELS).for_each(|number| self.offer_level(number, input, cx));
        self.offer_bar(bar, cx);
        if let Some(file) = input.files.last() {
            BattleScreen::go(file.into(), cx);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        canvas.clone_from(&self.island);
        (1..=CAMPAIGN_LEVELS).for_each(|number| self.draw_level(canvas, number, cx));
    }

    fn link(&self) -> Option<Link> {
        Some(Link::to("siege"))
    }

    fn status(&self) -> Value {
        let stars: Vec<u32> = (1..=CAMPAIGN_LEVELS).map(|number| self.progress.stars(number)).collect();
        json!({"screen": "map", "stars": stars, "difficulty": self.progress.difficulty(Mode::Campaign).name()})
    }
}
