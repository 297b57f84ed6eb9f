//! Where each thing stands in the plot of one test. Students go down it, fastest first, and their
//! multiples go across, on a log scale. Widths are in percent, so that text keeps its size on any screen.

use minijinja::{Value, context};

use super::{figure, multiple};
use crate::common::text;
use crate::evidence::Timing;
use crate::reports::results::Results;

/// Up to so many students each have a line, with their name on it.
const MOST_NAMED: usize = 30;
/// In pixels: such a line, the dots of any larger class, and the room above for the two labels.
const LINE: usize = 20;
const CROWD: usize = 400;
const TOP: usize = 40;
/// A name has half of a phone's width.
const LONGEST_NAME: usize = 18;

/// One for each test that has a time. `rows` are the report's, with each student's name and link.
pub fn plots(results: &Results, rows: &[Value]) -> Vec<Value> {
    let of_test = |(index, title): (usize, &String)| {
        let all = results.submissions.iter().zip(rows);
        let timed = all.filter_map(|(marked, row)| Some((marked.tests.get(index)?.time?, row)));
        let timed = Vec::from_iter(timed);
        let untimed = rows.len() - timed.len();
        (!timed.is_empty()).then(|| context! { number => index + 1, title, untimed, ..plot(timed) })
    };
    results.tests.iter().enumerate().filter_map(of_test).collect()
}

fn plot(mut timed: Vec<(Timing, &Value)>) -> Value {
    timed.sort_by(|(one, _), (other, _)| {
        one.stopped.cmp(&other.stopped).then(multiple(*one).total_cmp(&multiple(*other)))
    });
    let within = timed[0].0.within;
    let scale = Scale::over(timed.iter().map(|&(time, _)| multiple(time)).chain([1.0, within]));
    let is_named = timed.len() <= MOST_NAMED;
    let height = if is_named { LINE * timed.len() } else { CROWD };
    let down = |share: f64| (TOP as f64 + height as f64 * share).round() as usize;

    let dot = |(index, &(time, row)): (usize, &(Timing, &Value))| {
        let kind = match time.stopped {
            true => "stopped",
            false if multiple(time) > time.within => "over",
            false => "within",
        };
        let who = row.get_attr("who").unwrap_or_default().to_string();
        let (x, y) =
            (scale.across(multiple(time)), down((index as f64 + 0.5) / timed.len() as f64));
        let label = is_named.then(|| text::shorten(&who, LONGEST_NAME));
        context! { kind, x, y, label, figure => figure(time).to_string(), row => row.clone() }
    };
    let tick =
        |multiple: f64| context! { x => scale.across(multiple), figure => multiple.to_string() };
    // In a crowd the shapes run together, so lines across it say what lies where.
    let finished = timed.iter().filter(|(time, _)| !time.stopped).count();
    let quarters =
        [25, 50, 75].map(|percent| (timed.len() * percent / 100, format!("{percent}% are faster")));
    let quarters = quarters.into_iter().filter(|(index, _)| index + timed.len() / 20 < finished);
    let stopped = (finished < timed.len()).then(|| (finished, "stopped, from here down".into()));
    let level = |(index, words): (usize, String)| {
        let is_on_the_left = scale.across(multiple(timed[index].0)) > 50.0;
        context! { words, is_on_the_left, y => down(index as f64 / timed.len() as f64) }
    };
    context! {
        is_named,
        top => TOP,
        bottom => TOP + height,
        model => tick(1.0),
        allowed => tick(within),
        ticks => scale.ticks().into_iter().map(tick).collect::<Vec<_>>(),
        levels => quarters.chain(stopped).filter(|_| !is_named).map(level).collect::<Vec<_>>(),
        dots => timed.iter().enumerate().map(dot).collect::<Vec<_>>(),
    }
}

/// The ends of the axis, as powers of ten.
struct Scale {
    from: f64,
    to: f64,
}

impl Scale {
    /// It has room at both ends, so that no dot or label is cut off.
    fn over(multiples: impl Iterator<Item = f64> + Clone) -> Self {
        let from = multiples.clone().fold(f64::MAX, f64::min).log10();
        let to = multiples.fold(f64::MIN, f64::max).log10();
        let room = ((to - from) / 8.0).max(0.15);
        Self { from: from - room, to: to + room }
    }

    /// In percent of the width.
    fn across(&self, multiple: f64) -> f64 {
        (10_000.0 * (multiple.log10() - self.from) / (self.to - self.from)).round() / 100.0
    }

    /// Round multiples, few enough to be read on a phone.
    fn ticks(&self) -> Vec<f64> {
        let (steps, every): (&[u8], i32) = match self.to - self.from {
            ..2.2 => (&[1, 2, 5], 1),
            ..3.2 => (&[1, 3], 1),
            span => (&[1], (span / 5.0).ceil() as i32),
        };
        let powers = (self.from.floor() as i32..=self.to as i32).filter(|power| power % every == 0);
        // Parsed, 3e-1 prints as 0.3, which a product would not.
        let all = powers
            .flat_map(|power| steps.iter().flat_map(move |step| format!("{step}e{power}").parse()));
        all.filter(|&tick| (4.0..=96.0).contains(&self.across(tick))).collect()
    }
}
