//! `sandcastle assets`: the built-in assets as files to start from.

use std::path::PathBuf;

use super::Outcome;
use super::output::{self, Output};
use crate::shell::assets::Assets;

/// Write the built-in levels, sprites, sounds and materials to a folder, to edit and use with --assets
#[derive(clap::Args)]
pub struct Arguments {
    /// Made if need be. Files that are already there are left as they are
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn main(Arguments { folder }: Arguments) -> Outcome {
    let (mut written, mut kept) = (0, 0);
    for (name, bytes) in Assets::builtin_files() {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            kept += 1;
            continue;
        }
        let parent = path.parent().unwrap_or(&folder);
        std::fs::create_dir_all(parent)
            .map_err(|error| format!("{}: cannot make this folder: {error}", parent.display()))?;
        Output::new(&path, &[], &Assets::builtin())?.write(bytes)?;
        written += 1;
    }
    output::print(&format!("{}: wrote {written} files, and left {kept} that were already there", folder.display()))
        .map(drop)
}
