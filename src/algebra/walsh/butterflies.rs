//! The passes of the transform, for lanes of any width. A row is one vector.

use std::ops::{Add, Sub};

/// Turns two rows into their sum and their difference.
pub(super) trait Butterfly<V>: Copy {
    fn of(self, first: V, second: V) -> (V, V);
}

/// For sums that are known to fit their lanes.
#[derive(Clone, Copy)]
pub(super) struct Wrapping;

impl<V: Copy + Add<Output = V> + Sub<Output = V>> Butterfly<V> for Wrapping {
    #[inline(always)]
    fn of(self, first: V, second: V) -> (V, V) {
        (first + second, first - second)
    }
}

/// The transform of up to sixteen rows, in registers.
#[inline(always)]
pub(super) fn joined<V: Copy, const RADIX: usize>(
    mut rows: [V; RADIX],
    butterfly: impl Butterfly<V>,
) -> [V; RADIX] {
    // A loop over the stages would not always be unrolled.
    stage(&mut rows, 1, butterfly);
    stage(&mut rows, 2, butterfly);
    stage(&mut rows, 4, butterfly);
    stage(&mut rows, 8, butterfly);
    rows
}

#[inline(always)]
fn stage<V: Copy, const RADIX: usize>(rows: &mut [V; RADIX], half: usize, butterfly: impl Butterfly<V>) {
    for low in 0..RADIX {
        if low & half == 0 && half < RADIX {
            (rows[low], rows[low + half]) = butterfly.of(rows[low], rows[low + half]);
        }
    }
}

#[inline(always)]
pub(super) fn strided<V: Copy, const RADIX: usize>(table: &[V], first: usize, stride: usize) -> [V; RADIX] {
    let column = &table[first..][..=(RADIX - 1) * stride];
    let mut rows = [column[0]; RADIX];
    for at in 1..RADIX {
        rows[at] = column[at * stride];
    }
    rows
}

/// Completes the transform of a slab of at least 256 rows into `done`. Each sixteen rows are joined already.
#[inline(always)]
pub(super) fn finish_slab<V: Copy>(slab: &mut [V], done: &mut [V], butterfly: impl Butterfly<V>) {
    let stride = slab.len() / 16;
    match stride / 16 {
        1 => {}
        2 => middle_pass::<V, 2>(slab, butterfly),
        4 => middle_pass::<V, 4>(slab, butterfly),
        8 => middle_pass::<V, 8>(slab, butterfly),
        _ => middle_pass::<V, 16>(slab, butterfly),
    }
    for first in 0..stride {
        let rows = joined::<V, 16>(strided(slab, first, stride), butterfly);
        for at in 0..16 {
            done[first + at * stride] = rows[at];
        }
    }
}

/// The stages that narrow vectors need between the first four and the last four.
#[inline(always)]
fn middle_pass<V: Copy, const RADIX: usize>(slab: &mut [V], butterfly: impl Butterfly<V>) {
    for group in slab.chunks_exact_mut(16 * RADIX) {
        for first in 0..16 {
            let rows = joined::<V, RADIX>(strided(group, first, 16), butterfly);
            for at in 0..RADIX {
                group[first + at * 16] = rows[at];
            }
        }
    }
}
