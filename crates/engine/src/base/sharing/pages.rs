//! A list of fixed length whose copies share every page that none of them has changed.

use std::ops::{Index, IndexMut};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::shared::Shared;

pub(super) const PAGE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Pages<T> {
    pages: Vec<Shared<[T; PAGE]>>,
    count: usize,
}

impl<T: Clone> Pages<T> {
    pub fn new(count: usize, value: T) -> Self {
        let page = Shared::new(std::array::from_fn(|_| value.clone()));
        Self { pages: vec![page; count.div_ceil(PAGE)], count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter()).take(self.count)
    }

    /// The places of the pages that it does not share with a list of the same length.
    pub(super) fn unshared_with(&self, other: &Self) -> impl Iterator<Item = usize> {
        let pairs = self.pages.iter().zip(&other.pages).enumerate();
        let unshared = pairs.filter(|(_, (own, other))| !own.is_shared_with(other));
        unshared.flat_map(|(page, _)| page * PAGE..self.count.min((page + 1) * PAGE))
    }

    /// `of` is asked only about pages that have changed.
    pub fn digest(&self, of: impl Fn(&[T]) -> u64) -> u64 {
        self.pages.iter().fold(0, |all, page| xxh3_64_with_seed(&page.digest(|page| of(page)).to_le_bytes(), all))
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), count: 0 }
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: usize) -> &T {
        &self.pages[place / PAGE][place % PAGE]
    }
}

impl<T: Clone> IndexMut<usize> for Pages<T> {
    #[inline]
    fn index_mut(&mut self, place: usize) -> &mut T {
        &mut self.pages[place / PAGE][place % PAGE]
    }
}
