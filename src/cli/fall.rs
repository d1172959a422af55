//! `sandcastle fall`: the Sand Fall effect, in a window or to a file.

use std::path::{Path, PathBuf};

use super::output::{self, Output};
use super::progress::Progress;
use super::{Outcome, input};
use crate::platform;
use crate::routes::ROUTES;
use crate::sandfall::cpc::Refusal;
use crate::sandfall::effect::{Fall, PixelMap};
use crate::sandfall::font::Font;
use crate::sandfall::source::{Recipe, Source, text_map, thinned};
use crate::sandfall::{Prompt, cpc, export};
use crate::shell::app::{App, Context, DroppedFile};
use crate::shell::assets::Assets;

const EXAMPLES: &str = "\
Examples:
  sandcastle fall                                  Type at the prompt, and drop it
  sandcastle fall --text \"HELLO\" --out hello.gif   Record the effect with no window
  sandcastle fall map.txt --frames 20 --out 20.txt A text map after exactly 20 frames
  sandcastle fall logo.png --fit --out sand.dsk    A disc for an Amstrad CPC: RUN\"SAND";

/// About how long a solid picture takes to wear away. Only the progress bar needs the guess.
const FRAMES_PER_ROW: u64 = 12;

/// Run the Sand Fall effect on text, a picture or a text map
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A PNG, GIF or JPEG picture, a link, or a text map: . empty, o a grain, # a fixed cell [default: the boot screen]
    input: Option<PathBuf>,

    /// Drop these words in place of the boot screen
    #[arg(long, value_name = "WORDS", conflicts_with = "input", allow_hyphen_values = true)]
    text: Option<String>,

    /// Run exactly this many frames [default: until nothing moves]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,

    /// Open no window, and write the last frame (.txt, .png), the run (.gif), or a CPC's disc (.dsk) or snapshot (.sna)
    #[arg(long, value_name = "FILE", value_parser = output::file_ending_in(&["txt", "png", "gif", "dsk", "sna"]))]
    out: Option<PathBuf>,

    /// Scale the input to the CPC's screen of 320×200
    #[arg(long)]
    fit: bool,

    /// Keep only one grain in N
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    thin: u32,

    /// Leave out the bar that grains land on
    #[arg(long)]
    no_bar: bool,

    /// Take the font from this CPC ROM, of 16K or 32K
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
}

pub fn main(arguments: Arguments, assets: Assets) -> Outcome {
    let font = arguments.rom.as_deref().map(read_font).transpose()?.unwrap_or_default();
    let recipe = Recipe { font, has_bar: !arguments.no_bar, fit: arguments.fit };
    let (name, source) = read_source(&arguments, &recipe)?;
    source.warnings.iter().for_each(|warning| output::note(&format!("warning: {warning}")));
    let map = thinned(&source.map, arguments.thin);
    let Some(out) = &arguments.out else {
        let mut cx = Context::live(assets, ROUTES);
        let prompt = Prompt::new(Source { map, ..source }, recipe, arguments.frames).resumed(&mut cx);
        return Ok(platform::play(App::new(cx, Box::new(prompt)))?);
    };
    let inputs: Vec<PathBuf> = arguments.input.iter().chain(&arguments.rom).cloned().collect();
    let out = Output::new(out, &inputs, &assets)?;
    let (bytes, summary) = match out.extension().as_str() {
        kind @ ("dsk" | "sna") => {
            for_cpc(&map, kind, &arguments).map_err(|refusal| format!("{name}: {}", advice(&refusal, &source.map)))?
        }
        kind => recorded(&map, kind, arguments.frames)?,
    };
    out.write(&bytes)?;
    output::print(&summary).map(drop)
}

fn read_font(path: &Path) -> Outcome<Font> {
    Ok(Font::from_rom(&platform::read_file(path)?).map_err(|cause| format!("{}: {cause}", path.display()))?)
}

/// With the name that errors give it.
fn read_source(arguments: &Arguments, recipe: &Recipe) -> Outcome<(String, Source)> {
    Ok(match (&arguments.input, &arguments.text) {
        (Some(path), _) => {
            let DroppedFile { name, bytes, .. } = input::read(path, &["fall"])?;
            let source = recipe.file(&name, &bytes)?;
            (name, source)
        }
        (None, Some(text)) => ("--text".to_owned(), recipe.text(text)),
        (None, None) => ("the boot screen".to_owned(), recipe.boot_screen()),
    })
}

fn for_cpc(map: &PixelMap, kind: &str, arguments: &Arguments) -> Result<(Vec<u8>, String), Refusal> {
    if arguments.frames.is_some() {
        output::note("warning: --frames is ignored, because a CPC program runs from the first frame to the last");
    }
    let grains = map.count_grains();
    match kind {
        "dsk" => Ok((cpc::disc(map)?, format!("{grains} grains on a disc; start it with RUN\"SAND"))),
        _ => Ok((cpc::snapshot(map)?, format!("{grains} grains in a snapshot"))),
    }
}

/// `whole` is the screen before any thinning.
fn advice(refusal: &Refusal, whole: &PixelMap) -> String {
    match refusal {
        Refusal::TooLarge(..) => format!("{refusal}; --fit scales it down"),
        Refusal::TooManyGrains(_) => format!("{refusal}; --thin {} keeps few enough", cpc::thinning_needed(whole)),
    }
}

fn recorded(map: &PixelMap, kind: &str, frames: Option<u64>) -> Outcome<(Vec<u8>, String)> {
    let fall = run(map, frames);
    let bytes = match kind {
        "txt" => text_map::write(&fall).into_bytes(),
        "png" => export::png(&fall, map)?,
        _ => {
            let mut progress = Progress::new(fall.frames(), "frames");
            export::gif(map, fall.frames(), |frame| progress.set(frame))?
        }
    };
    let (moving, resting) = fall.moving_and_resting();
    let (frames, gone) = (frames.unwrap_or(fall.frames()), fall.gone());
    Ok((bytes, format!("{frames} frames: {moving} grains move, {resting} rest and {gone} have left the screen")))
}

/// Stops early after a frame in which nothing moves, since all later ones are the same.
fn run(map: &PixelMap, frames: Option<u64>) -> Fall {
    let (mut fall, limit) = (Fall::scan(map), frames.unwrap_or(u64::MAX));
    let mut progress = Progress::new(limit.min(FRAMES_PER_ROW * map.height() as u64), "frames");
    while fall.frames() < limit && fall.step() {
        progress.set(fall.frames());
    }
    fall
}
