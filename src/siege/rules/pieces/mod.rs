//! Everything of the siege that is not matter. It steps on any world, with or without a battle.

pub mod ballistics;
mod banner;
mod catapult;
mod event;
mod figure;
mod flight;
mod motion;
mod soldier;
mod spear;
pub mod touch;

use sandcastle_engine::{Vec2, World};
use serde::{Deserialize, Deserializer, Serialize};

use self::ballistics::Lob;
pub use self::banner::Banner;
pub use self::catapult::Catapult;
pub use self::event::BattleEvent;
pub use self::figure::Figure;
pub use self::flight::{Flight, Load, is_litter};
pub use self::soldier::WORK_STEPS;
use self::soldier::{Attack, Outlook};
pub use self::spear::Spear;
use super::{Activity, Harm, Role, Shot, Side, Tuning};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pieces {
    version: Version,
    pub figures: Vec<Figure>,
    pub catapults: Vec<Catapult>,
    pub spears: Vec<Spear>,
    pub shots: Vec<Flight>,
    pub banners: Vec<Banner>,
    serial: u32,
    /// Blue is on the right.
    #[serde(default)]
    is_mirrored: bool,
    /// Soldiers stand still, though the world can still hurt them.
    #[serde(skip)]
    pub is_truce: bool,
    #[serde(skip)]
    pub events: Vec<BattleEvent>,
    /// How many of the events were already there at the end of the last step.
    #[serde(skip)]
    handed_out: usize,
}

impl Pieces {
    pub fn add_figure(&mut self, role: Role, side: Side, feet: Vec2) {
        self.serial = self.serial.wrapping_add(1);
        self.figures.push(Figure::new(self.serial, role, side, feet, self.facing(side)));
        if role == Role::King {
            self.face_each_other();
        }
    }

    /// A spearman who keeps his post.
    pub fn add_guard(&mut self, side: Side, feet: Vec2) {
        self.add_figure(Role::Spearman, side, feet);
        if let Some(guard) = self.figures.last_mut() {
            guard.orders.is_guard = true;
        }
    }

    pub fn add_catapult(&mut self, side: Side, feet: Vec2) {
        self.catapults.push(Catapult::new(side, feet));
        self.face_each_other();
    }

    pub fn add_banner(&mut self, side: Side, foot: Vec2) {
        self.banners.push(Banner::new(side, foot));
    }

    pub fn remove_near(&mut self, point: Vec2, radius: f32) {
        let is_clear = |feet: Vec2, size: f32| (feet - Vec2::new(0.0, size) - point).length() > radius + size;
        self.figures.retain(|figure| is_clear(figure.position, 7.0));
        self.catapults.retain(|catapult| is_clear(catapult.position, 11.0));
        self.banners.retain(|banner| is_clear(banner.position, 9.0));
        self.spears.retain(|spear| is_clear(spear.position, 0.0));
    }

    pub fn king(&self, side: Side) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.role == Role::King && figure.side == side)
    }

    pub fn catapult(&self, side: Side) -> Option<&Catapult> {
        self.catapults.iter().find(|catapult| catapult.side == side)
    }

    /// The side's soldiers, but for its guards.
    pub fn marchers(&self, side: Side) -> impl Iterator<Item = &Figure> {
        let own = self.figures.iter().filter(move |figure| figure.side == side);
        own.filter(|figure| figure.role != Role::King && !figure.orders.is_guard)
    }

    /// The way along x in which the side throws: 1 or -1.
    pub fn facing(&self, side: Side) -> f32 {
        if self.is_mirrored { -side.facing() } else { side.facing() }
    }

    /// Turns both sides round if blue's catapult has its back to the red king.
    fn face_each_other(&mut self) {
        let (Some(catapult), Some(king)) = (self.catapult(Side::Blue), self.king(Side::Red)) else { return };
        if (king.position.x - catapult.position.x) * self.facing(Side::Blue) < 0.0 {
            self.is_mirrored = !self.is_mirrored;
            self.figures.iter_mut().for_each(|figure| figure.facing = -figure.facing);
        }
    }

    /// Says what a level needs and these lack.
    pub fn check_playable(&self) -> Result<(), String> {
        for side in Side::BOTH {
            let kings = self.figures.iter().filter(|figure| figure.side == side && figure.role == Role::King).count();
            let catapults = self.catapults.iter().filter(|catapult| catapult.side == side).count();
            if kings != 1 {
                return Err(format!("a level needs one {} king, and this has {kings}", side.name()));
            }
            if catapults > 1 || (catapults == 0 && side == Side::Blue) {
                return Err(format!("a level needs one {} catapult, and this has {catapults}", side.name()));
            }
        }
        Ok(())
    }

    /// What happened in the last step, and in the commands before it.
    pub fn events(&self) -> &[BattleEvent] {
        &self.events[..self.handed_out]
    }

    /// Fires the catapult at this place in `catapults`. Returns whether a shot flew.
    pub fn fire(&mut self, world: &mut World, tuning: &Tuning, catapult: usize, load: Load, aim: Vec2) -> bool {
        let Some(catapult) = self.catapults.get_mut(catapult).filter(|catapult| catapult.is_ready()) else {
            return false;
        };
        let (side, at, velocity) = (catapult.side, catapult.muzzle(), ballistics::velocity_of(aim, world, tuning));
        self.serial = self.serial.wrapping_add(1);
        let Ok(flight) = Flight::launch(world, tuning, (side, load), (at, velocity), self.serial) else { return false };
        (catapult.reload, catapult.steps_since_shot, catapult.is_spared) = (0.0, 0, false);
        self.events.push(BattleEvent::Fired { side, shot: flight.shot, at });
        self.shots.push(flight);
        true
    }

    /// Has each loaded catapult lob a stone at its nearest foe.
    pub fn fire_at_will(&mut self, world: &mut World, tuning: &Tuning) {
        /// Aiming takes many rays, and a foe out of range would have them cast at every step.
        const STEPS_BETWEEN_TRIES: u64 = 30;
        for index in 0..self.catapults.len() {
            let catapult = &self.catapults[index];
            if catapult.is_ready()
                && (world.steps() + index as u64).is_multiple_of(STEPS_BETWEEN_TRIES)
                && let Some(foe) = self.nearest_foe(catapult.side, catapult.position)
                && let Some(arc) =
                    ballistics::solve(world, tuning, catapult.muzzle(), self.figures[foe].chest(), Lob::High)
            {
                self.fire(world, tuning, index, Load::Shot(Shot::Stone), arc.aim);
            }
        }
    }

    /// Call it once after each step of the world.
    pub fn step(&mut self, world: &mut World, tuning: &Tuning) {
        self.events.drain(..self.handed_out);
        self.shots.retain_mut(|flight| flight.step(world, tuning, &mut self.events));
        flight::let_shots_pass(&self.shots, world);
        flight::sweep_litter(world);
        self.catapults.retain_mut(|catapult| catapult.step(world, tuning, &mut self.events));
        self.banners.retain_mut(|banner| banner.step(world));
        (0..self.figures.len()).for_each(|index| self.step_figure(index, world, tuning));
        self.spears.retain_mut(|spear| spear.step(world, tuning, &mut self.figures, &mut self.events));
        for dead in self.figures.extract_if(.., |figure| figure.health <= 0.0) {
            let Figure { side, role, position: at, last_harm: harm, .. } = dead;
            self.events.push(BattleEvent::Died { side, role, at, harm });
        }
        self.handed_out = self.events.len();
    }

    fn step_figure(&mut self, index: usize, world: &mut World, tuning: &Tuning) {
        let Figure { side, position, .. } = self.figures[index];
        let foe = self.nearest_foe(side, position);
        let foe_at = foe.map(|foe| self.figures[foe].chest());
        let goal = self.king(side.other()).map(|king| king.position).or(foe_at);
        let figure = &mut self.figures[index];
        let stance = figure.endure(world, tuning, &mut self.events);
        if self.is_truce && !figure.is_in_distress() {
            figure.is_fighting = false;
            return figure.begin(Activity::Stand);
        }
        match (figure.act(world, tuning, stance, Outlook { foe: foe_at, goal }, &mut self.events), foe) {
            (Some(Attack::Throw(spear)), _) => self.spears.push(spear),
            (Some(Attack::Strike), Some(foe)) => {
                let way = self.figures[index].facing;
                self.figures[foe].suffer_attack((Harm::Pick, way), world, tuning, &mut self.events);
            }
            _ => {}
        }
    }

    /// A place in `figures`.
    pub fn nearest_foe(&self, side: Side, point: Vec2) -> Option<usize> {
        let foes = self.figures.iter().enumerate().filter(|(_, figure)| figure.side != side);
        let distances = foes.map(|(index, foe)| (index, (foe.position - point).dot(foe.position - point)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

/// Of the stored form. A newer one is refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (version, Self(newest)) = (u32::deserialize(deserializer)?, Self::default());
        match version <= newest {
            true => Ok(Self(newest)),
            false => Err(serde::de::Error::custom(format!(
                "the pieces are of version {version}, and this release reads up to version {newest}"
            ))),
        }
    }
}
