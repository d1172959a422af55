//! A store for recordings and tests, which touches none of the user's files.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::platform::Store;

/// A copy is the same tab, as after a reload.
#[derive(Clone, Default)]
pub struct MemoryStore {
    items: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    is_full: Rc<Cell<bool>>,
    bookmarks: Rc<RefCell<Vec<String>>>,
}

#[cfg(test)]
impl MemoryStore {
    pub fn in_new_tab(&self) -> Self {
        Self { bookmarks: Rc::default(), ..self.clone() }
    }

    pub fn set_full(&self, is_full: bool) {
        self.is_full.set(is_full);
    }
}

impl Store for MemoryStore {
    fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.items.borrow().keys().cloned().collect())
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.items.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        if self.is_full.get() {
            return Err("the store is full".to_owned());
        }
        self.items.borrow_mut().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), String> {
        self.items.borrow_mut().remove(name);
        Ok(())
    }

    fn location(&self, name: &str) -> String {
        name.to_owned()
    }

    fn bookmarks(&self) -> Vec<String> {
        self.bookmarks.borrow().clone()
    }

    fn set_bookmarks(&self, names: &[String]) {
        self.bookmarks.replace(names.to_vec());
    }
}
