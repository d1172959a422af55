//! The threads that a world may use.

/// A count of threads, and their pool once some part of a step has had work for it. Clones share the pool.
#[derive(Clone, Debug)]
pub(crate) struct Workers {
    count: usize,
    #[cfg(feature = "threads")]
    pool: Option<std::sync::Arc<rayon::ThreadPool>>,
}

impl Workers {
    /// At least one, and only ever one without the `threads` feature.
    pub fn new(count: usize) -> Self {
        Self {
            count: if cfg!(feature = "threads") { count.max(1) } else { 1 },
            #[cfg(feature = "threads")]
            pool: None,
        }
    }

    pub fn one_for_each_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// A pool for this many tasks. `None` if one thread is all that they could use, or no more can be started.
    #[cfg(feature = "threads")]
    pub fn pool_for(&mut self, tasks: usize) -> Option<&rayon::ThreadPool> {
        let threads = self.count.min(tasks);
        if threads < 2 {
            return None;
        }
        if self.pool.as_ref().is_none_or(|pool| pool.current_num_threads() < threads) {
            self.pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Into::into);
        }
        self.pool.as_deref()
    }
}
