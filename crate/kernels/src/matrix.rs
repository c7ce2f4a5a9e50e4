//! Aligned storage, and views of it as rows padded to whole vectors.

use crate::lanes::{Lanes, Real};
use core::marker::PhantomData;

const LINE_BYTES: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine(#[allow(dead_code)] [u8; LINE_BYTES]);

/// Zeroed numbers that start on a cache line and never move.
pub struct Buffer<T> {
    lines: Vec<CacheLine>,
    numbers: PhantomData<T>,
}

impl<T> Buffer<T> {
    /// `None` when memory has run out.
    pub fn zeroed(count: usize) -> Option<Self> {
        Some(Self { lines: zeroed_lines(count.checked_mul(size_of::<T>())?)?, numbers: PhantomData })
    }

    /// For reading only.
    pub fn shared_start(&self) -> *mut T {
        self.lines.as_ptr().cast_mut().cast()
    }

    pub fn start(&mut self) -> *mut T {
        self.lines.as_mut_ptr().cast()
    }
}

#[inline(never)]
fn zeroed_lines(bytes: usize) -> Option<Vec<CacheLine>> {
    let mut lines = Vec::<CacheLine>::new();
    let count = bytes.div_ceil(LINE_BYTES);
    lines.try_reserve_exact(count).ok()?;
    unsafe {
        lines.as_mut_ptr().write_bytes(0, count);
        lines.set_len(count);
    }
    Some(lines)
}

/// The distance between rows of `width` numbers. Rows that are a large power of two apart would all compete
/// for the same few sets of the cache, so they get one line more.
pub fn stride_for<L: Lanes>(width: usize) -> usize {
    let (stride, line) = (width.next_multiple_of(L::COUNT), LINE_BYTES / size_of::<L::Real>());
    if stride.is_multiple_of(8 * line) { stride + line } else { stride }
}

/// Rows in someone else's buffer. A stride of zero repeats one row.
#[derive(Clone, Copy)]
pub struct Matrix<T> {
    pub start: *mut T,
    pub stride: usize,
}

impl<T: Real> Matrix<T> {
    #[inline(always)]
    pub unsafe fn row(self, row: usize) -> *mut T {
        self.start.add(row * self.stride)
    }

    /// The part from this row down and from this column on.
    #[inline(always)]
    pub unsafe fn from(self, row: usize, column: usize) -> Self {
        Self { start: self.row(row).add(column), stride: self.stride }
    }

    /// Fills the first rows from `values`, which has `width` numbers a row and no padding.
    #[inline(never)]
    pub unsafe fn fill(self, values: &[f64], width: usize) {
        for (row, values) in values.chunks_exact(width).enumerate() {
            for (column, value) in values.iter().enumerate() {
                *self.row(row).add(column) = T::of(*value);
            }
        }
    }

    /// The reverse of `fill`.
    #[inline(never)]
    pub unsafe fn copy_to(self, values: &mut [f64], width: usize) {
        for (row, values) in values.chunks_exact_mut(width).enumerate() {
            for (column, value) in values.iter_mut().enumerate() {
                *value = (*self.row(row).add(column)).widen();
            }
        }
    }
}

/// Calls `visit` with the offset of each vector in the first `count` numbers, of which there is at least one.
#[inline(always)]
pub fn each_vector<L: Lanes>(count: usize, mut visit: impl FnMut(usize)) {
    let mut at = 0;
    loop {
        visit(at);
        at += L::COUNT;
        if at >= count {
            break;
        }
    }
}

/// Transposes `rows` by `columns`, each rounded up to whole vectors.
#[inline(never)]
pub unsafe fn transpose<L: Lanes>(from: Matrix<L::Real>, rows: usize, columns: usize, to: Matrix<L::Real>) {
    // A strip one cache line wide is read once and written as a few steady streams.
    let strip = 4 * L::COUNT;
    for first in (0..columns).step_by(strip) {
        each_vector::<L>(rows, |row| {
            each_vector::<L>(strip.min(columns - first), |column| {
                let (from, to) = (from.from(row, first + column), to.from(first + column, row));
                let square = L::transpose(core::array::from_fn(|line| L::load(from.row(line % L::COUNT))));
                for (line, lanes) in square[..L::COUNT].iter().enumerate() {
                    lanes.store(to.row(line));
                }
            });
        });
    }
}
