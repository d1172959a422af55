//! The prompt's screen as a draft, so that it is back on the next visit.

use std::hash::{DefaultHasher, Hash, Hasher};

use image::ImageResult;
use image::codecs::png::CompressionType;
use serde::{Deserialize, Serialize};

use super::terminal::Terminal;
use crate::sandfall::effect::PixelMap;
use crate::sandfall::font::Font;
use crate::sandfall::source::{Recipe, screen};
use crate::shell::app::{Context, Occasion};
use crate::shell::storage::{Bytes, Draft, DraftContent, Found};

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
        let encode = |map: &PixelMap| screen::encode(map, CompressionType::Fast).map(Bytes);
        Ok(KeptPrompt {
            origin: self.origin,
            start: encode(terminal.start())?,
            screen: encode(&terminal.fall.to_map())?,
            typed: terminal.typed().to_owned(),
            row: terminal.row(),
            glyphs: recipe.font.glyphs().map(|glyphs| Bytes(glyphs.to_vec())),
            has_bar: recipe.has_bar,
            is_saved: !self.has_unsaved_work,
        })
    }
}

fn reopen(Found { draft, work, .. }: Found<KeptPrompt>, cx: &mut Context) -> Option<Reopened> {
    let screens = screen::decode(&work.start.0).and_then(|start| Ok((start, screen::decode(&work.screen.0)?)));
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
