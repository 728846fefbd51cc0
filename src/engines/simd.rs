//! Chooses at run time between code compiled for AVX2 and code for any processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod instruction_set;
mod portable;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use instruction_set::{InstructionSet, Words};
pub use portable::Portable;

/// Evaluates an expression with `$cpu` bound to the fastest instruction set of this processor. The expression is
/// compiled once for each.
macro_rules! with_best_cpu {
    ($cpu:ident => $work:expr) => {{
        let portable = $crate::engines::simd::Portable;
        #[cfg(target_arch = "x86_64")]
        let result = match ($crate::engines::simd::Avx2::detect(), portable) {
            (Some($cpu), _) => $work,
            (None, $cpu) => $work,
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = {
            let $cpu = portable;
            $work
        };
        result
    }};
}
pub(super) use with_best_cpu;

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::engines::random::Random;

    fn agrees_with_plain_arithmetic(cpu: impl InstructionSet) {
        let mut random = Random::new(1);
        for _ in 0..100 {
            let a: [i16; 16] = from_fn(|_| random.bits() as i16);
            let b: [i16; 16] = from_fn(|_| random.bits() as i16);
            let [left, right] = [cpu.load(&a), cpu.load(&b)];
            assert_eq!((left + right).to_array(), from_fn(|at| a[at].wrapping_add(b[at])));
            assert_eq!((left - right).to_array(), from_fn(|at| a[at].wrapping_sub(b[at])));
            assert_eq!(left.clipped(4095).to_array(), a.map(|word| word.clamp(0, 4095)));
            let dot: i64 = (0..16).map(|at| i64::from(a[at]) * (i64::from(a[at]) + i64::from(b[at]))).sum();
            assert_eq!(Words::dot([left, left], [left, right]), dot as i32);
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_plain_arithmetic() {
        agrees_with_plain_arithmetic(Portable);
        with_best_cpu!(cpu => agrees_with_plain_arithmetic(cpu));
    }
}
