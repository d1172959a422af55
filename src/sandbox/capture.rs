//! Screenshots and GIFs of the world as the camera sees it, without the buttons.

use std::time::Duration;

use sandcastle_engine::STEPS_PER_SECOND;

use super::Sandbox;
use super::bars::Bars;
use crate::recording::{self, Film, RecordingError};
use crate::shell::app::Context;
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
    pub fn seconds(&self) -> u32 {
        self.steps / STEPS_PER_SECOND
    }
}

impl Sandbox {
    pub(super) fn take_screenshot(&mut self, cx: &mut Context) {
        let mut frame = blank_frame(cx);
        self.draw_world(&mut frame, cx);
        self.offer("png", recording::png(frame.bytes(), frame.width() as u32, frame.height() as u32), cx);
    }

    pub(super) fn start_or_stop_recording(&mut self, cx: &mut Context) {
        if let Some(recording) = self.recording.take() {
            return self.offer("gif", recording.film.finish(), cx);
        }
        let frame = blank_frame(cx);
        match Film::new(frame.width() as u32, frame.height() as u32) {
            Ok(film) => self.recording = Some(Recording { film, frame, steps: 0 }),
            Err(error) => cx.toast(error.to_string()),
        }
    }

    /// Call it in every step.
    pub(super) fn record(&mut self, cx: &mut Context) {
        let Some(mut recording) = self.recording.take() else { return };
        if recording.steps.is_multiple_of(STEPS_PER_FRAME) {
            self.draw_world(&mut recording.frame, cx);
            let lasts = Duration::from_secs(STEPS_PER_FRAME.into()) / STEPS_PER_SECOND;
            if let Err(error) = recording.film.add(recording.frame.bytes(), lasts) {
                return cx.toast(error.to_string());
            }
        }
        recording.steps += 1;
        if self.recording.insert(recording).seconds() >= LONGEST_SECONDS {
            self.start_or_stop_recording(cx);
        }
    }

    fn offer(&self, extension: &str, bytes: Result<Vec<u8>, RecordingError>, cx: &mut Context) {
        match bytes {
            Ok(bytes) => _ = cx.offer_file(&format!("{}.{extension}", self.source.name), &bytes),
            Err(error) => cx.toast(error.to_string()),
        }
    }
}

/// The canvas down to the tray.
fn blank_frame(cx: &Context) -> Canvas {
    Canvas::new(cx.bounds().w, Bars::new(cx.bounds()).stage.bottom())
}
