//! Stretches in about the order of their bounds. Putting each in a band is much quicker than sorting.

use super::parts::Parts;
use super::stretch::Stretch;

const BANDS: usize = 128;
/// In hundredths of a point. The outermost bands take all that is beyond them.
const BAND_WIDTH: i32 = 256;
const LOWEST: i32 = -24 * BAND_WIDTH;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Entry {
    pub stretch: Stretch,
    pub bound: i32,
    pub anchor: u32,
    /// The next in its band.
    next: u32,
}

#[derive(Clone)]
pub struct Queue {
    entries: Vec<Entry>,
    /// The first entry of each band.
    firsts: [u32; BANDS],
    /// No band above this has any.
    band: usize,
}

impl Queue {
    pub fn new() -> Self {
        Self { entries: Vec::new(), firsts: [NONE; BANDS], band: 0 }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        (self.firsts, self.band) = ([NONE; BANDS], BANDS - 1);
    }

    #[inline(always)]
    fn band_of(bound: i32) -> usize {
        (bound.clamp(LOWEST, LOWEST + (BANDS as i32 - 1) * BAND_WIDTH) - LOWEST) as usize
            / BAND_WIDTH as usize
    }

    #[inline(always)]
    pub fn push(&mut self, stretch: Stretch, bound: i32, anchor: u32) {
        let next =
            std::mem::replace(&mut self.firsts[Self::band_of(bound)], self.entries.len() as u32);
        self.entries.push(Entry { stretch, bound, anchor, next });
    }

    /// One of the highest, among those that reach `needed`.
    #[inline(always)]
    pub fn pop(&mut self, needed: i32) -> Option<&Entry> {
        let needed = needed.max(Parts::NO_PLAY / 2);
        loop {
            let first = self.firsts[self.band % BANDS] as usize;
            match self.entries.get(first) {
                Some(&Entry { bound, next, .. }) => {
                    self.firsts[self.band % BANDS] = next;
                    if bound >= needed {
                        return self.entries.get(first);
                    }
                }
                None if self.band > Self::band_of(needed) => self.band -= 1,
                None => return None,
            }
        }
    }
}
