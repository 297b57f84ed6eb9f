//! Pairs of submissions that share what is rare. It gives leads, and never changes a mark.

mod explain;
mod features;
mod flow;
mod padding;
mod scoring;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

pub use explain::Side;
use scoring::{Profile, Scores};

use crate::assignment::interface::{File, Sources};
use crate::{embedded, parallel};

/// Above what honest pairs reach in the labelled class. `docs/similarity.md` has the figures.
const WORTH_A_LOOK: f32 = 0.77;

const ALWAYS_LISTED: usize = 50;
const MOST_LISTED: usize = 5000;
/// Those that stand out are shown side by side, up to a point, and so are the next few.
const MOST_SHOWN: usize = 100;
const NEXT_SHOWN: usize = 5;

pub struct Entrant<'a> {
    pub id: String,
    pub sources: &'a Sources,
    pub wrong_answers: Vec<String>,
    /// Earlier terms' work is compared with this class's, but not with itself.
    pub is_earlier: bool,
}

#[derive(Serialize)]
pub struct Pair {
    pub a: String,
    pub b: String,
    pub score: f64,
    /// Whether it stands out from what honest work reaches.
    pub review: bool,
    #[serde(skip)]
    pub evidence: Vec<String>,
    #[serde(skip)]
    pub sides: Option<[Side; 2]>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Highest score first.
pub fn compare(entrants: &[Entrant]) -> Vec<Pair> {
    if entrants.len() < 2 {
        return Vec::new();
    }
    // A small class cannot show what is usual, so model-written textbook solutions stand beside it.
    let textbook = embedded::FILES.iter().filter(|(path, _)| path.starts_with("assets/textbook/"));
    let textbook: Vec<Sources> = textbook
        .map(|(_, text)| {
            Sources::from_fn(|file| (file == File::Scrabble).then(|| text.to_string()))
        })
        .collect();
    let all: Vec<(&Sources, &[String])> = entrants
        .iter()
        .map(|entrant| (entrant.sources, &entrant.wrong_answers[..]))
        .chain(textbook.iter().map(|sources| (sources, &[][..])))
        .collect();
    let profiles =
        parallel::map(&all, |(sources, wrong)| Profile::of(&features::of(sources, wrong)));
    let scores = Scores::new(&profiles.iter().collect::<Vec<_>>());

    let mut ranked = Vec::new();
    for other in 1..entrants.len() {
        let wanted =
            (0..other).filter(|&one| !(entrants[one].is_earlier && entrants[other].is_earlier));
        ranked.extend(wanted.map(|one| (scores.of(one, other), one as u32, other as u32)));
    }
    ranked.sort_unstable_by(|one, other| {
        other.0.total_cmp(&one.0).then((one.1, one.2).cmp(&(other.1, other.2)))
    });
    let flagged = ranked.partition_point(|&(score, ..)| score >= WORTH_A_LOOK);
    ranked.truncate(flagged.clamp(ALWAYS_LISTED, MOST_LISTED));

    let ranked: Vec<_> = ranked.into_iter().enumerate().collect();
    parallel::map(&ranked, |&(place, (score, one, other))| {
        let pair = [&entrants[one as usize], &entrants[other as usize]];
        let is_shown = place < MOST_SHOWN.min(flagged + NEXT_SHOWN) && score > 0.1;
        let (evidence, sides) = is_shown.then(|| explain::of(pair, &scores)).unzip();
        let [a, b] = pair.map(|entrant| entrant.id.clone());
        let score = (f64::from(score) * 1000.0).round() / 1000.0;
        Pair { a, b, score, review: place < flagged, evidence: evidence.unwrap_or_default(), sides }
    })
}

/// Those who are joined by pairs that stand out: each group's members, and the places of its pairs.
pub fn rings(pairs: &[Pair]) -> Vec<(Vec<&str>, Vec<usize>)> {
    let mut rings: Vec<(Vec<&str>, Vec<usize>)> = Vec::new();
    let mut ring_of: HashMap<&str, usize> = HashMap::new();
    for (place, pair) in pairs.iter().enumerate().filter(|(_, pair)| pair.review) {
        let mut found = [pair.a.as_str(), &pair.b].map(|id| {
            *ring_of.entry(id).or_insert_with(|| {
                rings.push((vec![id], Vec::new()));
                rings.len() - 1
            })
        });
        found.sort_unstable();
        let [kept, merged] = found;
        if kept != merged {
            let (members, places) = std::mem::take(&mut rings[merged]);
            ring_of.extend(members.iter().map(|&member| (member, kept)));
            rings[kept].0.extend(members);
            rings[kept].1.extend(places);
        }
        rings[kept].1.push(place);
    }
    rings.retain(|(members, _)| !members.is_empty());
    rings
        .iter_mut()
        .for_each(|(members, places)| (members.sort_unstable(), places.sort_unstable()).1);
    rings
}
