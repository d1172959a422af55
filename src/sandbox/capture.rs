//! A GIF that is being recorded.

use std::time::Duration;

use sandcastle_engine::STEPS_PER_SECOND;

use crate::recording::{Film, RecordingError};
use crate::shell::ui::Canvas;

/// Twenty frames a second.
const STEPS_PER_FRAME: u32 = 3;
/// A recording stops by itself, before it is too large to share.
const LONGEST_SECONDS: u32 = 30;

pub struct Recording {
    film: Film,
    /// It keeps its size if the window does not.
    frame: Canvas,
    steps: u32,
}

impl Recording {
    pub fn new(frame: Canvas) -> Result<Self, RecordingError> {
        Ok(Self { film: Film::new(frame.width() as u32, frame.height() as u32)?, frame, steps: 0 })
    }

    /// Call it in every step.
    pub fn step(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result<(), RecordingError> {
        if self.steps.is_multiple_of(STEPS_PER_FRAME) {
            draw(&mut self.frame);
            self.film.add(self.frame.bytes(), Duration::from_secs(STEPS_PER_FRAME.into()) / STEPS_PER_SECOND)?;
        }
        self.steps += 1;
        Ok(())
    }

    pub fn seconds(&self) -> u32 {
        self.steps / STEPS_PER_SECOND
    }

    pub fn is_full(&self) -> bool {
        self.seconds() >= LONGEST_SECONDS
    }

    pub fn finish(self) -> Result<Vec<u8>, RecordingError> {
        self.film.finish()
    }
}
