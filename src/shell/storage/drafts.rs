//! Work in progress: one item for each piece of it.
//!
//! A window writes over a draft only if that is as the window last saw it. Otherwise another has gone on with it, and
//! this one's work goes to a new draft. So there are no locks, which a frozen tab could hold for ever.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;
use serde::de::DeserializeOwned;
use web_time::{SystemTime, UNIX_EPOCH};

use super::backing::{Backing, Item};
use super::envelope::Envelope;
use crate::platform::Store;

/// What a draft holds.
pub trait DraftContent: Serialize + DeserializeOwned {
    /// Its drafts are named `KIND-draft-NUMBER`.
    const KIND: &str;
    const VERSION: u32;

    /// Whether losing it is worth a question.
    fn is_precious(&self) -> bool;
}

/// The place where one piece of work is kept. The default is a new one.
#[derive(Clone, Default)]
pub struct Draft {
    kind: &'static str,
    /// Empty until it is first written.
    name: String,
    /// What the store held when it was last read or written.
    in_store: Option<Vec<u8>>,
    /// What this window has put in it, or found in it.
    ours: Option<Item>,
    time: u64,
}

pub struct Found<T> {
    pub draft: Draft,
    pub work: T,
    /// Whether this tab or window has had it on its screen at its present address.
    pub is_ours: bool,
}

/// The names of the drafts that this tab has had on its screen, the latest first.
pub struct Bookmarks {
    /// At its present address. A reload remembers these.
    here: Vec<String>,
    earlier: Vec<String>,
}

impl Bookmarks {
    pub fn of(store: &impl Store) -> Self {
        Self { here: store.bookmarks(), earlier: Vec::new() }
    }

    pub fn put_first(&mut self, draft: &Draft, backing: &Backing) {
        if self.here.first() != Some(&draft.name) {
            self.here.retain(|name| *name != draft.name);
            self.here.insert(0, draft.name.clone());
            backing.store.set_bookmarks(&self.here);
        }
    }

    /// Goes to another address, which has had these drafts.
    pub fn move_to(&mut self, here: Vec<String>, backing: &Backing) {
        let left = std::mem::replace(&mut self.here, here);
        self.earlier.retain(|name| !left.contains(name));
        self.earlier.splice(0..0, left);
        backing.store.set_bookmarks(&self.here);
    }

    fn rank(&self, name: &String) -> usize {
        self.here.iter().chain(&self.earlier).position(|ours| ours == name).unwrap_or(usize::MAX)
    }
}

/// A draft that cannot be read is left where it is, since no other will take its name.
pub fn find<T: DraftContent>(bookmarks: &Bookmarks, backing: &mut Backing) -> Vec<Found<T>> {
    let (prefix, stored) = (format!("{}-draft-", T::KIND), backing.store.names().unwrap_or_default());
    let names: BTreeSet<String> = stored.into_iter().chain(backing.unwritten.keys().cloned()).collect();
    let mut found = Vec::new();
    for name in names.into_iter().filter(|name| name.starts_with(&prefix)) {
        let in_store = backing.store.read(&name).ok().flatten();
        let Some(bytes) = backing.unwritten.get(&name).map(|item| item.bytes.clone()).or_else(|| in_store.clone())
        else {
            backing.warn(format!("{} cannot be read", backing.store.location(&name)));
            continue;
        };
        match Envelope::<T>::parse(&bytes, T::VERSION) {
            Ok(Envelope { time, data: work, .. }) => {
                let (is_ours, ours) =
                    (bookmarks.here.contains(&name), Some(Item { bytes, is_precious: work.is_precious() }));
                let draft = Draft { kind: T::KIND, name, in_store, ours, time: time.unwrap_or(0) };
                found.push(Found { draft, work, is_ours });
            }
            Err(fault) => backing.warn(format!("{} {fault}, and is left as it is", backing.store.location(&name))),
        }
    }
    found.sort_by_key(|Found { draft, .. }| (bookmarks.rank(&draft.name), Reverse(draft.time)));
    found
}

impl Draft {
    /// Whether the store holds what was last kept in it.
    pub fn is_written(&self) -> bool {
        self.ours.as_ref().is_none_or(|ours| Some(&ours.bytes) == self.in_store.as_ref())
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name
    }

    pub(super) fn set<T: DraftContent>(&mut self, work: &T) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64);
        // Work is newer than what it was made from, even if the clock has been put back.
        (self.kind, self.time) = (T::KIND, now.max(self.time.saturating_add(1)));
        let bytes = Envelope { version: T::VERSION, time: Some(self.time), data: work }.to_bytes();
        self.ours = Some(Item { bytes, is_precious: work.is_precious() });
    }

    pub(super) fn write(&mut self, bookmarks: &mut Bookmarks, backing: &mut Backing) {
        let Some(ours) = self.ours.take() else { return };
        if self.name.is_empty() || backing.store.read(&self.name).is_ok_and(|now| now != self.in_store) {
            self.let_go(bookmarks, backing);
            (self.name, self.in_store) = (self.free_name(backing), None);
        }
        bookmarks.put_first(self, backing);
        let outcome = match self.in_store.as_ref() == Some(&ours.bytes) {
            true => Ok(()),
            false => backing.store.write(&self.name, &ours.bytes).map(|()| self.in_store = Some(ours.bytes.clone())),
        };
        backing.note_write(&self.name, &ours, outcome);
        self.ours = Some(ours);
    }

    pub(super) fn remove(self, bookmarks: &mut Bookmarks, backing: &mut Backing) {
        self.let_go(bookmarks, backing);
        if self.in_store.is_some() && backing.store.read(&self.name).is_ok_and(|now| now == self.in_store) {
            backing.store.remove(&self.name).unwrap_or_else(|problem| backing.warn(problem));
        }
    }

    fn let_go(&self, bookmarks: &mut Bookmarks, backing: &mut Backing) {
        backing.unwritten.remove(&self.name);
        bookmarks.here.retain(|name| *name != self.name);
        backing.store.set_bookmarks(&bookmarks.here);
    }

    /// Should two windows take the same one at once, the one that is written over finds out when it next renews.
    fn free_name(&self, backing: &Backing) -> String {
        let taken = backing.store.names().unwrap_or_default();
        let mut names = (self.time..=u64::MAX).map(|number| format!("{}-draft-{number}", self.kind));
        names.find(|name| !taken.contains(name) && !backing.unwritten.contains_key(name)).unwrap_or_default()
    }
}
