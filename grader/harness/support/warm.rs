//! At low optimisation levels rustc reuses the copies of generic functions that a dependency
//! has already compiled. These are the ones that most submissions need: sorting above all.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::hint::black_box;

/// Never called. It only has to be compiled.
#[inline(never)]
pub fn instantiate_common_generics() {
    collections::<char>(black_box('A'));
    collections::<u8>(black_box(0));
    collections::<u32>(black_box(0));
    collections::<&str>(black_box(""));
    collections::<String>(black_box(String::new()));
}

fn collections<T: Ord + Hash + Clone>(item: T) {
    let mut items = black_box(vec![item.clone()]);
    items.push(item.clone());
    items.sort();
    black_box(&mut items).sort_unstable();
    items.dedup();
    black_box(items.remove(0));

    let mut hashed = HashSet::new();
    black_box((hashed.insert(item.clone()), hashed.contains(&item)));
    let mut ordered = BTreeSet::new();
    black_box((ordered.insert(item.clone()), ordered.contains(&item)));
    black_box((items, hashed, ordered));
    counts::<T, usize>(&item);
    counts::<T, u32>(&item);
    counts::<T, i32>(&item);
}

fn counts<T: Ord + Hash + Clone, N: Default>(item: &T) {
    let mut hashed: HashMap<T, N> = black_box(HashMap::new());
    black_box(hashed.entry(item.clone()).or_default());
    black_box(hashed.insert(item.clone(), N::default()));
    let mut ordered: BTreeMap<T, N> = black_box(BTreeMap::new());
    black_box(ordered.entry(item.clone()).or_default());
    black_box((hashed, ordered));
}
