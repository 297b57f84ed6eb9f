//! Joins a student's uploads. Students send their files one at a time, or send again only the
//! one that they mended.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::class::Platform;
use super::expected::Expected;
use super::modules;
use super::submission::{Note, Submission};
use crate::common::sources::{Sources, short_name};

impl Submission {
    /// For putting attempts in order, which any zone will do for.
    pub fn time(&self) -> Option<Timestamp> {
        self.stamp.resolve(Some(&TimeZone::UTC))
    }
}

/// Each unused file of a dropped upload gets a note, and more than this would bury the others.
const MOST_UNUSED_NOTES: usize = 8;

/// Completes each of `attempts`, which are oldest first, from the one before it.
pub fn join(attempts: &mut Vec<Submission>, platform: Platform, expected: &Expected) {
    recognise_lone_modules(attempts);
    for index in 1..attempts.len() {
        let (before, after) = attempts.split_at_mut(index);
        complete(&mut after[0], &before[index - 1], platform, expected);
    }
    drop_first_parts(attempts, expected);
}

/// A student's attempts, once `later` ones have been given apart from the `earlier`. Those with
/// times join the others in order. One without a time takes the place of them all.
pub fn add_later(
    mut earlier: Vec<Submission>,
    later: &[Submission],
    platform: Platform,
    expected: &Expected,
) -> Vec<Submission> {
    let time = Submission::time;
    earlier.retain(|attempt| !attempt.sources.is_empty());
    for mut attempt in later.iter().cloned() {
        let own = time(&attempt);
        let place = earlier.partition_point(|other| own.is_none() || time(other) <= own);
        if let Some(before) = earlier[..place].last() {
            complete(&mut attempt, before, platform, expected);
        }
        earlier.retain(|other| {
            own.is_some() && time(other).is_some() && time(other) != time(&attempt)
        });
        earlier.push(attempt);
        earlier.sort_by_key(time);
    }
    earlier
}

/// The attempts of a whole download, with the `earlier` ones that it lacks. All have times.
pub fn merge_timed(
    mut earlier: Vec<Submission>,
    download: &[Submission],
    platform: Platform,
    expected: &Expected,
) -> Vec<Submission> {
    let times: BTreeSet<_> = download.iter().map(Submission::time).collect();
    earlier.retain(|attempt| !attempt.sources.is_empty() && !times.contains(&attempt.time()));
    if earlier.is_empty() {
        return download.to_vec();
    }
    let mut all = earlier;
    all.extend_from_slice(download);
    all.sort_by_key(Submission::time);
    // Each of Gradescope's attempts is all of the work. Elsewhere, one may be only what was mended.
    if platform != Platform::Gradescope {
        join(&mut all, platform, expected);
    } else if let Some(last) = all.last_mut().filter(|last| !times.contains(&last.time())) {
        let doubt = "Gradescope's export has an earlier attempt than this, which may have been \
                     made the active one.";
        last.notes.push(Note::holding(doubt.to_string()));
    }
    for attempt in &mut all {
        let mut seen = BTreeSet::new();
        attempt.notes.retain(|note| seen.insert(note.text.clone()));
    }
    all
}

/// A file that came alone is a module after all, if another attempt declares it.
fn recognise_lone_modules(attempts: &mut [Submission]) {
    let others = attempts.iter().filter(|attempt| attempt.lone_file.is_none());
    let declared = modules::declared_in(others.flat_map(|attempt| attempt.sources.rust()));
    for attempt in attempts {
        let Some(lone) = attempt.lone_file.take() else { continue };
        let path = lone.path_as_module.as_str();
        if modules::is_safe_path(path) && declared.contains(modules::held_by(path)) {
            attempt.sources = attempt.sources.iter().map(|(_, text)| (path, text)).collect();
            attempt.notes.retain(|note| *note != lone.note);
        }
    }
}

/// Gives an attempt the files that it lacks, and that the `earlier` one has.
fn complete(
    attempt: &mut Submission,
    earlier: &Submission,
    platform: Platform,
    expected: &Expected,
) {
    let has_its_own = !attempt.sources.is_empty();
    // An upload with no source in it cannot make earlier work late.
    if !has_its_own && !earlier.sources.is_empty() {
        attempt.stamp = earlier.stamp;
    }
    // A doubt about the earlier upload goes with the files that are taken from it.
    if !lacking(attempt, &earlier.sources, has_its_own, expected).is_empty() {
        attempt.notes.extend(earlier.notes.iter().filter(|note| note.holds).cloned());
    }
    // On Brightspace, one upload for each file is simply how several are handed in.
    let is_usual = platform == Platform::Brightspace && has_its_own;
    let note = if is_usual { Note::plain } else { Note::for_review };

    // A module that is taken may declare others, so this goes on until nothing is lacking.
    loop {
        let mut lacking = lacking(attempt, &earlier.sources, has_its_own, expected);
        if lacking.is_empty() {
            break;
        }
        lacking.sort_by_key(|&(path, _)| expected.place_of(path));
        for (path, text) in lacking {
            attempt.sources.set(path, text.to_string());
            let text = format!("{} was taken from an earlier upload.", short_name(path));
            attempt.notes.push(note(text));
        }
    }
}

/// The `earlier` files that `sources` needs. Where students arrange the modules, one that
/// is no longer declared was dropped on purpose, and one in another file has moved there.
fn lacking<'a>(
    attempt: &Submission,
    earlier: &'a Sources,
    has_its_own: bool,
    expected: &Expected,
) -> Vec<(&'a str, &'a str)> {
    let sources = &attempt.sources;
    let is_a_module = |path: &str| {
        expected.paths().any(|own| own == path)
            || (path.starts_with("src/") && path.ends_with(".rs"))
    };
    // A whole crate that has no such manifest or data file any more has done away with it.
    let is_absent =
        |path: &str| sources.get(path).is_none() && (is_a_module(path) || !attempt.is_a_crate);
    let absent = earlier.iter().filter(|(path, _)| is_absent(path));
    if !expected.may_add_modules || !has_its_own {
        return absent.collect();
    }
    let is_unsent_root = |path: &str| {
        let is_unsent = sources.get(path).is_none() && earlier.get(path).is_none();
        is_unsent && modules::is_crate_root(path)
    };
    let starter_roots = expected.starter.rust().filter(|(path, _)| is_unsent_root(path));
    let declared = modules::declared_in(sources.rust().chain(starter_roots));
    let held = held_in(sources);
    let is_needed = |path: &str| {
        let module = modules::held_by(path);
        let is_a_starter_root =
            modules::is_crate_root(path) && expected.starter.get(path).is_some();
        is_a_starter_root || (declared.contains(module) && !held.contains(module))
    };
    absent.filter(|(path, _)| !is_a_module(path) || is_needed(path)).collect()
}

/// Part of an attempt is no attempt, if the rest followed. Its notes are kept.
fn drop_first_parts(attempts: &mut Vec<Submission>, expected: &Expected) {
    let first_whole = attempts.iter().position(|attempt| is_whole(&attempt.sources, expected));
    let parts: Vec<Submission> = attempts.drain(..first_whole.unwrap_or(0)).collect();
    for part in parts {
        let unused = |name| format!("{name} was in an earlier upload, and was not marked.");
        let unused = part.extras.iter().take(MOST_UNUSED_NOTES).map(unused).map(Note::plain);
        // What it lacked has come since.
        let notes = part.notes.into_iter().map(|note| Note { holds: false, ..note });
        attempts[0].notes.extend(notes.chain(unused));
    }
}

fn is_whole(sources: &Sources, expected: &Expected) -> bool {
    let is_there = |path| sources.get(path).is_some();
    if !expected.may_add_modules {
        return expected.paths().all(is_there);
    }
    // What was not handed in is the starter's, so only an added module can be lacking.
    let held = &held_in(sources) | &held_in(expected.starter);
    let is_starters = |(path, _)| held_in(expected.starter).contains(modules::held_by(path));
    sources.iter().any(is_starters)
        && modules::declared_in(sources.rust().filter(|(path, _)| path.starts_with("src/")))
            .iter()
            .all(|module| held.contains(&**module))
}

fn held_in(sources: &Sources) -> BTreeSet<&str> {
    sources.rust().map(|(path, _)| modules::held_by(path)).collect()
}
