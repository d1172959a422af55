//! A list of bodies, dealt out to the threads.

use crate::BodyId;
use crate::base::workers::Workers;

/// With fewer bodies for each, waking the threads takes about as long as the work.
const LEAST_BODIES: usize = 24;
/// Bodies differ in cost, so a thread that is done early takes another share.
const SHARES_FOR_A_THREAD: usize = 2;

/// Each share has its own `T`, for its buffers and its findings.
#[derive(Default)]
pub(super) struct Shares<T>(Vec<Share<T>>);

/// Aligned, so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Share<T> {
    bodies: std::ops::Range<usize>,
    own: T,
}

impl<T: Default + Send> Shares<T> {
    /// Does `work` on each share of the bodies, and returns the shares in order. What it finds for a body must not depend
    /// on the others in its share, because the number of threads decides those.
    pub fn deal<'a>(
        &'a mut self,
        workers: &mut Workers,
        bodies: &[BodyId],
        work: &(dyn Fn(&mut T, &[BodyId]) + Sync),
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let most = if workers.count() > 1 { SHARES_FOR_A_THREAD * workers.count() } else { 1 };
        let count = (bodies.len() / LEAST_BODIES).clamp(1, most);
        self.0.resize_with(self.0.len().max(count), Share::default);
        let shares = &mut self.0[..count];
        for (index, share) in shares.iter_mut().enumerate() {
            share.bodies = bodies.len() * index / count..bodies.len() * (index + 1) / count;
        }
        workers.with_crew(count, |crew| {
            crew.each(&mut *shares, |share| work(&mut share.own, &bodies[share.bodies.clone()]))
        });
        shares.iter().map(|share| &share.own)
    }
}
