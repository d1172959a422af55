//! `sandcastle run`: steps a scene or a save with no window, and reports on it.

mod camera;
mod start;
mod text;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use sandcastle_engine::{Save, Simd, World};

use self::camera::{Camera, Layer, Recorder};
use self::start::Start;
use super::Outcome;
use super::output::{self, Output, file_ending_in};
use super::progress::Progress;
use crate::report::{Report, StepTimes};
use crate::shell::assets::Assets;
use crate::siege::SavedSiege;

const EXAMPLES: &str = "\
Examples:
  sandcastle run dam.toml                            Ten seconds of a scene, and a summary
  sandcastle run dam.toml --steps 300 --out dam.gif  Record five seconds
  sandcastle run dam.toml --steps 90 --out dam.sand  Save, to go on later with: sandcastle run dam.sand
  sandcastle run dam.toml --json --every 60          A line of JSON for each second
  sandcastle run dam.toml --out a.png --debug all    The last frame, with what the engine sees";

/// Step a scene or a save with no window, and print a summary
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A scene (.toml), a save (.sand) or a link
    scene: PathBuf,

    /// Steps to take, at 60 a second; 0 reports the scene as loaded
    #[arg(long, value_name = "N", default_value_t = 600)]
    steps: u64,

    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,

    /// With --json: also print a line at the start and after every Nth step
    #[arg(long, value_name = "N", requires = "json")]
    every: Option<NonZeroU64>,

    /// Write the grid's cells as a map of symbols
    #[arg(long, value_name = "OUT.txt")]
    cells: Option<PathBuf>,

    /// Write the last frame (.png), the run (.gif), a save (.sand) or a scene (.toml); may be given more than once
    #[arg(long, value_name = "FILE", value_parser = file_ending_in(&["png", "gif", "sand", "toml"]))]
    out: Vec<PathBuf>,

    /// Draw these debug layers in the pictures
    #[arg(long, value_name = "LAYERS", value_delimiter = ',', requires = "out")]
    debug: Vec<Layer>,

    /// Threads to use [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Which instructions to use; both give the same result
    #[arg(long, value_name = "PATH", default_value = "auto")]
    simd: SimdChoice,
}

#[derive(Clone, Copy, ValueEnum)]
enum SimdChoice {
    /// The widest vectors that this processor has
    Auto,
    /// The plain reference code
    Scalar,
}

pub fn main(arguments: Arguments, assets: &Assets) -> Outcome {
    arguments.run(assets)
}

impl Arguments {
    fn run(&self, assets: &Assets) -> Outcome {
        output::check_apart(self.cells.iter().chain(&self.out))?;
        let is_copied = self.out.iter().any(|path| matches!(output::extension(path).as_str(), "sand" | "toml"));
        let Start { save: Save { mut world, game }, name, is_save, inputs } =
            Start::open(&self.scene, assets, is_copied)?;
        output::warn(assets);
        let cells = self.cells.as_deref().map(|path| Output::new(path, &inputs, assets)).transpose()?;
        let outs = self.out.iter().map(|path| {
            let carries_on_a_save = is_save && output::extension(path) == "sand";
            Output::new(path, if carries_on_a_save { &[] } else { &inputs }, assets)
        });
        let outs = outs.collect::<Outcome<Vec<_>>>()?;
        self.choose_processors(&mut world);

        let mut camera = Camera::new(&self.debug);
        let wants_film = self.out.iter().any(|path| output::extension(path) == "gif");
        let mut recorder = wants_film.then(|| Recorder::new(&world, self.steps)).transpose()?;
        let mut times = StepTimes::default();
        let mut progress = Progress::new(self.steps, "steps");
        let mut has_reader = true;
        for step in 0..self.steps {
            if has_reader && self.every.is_some_and(|every| step % every == 0) {
                has_reader = progress.aside(|| output::print(&Report::new(&world, &times).to_json()))?;
            }
            if !has_reader && cells.is_none() && outs.is_empty() {
                return Ok(());
            }
            if let Some(recorder) = &mut recorder {
                recorder.before_step(step, &world, &mut camera)?;
            }
            times.time(|| world.step());
            assets.warn_of_skipped_actions(&world);
            progress.set(step + 1);
        }
        drop(progress);

        let film = recorder.map(|recorder| recorder.finish(&world, &mut camera)).transpose()?;
        let end = Save { world, game };
        cells.iter().try_for_each(|out| out.write(text::cells(&end.world).as_bytes()))?;
        outs.iter().try_for_each(|out| match out.extension().as_str() {
            "gif" => out.write(film.as_deref().unwrap_or_default()),
            "sand" => out.write(&end.to_bytes()?),
            "toml" => out.write(export(&end, &name, assets)?.as_bytes()),
            _ => out.write(&camera.png(&end.world)?),
        })?;
        let report = Report::new(&end.world, &times);
        output::print(&if self.json { report.to_json() } else { text::summary(&report) })?;
        Ok(())
    }

    fn choose_processors(&self, world: &mut World) {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        world.set_threads(threads.map_or(1, NonZeroUsize::get));
        world.set_simd(match self.simd {
            SimdChoice::Auto => Simd::Auto,
            SimdChoice::Scalar => Simd::Scalar,
        });
    }
}

/// As a scene, with its pieces. `name` is its title if it has none.
fn export(end: &Save, name: &str, assets: &Assets) -> Outcome<String> {
    // Another game's save holds something else here.
    let siege = SavedSiege::from_bytes(&end.game).unwrap_or_else(|error| {
        assets.warn([format!("{name}: the scene is written without its pieces: {error}")]);
        SavedSiege::default()
    });
    Ok(siege.export(&end.world, &Path::new(name).file_stem().unwrap_or_default().to_string_lossy())?)
}
