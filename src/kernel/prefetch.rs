//! Hints that ask the CPU to load memory into its cache before it is needed. They change no result.

use std::marker::PhantomData;

/// In bytes.
const CACHE_LINE: usize = 64;

/// Starts to load one item. `at` is not checked, since a wrong one does no harm.
#[inline(always)]
pub fn prefetch<T>(items: &[T], at: usize) {
    hint(items.as_ptr().wrapping_add(at).cast());
}

/// Loads a large value a few lines at a time, between other work. Asking for all of it at once
/// gains less.
pub struct Prefetcher<'a> {
    next: *const u8,
    end: *const u8,
    value: PhantomData<&'a [u8]>,
}

impl<'a> Prefetcher<'a> {
    #[inline(always)]
    pub fn new<T>(value: &'a T) -> Self {
        let next: *const u8 = std::ptr::from_ref(value).cast();
        Self { next, end: next.wrapping_add(size_of::<T>()), value: PhantomData }
    }

    /// Starts to load about so many more bytes, unless the whole value has been asked for.
    #[inline(always)]
    pub fn fetch(&mut self, bytes: usize) {
        if self.next < self.end {
            for _ in 0..bytes.div_ceil(CACHE_LINE) {
                hint(self.next);
                self.next = self.next.wrapping_add(CACHE_LINE);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn hint(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has the instruction, and it never faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

/// Stable Rust has the instruction only for x86.
#[cfg(not(target_arch = "x86_64"))]
fn hint(_address: *const u8) {}
