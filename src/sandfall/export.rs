//! A run as a PNG or a GIF.

use std::time::Duration;

use super::effect::{Fall, PixelMap};
use super::look;
use crate::recording::{self, Film, RecordingError};
use crate::shell::ui::Canvas;

/// The CPC's 50 Hz, which is also the fastest that browsers play a GIF.
const FRAME: Duration = Duration::from_millis(20);
/// Time to read the first screen and to see the last, before the GIF loops.
const HOLD: Duration = Duration::from_secs(1);
/// A longer run is sped up to this many pictures, which last half a minute.
const MOST_PICTURES: u64 = 1500;
/// Holds a large screen's GIF to seconds of work, by giving it fewer pictures.
const MOST_PIXELS: u64 = 300_000_000;

/// A frame of the run that began as `start`.
pub fn png(fall: &Fall, start: &PixelMap) -> Result<Vec<u8>, RecordingError> {
    png_of(&look::picture(fall, look::paper(start)))
}

pub fn png_of(picture: &Canvas) -> Result<Vec<u8>, RecordingError> {
    recording::png(picture.bytes(), picture.width() as u32, picture.height() as u32)
}

/// The first `frames` frames of a run. `progress` is told each frame that is recorded.
pub fn gif(map: &PixelMap, frames: u64, mut progress: impl FnMut(u64)) -> Result<Vec<u8>, RecordingError> {
    let (mut fall, paper) = (Fall::scan(map), look::paper(map));
    let pictures = (MOST_PIXELS / (map.width() * map.height()) as u64).min(MOST_PICTURES);
    let stride = frames.div_ceil(pictures);
    let mut film = Film::new(map.width() as u32, map.height() as u32)?;
    film.add(look::picture(&fall, paper).bytes(), HOLD)?;
    while fall.frames() < frames {
        fall.run(stride.min(frames - fall.frames()));
        film.add(look::picture(&fall, paper).bytes(), if fall.frames() < frames { FRAME } else { HOLD })?;
        progress(fall.frames());
    }
    film.finish()
}
