//! Sets of places in a row or column, a bit for each. In the examples, the lowest bit is on the left.

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// `..XX...X` gives `.X..X.X.`
#[inline(always)]
pub fn beside(set: u32) -> u32 {
    (set << 1 | set >> 1) & !set
}

/// `..XX...X` gives `...X...X`
#[inline(always)]
pub fn run_ends(set: u32) -> u32 {
    set & !(set >> 1)
}

/// `set`, grown along every run of `runs` that it touches. `.X......` in `..XX...X` gives `.XXX....`
#[inline(always)]
pub fn spread_along(mut set: u32, runs: u32) -> u32 {
    while beside(set) & runs != 0 {
        set |= beside(set) & runs;
    }
    set
}
