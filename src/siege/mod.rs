//! The siege. `rules` runs with no window; everything else here shows it and takes the player's input.

mod art;
mod battle;
mod difficulty;
mod gauges;
mod island;
pub mod kit;
mod logo;
mod map;
mod progress;
mod rules;
mod source;
mod spectator;
mod stage;
#[cfg(test)]
mod tests;
mod title;

pub use battle::BattleScreen;
pub use progress::Progress;
pub use rules::{Battle, CAMPAIGN_LEVELS, Difficulty, Harm, Level, Player, SavedSiege, Setup, Side, Tuning};
pub use rules::{Ending, ScriptedShot, Shot, ShotRecord};
pub use source::{Origin, Source, fresh_seed};
pub use spectator::Spectator;
pub use title::TitleScreen;

use crate::shell::app::{App, Context, Link, Screen};
use crate::shell::assets::Assets;

const DEMO_STEPS: u32 = 16 * sandcastle_engine::STEPS_PER_SECOND;

/// A battle, or the campaign's map if the link names none.
pub fn open(link: &Link, cx: &mut Context) -> Result<Box<dyn Screen>, String> {
    let Some(origin) = Origin::of_link(link, cx)? else { return Ok(Box::new(map::MapScreen::new(cx))) };
    let mut setup = Progress::setup_for(&origin, cx);
    if link.level.as_deref().is_some_and(|name| name.eq_ignore_ascii_case(Origin::DUEL)) {
        setup.players = [Player::Human; 2];
    }
    Ok(Box::new(BattleScreen::new(Source::open(origin, &cx.assets)?, setup, cx)))
}

/// The game with no window, in which the bot plays both sides.
pub fn played_by_bots(origin: Origin, assets: Assets) -> Result<App, String> {
    let cx = Context::headless(assets);
    let setup = Setup { players: [Player::Bot; 2], ..Setup::default() };
    let screen = BattleScreen::new(Source::open(origin, &cx.assets)?, setup, &cx);
    Ok(App::new(cx, Box::new(screen)))
}

/// What is recorded where there is no display, and for how many steps.
pub fn demo(assets: Assets) -> Result<(App, u32), String> {
    let mut app = played_by_bots(Origin::Show, assets)?;
    // A shake changes every pixel, and a GIF pays for each.
    app.cx.settings.shake = false;
    Ok((app, DEMO_STEPS))
}
