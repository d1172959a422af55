//! The command line. Each subcommand has a file of its own, with its flags and a `main`.

mod assets;
mod fall;
mod input;
mod link;
pub mod output;
mod play;
pub mod progress;
mod puzzle;
pub mod run;
mod sandbox;
mod siege;
mod siege_film;
mod siege_report;
mod time_siege;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::shell::assets::Assets;

/// How a command ended. An error's text is shown to the user, and the exit status is then 1.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const EXAMPLES: &str = "\
Examples:
  sandcastle                                         Open the game
  sandcastle siege 3                                 Play the third siege
  sandcastle siege skirmish --out battle.gif         Record a battle of two bots
  sandcastle fall --text HELLO --out hello.gif       Let a word fall as sand
  sandcastle assets mine                             Write the built-in scenes and levels to a folder
  sandcastle sandbox mine/scenes/dam.toml            Open a scene, and reload it on each save
  sandcastle run mine/scenes/dam.toml --out dam.gif  Record a scene with no window
  sandcastle link mine.toml --site https://SITE/     An address that holds the whole file

Every command that takes a file takes such a link, in quotes.
Exit status: 0 for success, 1 for bad input or a failed write, 2 for a wrong command line.";

/// A castle siege, a sandbox and Sand Fall, in a world where every pixel is matter.
#[derive(Parser)]
#[command(name = "sandcastle", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// A folder whose files lie over the built-in assets, key by key
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Sandbox(sandbox::Arguments),
    Run(run::Arguments),
    Puzzle(puzzle::Arguments),
    Fall(fall::Arguments),
    /// Play a siege: a campaign level, a skirmish or a file
    Siege(siege::Arguments),
    Link(link::Arguments),
    Assets(assets::Arguments),
    #[command(hide = true)]
    TimeSiege,
}

pub fn main() -> ExitCode {
    match dispatch(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: Arguments) -> Outcome {
    let assets = arguments.assets.as_deref();
    if let Some(folder) = assets.filter(|folder| !folder.is_dir()) {
        return Err(format!("{}: --assets needs a folder, and there is none of this name", folder.display()).into());
    }
    let assets = Assets::open(assets)?;
    output::warn(&assets);
    let outcome = run(arguments.command, assets.clone());
    output::warn(&assets);
    outcome
}

fn run(command: Option<Command>, assets: Assets) -> Outcome {
    match command {
        Some(Command::Sandbox(arguments)) => sandbox::main(arguments, assets),
        Some(Command::Run(arguments)) => run::main(arguments, &assets),
        Some(Command::Puzzle(arguments)) => puzzle::main(arguments, assets),
        Some(Command::Fall(arguments)) => fall::main(arguments, assets),
        Some(Command::Siege(arguments)) => siege::main(arguments, assets),
        Some(Command::Link(arguments)) => link::main(arguments, &assets),
        Some(Command::Assets(arguments)) => assets::main(arguments),
        Some(Command::TimeSiege) => time_siege::main(&assets),
        None => play::main(assets),
    }
}
