//! `sandcastle puzzle`: a Sand Fall puzzle, in a window or played by the bot.

use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use sandcastle_engine::STEPS_PER_SECOND;
use serde_json::json;

use super::output::{self, Output};
use super::progress::Progress;
use super::{Outcome, input};
use crate::platform;
use crate::recording::Film;
use crate::routes::ROUTES;
use crate::sandfall::puzzle::sketch::Marks;
use crate::sandfall::puzzle::trial::{Trial, Verdict};
use crate::sandfall::puzzle::{Chooser, Play, Puzzle};
use crate::shell::app::{App, Context, Screen};
use crate::shell::assets::{Assets, WatchedFile};

const EXAMPLES: &str = "\
Examples:
  sandcastle puzzle                     Choose from the 20 levels
  sandcastle puzzle mine.toml           Play your own; it is read again whenever you save it
  sandcastle puzzle mine.toml --json    Check that the solution in it wins
  sandcastle puzzle 3 --out 3.gif       Record a level's solution";

/// How long a GIF shows its last picture.
const HOLD: Duration = Duration::from_secs(2);

/// Play a Sand Fall puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A number from 1, a puzzle file or a link [default: the list of levels, or 1 for a bot]
    level: Option<PathBuf>,

    /// Who plays [default: human in a window, bot without]
    #[arg(long, value_enum, ignore_case = true)]
    player: Option<Player>,

    /// Open no window, and print the result as one line of JSON
    #[arg(long)]
    json: bool,

    /// Open no window, and record the run
    #[arg(long, value_name = "OUT.gif", value_parser = output::file_ending_in(&["gif"]))]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Player {
    /// You
    Human,
    /// Plays the solution that the level holds
    Bot,
    /// Draws nothing
    Idle,
}

pub fn main(arguments: Arguments, assets: Assets) -> Outcome {
    let has_window = !arguments.json && arguments.out.is_none();
    let player = arguments.player.unwrap_or(if has_window { Player::Human } else { Player::Bot });
    if player == Player::Human && !has_window {
        let cause = "--player human needs a window, and --json and --out open none\n";
        clap::Error::raw(ErrorKind::ArgumentConflict, cause).exit();
    }
    let level = arguments.level.clone().unwrap_or_else(|| "1".into());
    let (puzzle, file) = match level.to_str().and_then(|text| text.parse().ok()) {
        Some(number) => (Puzzle::numbered(number, &assets)?, None),
        None => {
            let file = input::read(&level, &["puzzle"])?;
            (Puzzle::from_file(&file.name, &file.bytes)?, Some(file))
        }
    };
    assets.check()?;
    let marks: Marks = puzzle.level.solution.iter().copied().filter(|_| player == Player::Bot).collect();
    if !has_window {
        assets.warn(&puzzle.level.warnings);
        return play_unseen(&arguments, file.map(|file| file.name), puzzle, marks, assets);
    }
    let mut cx = Context::live(assets, ROUTES);
    let file = file.and_then(|file| file.path).map(WatchedFile::new);
    let screen: Box<dyn Screen> = match player {
        Player::Human if arguments.level.is_none() => Box::new(Chooser::new(&mut cx)),
        Player::Human => Box::new(Play::resumed(puzzle, &mut cx).watching(file)),
        Player::Bot | Player::Idle => Box::new(Play::new(puzzle).watching(file).showing(marks)),
    };
    Ok(platform::play(App::new(cx, screen))?)
}

fn play_unseen(arguments: &Arguments, file: Option<String>, puzzle: Puzzle, marks: Marks, assets: Assets) -> Outcome {
    let (level, used) = (puzzle.level.clone(), marks.len());
    let mut trial = Trial::new(level.clone(), &marks);
    let (has_won, frames) = (trial.finish() == Verdict::Won, trial.fall().frames());
    let report = json!({
        "version": 1, "level": puzzle.number.map_or(json!(file), |number| json!(number)),
        "name": level.name, "won": has_won, "steps": frames, "ink": level.ink, "ink_used": used,
        "stars": if has_won { level.stars(used) } else { 0 }, "cups": trial.tallies(),
    });
    if let Some(out) = &arguments.out {
        let out = Output::new(out, arguments.level.as_slice(), &assets)?;
        out.write(&record(Play::new(puzzle).showing(marks), frames, assets)?)?;
    }
    let outcome = if has_won { "won" } else { "lost" };
    let summary = format!("{}: {outcome} after {frames} frames, with {used} of {} ink", level.name, level.ink);
    output::print(&if arguments.json { report.to_string() } else { summary }).map(drop)
}

fn record(play: Play, frames: u64, assets: Assets) -> Outcome<Vec<u8>> {
    let mut app = App::new(Context::headless(assets), Box::new(play));
    let [width, height] = app.viewport().canvas;
    let (mut film, mut progress) = (Film::new(width, height)?, Progress::new(frames, "frames"));
    for frame in 0..frames {
        film.add(app.draw().bytes(), Duration::from_secs(Play::STEPS_PER_FRAME.into()) / STEPS_PER_SECOND)?;
        (0..Play::STEPS_PER_FRAME).for_each(|_| app.step());
        progress.set(frame);
    }
    film.add(app.draw().bytes(), HOLD)?;
    Ok(film.finish()?)
}
