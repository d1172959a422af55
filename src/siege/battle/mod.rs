//! The screen on which a battle is played.

mod aim;
mod controls;
mod dialogs;
mod guide;
mod hud;
mod layout;
mod panning;

use sandcastle_engine::Vec2;
use serde_json::{Value, json};

use self::aim::{Aim, FULL_PULL};
use self::layout::Places;
use self::panning::Panning;
use super::art::Load;
use super::gauges::{Chart, draw_gauges};
use super::progress::Progress;
use super::rules::{Battle, Player, Setup, Shot, Side, Tuning};
use super::source::{Origin, Source};
use super::stage::{Gaze, Stage};
use crate::inspector::Inspector;
use crate::shell::app::{Context, Input, Key, Screen};
use crate::shell::assets::MATERIALS;
use crate::shell::ui::Canvas;

const FAST_STEPS: u32 = 3;
/// A level that does not fit the canvas opens on the enemy's castle for this long.
const OPENING_STEPS: u32 = 90;
/// A king or a weak point nearer than this to the canvas's edge has its castle cut off.
const SIGHT_MARGIN: f32 = 60.0;
/// A king falls in slow motion, and the rubble settles before the verdict covers it.
const SLOW_MOTION_STEPS: u32 = 60;
const VERDICT_DELAY_STEPS: u32 = 220;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Overlay {
    None,
    Pause,
    Settings,
    /// In place of the verdict.
    Ruins,
}

/// What puts an end to the battle on the screen.
#[derive(Clone)]
enum Leaving {
    Restart,
    Exit,
    Open(Origin),
}

/// Changes back to the screen that a trial came from.
type WayBack = Box<dyn FnOnce(&mut Context)>;

pub struct BattleScreen {
    source: Source,
    way_back: Option<WayBack>,
    battle: Battle,
    stage: Stage,
    chart: Chart,
    inspector: Inspector,
    places: Places,
    overlay: Overlay,
    /// What the players are being asked about.
    leaving: Option<Leaving>,
    panning: Panning,
    is_chart_held: bool,
    is_fast: bool,
    /// By side, since friends take turns at one screen.
    aims: [Aim; 2],
    chosen: [Shot; 2],
    /// A good first shot, for the hand that teaches the drag.
    lesson: Option<Vec2>,
    /// Updates since the start and since the outcome, pauses apart.
    age: u32,
    aftermath: u32,
}

impl BattleScreen {
    pub fn new(source: Source, setup: Setup, cx: &Context) -> Self {
        let battle = Battle::new(&source.level, setup, Tuning::load(&cx.assets));
        Self {
            stage: Stage::new(&cx.assets, &battle, &source.level.sky, cx.bounds()),
            chart: Chart::of(battle.world()),
            lesson: battle.suggested_aim(Side::Blue),
            source,
            way_back: None,
            battle,
            inspector: Inspector::default(),
            places: Places::default(),
            overlay: Overlay::None,
            leaving: None,
            panning: Panning::default(),
            is_chart_held: false,
            is_fast: false,
            aims: Side::BOTH.map(Aim::new),
            chosen: [Shot::Stone; 2],
            age: 0,
            aftermath: 0,
        }
    }

    /// Tries out a level that is being made. Leaving it goes to `back`, just as that was left.
    #[cfg_attr(not(test), allow(dead_code))]
    pub fn trial(source: Source, back: impl Screen + 'static, cx: &mut Context) -> Self {
        let setup = cx.load::<Progress>().setup();
        Self { way_back: Some(Box::new(|cx| cx.go(back))), ..Self::new(source, setup, cx) }
    }

    /// Changes to a battle, or says why there is none.
    pub fn go(origin: Origin, setup: Setup, cx: &mut Context) {
        match Source::open(origin, &cx.assets) {
            Ok(source) => cx.go(Self::new(source, setup, cx)),
            Err(problem) => cx.toast(problem),
        }
    }

    /// The aims stay, so that a player can correct the last attempt.
    fn restart(&mut self, cx: &Context) {
        self.battle = Battle::new(&self.source.level, self.battle.setup(), Tuning::load(&cx.assets));
        self.stage = Stage::new(&cx.assets, &self.battle, &self.source.level.sky, cx.bounds());
        self.chart = Chart::of(self.battle.world());
        self.aims.iter_mut().for_each(Aim::cancel);
        // Past the step in which the opening starts.
        (self.overlay, self.age, self.aftermath) = (Overlay::None, 1, 0);
    }

    fn follow_saves(&mut self, cx: &mut Context) {
        self.battle.set_tuning(Tuning::load(&cx.assets));
        if self.source.follow_saves() {
            let gaze = Gaze::At(self.stage.camera.centre());
            self.restart(cx);
            self.stage.camera.cut_to(gaze, &self.battle);
            self.lesson = self.battle.suggested_aim(Side::Blue);
        } else if cx.assets.changed(MATERIALS)
            && let Err(error) = self.battle.world_mut().set_materials(self.source.level.world.materials().clone())
        {
            cx.toast(error.to_string());
        }
    }

    fn open_on_the_enemy(&mut self) {
        let Some(king) = self.battle.pieces().king(Side::Red) else { return };
        let sights = [king.position, self.source.level.focus.unwrap_or(king.position)];
        let is_in_sight = sights.iter().all(|&sight| self.sees(sight));
        if !is_in_sight && self.shows_chart() && self.places.spyglass.is_none() && self.is_played() {
            let gaze = Gaze::Dwell { point: (sights[0] + sights[1]) / 2.0, age: 0, until: OPENING_STEPS };
            self.stage.camera.cut_to(gaze, &self.battle);
        }
    }

    /// Whether a point of the world is in view, with room for a castle round it.
    fn sees(&self, point: Vec2) -> bool {
        (SIGHT_MARGIN..self.places.bounds.w as f32 - SIGHT_MARGIN).contains(&self.stage.camera.to_canvas(point).x)
    }

    fn advance(&mut self, cx: &mut Context) {
        let steps = match self.battle.outcome() {
            Some(_) if self.aftermath < SLOW_MOTION_STEPS => u32::from(self.aftermath.is_multiple_of(3)),
            None if self.is_fast => FAST_STEPS,
            _ => 1,
        };
        for _ in 0..steps {
            self.battle.step_timed(self.inspector.timer());
            self.stage.watch(&self.battle);
            self.stage.effects.play_sounds(self.battle.world(), 1.0, cx);
            self.stage.camera.step(&self.battle);
        }
        if steps == 0 {
            self.stage.camera.step(&self.battle);
        }
        if !cx.settings.shake {
            self.stage.camera.hold_steady();
        }
        self.chart.refresh(self.battle.world());
        self.follow_turn();
        self.age = self.age.saturating_add(1);
        if let Some(outcome) = self.battle.outcome() {
            if self.aftermath == 0 {
                self.aims.iter_mut().for_each(Aim::cancel);
                self.keep_stars(outcome.stars, cx);
            }
            self.aftermath = self.aftermath.saturating_add(1);
        }
    }

    fn follow_turn(&mut self) {
        if let Some(side) = self.battle.turn().filter(|&side| side != self.side() && self.battle.outcome().is_none()) {
            self.aims.iter_mut().for_each(Aim::cancel);
            self.stage.camera.hand_over(side);
        }
    }

    fn keep_stars(&self, stars: u32, cx: &mut Context) {
        if let Some(number) = self.source.campaign_number().filter(|_| stars > 0 && self.is_played()) {
            let mut progress: Progress = cx.load();
            progress.record(number, stars);
            cx.store(&progress);
        }
    }

    /// The side that the screen's controls work.
    fn side(&self) -> Side {
        self.stage.camera.side
    }

    fn aim(&self) -> &Aim {
        &self.aims[self.side().index()]
    }

    /// The chosen shot, or the first that has not run out.
    fn shot(&self) -> Shot {
        let (side, chosen) = (self.side(), self.chosen[self.side().index()]);
        let is_left = |&shot: &Shot| self.battle.offers(side, shot) && self.battle.ammunition(side, shot) != Some(0);
        [chosen].into_iter().chain(Shot::ALL).find(is_left).unwrap_or(chosen)
    }

    fn is_played(&self) -> bool {
        self.battle.setup().players[self.side().index()] == Player::Human
    }

    fn is_duel(&self) -> bool {
        self.battle.setup().players == [Player::Human; 2]
    }
}

impl Screen for BattleScreen {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        self.follow_saves(cx);
        self.places = Places::on(cx.bounds(), self.chart.size());
        self.stage.camera.resize(cx.bounds());
        if self.age == 0 {
            self.open_on_the_enemy();
        }
        if let Some(file) = input.files.last() {
            self.ask_to_leave(Leaving::Open(file.into()), cx);
        }
        if let Some(leaving) = self.leaving.clone() {
            return self.leaving_dialog(leaving, cx);
        }
        let overlay = self.overlay;
        if self.battle.outcome().is_none() {
            self.offer_orders(cx);
            self.offer_signposts(input, cx);
        }
        self.offer_tools(cx);
        self.inspector.update(self.battle.world(), self.places.field, input, cx);
        if input.pressed(Key::Char('p')) && overlay != Overlay::Settings {
            self.overlay = if overlay == Overlay::Pause { Overlay::None } else { Overlay::Pause };
        }
        let verdict = self.battle.outcome().zip(self.aftermath.checked_sub(VERDICT_DELAY_STEPS));
        match (self.overlay, verdict) {
            (Overlay::Ruins, _) => self.look_at_ruins(input, cx),
            (_, Some((outcome, age))) => self.verdict_dialog(outcome, age, cx),
            (Overlay::None, None) => self.take_input(input, cx),
            (Overlay::Pause, None) => self.pause_dialog(input.pointer.is_touch, cx),
            (Overlay::Settings, None) if cx.settings_dialog() => self.overlay = Overlay::Pause,
            (Overlay::Settings, None) => {}
        }
        if self.overlay == Overlay::None || verdict.is_some() {
            self.advance(cx);
        } else {
            self.aims.iter_mut().for_each(Aim::cancel);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let camera = &self.stage.camera;
        let load = Load { side: self.side(), shot: self.shot(), pull: self.aim().pull() };
        self.stage.draw(canvas, &self.battle, Some(load));
        let view = camera.view();
        self.inspector.draw_layers(canvas, self.battle.world(), Vec2::new(view.x as f32, view.y as f32), 1.0);
        if self.shows_chart() {
            self.draw_spyglass(canvas, &cx.assets);
        }
        if self.battle.outcome().is_none() && self.overlay == Overlay::None {
            self.draw_guide(canvas, &cx.assets);
            self.aim().draw(canvas, &self.battle, camera);
        }
        draw_gauges(canvas, &cx.assets, &self.battle, self.places.gauges);
        if self.shows_chart() {
            self.chart.draw(canvas, &self.battle, camera, self.places.chart);
        }
    }

    fn status(&self) -> Value {
        let (battle, side, camera) = (&self.battle, self.side(), &self.stage.camera);
        let catapult = battle.pieces().catapult(side);
        let grip = catapult.map(|catapult| camera.to_canvas(catapult.muzzle()));
        let drag =
            grip.zip(battle.suggested_aim(side)).map(|(grip, aim)| [grip.cell(), (grip - aim * FULL_PULL).cell()]);
        json!({
            "screen": "siege",
            "level": self.source.campaign_number(),
            "title": self.source.level.title,
            "steps": battle.steps(),
            "side": side.name(),
            "shot": self.shot().name(),
            "shots": battle.shots_fired(side),
            "soldiers": battle.pieces().figures.iter().filter(|figure| figure.side == side).count().saturating_sub(1),
            "aiming": self.aim().is_shown(),
            "paused": matches!(self.overlay, Overlay::Pause | Overlay::Settings) || self.leaving.is_some(),
            "camera": camera.centre().cell(),
            "ready": catapult.is_some_and(|catapult| catapult.is_ready()) && camera.is_home(),
            "suggested_drag": drag,
            "over": battle.outcome().is_some(),
            "won": battle.outcome().is_some_and(|outcome| outcome.winner == Some(Side::Blue)),
            "stars": battle.outcome().map(|outcome| outcome.stars),
        })
    }
}
