//! Pairs of submissions that are alike.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::common::sources::Sources;

#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    pub a: String,
    pub b: String,
    pub score: f64,
    /// Whether it stands out from what honest work reaches.
    pub review: bool,
    /// What the two share, in sentences.
    #[serde(skip)]
    pub evidence: Vec<String>,
    /// Only the closest pairs are shown side by side.
    #[serde(skip)]
    pub sides: Option<[Side; 2]>,
}

/// One member of a pair: its code, and what of it the other has too.
#[derive(Clone, Serialize, Deserialize)]
pub struct Side {
    pub sources: Sources,
    /// By path, in bytes.
    pub matches: BTreeMap<String, Vec<Range<usize>>>,
}

/// Those who are joined by pairs that stand out: each group's members, and the places of its pairs.
pub fn groups(pairs: &[Pair]) -> Vec<(Vec<&str>, Vec<usize>)> {
    let mut groups: Vec<(Vec<&str>, Vec<usize>)> = Vec::new();
    let mut group_of: HashMap<&str, usize> = HashMap::new();
    for (index, pair) in pairs.iter().enumerate().filter(|(_, pair)| pair.review) {
        let mut found = [pair.a.as_str(), &pair.b].map(|id| {
            *group_of.entry(id).or_insert_with(|| {
                groups.push((vec![id], Vec::new()));
                groups.len() - 1
            })
        });
        found.sort_unstable();
        let [kept, merged] = found;
        if kept != merged {
            let (members, places) = std::mem::take(&mut groups[merged]);
            group_of.extend(members.iter().map(|&member| (member, kept)));
            groups[kept].0.extend(members);
            groups[kept].1.extend(places);
        }
        groups[kept].1.push(index);
    }
    groups.retain(|(members, _)| !members.is_empty());
    groups
        .iter_mut()
        .for_each(|(members, places)| (members.sort_unstable(), places.sort_unstable()).1);
    groups
}
