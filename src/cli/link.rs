//! `sandcastle link`: an address that holds a whole file.

use std::io;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use sandcastle_engine::{Document, Materials, Save, Scene, decode_text};
use serde::de::IgnoredAny;

use super::{Outcome, input, output};
use crate::picture;
use crate::platform::{self, LocalStore};
use crate::sandfall::puzzle::Puzzle;
use crate::sandfall::source::Recipe;
use crate::shell::app::{DroppedFile, Link, Settings, site_of};
use crate::shell::assets::Assets;
use crate::shell::storage::Storage;
use crate::siege::{Origin, SavedSiege};

const EXAMPLES: &str = "\
Examples:
  sandcastle link cart.sand --site https://example.org/sandcastle/   A link for a browser
  sandcastle link level.toml                                         With the site from the game's settings
  sandcastle run \"$(sandcastle link dam.toml)\"                       A link serves wherever a file does";

/// Print an address that holds a whole scene, save, level, puzzle, picture or text map
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The file, or a link to lead to another site
    file: PathBuf,

    /// The address of the game's page [default: the one in the game's settings]
    #[arg(long, value_name = "URL", value_parser = |text: &str| site_of(text).map(str::to_owned))]
    site: Option<String>,
}

pub fn main(arguments: Arguments, assets: &Assets) -> Outcome {
    let site = arguments.site.unwrap_or_else(|| Storage::new(LocalStore::usual()).load::<Settings>().site);
    let Ok(site) = site_of(&site) else {
        let cause = "a link needs --site URL, the address of the game's page, since the settings name none\n";
        clap::Error::raw(ErrorKind::MissingRequiredArgument, cause).exit();
    };
    let link = match input::link(&arguments.file)? {
        Some(link) => link,
        None => link_to(input::file(&arguments.file)?, assets)?,
    };
    let too_long = |cause| format!("{}: {cause}; send the file instead", arguments.file.display());
    output::print(&format!("{site}{}", link.to_address().map_err(too_long)?)).map(drop)
}

/// To the mode that the file is for. The file is opened first, so that its mistakes are found by its author.
fn link_to(file: DroppedFile, assets: &Assets) -> Outcome<Link> {
    let DroppedFile { name, bytes, .. } = &file;
    let mode = if Save::is_save(bytes) || output::extension(Path::new(name)) == "sand" {
        Save::from_bytes(name, bytes).map(|_| "sandbox")?
    } else if picture::is_picture(name, bytes) || !is_toml(&file) {
        Recipe { fit: true, ..Recipe::default() }.file(name, bytes).map(|_| "fall")?
    } else if Document::parse(name, bytes)?.read::<Option<IgnoredAny>>("map")?.is_some() {
        Puzzle::from_file(name, bytes).map(|_| "puzzle")?
    } else {
        return link_to_scene(&file, assets);
    };
    Ok(Link::holding(mode, name, bytes))
}

/// A text map has no `=`.
fn is_toml(file: &DroppedFile) -> bool {
    output::extension(Path::new(&file.name)) == "toml" || decode_text(&file.bytes).contains('=')
}

/// A scene that needs pictures, or the materials of `--assets`, goes as the world that it builds.
fn link_to_scene(DroppedFile { name, bytes, .. }: &DroppedFile, assets: &Assets) -> Outcome<Link> {
    let path = Path::new(name);
    let read_beside =
        |picture: &str| platform::read_file(&path.with_file_name(picture.replace('\\', "/"))).map_err(io::Error::other);
    let (world, siege, warnings) = SavedSiege::build(&Scene::parse(name, bytes, &assets.materials(), read_beside)?)?;
    assets.warn(warnings);
    let alone = input::lone_scene(name, bytes, &Materials::builtin()).and_then(|scene| SavedSiege::build(&scene));
    let is_whole = alone.is_ok_and(|(alone, ..)| alone.hash() == world.hash());
    if !is_whole && siege.rules.is_none() {
        // Only a save goes on to the same bits, but it is many times the size of an export.
        let save = Save { world: world.clone(), game: Vec::new() }.to_bytes()?;
        let link = Link::holding("sandbox", &path.with_extension("sand").to_string_lossy(), &save);
        if link.to_address().is_ok() {
            return Ok(link);
        }
    }
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let bytes = if is_whole { bytes.clone() } else { siege.export(&world, &title)?.into_bytes() };
    if !is_whole {
        assets.warn([format!("{name}: it needs other files, so the link holds its export")]);
    }
    let scene = DroppedFile { name: name.clone(), bytes, path: None };
    let warn = |problem| assets.warn([format!("{problem}; so the link opens in the sandbox")]);
    let is_level = siege.rules.is_some() && Origin::from(&scene).read(assets).map_err(warn).is_ok();
    Ok(Link { file: Some(scene), ..Link::to(if is_level { "siege" } else { "sandbox" }) })
}
