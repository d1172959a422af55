//! Walks over the bits of a word, for the grid's planes and the stamps' masks alike.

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

/// The columns whose bits are set, from the left.
#[inline]
pub(crate) fn columns_of(left: i32, bits: u64) -> impl Iterator<Item = i32> {
    set_bits(bits).map(move |place| left + place as i32)
}

/// Which of the 64 columns from `left` on are among these.
#[inline]
pub(crate) fn span_bits(left: i32, columns: std::ops::Range<i32>) -> u64 {
    let from = |first: i32| u64::MAX.unbounded_shl((first - left).max(0) as u32);
    from(columns.start) & !from(columns.end)
}

/// Each flag must be 0 or 1.
#[inline(always)]
pub(crate) fn pack(flags: &[u8; 64]) -> u64 {
    // The product gathers the low bit of eight bytes into the top byte.
    let pack_eight = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks::<8>().0.iter().rev().fold(0, |bits, flags| bits << 8 | pack_eight(flags))
}
