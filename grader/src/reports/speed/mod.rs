//! Tests of speed: one student's time in words, and the class's as a plot.

mod plot;

pub(super) use plot::plots;

use crate::evidence::Timing;

/// A clock may read nothing for a very quick run.
const LEAST_SECONDS: f64 = 1e-6;

/// The same for a pass and a failure, and for the student and the marker.
pub fn sentence(time: Timing) -> String {
    let verb = if time.stopped { "was stopped at" } else { "took" };
    format!(
        "It {verb} {} times the model solution's time, and {} is allowed.",
        figure(time),
        time.within
    )
}

fn multiple(time: Timing) -> f64 {
    time.seconds.max(LEAST_SECONDS) / time.model_seconds.max(LEAST_SECONDS)
}

/// About two digits of the multiple, or as many as show which side of the line it is on.
fn figure(time: Timing) -> f64 {
    let exact = multiple(time);
    let rounded = |decimals| (exact * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals);
    let fewest = (1 - exact.log10().floor() as i32).max(0);
    let mut figures = (fewest..fewest + 6).map(rounded);
    figures.find(|&figure| (figure > time.within) == (exact > time.within)).unwrap_or(exact)
}
