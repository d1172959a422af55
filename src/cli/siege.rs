//! `sandcastle siege`: a battle in a window, or with none for a report or a recording.

use std::path::PathBuf;

use clap::Args;
use clap::error::ErrorKind;
use sandcastle_engine::STEPS_PER_SECOND;

use super::output::{self, Output, file_ending_in};
use super::progress::Progress;
use super::siege_report::{Report, unplayed_moves};
use super::{Outcome, input, siege_film};
use crate::platform;
use crate::report::StepTimes;
use crate::routes::ROUTES;
use crate::shell::app::{App, Context};
use crate::shell::assets::Assets;
use crate::siege::{
    self, Battle, BattleScreen, CAMPAIGN_LEVELS, Difficulty, Origin, Player, ScriptedShot, Setup, Source, Spectator,
    Tuning,
};

const EXAMPLES: &str = "\
Examples:
  sandcastle siege 3                                  Play the third level
  sandcastle siege skirmish --difficulty hard         Play on new hills
  sandcastle siege mine.toml --player tactics --json  Does my level's idea win?
  sandcastle siege mine.toml --out story.png          Six pictures of how it went
  sandcastle siege 1 --shot 30,stone,25,0.7 --seconds 10
                                                      Where does this shot land?";

/// A recording goes on for this long after the outcome, while the dust settles.
const AFTERMATH_STEPS: u64 = 2 * STEPS_PER_SECOND as u64;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[arg(default_value = "1", help = format!(
        "A campaign level from 1 to {CAMPAIGN_LEVELS}, \"skirmish\", or a level's file or link"
    ))]
    level: PathBuf,

    /// Who plays the blue side: human, bot, tactics (the level's, and nothing after them) or idle
    /// [default: human, or bot with no window]
    #[arg(long, value_name = "WHO")]
    player: Option<Player>,

    /// Who plays the red side: bot, tactics or idle
    #[arg(long, value_name = "WHO", default_value = "bot", value_parser = enemy)]
    enemy: Player,

    /// Play with no window, and have blue fire this: 60 steps a second, degrees above level toward the enemy, power
    /// from 0 to 1. May be repeated
    #[arg(long, value_name = "STEP,KIND,DEGREES,POWER", conflicts_with = "player", allow_hyphen_values = true)]
    shot: Vec<ScriptedShot>,

    /// Play with no window, and stop after this many seconds of the battle
    #[arg(long, value_name = "N", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,

    /// The enemy's skill: easy, normal or hard
    #[arg(long, value_name = "SKILL")]
    difficulty: Option<Difficulty>,

    /// Decides the gusts, the bots' errors, and a skirmish's hills and castles
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Play with no window, and print the result as one line of JSON
    #[arg(long)]
    json: bool,

    /// Play with no window, and write the battle (.gif) or six pictures of it (.png)
    #[arg(long, value_name = "FILE", value_parser = file_ending_in(&["gif", "png"]))]
    out: Option<PathBuf>,

    #[command(flatten)]
    framing: siege_film::Framing,
}

pub fn main(arguments: Arguments, assets: Assets) -> Outcome {
    let has_window =
        !arguments.json && arguments.out.is_none() && arguments.shot.is_empty() && arguments.seconds.is_none();
    if !has_window && arguments.player == Some(Player::Human) {
        let cause = "--player human needs a window, so not --json, --out or --seconds\n";
        clap::Error::raw(ErrorKind::ArgumentConflict, cause).exit();
    }
    let player = arguments.player.unwrap_or(match (has_window, arguments.shot.is_empty()) {
        (true, _) => Player::Human,
        (false, true) => Player::Bot,
        (false, false) => Player::Idle,
    });
    let (difficulty, seed) = (arguments.difficulty.unwrap_or_default(), arguments.seed.unwrap_or(0));
    let setup = Setup { players: [player, arguments.enemy], difficulty, seed };
    if has_window {
        return play(&arguments, setup, assets);
    }
    let origin = arguments.origin(seed)?;
    let level = origin.read(&assets)?;
    let mut battle = Battle::new(&level, setup, Tuning::load(&assets));
    battle.follow_script(&arguments.shot);
    assets.check()?;
    output::warn(&assets);
    let inputs = output::scene_files(&arguments.level, &level.pictures);
    let out = arguments.out.as_deref().map(|path| Output::new(path, &inputs, &assets)).transpose()?;

    let filming = out.map(|out| (out, battle.clone()));
    let times = fight(&mut battle, arguments.seconds, &assets);
    for warning in unplayed_moves(&level, &battle, &arguments.shot) {
        output::note(&format!("warning: {warning}"));
    }
    if let Some((out, start)) = filming {
        let aftermath = battle.outcome().map_or(0, |_| AFTERMATH_STEPS);
        let spectator = Spectator::new(&assets, &level, start, arguments.framing.view)?;
        siege_film::write(&out, spectator, &arguments.framing, battle.steps() + aftermath)?;
    }
    let name = match origin {
        Origin::Campaign(number) => number.into(),
        Origin::Upload { name, .. } => name.into(),
        _ => arguments.level.to_string_lossy().into(),
    };
    let report = Report::new(name, &level, &battle, &times);
    output::print(&if arguments.json { serde_json::to_string(&report)? } else { report.to_string() }).map(drop)
}

impl Arguments {
    /// `None` for a file. A number too large for any campaign is still a number.
    fn number(&self) -> Option<u32> {
        let digits =
            self.level.to_str().filter(|text| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()));
        digits.map(|digits| digits.parse().unwrap_or(u32::MAX))
    }

    fn is_skirmish(&self) -> bool {
        self.level.as_os_str().eq_ignore_ascii_case("skirmish")
    }

    fn origin(&self, seed: u64) -> Outcome<Origin> {
        Ok(match self.number() {
            Some(number) => Origin::Campaign(number),
            None if self.is_skirmish() => Origin::Skirmish { seed },
            None => match input::linked(&self.level, input::WORLDS)? {
                Some(file) => Origin::from(&file),
                None => Origin::File(self.level.clone()),
            },
        })
    }
}

fn play(arguments: &Arguments, setup: Setup, assets: Assets) -> Outcome {
    let mut cx = Context::live(assets, ROUTES);
    let seed = if arguments.is_skirmish() && arguments.seed.is_none() { siege::fresh_seed(&cx) } else { setup.seed };
    let source = Source::open(arguments.origin(seed)?, &cx.assets)?;
    let difficulty =
        arguments.difficulty.unwrap_or_else(|| siege::Progress::setup_for(&source.origin, &mut cx).difficulty);
    let screen = BattleScreen::new(source, Setup { difficulty, seed, ..setup }, &cx);
    Ok(platform::play(App::new(cx, Box::new(screen)))?)
}

/// Plays until the outcome, or for so many seconds.
fn fight(battle: &mut Battle, seconds: Option<f64>, assets: &Assets) -> StepTimes {
    let last_step = seconds.map_or(u64::MAX, |seconds| (seconds * f64::from(STEPS_PER_SECOND)).round() as u64);
    let (mut times, mut progress) = (StepTimes::default(), Progress::new(battle.steps_left().min(last_step), "steps"));
    while battle.outcome().is_none() && battle.steps() < last_step {
        times.time(|| battle.step());
        assets.warn_of_skipped_actions(battle.world());
        progress.set(battle.steps());
    }
    times
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or_else(|| "it must be a number of seconds, from 0 up".to_owned())
}

fn enemy(text: &str) -> Result<Player, String> {
    let player = text.parse().ok().filter(|&player| player != Player::Human);
    player.ok_or_else(|| "it must be one of: bot, tactics, idle".to_owned())
}
