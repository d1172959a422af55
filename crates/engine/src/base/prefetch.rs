//! Asks the processor to fetch memory ahead of its use, where it has a way to ask.

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const CACHE_LINE: usize = 64;
    fearless_simd::kernel!(
        #[inline(always)]
        fn fetch(sse2: Sse2, line: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(line);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        for offset in (0..size_of_val(items)).step_by(CACHE_LINE) {
            fetch(sse2, items.as_ptr().cast::<i8>().wrapping_add(offset));
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch<T>(_: &[T]) {}
