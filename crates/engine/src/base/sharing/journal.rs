//! Which pieces of something that is edited in place have changed, and their digests and frozen copies.
//!
//! The grid's cells and the liquids' slots are written too often to be [`Shared`]. They stay plain, and say which piece
//! they touch. Hashing, checkpoints and renderers then each catch up on the pieces touched since they last looked.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::pages::{PAGE, Pages};
use super::shared::Shared;

/// A moment in one world's history, for [`World::changed_since`](crate::World::changed_since). The default is before
/// every world began.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    history: Arc<()>,
    touches: u64,
}

/// A copy of each piece, or `None` for one that is empty.
pub(crate) type Frozen<P> = Pages<Option<Shared<P>>>;

#[derive(Debug)]
pub(crate) struct Journal<P> {
    /// Its address tells this journal's revisions from any other's.
    history: Arc<()>,
    touches: Touches,
    // Behind locks, since taking a hash does not change a world.
    digests: Mutex<Digests>,
    /// With the count of touches when they were made.
    copies: Mutex<(Frozen<P>, u64)>,
}

/// When each piece, and any piece of each page, was last touched, by a count of all touches.
#[derive(Clone, Debug)]
struct Touches {
    count: u64,
    pieces: Vec<u64>,
    pages: Vec<u64>,
}

#[derive(Clone, Debug, Default)]
struct Digests {
    pieces: Vec<u64>,
    sum: u64,
    taken_at: u64,
}

fn lock<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Touches {
    #[inline]
    fn touch(&mut self, piece: usize) {
        self.count += 1;
        (self.pieces[piece], self.pages[piece / PAGE]) = (self.count, self.count);
    }

    fn since(&self, count: u64) -> impl Iterator<Item = usize> {
        let pages = self.pages.iter().enumerate().filter(move |&(_, &last)| last > count);
        let pieces = pages.flat_map(|(page, _)| page * PAGE..self.pieces.len().min((page + 1) * PAGE));
        pieces.filter(move |&piece| self.pieces[piece] > count)
    }
}

impl<P> Journal<P> {
    /// Every piece is new.
    pub fn new(pieces: usize) -> Self {
        Self {
            history: Arc::default(),
            touches: Touches { count: 1, pieces: vec![1; pieces], pages: vec![1; pieces.div_ceil(PAGE)] },
            digests: Mutex::default(),
            copies: Mutex::new((Pages::new(pieces, None), 0)),
        }
    }

    /// Notes that a piece may have changed.
    #[inline]
    pub fn touch(&mut self, piece: usize) {
        self.touches.touch(piece);
    }

    pub fn revision(&self) -> Revision {
        Revision { history: self.history.clone(), touches: self.touches.count }
    }

    /// In order. Since another journal's revision, all have.
    pub fn touched_since<'a>(&'a self, revision: &Revision) -> impl Iterator<Item = usize> + use<'a, P> {
        self.touches.since(if Arc::ptr_eq(&self.history, &revision.history) { revision.touches } else { 0 })
    }

    /// The sum of the pieces' digests, each of which must take in its own place.
    pub fn digest(&self, mut of: impl FnMut(usize) -> u64) -> u64 {
        let Digests { pieces, sum, taken_at } = &mut *lock(&self.digests);
        pieces.resize(self.touches.pieces.len(), 0);
        for piece in self.touches.since(*taken_at) {
            let old = std::mem::replace(&mut pieces[piece], of(piece));
            *sum = sum.wrapping_sub(old).wrapping_add(pieces[piece]);
        }
        *taken_at = self.touches.count;
        *sum
    }

    /// `copy` is handed each piece that was touched, with its last copy, which it gives back if that still holds.
    pub fn freeze(&self, mut copy: impl FnMut(usize, &Option<Shared<P>>) -> Option<Shared<P>>) -> Frozen<P> {
        let (frozen, frozen_at) = &mut *lock(&self.copies);
        for piece in self.touches.since(*frozen_at) {
            let new = copy(piece, &frozen[piece]);
            if !Shared::are_one(&new, &frozen[piece]) {
                frozen[piece] = new;
            }
        }
        *frozen_at = self.touches.count;
        frozen.clone()
    }

    /// Has `write` put back each piece that may differ from its copy in `wanted`, and say which pieces that touches.
    pub fn thaw<Touched: IntoIterator<Item = usize>>(
        &mut self,
        wanted: &Frozen<P>,
        mut write: impl FnMut(usize, Option<&P>) -> Touched,
    ) {
        let (frozen, frozen_at) = &mut *lock(&self.copies);
        let differing = wanted.unshared_with(frozen).filter(|&piece| !Shared::are_one(&wanted[piece], &frozen[piece]));
        differing.for_each(|piece| self.touches.touch(piece));
        for piece in self.touches.since(*frozen_at).collect::<Vec<usize>>() {
            write(piece, wanted[piece].as_deref()).into_iter().for_each(|piece| self.touches.touch(piece));
        }
        (*frozen, *frozen_at) = (wanted.clone(), self.touches.count);
    }
}

impl<P> Default for Journal<P> {
    fn default() -> Self {
        Self::new(0)
    }
}

/// A copy goes its own way from here, so it has a history of its own.
impl<P> Clone for Journal<P> {
    fn clone(&self) -> Self {
        Self {
            history: Arc::default(),
            touches: self.touches.clone(),
            digests: Mutex::new(lock(&self.digests).clone()),
            copies: Mutex::new(lock(&self.copies).clone()),
        }
    }
}
