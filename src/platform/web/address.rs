//! The page's address, through `web/address.js`.

use super::page;
use crate::platform::interface::AddressBar;

pub struct PageAddress;

impl AddressBar for PageAddress {
    fn site(&self) -> String {
        page::site()
    }

    /// A browser refuses changes that come too fast, and the game plays as well without them.
    fn show(&self, address: &str, is_new_entry: bool) {
        _ = page::show_address(address, is_new_entry);
    }

    fn share(&self, address: &str) {
        page::share_address(address);
    }
}

/// The browser answers later. If it refuses, the page shows the text.
pub fn copy_text(text: &str) -> Result<(), String> {
    page::share_address(text);
    Ok(())
}
