//! The first screen: the way into every mode, over a battle between two bots.

use serde_json::{Value, json};

use super::battle::BattleScreen;
use super::difficulty;
use super::logo::draw_logo;
use super::map::MapScreen;
use super::progress::{Mode, Progress};
use super::rules::{Battle, Difficulty, Player, Setup, Tuning};
use super::source::{Origin, fresh_seed};
use super::stage::Stage;
use crate::shell::app::{Context, Input, Key, Link, Screen};
use crate::shell::ui::palette::{self, INK, WHITE};
use crate::shell::ui::{Button, Canvas, Rect, Text};

/// Each battle behind the title has other gusts and misses, and the next of these skies.
const SKIES: [&str; 4] = ["dawn", "day", "dusk", "night"];
const LONGEST_SHOW_STEPS: u64 = 3600;
const AFTERMATH_STEPS: u64 = 240;
const SHOW_VOLUME: f32 = 0.3;
const OTHER_MODES: [(&str, &str); 3] = [("Puzzles", "puzzle"), ("Sand Fall", "fall"), ("Sandbox", "sandbox")];

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    None,
    Difficulty,
    Skirmish,
    Settings,
}

pub struct TitleScreen {
    /// None if its level cannot be read. The menu works all the same.
    show: Option<(Battle, Stage)>,
    shows_begun: usize,
    dialog: Dialog,
    progress: Progress,
}

impl TitleScreen {
    pub fn new(cx: &mut Context) -> Self {
        let mut title = Self { show: None, shows_begun: 0, dialog: Dialog::None, progress: cx.load() };
        title.begin_show(cx);
        title
    }

    fn begin_show(&mut self, cx: &Context) {
        let setup = Setup { players: [Player::Bot; 2], difficulty: Difficulty::Normal, seed: self.shows_begun as u64 };
        self.show = Origin::Show.read(&cx.assets).ok().map(|level| {
            let battle = Battle::new(&level, setup, Tuning::load(&cx.assets));
            let stage = Stage::new(&cx.assets, &battle, SKIES[self.shows_begun % SKIES.len()], cx.bounds());
            (battle, stage)
        });
        self.shows_begun += 1;
    }

    fn advance_show(&mut self, cx: &mut Context) {
        let Some((battle, stage)) = &mut self.show else { return };
        battle.step();
        stage.watch(battle);
        stage.effects.play_sounds(battle.world(), SHOW_VOLUME, cx);
        stage.camera.resize(cx.bounds());
        stage.camera.hold_steady();
        stage.camera.step(battle);
        if battle.steps() > battle.outcome().map_or(LONGEST_SHOW_STEPS, |outcome| outcome.steps + AFTERMATH_STEPS) {
            self.begin_show(cx);
        }
    }

    fn offer_menu(&mut self, cx: &mut Context) {
        cx.ui.menu();
        let bounds = cx.bounds();
        let (is_upright, is_short) = (bounds.h > bounds.w, bounds.h < 280);
        let height = cx.ui.target_height(24);
        let top = logo_top(bounds) + if is_short { 48 } else { 80 };
        let mut rows = Rect::new(0, top, bounds.w, 0).centred(150, 0);
        let icon = cx.assets.sprite("siege_icons/catapult");
        if cx.ui.press(Button::new(rows.cut_top(height + 6), "Campaign").icon(icon).primary()) {
            self.start_campaign(cx);
        }
        rows.cut_top(4);
        if cx.ui.button(rows.cut_top(height), "Skirmish") {
            self.dialog = Dialog::Skirmish;
        }

        let count = OTHER_MODES.len() + 2 + usize::from(cx.can_quit());
        let (lines, width) = if bounds.w < 520 { (2, (bounds.w - 16) / 3 - 4) } else { (1, 80) };
        let strip =
            if is_upright { rows.moved(0, 14) } else { Rect { y: bounds.h - lines * (height + 4) - 3, ..rows } };
        let mut places = Rect { x: 0, w: bounds.w, ..strip }.grid(count, width, height, 4).into_iter();
        let mut press = |label, cx: &mut Context| places.next().is_some_and(|rect| cx.ui.button(rect, label));
        for (label, mode) in OTHER_MODES {
            if press(label, cx) {
                cx.open(mode);
            }
        }
        if press("Open a level", cx) {
            cx.pick_file();
        }
        if press("Settings", cx) {
            self.dialog = Dialog::Settings;
        }
        if press("Quit", cx) {
            cx.quit();
        }
    }

    /// A new player has nothing to choose on the map, but is asked how hard a fight to have.
    fn start_campaign(&mut self, cx: &mut Context) {
        match self.progress.total_stars() {
            0 => self.dialog = Dialog::Difficulty,
            _ => MapScreen::go(cx),
        }
    }

    fn difficulty_dialog(&mut self, cx: &mut Context) {
        match difficulty::ask(self.progress.difficulty(Mode::Campaign), cx) {
            Some(Some(difficulty)) => {
                self.progress.choose(Mode::Campaign, difficulty, cx);
                BattleScreen::go(Origin::Campaign(1), cx);
            }
            Some(None) => self.dialog = Dialog::None,
            None => {}
        }
    }

    fn skirmish_dialog(&mut self, cx: &mut Context) {
        let row = cx.ui.target_height(24);
        let mut inside = cx.ui.dialog("Skirmish", 210, 4 * row + 42);
        let (note, text) = (
            Text::new(palette::SILVER).centred(),
            "New hills and castles every time.\nRising water ends it in ten minutes.",
        );
        cx.ui.label(text, inside.centre().0, inside.cut_top(24).y, note);
        let against_bot = cx.ui.press(Button::new(inside.cut_top(row), "Against the bot").primary());
        difficulty::offer_row(&mut self.progress, Mode::Skirmish, inside.cut_top(row).moved(0, 2), cx);
        inside.cut_top(10);
        let with_friend = cx.ui.button(inside.cut_top(row), "Take turns with a friend");
        if against_bot || with_friend {
            let origin = Origin::Skirmish { seed: fresh_seed(cx) };
            let players = [Player::Human, if with_friend { Player::Human } else { Player::Bot }];
            let setup = Setup { players, ..Progress::setup_for(&origin, cx) };
            BattleScreen::go_with(origin, setup, cx);
        }
        if cx.ui.press(Button::new(inside.cut_bottom(row).centred(80, row), "Back").key(Key::Escape)) {
            self.dialog = Dialog::None;
        }
    }
}

fn logo_top(bounds: Rect) -> i32 {
    if bounds.h > bounds.w { bounds.h / 10 } else { bounds.h / 16 }
}

impl Screen for TitleScreen {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        self.advance_show(cx);
        self.offer_menu(cx);
        match self.dialog {
            Dialog::Difficulty => self.difficulty_dialog(cx),
            Dialog::Skirmish => self.skirmish_dialog(cx),
            Dialog::Settings if cx.settings_dialog() => self.dialog = Dialog::None,
            Dialog::Settings | Dialog::None => {}
        }
        if let Some(file) = input.files.last() {
            BattleScreen::go(file.into(), cx);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        match &mut self.show {
            Some((battle, stage)) => {
                stage.camera.resize(cx.bounds());
                stage.draw(canvas, battle, None);
            }
            None => canvas.clear(palette::MIST),
        }
        let is_short = canvas.height() < 280;
        let logo = draw_logo(canvas, logo_top(canvas.bounds()), if is_short { 4 } else { 6 }, cx.steps());
        if !is_short {
            let style = Text::new(WHITE).outline(INK).centred();
            canvas.text("Every pixel is matter", logo.centre().0, logo.bottom() + 14, style);
        }
    }

    fn link(&self) -> Option<Link> {
        Some(Link::default())
    }

    fn status(&self) -> Value {
        json!({"screen": "title", "battle_steps": self.show.as_ref().map(|(battle, _)| battle.steps())})
    }
}
