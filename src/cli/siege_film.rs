//! What `sandcastle siege --out` writes.

use std::time::Duration;

use sandcastle_engine::STEPS_PER_SECOND;

use super::Outcome;
use super::output::Output;
use super::progress::Progress;
use crate::recording::{self, Film};
use crate::shell::ui::Canvas;
use crate::siege::Spectator;

/// Twenty frames a second.
const STEPS_PER_FRAME: u32 = 3;
const PANELS: i32 = 6;

/// Shows the battle up to its step `steps`, in the way that the file's name asks for.
pub fn write(out: &Output<'_>, spectator: Spectator, steps: u64) -> Outcome {
    let bytes = if out.extension() == "gif" { film(spectator, steps) } else { storyboard(spectator, steps) };
    out.write(&bytes?)
}

fn film(mut spectator: Spectator, steps: u64) -> Outcome<Vec<u8>> {
    let bounds = spectator.bounds();
    let (mut film, mut progress) = (Film::new(bounds.w as u32, bounds.h as u32)?, Progress::new(steps, "steps"));
    for step in (0..=steps).step_by(STEPS_PER_FRAME as usize) {
        film.add(spectator.picture_at(step).bytes(), Duration::from_secs(STEPS_PER_FRAME.into()) / STEPS_PER_SECOND)?;
        progress.set(step);
    }
    Ok(film.finish()?)
}

/// Six even moments, in two columns.
fn storyboard(mut spectator: Spectator, steps: u64) -> Outcome<Vec<u8>> {
    let bounds = spectator.bounds();
    let mut sheet = Canvas::new(2 * bounds.w, PANELS / 2 * bounds.h);
    for index in 0..PANELS {
        let panel = spectator.picture_at(steps * index as u64 / (PANELS - 1) as u64);
        sheet.blit(panel, index % 2 * bounds.w, index / 2 * bounds.h, 1);
    }
    Ok(recording::png(sheet.bytes(), sheet.width() as u32, sheet.height() as u32)?)
}
