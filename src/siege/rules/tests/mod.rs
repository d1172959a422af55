//! The rules, played with no window.

mod battles;
mod bots;
mod campaign;
mod endings;
mod figures;
mod files;

use std::rc::Rc;

use sandcastle_engine::{Area, Edges, Materials, Scene, Settings, Vec2, World};

use super::*;
use crate::shell::assets::Assets;

/// The row that a yard's figures stand on.
const FLOOR: f32 = 140.0;

/// Two kings and two catapults in the open.
const FIELD: &str = "
    version = 1
    size = [800, 200]
    edges = 'sky'
    fill = [{ material = 'bedrock', rect = [0, 180, 800, 20] }]
    [siege]
    seconds = 120
    stars = [1, 2]
    blue = { king = [20, 180], catapult = [100, 180], stock = { bomb = 1 }, recruits = ['sapper'], gold = 45 }
    red = { king = [780, 180], catapult = [700, 180] }
";

/// Pieces on a level floor of bedrock, with no battle.
struct Yard {
    world: World,
    pieces: Pieces,
    tuning: Rc<Tuning>,
    events: Vec<BattleEvent>,
}

impl Yard {
    fn new() -> Self {
        let mut settings = Settings::new(400, 160);
        settings.edges = Edges::Sky;
        let world = World::with_settings(settings, Materials::builtin()).unwrap();
        Self { world, pieces: Pieces::default(), tuning: tuning(), events: Vec::new() }
            .with("bedrock", [0, 140, 400, 20])
    }

    fn with(mut self, material: &str, [x, y, width, height]: [i32; 4]) -> Self {
        self.world.fill(Area::rect(x, y, width, height), self.world.material(material).unwrap()).unwrap();
        self
    }

    fn figure(mut self, role: Role, side: Side, x: f32) -> Self {
        self.pieces.add_figure(role, side, Vec2::new(x, FLOOR));
        self
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..steps_in(seconds) {
            self.world.step();
            self.pieces.step(&mut self.world, &self.tuning);
            self.events.extend(self.pieces.events());
        }
        self
    }

    fn first_death(&self) -> Option<Harm> {
        self.events.iter().find_map(|event| match event {
            BattleEvent::Died { harm, .. } => Some(*harm),
            _ => None,
        })
    }
}

fn tuning() -> Rc<Tuning> {
    Tuning::load(&Assets::builtin())
}

fn scene(bytes: &[u8]) -> Scene {
    Scene::parse("a.toml", bytes, &Materials::builtin(), |_| Err(std::io::ErrorKind::NotFound.into())).unwrap()
}

/// By way of a save.
fn exported(level: &[u8]) -> String {
    let (world, siege, _) = SavedSiege::build(&scene(level)).unwrap();
    SavedSiege::from_bytes(&siege.to_bytes()).unwrap().export(&world, "Untitled").unwrap()
}

fn start(level: &Level, players: [Player; 2], seed: u64) -> Battle {
    Battle::new(level, Setup { players, seed, ..Setup::default() }, tuning())
}

fn field(text: &str, players: [Player; 2]) -> Battle {
    start(&Level::parse("field.toml", text.as_bytes(), &Assets::builtin()).unwrap(), players, 0)
}

fn run(battle: &mut Battle, seconds: f32) {
    (0..steps_in(seconds)).for_each(|_| battle.step());
}

fn finish(battle: &mut Battle) -> Outcome {
    loop {
        battle.step();
        if let Some(outcome) = battle.outcome() {
            assert_balanced(battle.world());
            return outcome;
        }
    }
}

fn assert_balanced(world: &World) {
    for row in world.ledger() {
        assert_eq!(row.grid + row.bodies + row.flying, row.added - row.removed, "{row:?}");
    }
}
