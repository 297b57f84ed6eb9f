//! Random choices that depend on a seed alone: not on the machine, nor on any version of `rand`.

use std::ops::RangeInclusive;

/// The seed of the practice inputs, which are the same in every course and may be shown.
const PRACTICE: &str = "practice";

/// A stream of random numbers: SHA-256 of the seed, a label and a counter.
pub struct Random {
    seed: String,
    key: [u8; 32],
    blocks: u64,
    unused: Vec<u32>,
}

impl Random {
    pub(crate) fn new(seed: &str, label: &str) -> Self {
        let key = digest(&[seed.as_bytes(), label.as_bytes()]);
        Self { seed: seed.to_string(), key, blocks: 0, unused: Vec::new() }
    }

    /// Another stream from the same secret, which does not depend on what this one has given.
    pub fn stream(&self, label: &str) -> Self {
        Self::new(&self.seed, label)
    }

    /// The stream with this label that practice inputs are drawn from.
    pub fn practice(label: &str) -> Self {
        Self::new(PRACTICE, label)
    }

    /// Whether the inputs that are being drawn are for feedback, and not for marks.
    pub fn is_practice(&self) -> bool {
        self.seed == PRACTICE
    }

    fn bits(&mut self) -> u32 {
        if self.unused.is_empty() {
            self.blocks += 1;
            let block = digest(&[&self.key, &self.blocks.to_le_bytes()]);
            self.unused.extend(pieces(&block).map(u32::from_le_bytes));
        }
        self.unused.pop().expect("it was just refilled")
    }

    /// A number from 0 up to `bound`, which is left out and is at most 2³².
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 32) as usize
    }

    /// A number in the range, of any integer type of up to 64 bits.
    pub fn range<T: Copy + TryInto<i128> + TryFrom<i128>>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> T {
        let wide = |number: T| number.try_into().ok().expect("a number of up to 64 bits");
        let (low, high) = (wide(*range.start()), wide(*range.end()));
        assert!(low <= high, "the range is empty");
        let bits = u128::from(self.bits()) << 32 | u128::from(self.bits());
        let step = (bits * (high - low + 1) as u128) >> 64;
        T::try_from(low + step as i128).ok().expect("it is within the range")
    }

    /// True with the given chance, from 0 to 1.
    pub fn chance(&mut self, chance: f64) -> bool {
        f64::from(self.bits()) < chance * 2_f64.powi(32)
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// SHA-256 of the parts, each preceded by its length.
fn digest(parts: &[&[u8]]) -> [u8; 32] {
    let mut message = Vec::new();
    for part in parts {
        message.extend((part.len() as u64).to_le_bytes());
        message.extend(*part);
    }
    let bits = 8 * message.len() as u64;
    message.push(0x80);
    message.resize((message.len() + 8).next_multiple_of(64) - 8, 0);
    message.extend(bits.to_be_bytes());

    const START: [u32; 8] = fractions_of_roots(2);
    let mut state = START;
    pieces(&message).for_each(|block| compress(&mut state, &block));
    let mut bytes = [0; 32];
    for (word, bytes) in state.iter().zip(bytes.chunks_exact_mut(4)) {
        bytes.copy_from_slice(&word.to_be_bytes());
    }
    bytes
}

/// The constants of SHA-256: the first 32 bits after the point in the roots of the first primes.
const fn fractions_of_roots<const COUNT: usize>(degree: u32) -> [u32; COUNT] {
    let (mut fractions, mut found, mut number) = ([0; COUNT], 0, 2_u128);
    while found < COUNT {
        let mut divisor = 2;
        while number % divisor != 0 {
            divisor += 1;
        }
        if divisor == number {
            let (mut root, mut bit) = (0_u128, 1 << 36);
            while bit > 0 {
                if (root + bit).pow(degree) <= number << (32 * degree) {
                    root += bit;
                }
                bit /= 2;
            }
            fractions[found] = root as u32;
            found += 1;
        }
        number += 1;
    }
    fractions
}

/// One block of SHA-256, with the letters that FIPS 180-4 uses.
fn pieces<const N: usize>(bytes: &[u8]) -> impl Iterator<Item = [u8; N]> + '_ {
    bytes.chunks_exact(N).map(|piece| piece.try_into().expect("it has that length"))
}

fn compress(state: &mut [u32; 8], block: &[u8; 64]) {
    const K: [u32; 64] = fractions_of_roots(3);
    let mut w: Vec<u32> = pieces(block).map(u32::from_be_bytes).collect();
    for t in 16..64 {
        let (x, y) = (w[t - 15], w[t - 2]);
        let s0 = x.rotate_right(7) ^ x.rotate_right(18) ^ (x >> 3);
        let s1 = y.rotate_right(17) ^ y.rotate_right(19) ^ (y >> 10);
        w.push(w[t - 16].wrapping_add(s0).wrapping_add(w[t - 7]).wrapping_add(s1));
    }
    let mut working = *state;
    for (k, w) in K.into_iter().zip(w) {
        let [a, b, c, d, e, f, g, h] = working;
        let s1 = e.rotate_right(6) ^ e.rotate_right(11) ^ e.rotate_right(25);
        let t1 = [s1, (e & f) ^ (!e & g), k, w].into_iter().fold(h, u32::wrapping_add);
        let s0 = a.rotate_right(2) ^ a.rotate_right(13) ^ a.rotate_right(22);
        let t2 = s0.wrapping_add((a & b) ^ (a & c) ^ (b & c));
        working = [t1.wrapping_add(t2), a, b, c, d.wrapping_add(t1), e, f, g];
    }
    for (word, added) in state.iter_mut().zip(working) {
        *word = word.wrapping_add(added);
    }
}
