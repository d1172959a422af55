//! Sharing a sorted list of bodies among threads. Each task gets a *run* of the list, and the *share* of every array
//! that the run spans. Whatever the tasks give back is taken in the order of the runs, so their number never shows.

use std::ops::{Index, IndexMut};
use std::slice::Chunks;

use crate::base::bits::set_bits;
use crate::base::workers::Crew;

/// With several runs each, threads that finish early can take over from the others.
const RUNS_PER_THREAD: usize = 8;
/// Fewer bodies are not worth a task.
const SHORTEST_RUN: usize = 48;

pub fn run_length(count: usize, crew: &Crew) -> usize {
    let runs = if crew.size() == 1 { 1 } else { RUNS_PER_THREAD * crew.size() };
    count.div_ceil(runs).max(SHORTEST_RUN)
}

pub fn runs<'a, T>(list: &'a [T], crew: &Crew) -> Chunks<'a, T> {
    list.chunks(run_length(list.len(), crew))
}

/// Splits so many items off the start of a slice.
#[inline]
pub fn take_first<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (first, rest) = std::mem::take(items).split_at_mut(count);
    *items = rest;
    first
}

/// A stretch of an array, indexed as the whole is.
pub struct Share<'a, T> {
    first: u32,
    items: &'a mut [T],
}

impl<'a, T> Share<'a, T> {
    /// One for each run, whose members' places in `items` are given by `index`.
    pub fn for_runs<K>(
        mut items: &'a mut [T],
        runs: Chunks<'_, K>,
        index: fn(&K) -> u32,
    ) -> impl Iterator<Item = Self> {
        let mut first = 0;
        runs.map(move |run| {
            let end = index(&run[run.len() - 1]) + 1;
            let items = take_first(&mut items, (end - first) as usize);
            Self { first: std::mem::replace(&mut first, end), items }
        })
    }

    /// One for each thread, for tasks that look through all the work and do what falls in their share.
    pub fn even(items: &'a mut [T], crew: &Crew) -> impl Iterator<Item = Self> + use<'a, T> {
        let length = items.len().div_ceil(crew.size()).max(1);
        (0..).step_by(length).zip(items.chunks_mut(length)).map(|(first, items)| Self { first, items })
    }

    #[inline]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.items.get_mut(index.wrapping_sub(self.first) as usize)
    }
}

impl<T> Index<u32> for Share<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[(index - self.first) as usize]
    }
}

impl<T> IndexMut<u32> for Share<'_, T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[(index - self.first) as usize]
    }
}

/// Keeps what one thread writes out of the cache lines of the next.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

/// A buffer for each task.
#[derive(Default)]
pub struct PerTask<T> {
    buffers: Vec<Apart<T>>,
    in_use: usize,
}

impl<T: Default> PerTask<T> {
    pub fn hand_out(&mut self, tasks: usize) -> impl Iterator<Item = &mut T> {
        self.buffers.resize_with(tasks.max(self.buffers.len()), Apart::default);
        self.in_use = tasks;
        self.iter_mut()
    }

    /// Those that were last handed out.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.buffers[..self.in_use].iter().map(|buffer| &buffer.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.buffers[..self.in_use].iter_mut().map(|buffer| &mut buffer.0)
    }
}

/// A set of bodies, which puts them in order without a sort.
#[derive(Default)]
pub struct Marks(Vec<u64>);

impl Marks {
    pub fn reset(&mut self, bodies: usize) {
        self.0.clear();
        self.0.resize(bodies.div_ceil(64), 0);
    }

    #[inline]
    pub fn mark(&mut self, index: u32) {
        self.0[index as usize / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn contains(&self, index: u32) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 != 0
    }

    /// Replaces the contents of `list`.
    pub fn list(&self, list: &mut Vec<u32>) {
        list.clear();
        for (word, &bits) in self.0.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            list.extend(set_bits(bits).map(|bit| (64 * word + bit) as u32));
        }
    }
}
