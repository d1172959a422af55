//! The ways into the program from a page, which has no command line. `web/main.js` calls them.

use wasm_bindgen::prelude::*;

use crate::routes::ROUTES;
use crate::shell::app::{App, Context};
use crate::shell::assets::Assets;
use crate::{platform, report};

/// Starts the game where an address says, or at the title if that is wrong.
#[wasm_bindgen]
pub fn start(address: &str) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| platform::show_failure(&panic.to_string())));
    let mut cx = Context::live(Assets::builtin(), ROUTES).with_address_bar(platform::PageAddress);
    let screen = cx.screen_at(address).map_err(|problem| JsError::new(&problem))?;
    platform::play(App::new(cx, screen))
}

/// Steps a scene, and gives the report that `sandcastle run --json` would.
#[wasm_bindgen]
pub fn run(scene: &str, steps: u32) -> Result<String, JsError> {
    Ok(report::run_text(scene, steps.into(), &Assets::builtin().materials())?)
}
