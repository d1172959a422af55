//! The screen on which a battle is played.

mod aim;
mod attempt;
mod controls;
mod grip;
mod hint;
mod insets;
mod layout;
mod menu;
mod news;
mod orders;
mod panning;
mod pause;
mod signposts;
mod status;
mod tally;
mod tools;
mod verdict;

use sandcastle_engine::Vec2;
use serde_json::Value;

use self::attempt::Attempt;
use self::controls::Controls;
use self::hint::Hint;
use self::layout::Places;
use self::menu::{Choice, Leaving, Overlay};
use self::news::News;
use super::gauges::draw_gauges;
use super::progress::Progress;
use super::rules::{Outcome, Setup, Side, Tuning};
use super::source::{Origin, Source};
use super::stage::Gaze;
use crate::inspector::Inspector;
use crate::shell::app::{Context, Input, Key, Link, Screen};
use crate::shell::assets::MATERIALS;
use crate::shell::ui::Canvas;

const GIVE_UP: &str = "Give up this duel?";

/// Changes back to the screen that a trial came from.
type WayBack = Box<dyn FnOnce(&mut Context)>;

pub struct BattleScreen {
    source: Source,
    way_back: Option<WayBack>,
    attempt: Attempt,
    /// The aims and the hint outlast a restart, so that a player can correct the last attempt.
    controls: Controls,
    hint: Hint,
    news: News,
    inspector: Inspector,
    places: Places,
    overlay: Overlay,
    /// What the players are being asked about.
    leaving: Option<Leaving>,
    /// The level has been shown to the player.
    has_opened: bool,
}

impl BattleScreen {
    pub fn new(source: Source, setup: Setup, cx: &Context) -> Self {
        Self {
            attempt: Attempt::new(&source.level, setup, cx),
            source,
            way_back: None,
            controls: Controls::default(),
            hint: Hint::default(),
            news: News::default(),
            inspector: Inspector::default(),
            places: Places::default(),
            overlay: Overlay::None,
            leaving: None,
            has_opened: false,
        }
    }

    /// Tries out a level that is being made. Leaving it goes to `back`, just as that was left.
    pub fn trial(source: Source, back: impl Screen + 'static, cx: &mut Context) -> Self {
        let setup = Progress::setup_for(&source.origin, cx);
        Self { way_back: Some(Box::new(|cx| cx.go(back))), ..Self::new(source, setup, cx) }
    }

    /// Changes to a battle against the bot, or says why there is none.
    pub fn go(origin: Origin, cx: &mut Context) {
        let setup = Progress::setup_for(&origin, cx);
        Self::go_with(origin, setup, cx);
    }

    pub fn go_with(origin: Origin, setup: Setup, cx: &mut Context) {
        match Source::open(origin, &cx.assets) {
            Ok(source) => cx.go(Self::new(source, setup, cx)),
            Err(problem) => cx.toast(problem),
        }
    }

    /// With other gusts, and other misses by the enemy.
    fn restart(&mut self, cx: &Context) {
        let setup = self.attempt.battle.setup();
        let next = Attempt::new(&self.source.level, Setup { seed: setup.seed.wrapping_add(1), ..setup }, cx);
        // One who has hurried a battle to its end does not mean the enemy to hurry through the next.
        let is_fast = self.attempt.is_fast && self.attempt.battle.outcome().is_none();
        self.attempt = Attempt { is_fast, ..next };
        self.controls.cancel();
        self.hint.begin_again();
        (self.overlay, self.news) = (Overlay::None, News::default());
    }

    fn follow_saves(&mut self, cx: &mut Context) {
        self.attempt.battle.set_tuning(Tuning::load(&cx.assets));
        if self.source.follow_saves() {
            let gaze = Gaze::At(self.attempt.stage.camera.centre());
            self.restart(cx);
            self.attempt.stage.camera.cut_to(gaze, &self.attempt.battle);
        } else if cx.assets.changed(MATERIALS)
            && let Err(error) =
                self.attempt.battle.world_mut().set_materials(self.source.level.world.materials().clone())
        {
            cx.toast(error.to_string());
        }
    }

    fn fit_canvas(&mut self, cx: &Context) {
        self.places = Places::on(cx, &self.attempt);
        self.attempt.frame(self.places.bounds, self.places.room_below);
        if !std::mem::replace(&mut self.has_opened, true) && self.places.spyglass.is_none() {
            self.attempt.open_on_the_enemy();
        }
    }

    fn offer_buttons(&mut self, input: &Input, cx: &mut Context) -> Option<Choice> {
        if self.attempt.battle.outcome().is_none() {
            orders::offer(&mut self.attempt, &mut self.controls, &self.places, cx);
            signposts::offer(&mut self.attempt, &self.places, input, cx);
        }
        self.inspector.update(self.attempt.battle.world(), self.places.field, input, cx);
        let hint = Hint::exists(&self.source.level).then(|| self.hint.is_spoken());
        let toggles_pause = input.pressed(Key::Char('p')) && self.overlay != Overlay::Settings;
        let pause = Choice::Show(if self.overlay == Overlay::Pause { Overlay::None } else { Overlay::Pause });
        tools::offer(self.places.tool, &mut self.attempt.is_fast, hint, cx).or(toggles_pause.then_some(pause))
    }

    /// Gives the input to the dialog that is up, or else to the field.
    fn offer_overlay(&mut self, input: &Input, cx: &mut Context) -> Option<Choice> {
        let exit = self.exit_label();
        match (self.overlay, self.attempt.verdict()) {
            (Overlay::Ruins, _) => {
                self.controls.update(&mut self.attempt, &self.places, input, cx);
                verdict::offer_way_from_ruins(self.places.bottom_bar, cx)
            }
            (_, Some(verdict)) => verdict::offer(verdict, &self.source, exit, cx),
            (Overlay::None, None) => {
                self.controls.update(&mut self.attempt, &self.places, input, cx);
                None
            }
            (Overlay::Pause, None) => pause::offer(&self.source, exit, input.pointer.is_touch, cx),
            (Overlay::Settings, None) => cx.settings_dialog().then_some(Choice::Show(Overlay::Pause)),
        }
    }

    fn obey(&mut self, choice: Choice, cx: &mut Context) {
        match choice {
            Choice::Show(overlay) => self.overlay = overlay,
            Choice::Hint => self.hint.toggle(&self.source.level, &mut self.attempt),
            Choice::Share => self.source.share(cx),
            // A level is soon played again, but a duel may be two people's whole evening.
            Choice::Leave(leaving) if self.attempt.is_duel_under_way() => self.leaving = Some(leaving),
            Choice::Leave(leaving) => self.leave(leaving, cx),
        }
    }

    fn ask_about_leaving(&mut self, cx: &mut Context) {
        self.controls.cancel();
        let Some(answer) = cx.ui.question(GIVE_UP, &["Give up", "Play on"]) else { return };
        if let Some(leaving) = self.leaving.take().filter(|_| answer == 0) {
            self.leave(leaving, cx);
        }
    }

    fn exit_label(&self) -> &'static str {
        match self.source.campaign_number() {
            _ if self.way_back.is_some() => "Editor",
            Some(_) => "Map",
            None => "Title",
        }
    }

    fn leave(&mut self, leaving: Leaving, cx: &mut Context) {
        match leaving {
            Leaving::Restart => self.restart(cx),
            Leaving::Exit => match self.way_back.take() {
                Some(go_back) => go_back(cx),
                None if self.source.campaign_number().is_some() => cx.open("siege"),
                None => cx.go_home(),
            },
            Leaving::Open(origin) => match Source::open(origin, &cx.assets) {
                Ok(source) => {
                    let next = Self::new(source, self.attempt.battle.setup(), cx);
                    cx.go(Self { way_back: self.way_back.take(), ..next });
                }
                Err(problem) => cx.toast(problem),
            },
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        let was_over = self.attempt.battle.outcome().is_some();
        self.attempt.advance(&mut self.inspector, cx);
        self.news.follow(&self.attempt.battle, cx);
        self.hint.follow(&self.attempt.battle);
        if let Some(outcome) = self.attempt.battle.outcome().filter(|_| !was_over && self.attempt.is_played()) {
            self.conclude(outcome, cx);
        }
    }

    fn conclude(&mut self, outcome: Outcome, cx: &mut Context) {
        if outcome.winner != Some(Side::Blue) && !self.attempt.is_duel() {
            self.hint.earn();
        } else if let Some(number) = self.source.campaign_number().filter(|_| outcome.stars > 0) {
            let mut progress: Progress = cx.load();
            progress.record(number, outcome.stars);
            cx.store(&progress);
        }
    }
}

impl Screen for BattleScreen {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        self.follow_saves(cx);
        self.fit_canvas(cx);
        if self.leaving.is_some() {
            return self.ask_about_leaving(cx);
        }
        let dropped = input.files.last().map(|file| Choice::Leave(Leaving::Open(file.into())));
        let choices = [dropped, self.offer_buttons(input, cx), self.offer_overlay(input, cx)];
        for choice in choices.into_iter().flatten() {
            self.obey(choice, cx);
            self.fit_canvas(cx);
        }
        if self.overlay == Overlay::None || self.attempt.verdict().is_some() {
            self.advance(cx);
        } else {
            self.controls.cancel();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let (attempt, places, assets) = (&self.attempt, &self.places, &cx.assets);
        let (battle, camera) = (&attempt.battle, &attempt.stage.camera);
        attempt.stage.draw(canvas, battle, Some(self.controls.load(attempt)));
        let corner = Vec2::new(camera.view().x as f32, camera.view().y as f32);
        self.inspector.draw_layers(canvas, battle.world(), corner, camera.zoom());
        let mark = self.hint.mark(&self.source.level, attempt);
        let is_in_play = battle.outcome().is_none() && self.overlay == Overlay::None;
        if is_in_play {
            mark.iter().for_each(|&mark| hint::draw_mark(canvas, assets, camera.to_canvas(mark), attempt.age));
            let teaches = self.source.campaign_number().is_none_or(|number| number == 1);
            self.controls.draw(canvas, assets, attempt, teaches);
        }
        insets::draw(canvas, assets, attempt, places, (self.source.level.focus, mark));
        if is_in_play {
            self.news.draw(canvas, places.plaque, attempt, &self.source, self.hint.is_spoken());
        }
        draw_gauges(canvas, assets, battle, places.gauges);
        if let Some(rect) = places.chart {
            attempt.chart.draw(canvas, battle, camera, rect);
        }
    }

    fn link(&self) -> Option<Link> {
        self.way_back.is_none().then(|| self.source.origin.link(self.attempt.is_duel()))
    }

    fn question_before_leaving(&self) -> Option<&'static str> {
        self.attempt.is_duel_under_way().then_some(GIVE_UP)
    }

    fn status(&self) -> Value {
        let mut status = status::of(&self.attempt, &self.controls);
        status["level"] = self.source.campaign_number().into();
        status["title"] = self.source.level.title.clone().into();
        status["paused"] =
            (matches!(self.overlay, Overlay::Pause | Overlay::Settings) || self.leaving.is_some()).into();
        status["hint"] = self.hint.is_spoken().into();
        status["marked"] = self.hint.mark(&self.source.level, &self.attempt).is_some().into();
        let (title, line) = self.news.words(&self.attempt, &self.source, self.hint.is_spoken()).unzip();
        status["news"] = title.into();
        status["news_line"] = line.into();
        status
    }
}
