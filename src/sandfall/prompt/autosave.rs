//! The prompt's screen as a draft, so that it is back on the next visit.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;

use image::{ImageFormat, ImageReader, ImageResult, Limits, Rgba, RgbaImage};
use serde::{Deserialize, Serialize};

use super::terminal::Terminal;
use crate::sandfall::effect::{Pixel, PixelMap};
use crate::sandfall::font::Font;
use crate::sandfall::source::{LONGEST_SIDE, Recipe};
use crate::shell::app::{Context, Occasion};
use crate::shell::storage::{Bytes, Draft, DraftContent, Found};

/// In a stored screen a grain is opaque, and an empty cell is clear.
const FIXED_ALPHA: u8 = 128;

#[derive(Serialize, Deserialize)]
struct KeptPrompt {
    /// The `fingerprint` of the screen that it began as.
    origin: u64,
    /// PNGs of the screen at the last drop, and now.
    start: Bytes,
    screen: Bytes,
    typed: String,
    row: i32,
    /// From the user's ROM.
    glyphs: Option<Bytes>,
    has_bar: bool,
    is_saved: bool,
}

impl DraftContent for KeptPrompt {
    const KIND: &str = "fall";
    const VERSION: u32 = 1;

    fn is_precious(&self) -> bool {
        !self.is_saved
    }
}

pub struct Autosave {
    pub draft: Draft,
    /// Something has been typed or drawn since the last file was made.
    pub has_unsaved_work: bool,
    /// The fingerprint of the screen that the work began as.
    origin: u64,
    /// The frame that the draft shows, if anything has been kept.
    kept_frame: Option<u64>,
    /// The user has changed something since then.
    has_changed: bool,
}

/// A draft that has been unpacked.
pub struct Reopened {
    pub terminal: Terminal,
    pub recipe: Recipe,
    pub autosave: Autosave,
}

impl Autosave {
    pub fn new(start: &PixelMap) -> Self {
        let (draft, origin) = (Draft::default(), fingerprint(start));
        Self { draft, has_unsaved_work: false, origin, kept_frame: None, has_changed: false }
    }

    pub fn note_edit(&mut self) {
        (self.has_unsaved_work, self.has_changed) = (true, true);
    }

    /// For a change that is no work in itself, such as a drop.
    pub fn note_change(&mut self) {
        self.has_changed |= self.kept_frame.is_some();
    }

    pub fn note_saved(&mut self) {
        self.has_changed |= std::mem::take(&mut self.has_unsaved_work);
    }

    /// Routine keeps each change. Leaving also keeps how far the sand has fallen since.
    pub fn run(&mut self, occasion: Occasion, terminal: &Terminal, recipe: &Recipe, cx: &mut Context) {
        let frame = terminal.fall.frames();
        let has_fallen = occasion == Occasion::Leaving && self.kept_frame.is_some_and(|kept| kept != frame);
        if !std::mem::take(&mut self.has_changed) && !has_fallen {
            return cx.storage.renew(&mut self.draft);
        }
        self.kept_frame = Some(frame);
        match self.pack(terminal, recipe) {
            Ok(kept) => cx.storage.keep(&mut self.draft, &kept),
            Err(error) => cx.toast(format!("Your work cannot be kept: {error}")),
        }
    }

    pub fn discard(&mut self, cx: &mut Context) {
        cx.storage.discard(&mut self.draft);
        (self.kept_frame, self.has_changed) = (None, false);
    }

    /// This tab's own draft, or else the latest that began as this screen did. With `takes_any`, the latest of all.
    pub fn find(&self, takes_any: bool, cx: &mut Context) -> Option<Reopened> {
        let mut drafts = self.others(cx);
        drafts.retain(|found| takes_any || found.is_ours || found.work.origin == self.origin);
        drafts.into_iter().find_map(|found| reopen(found, cx))
    }

    pub fn has_others(&self, cx: &mut Context) -> bool {
        !self.others(cx).is_empty()
    }

    /// The one that was seen longest ago, so that each comes round in turn.
    pub fn next_other(&self, cx: &mut Context) -> Option<Reopened> {
        self.others(cx).into_iter().rev().find_map(|found| reopen(found, cx))
    }

    fn others(&self, cx: &mut Context) -> Vec<Found<KeptPrompt>> {
        cx.storage.drafts().into_iter().filter(|found| !found.draft.is_same_as(&self.draft)).collect()
    }

    fn pack(&self, terminal: &Terminal, recipe: &Recipe) -> ImageResult<KeptPrompt> {
        Ok(KeptPrompt {
            origin: self.origin,
            start: encode(terminal.start())?,
            screen: encode(&terminal.fall.to_map())?,
            typed: terminal.typed(),
            row: terminal.row(),
            glyphs: recipe.font.glyphs().map(|glyphs| Bytes(glyphs.to_vec())),
            has_bar: recipe.has_bar,
            is_saved: !self.has_unsaved_work,
        })
    }
}

fn reopen(Found { draft, work, .. }: Found<KeptPrompt>, cx: &mut Context) -> Option<Reopened> {
    let screens = decode(&work.start).and_then(|start| Ok((start, decode(&work.screen)?)));
    let (start, screen) =
        screens.map_err(|error| cx.toast(format!("Your earlier work is left as it is: {error}"))).ok()?;
    let font = work.glyphs.map(|Bytes(glyphs)| Font::from_glyphs(&glyphs)).unwrap_or_default();
    cx.storage.resume(&draft);
    let (has_unsaved_work, origin) = (!work.is_saved, work.origin);
    Some(Reopened {
        terminal: Terminal::resumed(start, &screen, &work.typed, font.clone(), work.row),
        recipe: Recipe { font, has_bar: work.has_bar, ..Recipe::default() },
        autosave: Autosave { draft, has_unsaved_work, origin, kept_frame: Some(0), has_changed: false },
    })
}

/// Should another build give other numbers, its drafts are still found, though not by their link or file.
fn fingerprint(map: &PixelMap) -> u64 {
    let mut hasher = DefaultHasher::new();
    map.hash(&mut hasher);
    hasher.finish()
}

fn encode(map: &PixelMap) -> ImageResult<Bytes> {
    let picture =
        RgbaImage::from_fn(map.width() as u32, map.height() as u32, |x, y| match map.get(x as i32, y as i32) {
            Pixel::Empty => Rgba([0; 4]),
            Pixel::Fixed => Rgba([0, 0, 0, FIXED_ALPHA]),
            Pixel::Grain([red, green, blue]) => Rgba([red, green, blue, u8::MAX]),
        });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(Bytes(png.into_inner()))
}

fn decode(Bytes(png): &Bytes) -> ImageResult<PixelMap> {
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(png), ImageFormat::Png), Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE as u32), Some(LONGEST_SIDE as u32));
    reader.limits(limits);
    let picture = reader.decode()?.into_rgba8();
    let pixel = |x: i32, y: i32| match picture.get_pixel(x as u32, y as u32).0 {
        [.., 0] => Pixel::Empty,
        [.., FIXED_ALPHA] => Pixel::Fixed,
        [colour @ .., _] => Pixel::Grain(colour),
    };
    Ok(PixelMap::from_fn(picture.width() as i32, picture.height() as i32, pixel))
}
