//! What the kernels need of a machine word or a vector of them, so that each is written once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u32x16, u64x8};

/// The bits of a machine word: each stands for one letter of a pattern.
pub const WORD_BITS: usize = u64::BITS as usize;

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
        self >> (Self::BITS - 1)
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
    pub const BITS: usize = 8 * size_of::<Self>();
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
    /// Widens the lanes as signed numbers, and lets `merge` join them to what `out` holds, 16 at a
    /// time.
    fn spread(self, out: &mut [u32], merge: impl Fn(u32x16<S>, u32x16<S>) -> u32x16<S> + Copy);
}

macro_rules! vectors {
    ($($vector:ident of $lane:ty => $spread:ident),*) => {$(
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
            fn spread(
                self,
                out: &mut [u32],
                merge: impl Fn(u32x16<S>, u32x16<S>) -> u32x16<S> + Copy,
            ) {
                $spread(self, out, merge)
            }
        }
    )*};
}

vectors!(
    u8x64 of u8 => spread_8,
    u16x32 of u16 => spread_16,
    u32x16 of u32 => spread_32,
    u64x8 of u64 => spread_64
);

macro_rules! spreads {
    ($($name:ident of $vector:ident),*) => {$(
        #[inline(always)]
        fn $name<S: Simd>(
            lanes: $vector<S>,
            out: &mut [u32],
            merge: impl Fn(u32x16<S>, u32x16<S>) -> u32x16<S> + Copy,
        ) {
            let (low, high) = lanes.cast_signed().widen();
            low.cast_unsigned().spread(out, merge);
            high.cast_unsigned().spread(&mut out[low.len()..], merge);
        }
    )*};
}

spreads!(spread_8 of u8x64, spread_16 of u16x32);

#[inline(always)]
fn spread_32<S: Simd>(
    lanes: u32x16<S>,
    out: &mut [u32],
    merge: impl Fn(u32x16<S>, u32x16<S>) -> u32x16<S> + Copy,
) {
    merge(u32x16::from_slice(lanes.simd, &out[..16]), lanes).store_slice(&mut out[..16]);
}

/// The eight places past the lanes get spoiled, and the next block then writes them.
#[inline(always)]
fn spread_64<S: Simd>(
    lanes: u64x8<S>,
    out: &mut [u32],
    merge: impl Fn(u32x16<S>, u32x16<S>) -> u32x16<S> + Copy,
) {
    lanes.narrow(lanes).spread(out, merge);
}
