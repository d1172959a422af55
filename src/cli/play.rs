//! `sandcastle` with no subcommand: the game, or a recording of it where there is no display.

use std::time::Duration;

use sandcastle_engine::STEPS_PER_SECOND;

use super::{Outcome, output};
use crate::platform::{self, Display};
use crate::recording::Film;
use crate::routes::{self, ROUTES};
use crate::shell::app::{App, Context};
use crate::shell::assets::Assets;

/// Twenty frames a second.
const STEPS_PER_FRAME: u32 = 3;

pub fn main(assets: Assets) -> Outcome {
    match Display::connect() {
        Ok(display) => {
            let mut cx = Context::live(assets, ROUTES);
            let title = routes::home(&mut cx);
            Ok(display.play(App::new(cx, title))?)
        }
        Err(cause) => {
            output::note(&format!("There is no display ({cause}), so Sandcastle is recording a demo instead."));
            let name = platform::offer_file("sandcastle-demo.gif", &record_demo(assets)?)?;
            output::print(&name).map(drop)
        }
    }
}

fn record_demo(assets: Assets) -> Outcome<Vec<u8>> {
    let (mut app, steps) = routes::demo(assets)?;
    let [width, height] = app.viewport().canvas;
    let mut film = Film::new(width, height)?;
    for _ in 0..steps / STEPS_PER_FRAME {
        (0..STEPS_PER_FRAME).for_each(|_| app.step());
        film.add(app.draw().bytes(), Duration::from_secs(STEPS_PER_FRAME.into()) / STEPS_PER_SECOND)?;
        app.cx.assets.check()?;
    }
    Ok(film.finish()?)
}
