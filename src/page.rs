//! The ways into the program from a page, which has no command line. `web/main.js` calls them.

use wasm_bindgen::prelude::*;

use crate::routes::{self, ROUTES};
use crate::shell::app::{App, Context, Link};
use crate::shell::assets::Assets;
use crate::{platform, report};

/// Starts the game where a link says, or at the title if the link is wrong.
#[wasm_bindgen]
pub fn start(mode: String, level: Option<String>, text: Option<String>) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| platform::show_failure(&panic.to_string())));
    let mut cx = Context::live(Assets::builtin(), ROUTES);
    let screen = (ROUTES.open)(&Link { mode, level, text, selected: None }, &mut cx).unwrap_or_else(|problem| {
        cx.toast(problem);
        routes::home(&mut cx)
    });
    platform::play(App::new(cx, screen))
}

/// Steps a scene, and gives the report that `sandcastle run --json` would.
#[wasm_bindgen]
pub fn run(scene: &str, steps: u32) -> Result<String, JsError> {
    Ok(report::run_text(scene, steps.into(), &Assets::builtin().materials())?)
}
