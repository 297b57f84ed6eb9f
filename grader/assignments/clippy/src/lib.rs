/// The highest of some readings, if there is any.
pub fn highest(readings: &[i32]) -> Option<i32> {
    let mut best = *readings.first()?;
    for &reading in readings {
        if reading > best {
            best = reading;
        }
    }
    Some(best)
}
