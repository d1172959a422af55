//! The threads that a world may use, and how a step shares short tasks among them.
//!
//! Waking a thread takes as long as many a task. So the thread that steps the world works too, and its helpers spin
//! between tasks for as long as a [`Crew`] lasts.

/// A count of threads, and their pool once some part of a step has had work for it. Clones share the pool.
#[derive(Clone, Debug)]
pub(crate) struct Workers {
    count: usize,
    #[cfg(feature = "threads")]
    helpers: helpers::Helpers,
}

/// The threads that are at hand for a part of a step. No result may depend on how many they are.
#[derive(Default)]
pub(crate) struct Crew {
    #[cfg(feature = "threads")]
    shift: Option<helpers::Shift>,
}

impl Crew {
    /// How many threads it has, with the caller's.
    pub fn size(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some(shift) = &self.shift {
            return shift.threads();
        }
        1
    }

    /// Does every task, in any order. As far as they keep pace, the same thread gets the same part of each list.
    pub fn each<T: Send>(&self, tasks: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
        #[cfg(feature = "threads")]
        if let Some(shift) = &self.shift {
            use std::sync::Mutex;
            let tasks: smallvec::SmallVec<[_; 16]> = tasks.into_iter().map(|task| Mutex::new(Some(task))).collect();
            let claim = |task: usize| tasks[task].try_lock().ok()?.take();
            return shift.share_out(tasks.len(), &|task| claim(task).into_iter().for_each(&work));
        }
        tasks.into_iter().for_each(work);
    }
}

impl Workers {
    /// At least one, and only ever one without the `threads` feature.
    pub fn new(count: usize) -> Self {
        Self {
            count: if cfg!(feature = "threads") { count.max(1) } else { 1 },
            #[cfg(feature = "threads")]
            helpers: helpers::Helpers::default(),
        }
    }

    pub fn one_for_each_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Lends `work` a crew of at most `threads`.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub fn with_crew(&mut self, threads: usize, work: impl FnOnce(&Crew)) {
        let crew = Crew {
            #[cfg(feature = "threads")]
            shift: self.helpers.begin(self.count.min(threads)),
        };
        work(&crew);
        #[cfg(feature = "threads")]
        crew.shift.into_iter().for_each(|shift| self.helpers.end(&shift));
    }
}

#[cfg(feature = "threads")]
mod helpers {
    use std::cell::Cell;
    use std::hint::spin_loop;
    use std::sync::Arc;
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::time::{Duration, Instant};

    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// A helper is late if it takes this much longer than twice what the caller's own tasks took. It has no core, then.
    const PATIENCE: Duration = Duration::from_micros(500);
    /// Each time that helpers are late, twice as many crews go without them, up to this many.
    const LONGEST_REST: u32 = 64;
    /// Rayon hears a moment after we do that a helper is done, and would put the caller to sleep for that moment.
    const SPINS_OF_GRACE: u32 = 16;

    #[derive(Debug)]
    struct Team {
        pool: ThreadPool,
        /// Helpers spin until this changes.
        shifts: Arc<AtomicUsize>,
    }

    #[derive(Clone, Debug, Default)]
    pub struct Helpers {
        team: Option<Arc<Team>>,
        rest: u32,
        rest_left: u32,
    }

    pub struct Shift {
        team: Arc<Team>,
        is_late: Cell<bool>,
    }

    impl Helpers {
        pub fn begin(&mut self, threads: usize) -> Option<Shift> {
            if threads < 2 {
                return None;
            }
            if self.rest_left > 0 {
                self.rest_left -= 1;
                return None;
            }
            if self.team.as_ref().is_none_or(|team| team.pool.current_num_threads() < threads - 1) {
                let pool = ThreadPoolBuilder::new().num_threads(threads - 1).build().ok()?;
                self.team = Some(Arc::new(Team { pool, shifts: Arc::default() }));
            }
            let team = self.team.clone()?;
            let (number, shifts) = (team.shifts.fetch_add(1, Relaxed).wrapping_add(1), team.shifts.clone());
            team.pool.spawn_broadcast(move |_| {
                while shifts.load(Relaxed) == number {
                    rayon::yield_now();
                    spin_loop();
                }
            });
            Some(Shift { team, is_late: Cell::new(false) })
        }

        pub fn end(&mut self, shift: &Shift) {
            if shift.is_late.get() {
                (self.rest_left, self.rest) = (self.rest, (2 * self.rest + 1).min(LONGEST_REST));
            } else {
                self.rest /= 2;
            }
        }
    }

    impl Shift {
        pub fn threads(&self) -> usize {
            if self.is_late.get() { 1 } else { self.team.pool.current_num_threads() + 1 }
        }

        /// Every thread offers to do its own part of the tasks, and then all the rest from the end.
        pub fn share_out(&self, tasks: usize, offer: &(dyn Fn(usize) + Sync)) {
            let threads = self.threads().min(tasks);
            if threads < 2 {
                return (0..tasks).for_each(offer);
            }
            let work = |thread: usize| {
                (thread * tasks / threads..(thread + 1) * tasks / threads).chain((0..tasks).rev()).for_each(offer);
            };
            let busy = AtomicUsize::new(threads - 1);
            self.team.pool.in_place_scope(|scope| {
                for _ in 1..threads {
                    scope.spawn(|_| {
                        work(1 + rayon::current_thread_index().unwrap_or(0) % (threads - 1));
                        busy.fetch_sub(1, Relaxed);
                    });
                }
                let start = Instant::now();
                work(0);
                let limit = 2 * start.elapsed() + PATIENCE;
                while busy.load(Relaxed) > 0 {
                    if start.elapsed() > limit {
                        self.is_late.set(true);
                        return self.dismiss();
                    }
                    spin_loop();
                }
                (0..SPINS_OF_GRACE).for_each(|_| spin_loop());
            });
        }

        fn dismiss(&self) {
            self.team.shifts.fetch_add(1, Relaxed);
        }
    }

    impl Drop for Shift {
        fn drop(&mut self) {
            self.dismiss();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worlds_that_share_too_many_helpers_do_each_task_once() {
        let mut workers = Workers::new(6);
        workers.with_crew(6, |_| {});
        std::thread::scope(|scope| {
            for mut workers in [(); 3].map(|()| workers.clone()) {
                scope.spawn(move || {
                    let mut counts = [0; 20];
                    for _ in 0..100 {
                        workers.with_crew(6, |crew| (0..=20).for_each(|n| crew.each(&mut counts[..n], |n| *n += 1)));
                    }
                    assert_eq!(counts, std::array::from_fn(|task| 100 * (20 - task)));
                });
            }
        });
    }
}
