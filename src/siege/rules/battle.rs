//! Two sides, their commands, the wind and the verdict.

use std::rc::Rc;

use sandcastle_engine::{Kind, Phase, Vec2, World};

use super::army::{Army, STEPS_BETWEEN_DOTS};
use super::bot::{Bot, Situation};
use super::pieces::ballistics;
use super::pieces::touch::Touch;
use super::rng::Rng;
use super::{
    BattleEvent, Command, Flight, Level, Outcome, Pieces, Player, Refusal, Role, STEP_SECONDS, Setup, Shot, Side,
    Tuning, steps_in,
};

/// The share of the way to the next gust's strength that the wind goes in each step.
const WIND_EASING: f32 = 0.012;
/// In a hot seat, soldiers march and gold comes in for this long after each shot. Dawdling must not win a battle.
const MARCH_SECONDS: f32 = 10.0;
const STEPS_BETWEEN_ROOF_CHECKS: u64 = 6;
/// In pixels, to each side.
const NEAR_A_MARK: i32 = 24;

#[derive(Clone)]
pub struct Battle {
    /// The level as it now stands.
    pub(super) level: Level,
    setup: Setup,
    tuning: Rc<Tuning>,
    armies: [Army; 2],
    bots: [Option<Bot>; 2],
    /// In a hot seat: whose turn it is, and whether they have fired.
    turn: Option<(Side, bool)>,
    /// In a hot seat: steps until the soldiers halt.
    march_steps: u32,
    mean_wind: f32,
    pub(super) outcome: Option<Outcome>,
}

impl Battle {
    pub fn new(level: &Level, setup: Setup, tuning: Rc<Tuning>) -> Self {
        let side_setup = |side: Side| &level.sides[side.index()];
        let bot = |side: Side| {
            (setup.players[side.index()] == Player::Bot).then(|| Bot::new(side, setup, side_setup(side), &tuning))
        };
        let mut battle = Self {
            level: level.clone(),
            setup,
            armies: Side::BOTH.map(|side| Army::new(side, side_setup(side), &level.pieces)),
            bots: Side::BOTH.map(bot),
            turn: (setup.players == [Player::Human; 2]).then_some((Side::Blue, false)),
            march_steps: 0,
            mean_wind: level.world.wind(),
            outcome: None,
            tuning,
        };
        battle.blow_wind(1.0);
        battle
    }

    /// One sixtieth of a second. After the outcome the world goes on, but nobody gives orders.
    pub fn step(&mut self) {
        self.step_timed(|_| {});
    }

    /// Calls `ended` after each phase of the world's step.
    pub fn step_timed(&mut self, ended: impl FnMut(Phase)) {
        self.let_bots_play();
        self.level.world.step_timed(ended);
        self.blow_wind(WIND_EASING);
        let is_truce = self.turn.is_some() && self.march_steps == 0;
        (self.level.pieces.is_truce, self.march_steps) = (is_truce, self.march_steps.saturating_sub(1));
        self.level.pieces.step(&mut self.level.world, &self.tuning);
        for side in Side::BOTH {
            let newest_shot = self.level.pieces.shots.iter().rfind(|flight| flight.side == side);
            self.armies[side.index()].mark_trail(newest_shot);
            if !is_truce {
                self.armies[side.index()].earn(&self.tuning);
            }
        }
        self.drop_roofless_backdrops();
        self.pass_turn();
        self.outcome = self.outcome.or_else(|| self.judge());
    }

    pub fn command(&mut self, side: Side, command: Command) -> Result<(), Refusal> {
        self.check(side, command)?;
        let (Level { world, pieces, .. }, army) = (&mut self.level, &mut self.armies[side.index()]);
        match command {
            Command::Fire { shot, aim } => {
                let catapult = pieces.catapults.iter().position(|catapult| catapult.side == side);
                if !catapult.is_some_and(|catapult| pieces.fire(world, &self.tuning, catapult, shot, aim)) {
                    return Err(Refusal::Reloading);
                }
                army.spend(shot);
                self.turn = self.turn.map(|(side, _)| (side, true));
                self.march_steps = steps_in(MARCH_SECONDS);
            }
            Command::Recruit(role) => {
                army.gold -= self.tuning.cost(role) as f32;
                let at = on_top_of_rubble(army.gate, world);
                pieces.add_figure(role, side, at);
                pieces.events.push(BattleEvent::Recruited { side, role, at });
            }
        }
        Ok(())
    }

    /// Why a command would be refused now.
    pub fn check(&self, side: Side, command: Command) -> Result<(), Refusal> {
        let unless = |holds: bool, refusal: Refusal| if holds { Ok(()) } else { Err(refusal) };
        unless(self.outcome.is_none(), Refusal::Over)?;
        unless(self.turn.is_none_or(|(turn, _)| turn == side), Refusal::NotYourTurn)?;
        match command {
            Command::Fire { shot, .. } => {
                let catapult = self.pieces().catapult(side).filter(|_| self.offers(side, shot));
                let catapult = catapult.ok_or(Refusal::NotInThisLevel)?;
                unless(self.ammunition(side, shot) != Some(0), Refusal::NoAmmunition)?;
                unless(catapult.is_ready() && self.turn != Some((side, true)), Refusal::Reloading)
            }
            Command::Recruit(role) => {
                let own = self.pieces().figures.iter().filter(|figure| figure.side == side);
                let soldiers = own.filter(|figure| figure.role != Role::King && !figure.orders.is_guard).count();
                unless(self.recruits(side, role), Refusal::NotInThisLevel)?;
                unless(soldiers < self.tuning.gold.most_soldiers, Refusal::TooManySoldiers)?;
                unless(self.gold(side) >= self.tuning.cost(role), Refusal::NoGold)
            }
        }
    }

    fn let_bots_play(&mut self) {
        for side in Side::BOTH {
            let Some(mut bot) = self.bots[side.index()].take_if(|_| self.outcome.is_none()) else { continue };
            if let Some(command) = bot.decide(&self.situation(), &self.level.sides[side.index()]) {
                _ = self.command(side, command);
            }
            self.bots[side.index()] = Some(bot);
        }
    }

    /// In a hot seat the wind changes with each turn, and otherwise with time.
    fn blow_wind(&mut self, easing: f32) {
        let gust = match self.turn {
            Some((_, has_fired)) => {
                u64::from(self.shots_fired(Side::Blue) + self.shots_fired(Side::Red) - u32::from(has_fired))
            }
            None => self.steps() / u64::from(steps_in(self.tuning.wind.change_seconds).max(1)),
        };
        let goal = self.mean_wind + self.level.gusts * Rng::new(self.setup.seed, gust).between(-1.0, 1.0);
        let wind = self.level.world.wind();
        _ = self.level.world.set_wind(wind + (goal - wind) * easing);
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
        if let Some((side, true)) = self.turn.filter(|_| self.level.pieces.shots.is_empty()) {
            let next = if self.pieces().catapult(side.other()).is_some() { side.other() } else { side };
            self.turn = Some((next, false));
        }
    }

    fn judge(&self) -> Option<Outcome> {
        let winner = match Side::BOTH.map(|side| self.pieces().king(side).is_some()) {
            [true, true] if self.steps_left() > 0 => return None,
            [true, false] => Some(Side::Blue),
            [false, true] => Some(Side::Red),
            _ => None,
        };
        let harm = self.events().iter().find_map(|event| match *event {
            BattleEvent::Died { role: Role::King, harm, .. } => Some(harm),
            _ => None,
        });
        let shots = self.shots_fired(Side::Blue);
        let stars = 1 + self.level.stars.iter().filter(|&&most| shots <= most).count() as u32;
        Some(Outcome { winner, harm, shots, stars: stars * u32::from(winner == Some(Side::Blue)), steps: self.steps() })
    }
}

/// What the view and the bots read.
impl Battle {
    pub fn set_tuning(&mut self, tuning: Rc<Tuning>) {
        self.tuning = tuning;
    }

    fn situation(&self) -> Situation<'_> {
        let Level { world, pieces, .. } = &self.level;
        Situation { world, pieces, armies: &self.armies, setup: self.setup, tuning: &self.tuning }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn world(&self) -> &World {
        &self.level.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.level.world
    }

    pub fn pieces(&self) -> &Pieces {
        &self.level.pieces
    }

    /// The strips of back wall that still have a roof over them.
    pub fn backdrops(&self) -> &[[i32; 4]] {
        &self.level.backdrops
    }

    pub fn events(&self) -> &[BattleEvent] {
        self.pieces().events()
    }

    pub fn gold(&self, side: Side) -> u32 {
        self.armies[side.index()].gold as u32
    }

    /// `None` if it never runs out.
    pub fn ammunition(&self, side: Side, shot: Shot) -> Option<u32> {
        self.armies[side.index()].ammunition[shot as usize]
    }

    /// Whether the side began with any of this shot.
    pub fn offers(&self, side: Side, shot: Shot) -> bool {
        self.armies[side.index()].offers[shot as usize]
    }

    pub fn recruits(&self, side: Side, role: Role) -> bool {
        self.armies[side.index()].recruits.contains(&role)
    }

    pub fn shots_fired(&self, side: Side) -> u32 {
        self.armies[side.index()].shots_fired
    }

    /// From -1 to 1. Above 0 it blows to the right.
    pub fn wind(&self) -> f32 {
        (self.world().wind() / self.tuning.wind.strongest).clamp(-1.0, 1.0)
    }

    /// Of the side's last shot.
    pub fn trail(&self, side: Side) -> &[Vec2] {
        &self.armies[side.index()].trail
    }

    /// The side's newest shot, until a moment after it lands.
    pub fn shot_in_flight(&self, side: Side) -> Option<&Flight> {
        self.pieces().shots.iter().rfind(|flight| flight.side == side)
    }

    /// The start of the arc that a shot with this aim would take.
    pub fn arc(&self, side: Side, aim: Vec2) -> impl Iterator<Item = Vec2> + use<> {
        let muzzle = self.pieces().catapult(side).map(|catapult| catapult.muzzle());
        let (velocity, pull) =
            (ballistics::velocity_of(aim, self.world(), &self.tuning), ballistics::pull(self.world()));
        (1..=steps_in(self.tuning.catapult.preview_seconds) / STEPS_BETWEEN_DOTS).filter_map(move |dot| {
            Some(ballistics::point_after((dot * STEPS_BETWEEN_DOTS) as f32 * STEP_SECONDS, muzzle?, velocity, pull))
        })
    }

    /// Where a bot that made no error would aim next.
    pub fn suggested_aim(&self, side: Side) -> Option<Vec2> {
        Bot::perfect_aim(&self.situation(), side, &self.level.sides[side.index()])
    }

    /// Whether a cell, and most of the solids round it, are what they were in `start`. The cell may be air over a pan.
    pub fn is_as_built(&self, start: &Level, (x, y): (i32, i32)) -> bool {
        if self.level.material_at(x, y) != start.material_at(x, y) {
            return false;
        }
        let offsets = (-NEAR_A_MARK..=NEAR_A_MARK).step_by(3);
        let near = offsets.clone().flat_map(|dy| offsets.clone().map(move |dx| (x + dx, y + dy)));
        let (mut solids, mut unchanged) = (0, 0);
        for (x, y) in near {
            let built = start.material_at(x, y);
            if built.kind() == Kind::Solid {
                solids += 1;
                unchanged += u32::from(self.level.material_at(x, y) == built);
            }
        }
        2 * unchanged >= solids
    }

    /// Whose turn it is in a hot seat.
    pub fn turn(&self) -> Option<Side> {
        self.turn.map(|(side, _)| side)
    }

    pub fn steps(&self) -> u64 {
        self.world().steps()
    }

    /// Two friends may take as long as they like, so for them it stands still.
    pub fn steps_left(&self) -> u64 {
        self.level.time_limit.saturating_sub(if self.turn.is_some() { 0 } else { self.steps() })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}

fn on_top_of_rubble(gate: Vec2, world: &World) -> Vec2 {
    let (x, y) = gate.cell();
    let is_clear = |&y: &i32| [1, 6, 12].iter().all(|up| !Touch::at(world, x, y - up).is_firm);
    Vec2::new(gate.x, (0..=y).rev().find(is_clear).unwrap_or(0) as f32)
}
