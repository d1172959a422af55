//! Eight numbers at once, in vector registers or in plain arrays. Only operations that give the same bits on both.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

pub const LANES: usize = 8;

/// One number for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Column(pub [f32; LANES]);

/// Four numbers that belong to one body or contact.
pub type Quad = [f32; 4];

/// Evaluates `$work` with `$lanes` bound to the lanes that `$simd` chooses. Whatever `$work` calls with them must be
/// `#[inline(always)]`, to be compiled for the processor's vectors.
macro_rules! with_lanes {
    ($simd:expr, $lanes:ident => $work:expr) => {
        match $simd {
            $crate::base::settings::Simd::Auto => fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
                let $lanes = $crate::physics::parallel::lanes::VectorLanes(simd);
                $work
            }),
            $crate::base::settings::Simd::Scalar => {
                let $lanes = $crate::physics::parallel::lanes::ScalarLanes;
                $work
            }
        }
    };
}
pub(in crate::physics) use with_lanes;

pub trait FloatLanes: Copy {
    type Wide: Copy
        + Add<Output = Self::Wide>
        + Sub<Output = Self::Wide>
        + Mul<Output = Self::Wide>
        + Div<Output = Self::Wide>
        + Neg<Output = Self::Wide>;

    fn splat(self, value: f32) -> Self::Wide;
    fn load(self, column: &Column) -> Self::Wide;
    fn store(self, wide: Self::Wide) -> Column;
    /// `then` in the lanes where `a > b`, and `otherwise` in the rest.
    fn if_above(self, a: Self::Wide, b: Self::Wide, then: Self::Wide, otherwise: Self::Wide) -> Self::Wide;
    /// A bit for each lane where `a > b`.
    fn above(self, a: Self::Wide, b: Self::Wide) -> u64;
    fn sqrt(self, wide: Self::Wide) -> Self::Wide;
    /// Puts each row in a lane.
    fn to_lanes(self, rows: [Quad; LANES]) -> [Self::Wide; 4];
    fn to_rows(self, wides: [Self::Wide; 4]) -> [Quad; LANES];

    #[inline(always)]
    fn larger(self, a: Self::Wide, b: Self::Wide) -> Self::Wide {
        self.if_above(a, b, a, b)
    }

    #[inline(always)]
    fn smaller(self, a: Self::Wide, b: Self::Wide) -> Self::Wide {
        self.if_above(b, a, a, b)
    }

    /// `value`, cut off at `limit` either side of zero.
    #[inline(always)]
    fn within(self, value: Self::Wide, limit: Self::Wide) -> Self::Wide {
        self.smaller(self.larger(value, -limit), limit)
    }

    #[inline(always)]
    fn rows(self, row: impl Fn(usize) -> Quad) -> [Self::Wide; 4] {
        self.to_lanes([row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)])
    }

    #[inline(always)]
    fn gather(self, rows: &[Quad], slots: &[u32; LANES]) -> [Self::Wide; 4] {
        self.rows(
            #[inline(always)]
            |lane| rows[slots[lane] as usize],
        )
    }

    #[inline(always)]
    fn scatter(self, rows: &mut [Quad], slots: &[u32; LANES], wides: [Self::Wide; 4]) {
        let new = self.to_rows(wides);
        for lane in 0..LANES {
            rows[slots[lane] as usize] = new[lane];
        }
    }
}

/// The processor's vectors.
#[derive(Clone, Copy)]
pub struct VectorLanes<S>(pub S);

impl<S: Simd> VectorLanes<S> {
    /// Interleaves within each half, which is one instruction for each result on every processor.
    #[inline(always)]
    fn weave(a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let (first, second) = a.interleave(b);
        let ((first_low, first_high), (second_low, second_high)) = (first.split(), second.split());
        (first_low.combine(second_low), first_high.combine(second_high))
    }

    /// Transposes the low halves as one 4 × 4 matrix, and the high halves as another.
    #[inline(always)]
    fn transpose([a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
        let ((ac_low, ac_high), (bd_low, bd_high)) = (Self::weave(a, c), Self::weave(b, d));
        let ((x, y), (z, w)) = (Self::weave(ac_low, bd_low), Self::weave(ac_high, bd_high));
        [x, y, z, w]
    }

    #[inline(always)]
    fn join(self, low: Quad, high: Quad) -> f32x8<S> {
        f32x4::simd_from(self.0, low).combine(f32x4::simd_from(self.0, high))
    }
}

impl<S: Simd> FloatLanes for VectorLanes<S> {
    type Wide = f32x8<S>;

    #[inline(always)]
    fn splat(self, value: f32) -> f32x8<S> {
        f32x8::simd_from(self.0, value)
    }

    #[inline(always)]
    fn load(self, column: &Column) -> f32x8<S> {
        f32x8::simd_from(self.0, column.0)
    }

    #[inline(always)]
    fn store(self, wide: f32x8<S>) -> Column {
        Column(wide.into())
    }

    #[inline(always)]
    fn if_above(self, a: f32x8<S>, b: f32x8<S>, then: f32x8<S>, otherwise: f32x8<S>) -> f32x8<S> {
        a.simd_gt(b).select(then, otherwise)
    }

    #[inline(always)]
    fn above(self, a: f32x8<S>, b: f32x8<S>) -> u64 {
        a.simd_gt(b).to_bitmask()
    }

    #[inline(always)]
    fn sqrt(self, wide: f32x8<S>) -> f32x8<S> {
        wide.sqrt()
    }

    #[inline(always)]
    fn to_lanes(self, [a, b, c, d, e, f, g, h]: [Quad; LANES]) -> [f32x8<S>; 4] {
        Self::transpose([self.join(a, e), self.join(b, f), self.join(c, g), self.join(d, h)])
    }

    #[inline(always)]
    fn to_rows(self, wides: [f32x8<S>; 4]) -> [Quad; LANES] {
        let [ae, bf, cg, dh] = Self::transpose(wides);
        let ((a, e), (b, f), (c, g), (d, h)) = (ae.split(), bf.split(), cg.split(), dh.split());
        [a.into(), b.into(), c.into(), d.into(), e.into(), f.into(), g.into(), h.into()]
    }
}

/// The reference: one number after another.
#[derive(Clone, Copy)]
pub struct ScalarLanes;

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Column {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Column {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.map(f32::neg))
    }
}

impl FloatLanes for ScalarLanes {
    type Wide = Column;

    #[inline]
    fn splat(self, value: f32) -> Column {
        Column([value; LANES])
    }

    #[inline]
    fn load(self, column: &Column) -> Column {
        *column
    }

    #[inline]
    fn store(self, wide: Column) -> Column {
        wide
    }

    #[inline]
    fn if_above(self, a: Column, b: Column, then: Column, otherwise: Column) -> Column {
        Column(std::array::from_fn(|lane| if a.0[lane] > b.0[lane] { then.0[lane] } else { otherwise.0[lane] }))
    }

    #[inline]
    fn above(self, a: Column, b: Column) -> u64 {
        (0..LANES).fold(0, |bits, lane| bits | u64::from(a.0[lane] > b.0[lane]) << lane)
    }

    #[inline]
    fn sqrt(self, wide: Column) -> Column {
        Column(wide.0.map(f32::sqrt))
    }

    #[inline]
    fn to_lanes(self, rows: [Quad; LANES]) -> [Column; 4] {
        std::array::from_fn(|part| Column(rows.map(|row| row[part])))
    }

    #[inline]
    fn to_rows(self, wides: [Column; 4]) -> [Quad; LANES] {
        std::array::from_fn(|lane| wides.map(|wide| wide.0[lane]))
    }
}
