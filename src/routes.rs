//! Which screen is which: the one place that knows all of the game's modes.

use crate::sandbox::Sandbox;
use crate::sandfall::{Crumble, Prompt, puzzle};
use crate::shell::app::{App, Context, Link, Routes, Screen, Transition};
use crate::shell::assets::Assets;
use crate::shell::ui::Canvas;
use crate::siege::{self, TitleScreen};

/// What the shell is handed, so that it need name no game.
pub const ROUTES: Routes = Routes { open, transition };

/// The first screen.
pub fn home(cx: &mut Context) -> Box<dyn Screen> {
    Box::new(TitleScreen::new(cx))
}

/// The screen that a link names.
fn open(link: &Link, cx: &mut Context) -> Result<Box<dyn Screen>, String> {
    match link.mode.as_str() {
        "" => Ok(home(cx)),
        "siege" => siege::open(link, cx),
        "puzzle" => puzzle::open(link, cx),
        "fall" => Ok(Box::new(Prompt::open(link, cx)?)),
        "sandbox" => Ok(Box::new(Sandbox::open(link, cx)?)),
        other => Err(format!("There is no mode \"{other}\". Try siege, puzzle, sandbox or fall.")),
    }
}

/// How the old screen gives way to the next.
fn transition(old: &Canvas) -> Option<Box<dyn Transition>> {
    Some(Box::new(Crumble::new(old)))
}

/// What is recorded when there is no display, and for how many steps.
pub fn demo(assets: Assets) -> Result<(App, u32), String> {
    siege::demo(assets)
}
