//! `[siege.blue]` and `[siege.red]`: what a side starts with.

use sandcastle_engine::{Document, Error, Vec2, World};
use serde::{Deserialize, Serialize};

use super::tactic::Tactic;
use crate::siege::rules::{Pieces, Role, Shot, Side};

type Place = [f32; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct SideSetup {
    king: Option<Place>,
    catapult: Option<Place>,
    /// Any more, which a sandbox may have and a level may not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    kings: Vec<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    catapults: Vec<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spearmen: Vec<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sappers: Vec<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    guards: Vec<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    banners: Vec<Place>,
    /// Where recruits appear. Without it, at the catapult.
    pub gate: Option<Place>,
    /// The shots that never run out.
    pub shots: Vec<Shot>,
    pub stock: Stock,
    /// Seconds in which one of a counted shot comes back.
    #[serde(skip_serializing_if = "Stock::is_empty")]
    pub resupply: Stock,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recruits: Vec<Role>,
    pub gold: u16,
    /// How fast gold comes in, relative to the usual.
    pub income: f32,
    /// How often a bot acts on this side, relative to its skill.
    pub pace: f32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tactics: Vec<Tactic>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stock {
    stone: u16,
    bomb: u16,
    fire: u16,
    water: u16,
    sand: u16,
}

impl Stock {
    fn is_empty(&self) -> bool {
        Shot::ALL.into_iter().all(|shot| self.of(shot) == 0)
    }

    pub fn set(&mut self, shot: Shot, count: u16) {
        *[&mut self.stone, &mut self.bomb, &mut self.fire, &mut self.water, &mut self.sand][shot as usize] = count;
    }

    pub fn of(self, shot: Shot) -> u32 {
        [self.stone, self.bomb, self.fire, self.water, self.sand][shot as usize].into()
    }
}

impl Default for SideSetup {
    fn default() -> Self {
        Self {
            king: None,
            catapult: None,
            kings: Vec::new(),
            catapults: Vec::new(),
            spearmen: Vec::new(),
            sappers: Vec::new(),
            guards: Vec::new(),
            banners: Vec::new(),
            gate: None,
            shots: vec![Shot::Stone],
            stock: Stock::default(),
            resupply: Stock::default(),
            recruits: Vec::new(),
            gold: 50,
            income: 1.0,
            pace: 1.0,
            tactics: Vec::new(),
        }
    }
}

impl SideSetup {
    /// For a world that was never a level: every shot and soldier.
    pub fn generous() -> Self {
        let stock = Stock { stone: 0, bomb: 3, fire: 3, water: 3, sand: 3 };
        Self { stock, recruits: Role::SOLDIERS.to_vec(), ..Self::default() }
    }

    pub fn read(document: &Document, side: Side, world: &World) -> Result<Self, Error> {
        let table = format!("siege.{}", side.name());
        let side_setup: Self = document.read::<Option<_>>(&table)?.unwrap_or_default();
        let refuse = |key: &str, cause: &str| Err(document.error(&format!("{table}.{key}"), format!("{key} {cause}")));
        let places = [
            ("king", side_setup.king.as_slice()),
            ("catapult", side_setup.catapult.as_slice()),
            ("gate", side_setup.gate.as_slice()),
            ("kings", &side_setup.kings),
            ("catapults", &side_setup.catapults),
            ("spearmen", &side_setup.spearmen),
            ("sappers", &side_setup.sappers),
            ("guards", &side_setup.guards),
            ("banners", &side_setup.banners),
            ("tactics", &side_setup.tactics.iter().filter_map(|tactic| tactic.at).collect::<Vec<_>>()),
        ];
        for (key, places) in places {
            if let Some(cause) = places.iter().find_map(|&place| outside(place, world)) {
                return refuse(key, &cause);
            }
        }
        if side_setup.recruits.contains(&Role::King) {
            return refuse("recruits", "may be \"spearman\" and \"sapper\", but not \"king\"");
        }
        if !(0.05..=20.0).contains(&side_setup.pace) {
            return refuse("pace", &format!("must be from 0.05 to 20, not {}", side_setup.pace));
        }
        if !(0.0..=20.0).contains(&side_setup.income) {
            return refuse("income", &format!("must be from 0 to 20, not {}", side_setup.income));
        }
        for (index, tactic) in side_setup.tactics.iter().enumerate() {
            if let Some(cause) = tactic.mistake() {
                return Err(document.error(&format!("{table}.tactics.{index}"), cause));
            }
        }
        Ok(side_setup)
    }

    pub fn place(&self, side: Side, pieces: &mut Pieces) {
        let kings = [self.king.as_slice(), &self.kings].concat();
        for (role, places) in [(Role::King, &kings), (Role::Spearman, &self.spearmen), (Role::Sapper, &self.sappers)] {
            places.iter().for_each(|&feet| pieces.add_figure(role, side, feet.into()));
        }
        self.guards.iter().for_each(|&feet| pieces.add_guard(side, feet.into()));
        self.catapult.iter().chain(&self.catapults).for_each(|&feet| pieces.add_catapult(side, feet.into()));
        self.banners.iter().for_each(|&foot| pieces.add_banner(side, foot.into()));
    }

    /// The same supplies, with the places that the side's pieces now have. One beyond an edge is put at that edge.
    pub fn with_places_of(&self, pieces: &Pieces, side: Side, world: &World) -> Self {
        let (width, height) = (world.settings().width as f32, world.settings().height as f32);
        let place = |at: Vec2| [at.x.clamp(0.0, width.next_down()), at.y.clamp(0.0, height)];
        let figures = |role: Role, is_guard: bool| -> Vec<Place> {
            let own = pieces.figures.iter().filter(|figure| figure.side == side && figure.role == role);
            own.filter(|figure| figure.orders.is_guard == is_guard).map(|figure| place(figure.position)).collect()
        };
        let mut kings = figures(Role::King, false).into_iter();
        let mut catapults = pieces.catapults.iter().filter(|each| each.side == side).map(|each| place(each.position));
        Self {
            king: kings.next(),
            catapult: catapults.next(),
            kings: kings.collect(),
            catapults: catapults.collect(),
            spearmen: figures(Role::Spearman, false),
            sappers: figures(Role::Sapper, false),
            guards: figures(Role::Spearman, true),
            banners: pieces.banners.iter().filter(|each| each.side == side).map(|each| place(each.position)).collect(),
            ..self.clone()
        }
    }
}

/// Why a place is not in the world, if it is not.
pub fn outside([x, y]: Place, world: &World) -> Option<String> {
    let (width, height) = (world.settings().width, world.settings().height);
    let is_inside = (0.0..width as f32).contains(&x) && (0.0..=height as f32).contains(&y);
    (!is_inside).then(|| format!("is at [{x}, {y}], outside the world of {width}×{height}"))
}
