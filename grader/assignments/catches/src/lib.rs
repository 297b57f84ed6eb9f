/// The postage for a parcel, in pence. Up to 100 grams costs 90. Each further 100 grams, or part of
/// that, costs 30 more. A parcel of no weight, or of more than 2,000 grams, cannot be sent.
pub fn postage(grams: u32) -> Option<u32> {
    let steps = grams.checked_sub(1)? / 100;
    (grams <= 2000).then(|| 90 + 30 * steps)
}
