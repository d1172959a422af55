//! The user's world as a draft, so that it is back on the next visit.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::rules::{Bench, Kit, Model};
use super::source::{MODE, Source};
use crate::shell::app::{Context, DroppedFile, Link, Occasion};
use crate::shell::assets::Assets;
use crate::shell::storage::{Bytes, Draft, DraftContent, Found};

/// Packing a world holds the game up, so a large one is kept less often: every 20 seconds at 5,000 × 5,000.
const CELLS_PER_STEP_OF_REST: f32 = 20_000.0;

#[derive(Serialize, Deserialize)]
pub struct KeptWorld {
    /// Of the scene or file that it began as.
    pub name: String,
    /// A `.sand` file.
    world: Bytes,
    /// Another, which Restart goes back to. A scene of the gallery needs none.
    start: Option<Bytes>,
    is_saved: bool,
    is_behind_restart: bool,
}

impl DraftContent for KeptWorld {
    const KIND: &str = "sandbox";
    const VERSION: u32 = 1;

    fn is_precious(&self) -> bool {
        !self.is_saved
    }
}

impl KeptWorld {
    /// A file that has been changed since is another source.
    pub fn began_as(&self, source: &Source, assets: &Assets) -> bool {
        self.name == source.name && self.start == start_of(source, assets)
    }

    pub fn model(&self, assets: &Assets) -> Result<Model, String> {
        Ok(self.open(&self.world, assets)?.start)
    }

    fn open(&self, Bytes(save): &Bytes, assets: &Assets) -> Result<Source, String> {
        let file = DroppedFile { name: format!("{}.sand", self.name), bytes: save.clone(), path: None };
        let mut source =
            Source::file(&file, assets).map_err(|problem| format!("Your earlier work is left as it is: {problem}"))?;
        // The user's own work stays out of the address until it is shared.
        source.link = Link::to(MODE);
        Ok(source)
    }
}

/// A draft that has been unpacked.
pub struct Reopened {
    pub draft: Draft,
    pub source: Source,
    pub bench: Bench,
}

impl Reopened {
    pub fn new(Found { draft, work, .. }: &Found<KeptWorld>, assets: &Assets) -> Result<Self, String> {
        let source = match &work.start {
            Some(start) => work.open(start, assets)?,
            // If its scene has left the gallery, it is its own source.
            None => Source::example(&work.name, assets).or_else(|_| work.open(&work.world, assets))?,
        };
        let mut bench = Bench::resumed(work.model(assets)?, work.is_saved, Kit::default());
        if work.is_behind_restart {
            bench.replace(source.start.clone());
        }
        Ok(Self { draft: draft.clone(), source, bench })
    }
}

fn start_of(source: &Source, assets: &Assets) -> Option<Bytes> {
    let is_example = source.is_asset() && assets.list("scenes").contains(&format!("scenes/{}.toml", source.name));
    if is_example { None } else { source.start.to_save().ok().map(Bytes) }
}

pub struct Autosave {
    pub draft: Draft,
    /// What the draft holds.
    kept: Version,
    /// The source's part of the draft, which is packed only once.
    start: OnceCell<Option<Bytes>>,
    /// The game's step before which no routine is due.
    rests_until: u64,
}

#[derive(Clone, Copy, PartialEq)]
struct Version {
    revision: u64,
    steps: Option<u64>,
}

impl Version {
    fn of(bench: &Bench) -> Self {
        Self { revision: bench.revision(), steps: bench.work().map(|work| work.steps()) }
    }
}

impl Autosave {
    /// The draft holds the bench's work as it is now.
    pub fn new(draft: Draft, bench: &Bench) -> Self {
        Self { draft, kept: Version::of(bench), start: OnceCell::new(), rests_until: 0 }
    }

    /// Call it when the source has been read again.
    pub fn forget_start(&mut self) {
        self.start.take();
    }

    /// Routine keeps each finished edit. Leaving also keeps what time has done since.
    pub fn run(&mut self, occasion: Occasion, bench: &Bench, source: &Source, cx: &mut Context) {
        let (now, is_routine) = (Version::of(bench), occasion == Occasion::Routine);
        if is_routine && (cx.steps() < self.rests_until || bench.gesture().is_some()) {
            return;
        }
        if now == self.kept || (is_routine && now.revision == self.kept.revision) {
            return cx.storage.renew(&mut self.draft);
        }
        let Some(work) = bench.work() else { return self.discard(bench, cx) };
        self.kept = now;
        let model = work.model();
        self.rests_until = cx.steps() + (model.size().x * model.size().y / CELLS_PER_STEP_OF_REST) as u64;
        match model.to_save() {
            Ok(world) => {
                let kept = KeptWorld {
                    name: source.name.clone(),
                    world: Bytes(world),
                    start: self.start.get_or_init(|| start_of(source, &cx.assets)).clone(),
                    is_saved: work.is_saved,
                    is_behind_restart: work.is_behind_restart,
                };
                cx.storage.keep(&mut self.draft, &kept);
            }
            Err(problem) => cx.toast(format!("Your work cannot be kept: {problem}")),
        }
    }

    pub fn discard(&mut self, bench: &Bench, cx: &mut Context) {
        cx.storage.discard(&mut self.draft);
        self.kept = Version::of(bench);
    }
}
