//! One try at a level, and the pace at which it is shown.

use sandcastle_engine::{QueryFilter, Vec2};

use crate::inspector::Inspector;
use crate::shell::app::Context;
use crate::shell::ui::Rect;
use crate::siege::gauges::Chart;
use crate::siege::rules::{Battle, Ending, Level, Outcome, Player, Setup, Side, Tuning};
use crate::siege::stage::{Gaze, Stage};

const FAST_STEPS: u32 = 3;
/// A level that does not fit the canvas opens on the enemy's castle for this long.
const OPENING_STEPS: u32 = 100;
/// A king falls in slow motion, and the rubble settles before the verdict covers it.
const SLOW_MOTION_STEPS: u32 = 60;
const VERDICT_DELAY_STEPS: u32 = 220;
/// A battle that no king's fall has ended leaves nothing to watch.
const SHORT_VERDICT_DELAY_STEPS: u32 = 40;
/// The last shot slows down this many seconds of its flight before it strikes.
const SUSPENSE_SECONDS: f32 = 0.3;
/// From a shot's middle to just outside it, in pixels.
const SHOT_CLEARANCE: f32 = 9.0;

pub struct Attempt {
    pub battle: Battle,
    pub stage: Stage,
    pub chart: Chart,
    pub is_fast: bool,
    /// Updates since the start and since the outcome, pauses apart.
    pub age: u32,
    pub aftermath: u32,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub outcome: Outcome,
    pub is_duel: bool,
    /// The steps for which it has been up.
    pub age: u32,
}

impl Attempt {
    pub fn new(level: &Level, setup: Setup, cx: &Context) -> Self {
        let battle = Battle::new(level, setup, Tuning::load(&cx.assets));
        let (stage, chart) = (Stage::new(&cx.assets, &battle, &level.sky, cx.bounds()), Chart::of(battle.world()));
        Self { battle, stage, chart, is_fast: false, age: 0, aftermath: 0 }
    }

    /// Fits the camera to a canvas whose lowest `room_below` rows should hold no king or catapult.
    pub fn frame(&mut self, bounds: Rect, room_below: i32) {
        let camera = &mut self.stage.camera;
        camera.keep_room_below(room_below as f32);
        camera.resize(bounds);
        if self.age == 0 && camera.gaze == Gaze::Home {
            camera.cut_to(Gaze::Home, &self.battle);
        }
    }

    pub fn open_on_the_enemy(&mut self) {
        let is_needed = self.is_played() && !self.stage.camera.sees_whole_width();
        if let Some(point) = self.stage.camera.enemy_ground(&self.battle).filter(|_| is_needed) {
            self.stage.camera.cut_to(Gaze::Dwell { point, age: 0, until: OPENING_STEPS }, &self.battle);
        }
    }

    pub fn advance(&mut self, inspector: &mut Inspector, cx: &mut Context) {
        let steps = self.steps_due();
        for _ in 0..steps {
            self.battle.step_timed(inspector.timer());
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
        self.age = self.age.saturating_add(1);
        if self.battle.outcome().is_some() {
            self.aftermath = self.aftermath.saturating_add(1);
        } else if let Some(side) = self.battle.turn().filter(|&side| side != self.side()) {
            self.stage.camera.hand_over(side);
        }
    }

    fn steps_due(&self) -> u32 {
        let slowly = u32::from(self.age.is_multiple_of(3));
        match self.battle.outcome() {
            Some(outcome) if outcome.ending == Ending::KingFell && self.aftermath < SLOW_MOTION_STEPS => slowly,
            None if self.is_fast => FAST_STEPS,
            None if self.is_last_shot_about_to_strike() => slowly,
            _ => 1,
        }
    }

    fn is_last_shot_about_to_strike(&self) -> bool {
        let is_last = self.battle.shots_left(self.side()) == Some(0) && self.is_played();
        self.battle.shot_in_flight(self.side()).filter(|shot| is_last && !shot.landed).is_some_and(|shot| {
            let nose = shot.position + shot.velocity.normalized() * SHOT_CLEARANCE;
            let ahead: Vec2 = nose + shot.velocity * SUSPENSE_SECONDS;
            self.battle.world().cast_ray(nose, ahead, QueryFilter::default()).is_some()
        })
    }

    /// Once the end has been watched.
    pub fn verdict(&self) -> Option<Verdict> {
        let outcome = self.battle.outcome()?;
        let delay = if outcome.ending == Ending::KingFell { VERDICT_DELAY_STEPS } else { SHORT_VERDICT_DELAY_STEPS };
        Some(Verdict { outcome, is_duel: self.is_duel(), age: self.aftermath.checked_sub(delay)? })
    }

    /// The side that the screen's controls work.
    pub fn side(&self) -> Side {
        self.stage.camera.side
    }

    pub fn is_played(&self) -> bool {
        self.battle.setup().players[self.side().index()] == Player::Human
    }

    pub fn is_duel(&self) -> bool {
        self.battle.turn().is_some()
    }

    pub fn is_duel_under_way(&self) -> bool {
        self.is_duel() && self.battle.shots_fired(Side::Blue) > 0 && self.battle.outcome().is_none()
    }
}
