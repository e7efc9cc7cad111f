//! The choice of vector instructions, made once at run time.

use std::sync::OnceLock;

use fearless_simd::Level;

/// Compiles an expression once per instruction set and runs the one for this processor.
/// Whatever it calls must be `#[inline(always)]` to share in that.
macro_rules! vectorized {
    ($work:expr) => {
        fearless_simd::dispatch!($crate::algebra::simd::level(), _simd => $work)
    };
}
pub(crate) use vectorized;

/// The best level that this processor has, or the lower one that `FLIPTILE_SIMD` names.
pub(crate) fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        let wanted = std::env::var("FLIPTILE_SIMD").unwrap_or_default();
        levels().into_iter().find(|(name, _)| *name == wanted).map_or_else(Level::new, |(_, level)| level)
    })
}

/// Every level that this processor can run, by name.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let known = [
        ("best", Some(best)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", best.as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", best.as_sse2().map(Level::Sse2)),
    ];
    known.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
