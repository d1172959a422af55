//! `sandcastle siege`: a battle in a window, or with none for a report or a recording.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use clap::error::ErrorKind;
use sandcastle_engine::STEPS_PER_SECOND;
use serde::Serialize;

use super::output::{self, Output, file_ending_in};
use super::progress::Progress;
use super::{Outcome, siege_film};
use crate::platform;
use crate::report::{self, Account, StepSummary, StepTimes};
use crate::routes::ROUTES;
use crate::shell::app::{App, Context};
use crate::shell::assets::Assets;
use crate::siege::{
    self, Battle, BattleScreen, Difficulty, Harm, Level, Origin, Player, Setup, Side, Source, Spectator, Tuning,
};

const EXAMPLES: &str = "\
Examples:
  sandcastle siege 3                           Play the third level
  sandcastle siege skirmish --difficulty hard  Play on new hills
  sandcastle siege mine.toml --json            Can the bot win my level?
  sandcastle siege mine.toml --out story.png   Six pictures of how it went";

/// A recording goes on for this long after the outcome, while the dust settles.
const AFTERMATH_STEPS: u64 = 2 * STEPS_PER_SECOND as u64;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A campaign level from 1 to 12, "skirmish", or a level's file
    #[arg(default_value = "1")]
    level: PathBuf,

    /// Who plays the blue side: human, bot or idle [default: human, or bot with --json or --out]
    #[arg(long, value_name = "WHO")]
    player: Option<Player>,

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
}

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    /// A number for the campaign, and otherwise the name that was given.
    level: serde_json::Value,
    title: &'a str,
    won: bool,
    winner: Option<Side>,
    cause: Option<Harm>,
    shots: u32,
    stars: u32,
    steps: u64,
    hash: String,
    ledger: BTreeMap<&'a str, Account>,
    step_ms: StepSummary,
}

pub fn main(arguments: Arguments, assets: Assets) -> Outcome {
    let has_window = !arguments.json && arguments.out.is_none();
    if !has_window && arguments.player == Some(Player::Human) {
        clap::Error::raw(ErrorKind::ArgumentConflict, "--player human needs a window, so not --json or --out\n").exit();
    }
    let player = arguments.player.unwrap_or(if has_window { Player::Human } else { Player::Bot });
    let (difficulty, seed) = (arguments.difficulty.unwrap_or_default(), arguments.seed.unwrap_or(0));
    let setup = Setup { players: [player, Player::Bot], difficulty, seed };
    if has_window {
        return play(&arguments, setup, assets);
    }
    let level = arguments.origin(seed).read(&assets)?;
    let battle = Battle::new(&level, setup, Tuning::load(&assets));
    assets.check()?;
    output::warn(&assets);
    let inputs = output::scene_files(&arguments.level, &level.pictures);
    let out = arguments.out.as_deref().map(|path| Output::new(path, &inputs, &assets)).transpose()?;

    let (ended, times) = fight(battle.clone(), &assets);
    if let Some(out) = &out {
        siege_film::write(out, Spectator::new(&assets, &level, battle), ended.steps() + AFTERMATH_STEPS)?;
    }
    let report = arguments.report(&level, &ended, &times);
    output::print(&if arguments.json { serde_json::to_string(&report)? } else { report.summary() }).map(drop)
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

    fn origin(&self, seed: u64) -> Origin {
        match self.number() {
            Some(number) => Origin::Campaign(number),
            None if self.is_skirmish() => Origin::Skirmish { seed },
            None => Origin::File(self.level.clone()),
        }
    }

    fn report<'a>(&self, level: &'a Level, battle: &'a Battle, times: &StepTimes) -> Report<'a> {
        let outcome = battle.outcome();
        let winner = outcome.and_then(|outcome| outcome.winner);
        Report {
            version: 1,
            level: self.number().map_or_else(|| self.level.to_string_lossy().into(), Into::into),
            title: &level.title,
            won: winner == Some(Side::Blue),
            winner,
            cause: outcome.and_then(|outcome| outcome.harm),
            shots: battle.shots_fired(Side::Blue),
            stars: outcome.map_or(0, |outcome| outcome.stars),
            steps: battle.steps(),
            hash: format!("{:016x}", battle.world().hash()),
            ledger: report::ledger(battle.world()),
            step_ms: times.summary(),
        }
    }
}

impl Report<'_> {
    fn summary(&self) -> String {
        let ending = match (self.winner, self.cause) {
            (Some(winner), Some(cause)) => format!("the {} king fell ({})", winner.other().name(), cause.name()),
            (None, Some(_)) => "both kings fell".to_owned(),
            (_, None) => "time ran out".to_owned(),
        };
        let (result, seconds) = (if self.won { "won" } else { "lost" }, self.steps / u64::from(STEPS_PER_SECOND));
        format!("{}: {result} after {seconds} s: {ending}. Shots: {}. Stars: {}.", self.title, self.shots, self.stars)
    }
}

fn play(arguments: &Arguments, setup: Setup, assets: Assets) -> Outcome {
    let mut cx = Context::live(assets, ROUTES);
    let seed = if arguments.is_skirmish() && arguments.seed.is_none() { siege::fresh_seed(&cx) } else { setup.seed };
    let source = Source::open(arguments.origin(seed), &cx.assets)?;
    let difficulty = arguments.difficulty.unwrap_or_else(|| cx.load::<siege::Progress>().difficulty);
    let screen = BattleScreen::new(source, Setup { difficulty, seed, ..setup }, &cx);
    Ok(platform::play(App::new(cx, Box::new(screen)))?)
}

fn fight(mut battle: Battle, assets: &Assets) -> (Battle, StepTimes) {
    let (mut times, mut progress) = (StepTimes::default(), Progress::new(battle.steps_left(), "steps"));
    while battle.outcome().is_none() {
        times.time(|| battle.step());
        assets.warn_of_skipped_actions(battle.world());
        progress.set(battle.steps());
    }
    (battle, times)
}
