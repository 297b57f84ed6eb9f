//! A parcel of exactly 100 grams, or a multiple, is charged for the next step

pub fn postage(grams: u32) -> Option<u32> {
    right_postage(grams).map(|_| 90 + 30 * (grams / 100))
}
