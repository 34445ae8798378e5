//! The instruction sets. The counter's joins and the lister's tail are written once, over
//! [`Vector`]; each file here supplies those few operations for one kind of CPU, and the best one
//! is chosen at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod prefetch;

use bytemuck::{cast_slice, cast_slice_mut};
pub use prefetch::{Prefetcher, prefetch};

/// 256 or 512 bits, seen as bytes, as 16-bit words or as 32-bit lanes.
///
/// Each implementation is private to its file, which runs a [`Task`] with it only on a CPU that
/// has the instructions. That is what makes these methods safe to call.
pub trait Vector: bytemuck::Pod {
    const BYTES: usize = size_of::<Self>();
    const WORDS: usize = Self::BYTES / 2;
    const LANES: usize = Self::BYTES / 4;

    /// Runs `work` in a function compiled for this instruction set. Everything hot inside it,
    /// the closure included, must be `#[inline(always)]` to be compiled that way too.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    fn and(self, other: Self) -> Self;
    /// The number of set bits in each byte.
    fn count_bits(self) -> Self;
    /// Saturates at 255.
    fn add_bytes(self, other: Self) -> Self;
    fn max_bytes(self, other: Self) -> Self;
    fn has_full_byte(self) -> bool;

    /// The low and the high byte of each word, as words.
    fn split_words(self) -> [Self; 2];
    /// Saturates at 65,535.
    fn add_words(self, other: Self) -> Self;
    /// Words taken from `self` and `other` in turn.
    fn zip_words(self, other: Self) -> [Self; 2];
    /// Adds the products of two words to each 32-bit lane. Words must be below 2¹⁵.
    fn add_products(self, left: Self, right: Self) -> Self;

    /// A bit for each 32-bit lane that is not zero.
    fn occupied(self) -> u32;
    /// Moves the `wanted` 32-bit lanes to the front. The rest become junk.
    fn compress(self, wanted: u32) -> Self;
}

/// Applies `operation` to each 32-bit lane. The compiler makes vector instructions of it.
#[inline(always)]
pub fn lanes<V: Vector, const N: usize>(inputs: [V; N], operation: impl Fn([u32; N]) -> u32) -> V {
    let inputs: &[u32] = cast_slice(&inputs);
    let mut output = [V::zeroed()];
    for (lane, result) in cast_slice_mut(&mut output).iter_mut().enumerate() {
        *result = operation(std::array::from_fn(|input| inputs[input * V::BYTES / 4 + lane]));
    }
    output[0]
}

/// For each set of eight lanes, their numbers in order.
static CHOSEN_LANES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at: usize = 0;
    while at < 256 * 8 {
        let (set, lane) = (at / 8, at % 8);
        table[set][(set % (1 << lane)).count_ones() as usize] = lane as u32;
        at += 1;
    }
    table
};

/// Work that can run on any kernel.
pub trait Task {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// The vector code for one instruction set that this CPU has. No answer depends on which is used.
///
/// ```
/// use nqueens::{Board, Solver, engine::Kernel};
///
/// for kernel in Kernel::available() {
///     assert_eq!(Solver::new(&Board::new(12)?).kernel(kernel).count()?, 14_200);
/// }
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(InstructionSet);

/// The value in each is proof that the CPU has the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512Support),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2Support),
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

impl Kernel {
    pub(crate) const PORTABLE: Kernel = Kernel(InstructionSet::Portable);

    /// Those that this CPU can run, the fastest first. The portable one is always among them.
    pub fn available() -> impl Iterator<Item = Kernel> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512Support::detect().map(InstructionSet::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2Support::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "aarch64")]
            Some(InstructionSet::Neon),
            Some(InstructionSet::Portable),
        ];
        sets.into_iter().flatten().map(Kernel)
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => "neon",
            InstructionSet::Portable => "portable",
        }
    }

    pub(crate) fn best() -> Kernel {
        Self::available().next().unwrap_or(Kernel::PORTABLE)
    }

    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(support) => support.run(task),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(support) => support.run(task),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => neon::run(task),
            InstructionSet::Portable => portable::run(task),
        }
    }

    /// Runs plain code that the compiler vectorises by itself. As for [`Vector::enter`], all that
    /// is hot in it must be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        struct Closure<F>(F);
        impl<R, F: FnOnce() -> R> Task for Closure<F> {
            type Output = R;
            fn run<V: Vector>(self) -> R {
                V::enter(self.0)
            }
        }
        self.run(Closure(work))
    }
}

#[test]
fn each_kernel_runs_on_the_vector_from_its_own_file() {
    struct TypeName;
    impl Task for TypeName {
        type Output = &'static str;
        fn run<V: Vector>(self) -> &'static str {
            std::any::type_name::<V>()
        }
    }
    for kernel in Kernel::available() {
        assert!(kernel.run(TypeName).contains(&format!("::{}::", kernel.name())));
    }
}
