//! The platform's store, and what it has refused to take, which lasts until the program ends.

use std::collections::{BTreeMap, BTreeSet};

use crate::platform::Store;

pub struct Backing {
    pub store: Box<dyn Store>,
    /// By name.
    pub unwritten: BTreeMap<String, Item>,
    /// Each is said once.
    warnings: BTreeSet<String>,
    messages: Vec<String>,
}

#[derive(Clone)]
pub struct Item {
    pub bytes: Vec<u8>,
    /// Whether losing it is worth a question.
    pub is_precious: bool,
}

impl Backing {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self { store, unwritten: BTreeMap::new(), warnings: BTreeSet::new(), messages: Vec::new() }
    }

    /// Notes how an attempt to write an item went. The user is told when it starts to fail, not at each attempt.
    pub fn note_write(&mut self, name: &str, item: &Item, outcome: Result<(), String>) {
        match outcome {
            Ok(()) => _ = self.unwritten.remove(name),
            Err(problem) => {
                if self.unwritten.insert(name.to_owned(), item.clone()).is_none() {
                    self.messages.push(format!("Your work and settings cannot be kept: {problem}"));
                }
            }
        }
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.insert(warning.clone()) {
            self.messages.push(warning);
        }
    }

    pub fn has_work_at_risk(&self) -> bool {
        self.unwritten.values().any(|item| item.is_precious)
    }

    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }
}
