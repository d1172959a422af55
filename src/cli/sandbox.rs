//! `sandcastle sandbox`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Outcome, input};
use crate::platform;
use crate::routes::ROUTES;
use crate::sandbox::{Sandbox, Source};
use crate::shell::app::{App, Context};
use crate::shell::assets::Assets;

const EXAMPLES: &str = "\
Examples:
  sandcastle sandbox                 A castle on a hill, and every tool
  sandcastle sandbox hourglass       A scene from the gallery
  sandcastle sandbox mine.toml       A scene or a level, reloaded whenever you save it
  sandcastle sandbox mine.sand       Go on from a save";

/// Paint, dig, blast and build in a world, and see what the engine does
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A scene, a siege level, a save (.sand), a picture, a link, or the name of a scene in the gallery
    scene: Option<PathBuf>,
}

pub fn main(arguments: Arguments, assets: Assets) -> Outcome {
    let mut cx = Context::live(assets, ROUTES);
    let sandbox = match arguments.scene {
        Some(path) => Sandbox::new(open(&path, &cx.assets)?, &mut cx),
        None => Sandbox::example(None, &mut cx)?,
    };
    Ok(platform::play(App::new(cx, Box::new(sandbox)))?)
}

fn open(path: &Path, assets: &Assets) -> Result<Source, String> {
    let name = path.display().to_string();
    if !path.is_file() && !name.contains(['.', '/', '\\', '#']) {
        return Source::example(&name, assets);
    }
    Source::file(&input::read(path, input::WORLDS)?, assets)
}
