//! A value that copies of a world share until one of them changes it.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

/// Borrowing it mutably copies it if it is shared, and forgets its digest, so do that only to change it.
#[derive(Debug, Default)]
pub(crate) struct Shared<T>(Arc<Digested<T>>);

#[derive(Clone, Debug, Default)]
struct Digested<T> {
    value: T,
    digest: OnceLock<u64>,
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(Digested { value, digest: OnceLock::new() }))
    }

    /// `of` is asked only once for each value.
    #[inline]
    pub fn digest(&self, of: impl FnOnce(&T) -> u64) -> u64 {
        *self.0.digest.get_or_init(|| of(&self.0.value))
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether both are missing, or both the same value in memory.
    pub fn are_one(a: &Option<Self>, b: &Option<Self>) -> bool {
        a.as_ref().map(|a| Arc::as_ptr(&a.0)) == b.as_ref().map(|b| Arc::as_ptr(&b.0))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        let own = Arc::make_mut(&mut self.0);
        own.digest.take();
        &mut own.value
    }
}
