//! Runs a trial in Sandcastle, through its public API, or in a peer's process.

use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use sandcastle_engine::{Area, Body, BodyId, Joint, Kind, Layers, Materials, Settings, World};

use crate::protocol::{Crater, Engine, FRICTION, GRAVITY, Outcome, PIXELS_PER_METRE, Piece, Point, Shape, Trial};

const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers");
/// Far more than any trial's motor needs.
const MOTOR_TORQUE: f32 = 1e12;

#[derive(Clone, Copy)]
pub enum Contender {
    Sandcastle,
    Rapier,
    Box2d,
}

impl Contender {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sandcastle => "Sandcastle",
            Self::Rapier => "Rapier",
            Self::Box2d => "Box2D",
        }
    }

    pub fn run(self, trial: &Trial) -> Result<Outcome, Box<dyn Error>> {
        if let Self::Sandcastle = self {
            let mut ours = Ours::new(trial)?;
            let outcome = trial.run(&mut ours);
            let has_rubble = ours.world.ledger().iter().any(|row| row.material.kind() == Kind::Powder);
            let is_whole = ours.world.bodies().count() == trial.bodies.len() && !has_rubble;
            return if is_whole { Ok(outcome) } else { Err("a body broke, so the engines' work differs".into()) };
        }
        let mut command = Command::new(peers_program()?);
        let mut peer = command.arg(self.name().to_lowercase()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        serde_json::to_writer(std::io::BufWriter::new(peer.stdin.take().ok_or("the peer has no input")?), trial)?;
        let output = peer.wait_with_output()?;
        if !output.status.success() {
            return Err(format!("{} ended with {}", self.name(), output.status).into());
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}

/// The program that `SANDCASTLE_PEERS` names, or else the one in `peers`, built if need be.
fn peers_program() -> Result<PathBuf, String> {
    static PROGRAM: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    let build = || {
        let mut cargo = Command::new(env!("CARGO"));
        match cargo.args(["build", "--release", "--locked", "--target-dir", "target"]).current_dir(PEERS).status() {
            Ok(status) if status.success() => Ok([PEERS, "target/release/sandcastle-peers"].iter().collect()),
            _ => Err(format!("the peers in {PEERS} did not build; Box2D needs a C compiler")),
        }
    };
    PROGRAM.get_or_init(|| std::env::var_os("SANDCASTLE_PEERS").map_or_else(build, |path| Ok(path.into()))).clone()
}

impl Outcome {
    pub fn mean_ms(&self) -> f64 {
        1e3 * self.step_seconds.iter().sum::<f64>() / self.step_seconds.len() as f64
    }
}

/// As the library that the peers were built with gives it.
pub fn box2d_version() -> Result<String, Box<dyn Error>> {
    Ok(String::from_utf8(Command::new(peers_program()?).arg("box2d-version").output()?.stdout)?)
}

/// The entries take turns, and each keeps its fastest whole run.
pub fn race<const N: usize>(rounds: u32, entries: [(Contender, &Trial); N]) -> Result<[Outcome; N], Box<dyn Error>> {
    let mut best = entries.map(|_| Outcome { step_seconds: vec![f64::INFINITY], shifts: Vec::new() });
    for _ in 0..rounds {
        for (best, (contender, trial)) in best.iter_mut().zip(entries) {
            let outcome = contender.run(trial)?;
            if outcome.mean_ms() < best.mean_ms() {
                *best = outcome;
            }
        }
    }
    Ok(best)
}

pub struct Ours {
    world: World,
    bodies: Vec<BodyId>,
}

impl Ours {
    pub fn new(trial: &Trial) -> Result<Self, sandcastle_engine::Error> {
        let mut settings = Settings::new(trial.size[0], trial.size[1]);
        settings.sleep = trial.may_sleep;
        settings.gravity = if trial.is_weightless { 0.0 } else { GRAVITY * PIXELS_PER_METRE };
        let mut world = World::with_settings(settings, Materials::builtin())?;
        world.set_threads(trial.threads);
        let (steel, stone) = (world.material("steel")?, world.material("stone")?);
        if let Some(&lowest) = trial.hills.iter().max() {
            world.fill(Area::rect(0, lowest, trial.size[0], trial.size[1]), stone)?;
            for (x, &top) in (0..).zip(&trial.hills) {
                world.fill(Area::rect(x, top, 1, lowest + 1 - top), stone)?;
            }
        }
        let spawn = |piece: &Piece| {
            let first = Body::new(area_of(&piece.shapes[0]), steel);
            let mut body = piece.shapes[1..].iter().fold(first, |body, shape| body.with(area_of(shape), steel));
            body = body.density(piece.density).friction(FRICTION).velocity(piece.velocity[0], piece.velocity[1]);
            if piece.is_ghost {
                body = body.layers(Layers { member: 1, mask: 0 });
            }
            world.spawn(if piece.is_fixed { body.fixed() } else { body })
        };
        let bodies: Vec<BodyId> = trial.bodies.iter().map(spawn).collect::<Result<_, _>>()?;
        for hinge in &trial.hinges {
            let joint = Joint::hinge(bodies[hinge.bodies.0], hinge.bodies.1.map(|second| bodies[second]), hinge.at);
            world.add_joint(hinge.speed.into_iter().fold(joint, |joint, speed| joint.motor(speed, MOTOR_TORQUE)))?;
        }
        Ok(Self { world, bodies })
    }
}

fn area_of(shape: &Shape) -> Area {
    match *shape {
        Shape::Disc { centre: [x, y], radius } => Area::disc(x, y, radius),
        Shape::Polygon(ref corners) => match corners[..] {
            [[left, top], second, [right, bottom], fourth] if second == [right, top] && fourth == [left, bottom] => {
                Area::rect(left, top, right - left, bottom - top)
            }
            _ => pixels_of(corners),
        },
    }
}

/// A sharp corner may end in a pixel that joins no other by a side. It would crumble, so it is left out.
fn pixels_of(corners: &[Point]) -> Area {
    let polygon = Area::polygon(corners.iter().copied());
    let along = |axis: usize| corners.iter().map(move |corner| corner[axis] as i32);
    let [left, top] = [0, 1].map(|axis| along(axis).min().unwrap_or(0) - 1);
    let [right, bottom] = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 2);
    let cells = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
    let (inside, width): (Vec<bool>, _) =
        (cells.map(|(x, y)| polygon.contains(x, y)).collect(), (right - left) as usize);
    let is_kept = |i: usize| inside[i] && (inside[i - 1] || inside[i + 1] || inside[i - width] || inside[i + width]);
    Area::mask(left, top, width, (0..inside.len()).map(is_kept).collect())
}

impl Engine for Ours {
    fn dig(&mut self, Crater { centre: [x, y], radius, .. }: Crater) {
        self.world.dig(Area::disc(x, y, radius)).expect("a trial's craters are valid");
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn positions(&self) -> Vec<Point> {
        self.bodies.iter().filter_map(|&id| self.world.body(id)).map(|body| body.position().into()).collect()
    }
}
