//! Keeps the address in step with the screen, so that a reload and Back find it again.

use super::link::Link;
use crate::platform::AddressBar;
use crate::shell::storage::Storage;

#[derive(Default)]
pub struct History {
    /// The screen's link when it was last asked. None until a screen that an address opened has been.
    shown: Option<Link>,
}

impl History {
    /// The address has changed by other means. If the screen stays, it needs an entry again.
    pub fn lose_track(&mut self) {
        self.shown = Some(Link::default());
    }

    /// A screen has been opened from that address, so the next link only spells it afresh.
    pub fn arrive(&mut self) {
        self.shown = None;
    }

    /// Gives a new link an entry of its own. A screen with none leaves the address as it is.
    pub fn follow(&mut self, link: Option<Link>, bar: Option<&dyn AddressBar>, storage: &mut Storage) {
        let link = link.map(|link| Link { selected: None, ..link });
        if link.is_none() {
            self.shown.get_or_insert_default();
        }
        let Some(link) = link.filter(|link| self.shown.as_ref() != Some(link)) else { return };
        let is_new_entry = self.shown.is_some();
        if let Some(bar) = bar {
            // A creation that is too long for the address is still among the mode's drafts.
            let address = link.to_address().or_else(|_| Link::to(&link.mode).to_address()).unwrap_or_default();
            bar.show(&address, is_new_entry);
        }
        if is_new_entry {
            storage.move_to(Vec::new());
        }
        self.shown = Some(link);
    }
}
