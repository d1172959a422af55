//! What `sandcastle siege` prints of a battle with no window.

use std::collections::BTreeMap;
use std::fmt;

use sandcastle_engine::{STEPS_PER_SECOND, Vec2, World};
use serde::Serialize;

use crate::report::{self, Account, StepSummary, StepTimes};
use crate::siege::{Battle, Ending, Harm, Level, Player, ScriptedShot, Shot, ShotRecord, Side};

#[derive(Serialize)]
pub struct Report<'a> {
    version: u32,
    /// A number for the campaign, and otherwise the name that was given.
    level: serde_json::Value,
    title: &'a str,
    won: bool,
    winner: Option<Side>,
    /// `None` if the battle was stopped.
    #[serde(serialize_with = "name_of_ending")]
    ending: Option<Ending>,
    cause: Option<Harm>,
    shots: u32,
    stars: u32,
    steps: u64,
    /// By side. One who has fallen is `None`.
    kings: BTreeMap<&'static str, Option<King>>,
    /// Blue's.
    landings: Vec<ShotRow<'a>>,
    enemy_landings: Vec<ShotRow<'a>>,
    hash: String,
    ledger: BTreeMap<&'a str, Account>,
    step_ms: StepSummary,
    /// Blue stops when its tactics do, though it has shots.
    #[serde(skip)]
    holds_fire: bool,
}

#[derive(Serialize)]
struct King {
    health: f32,
    at: [i32; 2],
}

/// The last three are `None` for a shot that is still in the air.
#[derive(Serialize)]
struct ShotRow<'a> {
    step: u64,
    kind: &'static str,
    degrees: f32,
    power: f32,
    landed_step: Option<u64>,
    at: Option<[i32; 2]>,
    hit: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(name: serde_json::Value, level: &'a Level, battle: &'a Battle, times: &StepTimes) -> Self {
        let (outcome, world) = (battle.outcome(), battle.world());
        let winner = outcome.and_then(|outcome| outcome.winner);
        let king = |side: Side| {
            let king = battle.pieces().king(side)?;
            Some(King { health: rounded(king.health, 100.0), at: cell(king.position) })
        };
        let [landings, enemy_landings] = Side::BOTH.map(|side| {
            let own = battle.shot_records().iter().filter(|record| record.side == side);
            own.map(|record| ShotRow::new(record, world)).collect()
        });
        Self {
            version: 1,
            level: name,
            title: &level.title,
            won: winner == Some(Side::Blue),
            winner,
            ending: outcome.map(|outcome| outcome.ending),
            cause: outcome.and_then(|outcome| outcome.harm),
            shots: battle.shots_fired(Side::Blue),
            stars: outcome.map_or(0, |outcome| outcome.stars),
            steps: battle.steps(),
            kings: Side::BOTH.into_iter().map(|side| (side.name(), king(side))).collect(),
            landings,
            enemy_landings,
            hash: format!("{:016x}", world.hash()),
            ledger: report::ledger(world),
            step_ms: times.summary(),
            holds_fire: battle.setup().players[Side::Blue.index()] == Player::Tactics
                && battle.shots_left(Side::Blue) != Some(0),
        }
    }
}

impl<'a> ShotRow<'a> {
    fn new(record: &ShotRecord, world: &'a World) -> Self {
        let hit = record.landing.and_then(|landing| landing.hit);
        Self {
            step: record.step,
            kind: if record.is_clay { "clay" } else { record.shot.name() },
            degrees: rounded(record.degrees, 100.0),
            power: rounded(record.power, 10_000.0),
            landed_step: record.landing.map(|landing| landing.step),
            at: record.landing.map(|landing| cell(landing.at)),
            hit: hit.map(|material| world.materials().get(material).name.as_str()),
        }
    }
}

/// The result, and under it a line for each of blue's shots.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match (self.ending, self.winner.zip(self.cause)) {
            (_, Some((winner, cause))) => format!("the {} king fell ({})", winner.other().name(), cause.name()),
            (Some(Ending::KingFell), None) => "both kings fell".to_owned(),
            (Some(Ending::OutOfTime), None) => "time ran out".to_owned(),
            (Some(Ending::OutOfShots), None) if self.holds_fire => "the tactics were played out".to_owned(),
            (Some(Ending::OutOfShots), None) => "the shots were spent".to_owned(),
            (None, None) => "both kings stand".to_owned(),
        };
        let result = self.ending.map_or("stopped", |_| if self.won { "won" } else { "lost" });
        let (Self { title, shots, stars, .. }, seconds) = (self, self.steps / u64::from(STEPS_PER_SECOND));
        write!(f, "{title}: {result} after {seconds} s: {ending}. Shots: {shots}. Stars: {stars}.")?;
        self.landings.iter().try_for_each(|row| write!(f, "\n  {row}"))
    }
}

/// It begins as `--shot` takes it.
impl fmt::Display for ShotRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{} ", self.step, self.kind, self.degrees, self.power)?;
        match (self.at.zip(self.landed_step), self.hit) {
            (Some((at, step)), Some(hit)) => write!(f, "hit {hit} at {at:?} in step {step}"),
            (Some((at, step)), None) => write!(f, "was stopped at {at:?} in step {step}"),
            (None, _) => write!(f, "is still in the air"),
        }
    }
}

/// A sentence for each move that was asked for and not made.
pub fn unplayed_moves(level: &Level, battle: &Battle, script: &[ScriptedShot]) -> Vec<String> {
    let mut warnings = Vec::new();
    for side in Side::BOTH {
        let name = side.name();
        if battle.setup().players[side.index()] == Player::Tactics && level.sides[side.index()].tactics.is_empty() {
            warnings.push(format!("{name} does nothing: [siege.{name}] has no tactics"));
        }
        let skipped = battle.skipped_tactics(side).iter();
        warnings.extend(skipped.map(|(place, cause)| format!("{name}'s tactic {} was not played: {cause}", place + 1)));
    }
    for shot in Shot::ALL {
        let (kind, asked) = (shot.name(), script.iter().filter(|scripted| scripted.shot == shot).count());
        let fired = battle.shot_records().iter().filter(|record| record.side == Side::Blue && record.shot == shot);
        let unfired = asked.saturating_sub(fired.count());
        let cause = match battle.ammunition(Side::Blue, shot) {
            _ if unfired == 0 => continue,
            _ if !battle.offers(Side::Blue, shot) => format!("blue has no {kind} in `shots` or `stock`"),
            Some(0) => format!("blue had no {kind} left"),
            _ if level.sides[Side::Blue.index()].resupply.of(shot) > 0 => {
                format!("no {kind} had come back yet, or the battle ended first")
            }
            _ if battle.outcome().is_none() => format!("--seconds stopped the battle at step {}", battle.steps()),
            _ => format!("the battle ended at step {}", battle.steps()),
        };
        warnings.push(format!("{unfired} of {asked} --shot with {kind} not fired: {cause}"));
    }
    warnings
}

fn name_of_ending<S: serde::Serializer>(ending: &Option<Ending>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(ending.map_or("stopped", Ending::name))
}

fn cell(point: Vec2) -> [i32; 2] {
    point.cell().into()
}

fn rounded(value: f32, parts: f32) -> f32 {
    (value * parts).round() / parts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::assets::Assets;
    use crate::siege::{Setup, Tuning};

    const LEVEL: &str = "
        version = 1
        size = [640, 360]
        edges = 'sky'
        fill = [{ material = 'bedrock', rect = [0, 300, 640, 60] }]
        [siege.red]
        king = [600, 300]
        [siege.blue]
        king = [40, 300]
        catapult = [120, 300]
        shots = []
        stock = { stone = 1, sand = 1 }";

    /// The report and the warnings, after at most ten seconds.
    fn told(player: Player, tactics: &str, script: &[&str]) -> (String, Vec<String>) {
        let text = format!("{LEVEL}\ntactics = [{tactics}]");
        let assets = Assets::builtin();
        let level = Level::parse_alone("a.toml", text.as_bytes(), &assets).unwrap();
        let setup = Setup { players: [player, Player::Idle], ..Setup::default() };
        let mut battle = Battle::new(&level, setup, Tuning::load(&assets));
        let script: Vec<ScriptedShot> = script.iter().map(|shot| shot.parse().unwrap()).collect();
        battle.follow_script(&script);
        while battle.outcome().is_none() && battle.steps() < 600 {
            battle.step();
        }
        let report = Report::new("a".into(), &level, &battle, &StepTimes::default()).to_string();
        (report, unplayed_moves(&level, &battle, &script))
    }

    #[test]
    fn a_level_without_tactics_is_not_said_to_have_spent_its_shots() {
        let (report, warnings) = told(Player::Tactics, "", &[]);
        assert!(report.contains("the tactics were played out"), "{report}");
        assert_eq!(warnings, ["blue does nothing: [siege.blue] has no tactics"]);
    }

    #[test]
    fn a_skipped_tactic_has_its_own_cause() {
        for (tactic, cause) in [
            ("{ shot = 'bomb', at = [300, 290] }", "it has no bomb in `shots` or `stock`"),
            ("{ shot = 'sand', at = [300, 290], times = 2 }", "it had no sand left"),
            ("{ shot = 'stone', at = [300, 20], degrees = 5 }", "no throw reaches its `at`"),
            ("{ recruit = 'sapper' }", "it has no sapper in `recruits`"),
        ] {
            assert_eq!(told(Player::Tactics, tactic, &[]).1, [format!("blue's tactic 1 was not played: {cause}")]);
        }
    }

    #[test]
    fn an_unfired_shot_has_its_own_cause() {
        let script = ["1,bomb,45,0.3", "2,stone,45,0.3", "3,stone,45,0.3", "900,sand,45,0.3"];
        let expected = [
            "1 of 2 --shot with stone not fired: blue had no stone left",
            "1 of 1 --shot with bomb not fired: blue has no bomb in `shots` or `stock`",
            "1 of 1 --shot with sand not fired: --seconds stopped the battle at step 600",
        ];
        assert_eq!(told(Player::Idle, "", &script).1, expected);
    }
}
