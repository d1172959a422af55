//! What is kept from one run to the next, as versioned JSON. All windows and tabs share it, so nothing here writes over
//! what another has written, or over what it cannot read.

mod backing;
mod drafts;
mod envelope;
mod memory;
mod records;
#[cfg(test)]
mod tests;

use backing::Backing;
use drafts::Bookmarks;
pub use drafts::{Draft, DraftContent, Found};
pub use envelope::Bytes;
pub use memory::MemoryStore;
use records::Records;
pub use records::Stored;

use crate::platform::Store;

pub struct Storage {
    backing: Backing,
    records: Records,
    bookmarks: Bookmarks,
}

impl Storage {
    pub fn new(store: impl Store + 'static) -> Self {
        Self { bookmarks: Bookmarks::of(&store), records: Records::default(), backing: Backing::new(Box::new(store)) }
    }

    /// The default, if nothing readable is kept.
    pub fn load<T: Stored>(&mut self) -> T {
        self.records.load(&mut self.backing)
    }

    /// Keeps what has changed in a value since it was last loaded or stored.
    pub fn store<T: Stored>(&mut self, value: &T) {
        self.records.store(value, &mut self.backing);
    }

    /// This tab's own first, and then the newest.
    pub fn drafts<T: DraftContent>(&mut self) -> Vec<Found<T>> {
        drafts::find(&self.bookmarks, &mut self.backing)
    }

    /// Notes that a draft is the one on the screen, so that a reload comes back to it.
    pub fn resume(&mut self, draft: &Draft) {
        self.bookmarks.put_first(draft, &self.backing);
    }

    /// The drafts that the present address has had on its screen.
    pub fn bookmarks(&self) -> Vec<String> {
        self.backing.store.bookmarks()
    }

    /// Goes to an address that has had these drafts. No other takes the place of what it names.
    pub fn move_to(&mut self, bookmarks: Vec<String>) {
        self.bookmarks.move_to(bookmarks, &self.backing);
    }

    pub fn keep<T: DraftContent>(&mut self, draft: &mut Draft, work: &T) {
        draft.set(work);
        self.renew(draft);
    }

    /// Keeps the same work again, if that failed or another window has since taken the draft over.
    pub fn renew(&mut self, draft: &mut Draft) {
        draft.write(&mut self.bookmarks, &mut self.backing);
    }

    /// Removes a draft, unless another window has gone on with it. What is next kept in it is a new one.
    pub fn discard(&mut self, draft: &mut Draft) {
        std::mem::take(draft).remove(&mut self.bookmarks, &mut self.backing);
    }

    /// Whether something that the user made would be lost if the program ended now.
    pub fn has_work_at_risk(&self) -> bool {
        self.backing.has_work_at_risk()
    }

    /// What the user should be told.
    pub fn take_messages(&mut self) -> Vec<String> {
        self.backing.take_messages()
    }
}
