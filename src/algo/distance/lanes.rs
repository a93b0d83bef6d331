//! What the kernels need of a machine word or a vector of them, so that each is written once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u32x16, u64x8};

/// Independent lanes of bits.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// `value` in every lane, cut to the lane's width.
    fn all(self, value: u64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn top_bit(self) -> Self;
    fn ones(self) -> Self;
    /// All bits set in the lanes that are zero.
    fn where_zero(self) -> Self;

    #[inline(always)]
    fn doubled(self) -> Self {
        self.plus(self)
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & self.all(0).minus(self)
    }
}

impl Bits for u64 {
    #[inline(always)]
    fn all(self, value: u64) -> Self {
        value
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn top_bit(self) -> Self {
        self >> 63
    }
    #[inline(always)]
    fn ones(self) -> Self {
        self.count_ones().into()
    }
    #[inline(always)]
    fn where_zero(self) -> Self {
        u64::from(self == 0).wrapping_neg()
    }
}

/// One cache line, read as a vector of any lane width.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub [u8; 64]);

impl Line {
    pub const ZERO: Self = Self([0; 64]);

    /// Sets a bit of a lane that is `width` bits wide.
    #[inline]
    pub fn set(&mut self, width: usize, lane: usize, bit: usize) {
        let byte = if cfg!(target_endian = "little") { bit / 8 } else { (width - 1 - bit) / 8 };
        self.0[lane * width / 8 + byte] |= 1 << (bit % 8);
    }
}

/// A [`Line`] in registers.
pub trait Vector<S: Simd>: Bits {
    fn load(simd: S, line: &Line) -> Self;
    /// The lanes as signed numbers, each handed to `put` with its place in `out`.
    fn spread(self, out: &mut [u32], put: impl Fn(&mut u32, i32));
}

macro_rules! vectors {
    ($($vector:ident of $lane:ty as $signed:ty),*) => {$(
        impl<S: Simd> Bits for $vector<S> {
            #[inline(always)]
            fn all(self, value: u64) -> Self { Self::splat(self.simd, value as $lane) }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self + other }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self - other }
            #[inline(always)]
            fn top_bit(self) -> Self { self >> (<$lane>::BITS - 1) }
            #[inline(always)]
            fn ones(self) -> Self { self.count_ones() }
            #[inline(always)]
            fn where_zero(self) -> Self { self.simd_eq(self.all(0)).to_vector().bitcast() }
        }

        impl<S: Simd> Vector<S> for $vector<S> {

            #[inline(always)]
            fn load(simd: S, line: &Line) -> Self {
                u8x64::load_array_ref(simd, &line.0).bitcast()
            }

            #[inline(always)]
            fn spread(self, out: &mut [u32], put: impl Fn(&mut u32, i32)) {
                let lanes = self.to_array();
                for (place, lane) in out[..lanes.len()].iter_mut().zip(lanes) {
                    put(place, lane as $signed as i32);
                }
            }
        }
    )*};
}

vectors!(u8x64 of u8 as i8, u16x32 of u16 as i16, u32x16 of u32 as i32, u64x8 of u64 as i64);
