//! A fast hash of two words.
//!
//! It decides ties in the search, and so which random deals the dealer accepts. Another hash would change a seed's deal.

#[inline(always)]
pub fn mix(seed: u64, word: u64) -> u64 {
    let multiply = if cfg!(target_arch = "wasm32") { multiply_by_halves } else { multiply };
    let (low, high) = multiply(seed ^ word ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
    low ^ high
}

/// The low and the high word of a product.
#[inline(always)]
fn multiply(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    (product as u64, (product >> 64) as u64)
}

/// The same product. WebAssembly has no 128-bit multiplication, and the compiler would call a function for it.
#[inline(always)]
fn multiply_by_halves(a: u64, b: u64) -> (u64, u64) {
    let halves = |word: u64| (word & 0xffff_ffff, word >> 32);
    let (a_low, a_high) = halves(a);
    let (b_low, b_high) = halves(b);
    let (first_low, first_high) = halves(a_high * b_low + ((a_low * b_low) >> 32));
    let second = a_low * b_high + first_low;
    (a.wrapping_mul(b), a_high * b_high + first_high + (second >> 32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::random::Random;

    #[test]
    fn both_multiplications_agree() {
        let mut random = Random::new(1);
        assert_eq!(multiply_by_halves(u64::MAX, u64::MAX), (1, u64::MAX - 1));
        for _ in 0..1000 {
            let [a, b] = [random.bits(), random.bits()];
            assert_eq!(multiply_by_halves(a, b), multiply(a, b));
        }
    }
}
