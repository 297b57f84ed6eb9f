//! The heaviest parcel that may be sent is refused

pub fn postage(grams: u32) -> Option<u32> {
    right_postage(grams).filter(|_| grams < 2000)
}
