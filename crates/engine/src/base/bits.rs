//! Walks over the bits of a word, for the sand's planes and the coupling's masks alike.

/// The places of a mask's set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// The runs of set bits in `mask` that hold a bit of `seeds`.
#[inline(always)]
pub(crate) fn runs_through(seeds: u64, mask: u64) -> u64 {
    // A carry runs from each seed to the high end of its run.
    let upward = |seeds: u64, mask: u64| (mask.wrapping_add(seeds) ^ mask) & mask | seeds;
    let seeds = seeds & mask;
    upward(seeds, mask) | upward(seeds.reverse_bits(), mask.reverse_bits()).reverse_bits()
}
