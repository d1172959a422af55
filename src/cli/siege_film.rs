//! What `sandcastle siege --out` writes.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use sandcastle_engine::STEPS_PER_SECOND;

use super::Outcome;
use super::output::Output;
use super::progress::Progress;
use crate::recording::{self, Film};
use crate::shell::ui::{Canvas, Rect};
use crate::siege::Spectator;

/// Twenty frames a second.
const STEPS_PER_FRAME: u32 = 3;
const PANELS: i32 = 6;
/// No level lasts longer.
const MOST_SECONDS: f64 = 3600.0;

#[derive(Args)]
pub struct Framing {
    /// With --out: show only this part of the world
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", requires = "out", value_parser = view)]
    pub view: Option<Rect>,

    /// With --out: show only the time between these seconds, which may lie past the battle's end
    #[arg(long, value_name = "FROM,TO", requires = "out", value_parser = between)]
    between: Option<RangeInclusive<u64>>,
}

fn view(text: &str) -> Result<Rect, String> {
    match numbers::<u16, 4>(text).map(|numbers| numbers.map(i32::from)) {
        Some([x, y, width, height]) if width > 0 && height > 0 => Ok(Rect::new(x, y, width, height)),
        _ => Err("it must be four whole numbers of pixels, as in 480,0,640,360".to_owned()),
    }
}

/// In steps.
fn between(text: &str) -> Result<RangeInclusive<u64>, String> {
    let step = |seconds: f64| (seconds * f64::from(STEPS_PER_SECOND)).round() as u64;
    match numbers::<f64, 2>(text) {
        Some([from, to]) if 0.0 <= from && from <= to && to <= MOST_SECONDS => Ok(step(from)..=step(to)),
        _ => Err(format!("it must be two times in order, from 0 to {MOST_SECONDS} seconds, as in 12,25.5")),
    }
}

fn numbers<T: std::str::FromStr, const COUNT: usize>(text: &str) -> Option<[T; COUNT]> {
    text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// Shows the battle, up to `last_step` unless the framing says otherwise, in the way that the file's name asks for.
pub fn write(out: &Output<'_>, spectator: Spectator, framing: &Framing, last_step: u64) -> Outcome {
    let steps = framing.between.clone().unwrap_or(0..=last_step);
    let bytes = if out.extension() == "gif" { film(spectator, steps) } else { storyboard(spectator, steps) };
    out.write(&bytes?)
}

fn film(mut spectator: Spectator, steps: RangeInclusive<u64>) -> Outcome<Vec<u8>> {
    let bounds = spectator.bounds();
    let (mut film, mut progress) = (Film::new(bounds.w as u32, bounds.h as u32)?, Progress::new(*steps.end(), "steps"));
    for step in steps.step_by(STEPS_PER_FRAME as usize) {
        film.add(spectator.picture_at(step).bytes(), Duration::from_secs(STEPS_PER_FRAME.into()) / STEPS_PER_SECOND)?;
        progress.set(step);
    }
    Ok(film.finish()?)
}

/// Six even moments, in two columns.
fn storyboard(mut spectator: Spectator, steps: RangeInclusive<u64>) -> Outcome<Vec<u8>> {
    let (bounds, (first, last)) = (spectator.bounds(), steps.into_inner());
    let mut sheet = Canvas::new(2 * bounds.w, PANELS / 2 * bounds.h);
    for index in 0..PANELS {
        let panel = spectator.picture_at(first + (last - first) * index as u64 / (PANELS - 1) as u64);
        sheet.blit(panel, index % 2 * bounds.w, index / 2 * bounds.h, 1);
    }
    Ok(recording::png(sheet.bytes(), sheet.width() as u32, sheet.height() as u32)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_framing_is_read_or_refused() {
        assert_eq!(view("480, 0,640,360"), Ok(Rect::new(480, 0, 640, 360)));
        assert_eq!(between("1,2.5"), Ok(60..=150));
        assert!(
            ["", "1,2,3", "0,0,0,9", "-1,0,9,9", "0,0,9,99999", "1,2,3,4,5"].iter().all(|text| view(text).is_err())
        );
        assert!(["", "3", "5,4", "-1,2", "0,nan", "0,inf", "0,3601"].iter().all(|text| between(text).is_err()));
    }
}
