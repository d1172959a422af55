//! A looping GIF in which each frame holds only the pixels that changed.

use std::ops::Range;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::error::{RecordingError, check_size};
use super::palette::{self, UNCHANGED};

/// In hundredths of a second. Browsers show a shorter frame for a whole tenth.
const SHORTEST_DELAY: u16 = 2;

pub struct Film {
    encoder: Encoder<Vec<u8>>,
    width: u16,
    height: u16,
    /// The last frame added; empty at first.
    shown: Vec<[u8; 4]>,
    /// Held back, because a frame in which nothing changes only makes this one last longer.
    pending: Option<Frame<'static>>,
    /// Time that the frames so far should last, beyond their rounded delays.
    owed: Duration,
}

impl Film {
    pub fn new(width: u32, height: u32) -> Result<Self, RecordingError> {
        let (Ok(width @ 1..), Ok(height @ 1..)) = (u16::try_from(width), u16::try_from(height)) else {
            return Err(RecordingError::Size(width, height));
        };
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, width, height, shown: Vec::new(), pending: None, owed: Duration::ZERO })
    }

    /// Adds a frame that stays up for `lasts`, which should be 20 ms or more. Alpha is ignored.
    pub fn add(&mut self, rgba: &[u8], lasts: Duration) -> Result<(), RecordingError> {
        check_size(rgba, self.width.into(), self.height.into())?;
        let pixels = rgba.as_chunks::<4>().0;
        if let Some(frame) = self.difference(pixels) {
            self.write_pending()?;
            self.pending = Some(frame);
            pixels.clone_into(&mut self.shown);
        }
        self.owed += lasts;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, RecordingError> {
        self.write_pending()?;
        Ok(self.encoder.into_inner()?)
    }

    fn write_pending(&mut self) -> Result<(), RecordingError> {
        let Some(mut frame) = self.pending.take() else { return Ok(()) };
        frame.delay = u16::try_from(self.owed.as_millis() / 10).unwrap_or(u16::MAX).max(SHORTEST_DELAY);
        self.owed = self.owed.saturating_sub(Duration::from_millis(u64::from(frame.delay) * 10));
        Ok(self.encoder.write_frame(&frame)?)
    }

    fn difference(&self, pixels: &[[u8; 4]]) -> Option<Frame<'static>> {
        let (columns, rows) = self.changed_box(pixels)?;
        let mut changes = Vec::with_capacity(columns.len() * rows.len());
        for start in rows.clone().map(|y| y * usize::from(self.width)) {
            for (at, pixel @ &[r, g, b, _]) in (start + columns.start..).zip(&pixels[start..][columns.clone()]) {
                changes.push((self.shown.get(at) != Some(pixel)).then_some([r, g, b]));
            }
        }
        let (palette, indices) = palette::index(&changes);
        Some(Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        })
    }

    /// The columns and rows that hold every change, if there is one.
    fn changed_box(&self, pixels: &[[u8; 4]]) -> Option<(Range<usize>, Range<usize>)> {
        let width = usize::from(self.width);
        if self.shown.is_empty() {
            return Some((0..width, 0..self.height.into()));
        }
        let mut found: Option<(Range<usize>, Range<usize>)> = None;
        for (y, (new, old)) in pixels.chunks(width).zip(self.shown.chunks(width)).enumerate() {
            if new != old {
                let differs = |&x: &usize| new[x] != old[x];
                let (left, right) = ((0..width).find(differs)?, (0..width).rfind(differs)? + 1);
                let (columns, rows) = found.unwrap_or((left..right, y..y));
                found = Some((columns.start.min(left)..columns.end.max(right), rows.start..y + 1));
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;

    use super::*;

    const SIDE: u32 = 32;

    /// Each frame of the GIF as a viewer composes it, with its delay in milliseconds.
    fn played(frames: &[Vec<u8>], each: Duration) -> Vec<(Vec<u8>, u128)> {
        let mut film = Film::new(SIDE, SIDE).unwrap();
        frames.iter().for_each(|frame| film.add(frame, each).unwrap());
        let decoder = GifDecoder::new(std::io::Cursor::new(film.finish().unwrap())).unwrap();
        let frames = decoder.into_frames().map(Result::unwrap);
        frames.map(|frame| (frame.buffer().to_vec(), Duration::from(frame.delay()).as_millis())).collect()
    }

    fn frame(colour: impl Fn(u8, u8) -> [u8; 4]) -> Vec<u8> {
        (0..SIDE * SIDE).flat_map(|at| colour((at % SIDE) as u8, (at / SIDE) as u8)).collect()
    }

    fn dot_at(place: u8) -> Vec<u8> {
        frame(|x, y| if (x, y) == (place, place / 2) { [0, 0, 0, 255] } else { [x * 8, y / 8, 99, 255] })
    }

    #[test]
    fn frames_come_back_exactly_and_still_ones_are_merged() {
        let frames = played(&[dot_at(3), dot_at(20), dot_at(20), dot_at(31)], Duration::from_millis(50));
        assert_eq!(frames, [(dot_at(3), 50), (dot_at(20), 100), (dot_at(31), 50)]);
    }

    #[test]
    fn rounded_delays_add_up_to_the_true_length() {
        let frames = played(&(0..30).map(dot_at).collect::<Vec<_>>(), Duration::from_micros(33_334));
        assert_eq!(frames.iter().map(|(_, delay)| delay).sum::<u128>(), 1000);
    }

    #[test]
    fn a_frame_of_a_thousand_colours_stays_close() {
        let rich = frame(|x, y| [x * 4, y * 4, 0, 255]);
        let (shown, _) = &played(std::slice::from_ref(&rich), Duration::from_millis(50))[0];
        assert!(shown.iter().zip(&rich).all(|(a, b)| a.abs_diff(*b) <= 8));
    }
}
