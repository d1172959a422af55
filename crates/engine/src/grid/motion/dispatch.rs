//! The choice between the vector kernel, at the processor's width, and its plain reference.

use fearless_simd::Level;

use crate::base::settings::Simd;

/// `None` stands for the reference.
pub(in crate::grid) fn level_of(simd: Simd) -> Option<Level> {
    (simd == Simd::Auto).then(Level::new).filter(|level| !level.is_fallback())
}

pub(crate) fn simd_name(simd: Simd) -> &'static str {
    match level_of(simd) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Some(Level::Avx512(_)) => "avx512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Some(Level::Avx2(_)) => "avx2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Some(level) if level.as_sse4_2().is_some() => "sse4.2",
        Some(_) if cfg!(target_arch = "aarch64") => "neon",
        Some(_) if cfg!(target_arch = "wasm32") => "simd128",
        Some(_) => "sse2",
        None => "scalar",
    }
}

/// Evaluates `$work` with `$lanes` bound to the vectors of `$level`, or to the reference if that is `None`.
/// Whatever `$work` calls with `$lanes` must be `#[inline(always)]`, to be compiled for those vectors.
macro_rules! with_lanes {
    ($level:expr, $lanes:ident => $work:expr) => {
        match $level {
            Some(level) => fearless_simd::dispatch!(level, simd => {
                let $lanes = $crate::grid::motion::kernel::Vectors(simd);
                $work
            }),
            None => {
                let $lanes = $crate::grid::motion::reference::Reference;
                $work
            }
        }
    };
}
pub(in crate::grid) use with_lanes;
