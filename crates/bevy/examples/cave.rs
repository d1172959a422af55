//! A platformer in a cave of 4096×2048, in which a miner digs, swims, floods a tunnel and brings down a roof.
//!
//! ```sh
//! cargo run --release --features window --example cave            # play
//! cargo run --release --features window --example cave -- demo    # watch it play itself
//! cargo run --release --features window --example cave -- bench   # time that, with no window
//! ```
#![allow(clippy::type_complexity, reason = "a query reads best where it is used")]

mod cave {
    pub mod autopilot;
    pub mod bench;
    pub mod hero;
    pub mod hud;
    pub mod level;
    pub mod noise;
    pub mod props;
    pub mod rock;
    pub mod scenery;
    pub mod sprites;
}

use bevy::prelude::*;
use sandcastle_bevy::prelude::*;

use cave::{autopilot, bench, hero, hud, props, scenery};

fn main() -> AppExit {
    let player = match std::env::args().nth(1).as_deref() {
        None => hero::keyboard,
        Some("demo") => autopilot::plugin,
        Some("bench") => return bench::run(),
        Some(other) => {
            eprintln!("There is no mode \"{other}\". Give none, \"demo\" or \"bench\".");
            return AppExit::error();
        }
    };
    let window = Window { title: "The Deep Seam".into(), ..default() };
    let no_files = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(no_files))
        .add_plugins((SandcastlePlugins, props::plugin, hero::plugin, player, scenery::plugin, hud::plugin))
        // After a stall, catch up five steps at most.
        .insert_resource(Time::<Virtual>::from_max_delta(std::time::Duration::from_secs(5) / 60))
        .run()
}
