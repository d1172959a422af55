//! Two sides, their commands and the verdict.

mod flood;
mod hot_seat;
mod last_chance;
mod log;
mod script;
mod view;

use std::rc::Rc;

use sandcastle_engine::{Phase, Vec2, World};

use self::flood::Flood;
use self::hot_seat::HotSeat;
use self::last_chance::LastChance;
use self::log::Log;
pub use self::log::ShotRecord;
use self::script::Script;
pub use self::script::ScriptedShot;
use super::army::Army;
use super::bot::{Bot, Situation};
use super::pieces::Load;
use super::pieces::touch::Touch;
use super::rng::Rng;
use super::{BattleEvent, Command, Ending, Level, Outcome, Player, Refusal, Role, Setup, Side, Tuning, steps_in};

/// The share of the way to the next gust's strength that the wind goes in each step.
const WIND_EASING: f32 = 0.012;
const STEPS_BETWEEN_ROOF_CHECKS: u64 = 6;

#[derive(Clone)]
pub struct Battle {
    /// The level as it now stands.
    pub(super) level: Level,
    setup: Setup,
    tuning: Rc<Tuning>,
    armies: [Army; 2],
    bots: [Option<Bot>; 2],
    script: Script,
    hot_seat: Option<HotSeat>,
    flood: Option<Flood>,
    last_chance: LastChance,
    log: Log,
    mean_wind: f32,
    pub(super) outcome: Option<Outcome>,
}

impl Battle {
    pub fn new(level: &Level, setup: Setup, tuning: Rc<Tuning>) -> Self {
        let side_setup = |side: Side| &level.sides[side.index()];
        let bot = |side: Side| {
            let is_bot = matches!(setup.players[side.index()], Player::Bot | Player::Tactics);
            is_bot.then(|| Bot::new(side, setup, side_setup(side), &tuning))
        };
        let mut battle = Self {
            level: level.clone(),
            setup,
            armies: Side::BOTH.map(|side| Army::new(side, side_setup(side), &level.pieces)),
            bots: Side::BOTH.map(bot),
            script: Script::default(),
            hot_seat: (setup.players == [Player::Human; 2]).then(HotSeat::default),
            flood: level.flood.map(Flood::new),
            last_chance: LastChance::new(level),
            log: Log::default(),
            mean_wind: level.world.wind(),
            outcome: None,
            tuning,
        };
        battle.blow_wind(1.0);
        battle
    }

    /// Has blue fire these shots, each at its step or as soon after it as the catapult is loaded.
    pub fn follow_script(&mut self, shots: &[ScriptedShot]) {
        self.script = Script::new(shots);
    }

    pub fn set_tuning(&mut self, tuning: Rc<Tuning>) {
        self.tuning = tuning;
    }

    /// One sixtieth of a second. After the outcome the world goes on, but nobody gives orders.
    pub fn step(&mut self) {
        self.step_timed(|_| {});
    }

    /// Calls `ended` after each phase of the world's step.
    pub fn step_timed(&mut self, ended: impl FnMut(Phase)) {
        if self.outcome.is_none() {
            self.play_script();
            self.let_bots_play();
            self.raise_flood();
        }
        self.level.world.step_timed(ended);
        self.blow_wind(WIND_EASING);
        self.level.pieces.is_truce = self.hot_seat.as_mut().is_some_and(HotSeat::step_truce);
        self.level.pieces.step(&mut self.level.world, &self.tuning);
        self.log.note_landings(&self.level);
        self.tend_armies();
        self.drop_roofless_backdrops();
        self.pass_turn();
        if self.outcome.is_none() {
            let is_spent = self.is_spent(Side::Blue) && (self.hot_seat.is_none() || self.is_spent(Side::Red));
            self.last_chance.watch(&self.level, is_spent);
            self.outcome = self.judge();
        }
    }

    pub fn command(&mut self, side: Side, command: Command) -> Result<(), Refusal> {
        self.check(side, command)?;
        let (Level { world, pieces, .. }, army) = (&mut self.level, &mut self.armies[side.index()]);
        let (load, aim) = match command {
            Command::Fire { shot, aim } => (Load::Shot(shot), aim),
            Command::Range { aim } => (Load::Clay, aim),
            Command::Recruit(role) => {
                army.gold -= self.tuning.cost(role) as f32;
                let at = on_top_of_rubble(army.gate, world);
                pieces.add_figure(role, side, at);
                pieces.events.push(BattleEvent::Recruited { side, role, at });
                return Ok(());
            }
        };
        let catapult = pieces.catapults.iter().position(|catapult| catapult.side == side);
        if !catapult.is_some_and(|catapult| pieces.fire(world, &self.tuning, catapult, load, aim)) {
            return Err(Refusal::Reloading);
        }
        army.spend(load);
        self.log.note_shot(&self.level, aim);
        self.hot_seat.iter_mut().for_each(HotSeat::note_shot);
        Ok(())
    }

    /// Why a command would be refused now.
    pub fn check(&self, side: Side, command: Command) -> Result<(), Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::Over);
        }
        self.hot_seat.as_ref().map_or(Ok(()), |hot_seat| hot_seat.check(side, command))?;
        self.armies[side.index()].check(command, self.pieces(), &self.tuning)
    }

    fn play_script(&mut self) {
        if let Some(command) = self.script.due(self.steps(), self.facing(Side::Blue))
            && self.command(Side::Blue, command) != Err(Refusal::Reloading)
        {
            self.script.advance();
        }
    }

    fn let_bots_play(&mut self) {
        // Everybody stops to watch what the player's last shot does.
        for side in Side::BOTH.into_iter().take(if self.is_settling() { 0 } else { 2 }) {
            let Some(mut bot) = self.bots[side.index()].take() else { continue };
            let was_ranging = bot.ranging().is_some();
            if let Some(command) = bot.decide(&self.situation(), &self.level.sides[side.index()]) {
                _ = self.command(side, command);
            }
            if was_ranging && bot.ranging().is_none() && self.pieces().catapult(side).is_some() {
                self.level.pieces.events.push(BattleEvent::FoundRange { side });
            }
            self.bots[side.index()] = Some(bot);
        }
    }

    fn situation(&self) -> Situation<'_> {
        let Level { world, pieces, .. } = &self.level;
        Situation { world, pieces, armies: &self.armies, setup: self.setup, tuning: &self.tuning }
    }

    fn raise_flood(&mut self) {
        if self.flood.as_mut().is_some_and(|flood| flood.step(&mut self.level.world)) {
            self.level.pieces.events.push(BattleEvent::FloodRose);
        }
    }

    /// In a hot seat the wind changes with each turn, and otherwise with time.
    fn blow_wind(&mut self, easing: f32) {
        let by_time = self.steps() / u64::from(steps_in(self.tuning.wind.change_seconds).max(1));
        let gust = self.hot_seat.as_ref().map_or(by_time, HotSeat::turns_taken);
        let goal = self.mean_wind + self.level.gusts * Rng::new(self.setup.seed, gust).between(-1.0, 1.0);
        let wind = self.level.world.wind();
        _ = self.level.world.set_wind(wind + (goal - wind) * easing);
    }

    fn tend_armies(&mut self) {
        let pieces = &mut self.level.pieces;
        for army in &mut self.armies {
            army.mark_trail(pieces);
            if !pieces.is_truce {
                army.earn(&self.tuning);
                army.resupply(&mut pieces.events);
            }
        }
    }

    fn drop_roofless_backdrops(&mut self) {
        let Level { world, backdrops, excavations, .. } = &mut self.level;
        if world.steps() % STEPS_BETWEEN_ROOF_CHECKS == 1 {
            // A tall castle settles by a few pixels, and there are cracks between its blocks.
            let has_roof = |&[x, y, ..]: &[i32; 4]| {
                [(1, -4), (2, -1), (2, 2)].iter().any(|(dx, dy)| Touch::at(world, x + dx, y + dy).is_firm)
            };
            backdrops.extract_if(*excavations.., |strip| !has_roof(strip)).for_each(drop);
        }
    }

    fn pass_turn(&mut self) {
        let can_fire = self.armies.each_ref().map(|army| army.has_shots(&self.level.pieces));
        if self.level.pieces.shots.is_empty() && self.hot_seat.as_mut().is_some_and(|seat| seat.pass(can_fire)) {
            self.flood.iter_mut().for_each(Flood::note_turn);
        }
    }

    /// Whether the side will give no more commands.
    fn is_spent(&self, side: Side) -> bool {
        self.armies[side.index()].is_spent(self.pieces(), &self.tuning)
            || self.bots[side.index()].as_ref().is_some_and(Bot::has_finished)
    }

    fn judge(&self) -> Option<Outcome> {
        let (winner, ending) = match Side::BOTH.map(|side| self.pieces().king(side).is_some()) {
            [true, true] if self.last_chance.is_over() => (None, Ending::OutOfShots),
            [true, true] if self.steps_left() == 0 => (None, Ending::OutOfTime),
            [true, true] => return None,
            [true, false] => (Some(Side::Blue), Ending::KingFell),
            [false, true] => (Some(Side::Red), Ending::KingFell),
            [false, false] => (None, Ending::KingFell),
        };
        let harm = self.events().iter().find_map(|event| match *event {
            BattleEvent::Died { role: Role::King, harm, .. } => Some(harm),
            _ => None,
        });
        let shots = self.shots_fired(Side::Blue);
        let stars = self.stars_for(shots) * u32::from(winner == Some(Side::Blue));
        Some(Outcome { winner, ending, harm, shots, stars, steps: self.steps() })
    }
}

fn on_top_of_rubble(gate: Vec2, world: &World) -> Vec2 {
    let (x, y) = gate.cell();
    let is_clear = |&y: &i32| [1, 6, 12].iter().all(|up| !Touch::at(world, x, y - up).is_firm);
    Vec2::new(gate.x, (0..=y).rev().find(is_clear).unwrap_or(0) as f32)
}
