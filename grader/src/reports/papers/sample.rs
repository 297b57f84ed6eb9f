//! A sample for a second marker: who is in it, and its page.

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;
use rust_decimal::Decimal;

use crate::common::digest;
use crate::course::{Criterion, Marks};
use crate::marking::Marked;
use crate::reports::html::TEMPLATES;
use crate::reports::results::Results;
use crate::reports::student;

/// The lowest, the highest, and the nearest to each of the totals that are evenly between them,
/// lowest first. Only work that has a total and code to read is taken.
pub fn choose(submissions: &[Marked], count: usize) -> Vec<&Marked> {
    let mut left: Vec<(Decimal, &Marked)> = submissions
        .iter()
        .filter_map(|marked| Some((marked.total?, marked)).filter(|_| !marked.sources.is_empty()))
        .collect();
    // Among equals, the start of the alphabet is not to be chosen every time.
    left.sort_by_cached_key(|&(total, marked)| {
        (total, digest::name(&[marked.id.as_bytes(), marked.fingerprint.as_bytes()]))
    });
    let (Some(&(lowest, _)), Some(&(highest, _))) = (left.first(), left.last()) else {
        return Vec::new();
    };
    let count = count.min(left.len());
    let steps = count.saturating_sub(1).max(1);
    let mut chosen = Vec::new();
    for step in [0, steps].into_iter().chain(1..steps).take(count) {
        let wanted = lowest + (highest - lowest) * Decimal::from(step) / Decimal::from(steps);
        let nearest = (0..left.len()).min_by_key(|&index| (left[index].0 - wanted).abs());
        chosen.extend(nearest.map(|index| left.remove(index)));
    }
    chosen.sort_by_key(|&(total, _)| total);
    chosen.into_iter().map(|(_, marked)| marked).collect()
}

/// What the submission at this place in the sample is called.
pub fn label(index: usize) -> String {
    format!("Sample {}", index + 1)
}

pub fn page(results: &Results, scheme: &Marks, chosen: &[Marked]) -> Result<String> {
    let sheet = |(index, marked): (usize, &Marked)| {
        let anchor = format!("sample-{}", index + 1);
        let criteria = marked.criteria.iter().map(|one| (one.name.clone(), one.marks, one.max));
        let style = Some(("Style".into(), Some(marked.style.marks), marked.style.max));
        let tests = ("Tests".to_string(), Some(marked.for_tests()), scheme.for_tests());
        let parts = [tests].into_iter().chain(style).chain(criteria);
        let parts = parts.filter(|(.., max)| !max.is_zero()).map(|(name, marks, max)| {
            (name, marks.map(|marks| marks.normalize().to_string()), max.normalize().to_string())
        });
        Ok(context! {
            student => student::parts(&results.title, marked, &format!("{anchor}-"))?,
            parts => Serde(parts.collect::<Vec<_>>()),
            anchor,
        })
    };
    let criterion = |Criterion { name, marks, description, levels }: &Criterion| {
        let levels = levels.iter().map(|level| vec![level.marks.to_string(), level.text.clone()]);
        context! { name, description, marks => marks.to_string(), levels => levels.collect::<Vec<_>>() }
    };
    let values = context! {
        title => &results.title,
        max => results.max.to_string(),
        mean => results.mean().to_string(),
        class_size => results.submissions.len(),
        criteria => scheme.criteria.iter().map(criterion).collect::<Vec<_>>(),
        sheets => chosen.iter().enumerate().map(sheet).collect::<Result<Vec<_>>>()?,
    };
    Ok(TEMPLATES.get_template("sample.html")?.render(values)?)
}
