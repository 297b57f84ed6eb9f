//! What in some code could make its answers differ from one run to the next.

use std::collections::BTreeSet;

use crate::common::sources::Sources;
use crate::rust::build::{Build, TestCode};
use crate::source::{self, TokenKind};

/// What follows a seed.
const HASHING: &str = "HashMap HashSet RandomState hash_map hash_set";
const RANDOM: &str = "rand getrandom";

/// What follows none: the clock, threads, addresses, a folder's order, and older generators.
const UNSEEDED: &str = "SystemTime Instant now elapsed spawn scope rayon tokio select from_ref addr_of as_ptr \
    as_mut_ptr addr into_raw Pointer read_dir parent_id ThreadId thread_rng from_entropy OsRng fastrand uuid";

/// What the threads of a test may race for.
const SHARED: &str = "sync Mutex RwLock Condvar atomic mpsc crossbeam parking_lot";

/// What keeps a value, and so its seed, for as long as the program runs.
const KEPT: &str = "OnceLock LazyLock lazy_static once_cell Mutex RwLock";

/// Crates that are known to give the same every time, or whose use the lists above show.
const STEADY: &str = "anyhow thiserror failure clap structopt regex serde serde_json syn quote \
    proc_macro2 log bytes itoa num num_traits pest pest_derive lazy_static once_cell rand";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Signs {
    /// It has a hash map, or a crate that may.
    pub hashes: bool,
    pub draws: bool,
    /// It keeps one of those from one test to the next, so only a new process has another seed.
    pub keeps_a_seed: bool,
    /// It has something that follows no seed.
    pub is_unseeded: bool,
}

impl Signs {
    pub fn any(self) -> bool {
        self != Self::default()
    }

    pub fn of(build: &Build, tests: &[TestCode]) -> Self {
        let salvage = &build.salvage;
        let (own, given): (Vec<_>, Vec<_>) =
            salvage.code.rust().partition(|(path, _)| salvage.original.get(path).is_some());
        let [own, given] =
            [own, given].map(|files| files.into_iter().map(|(_, text)| text).collect::<Vec<_>>());
        let tests: BTreeSet<&str> = tests.iter().flat_map(|code| texts(&code.files)).collect();
        Self::in_code(&own, &given, &Vec::from_iter(tests), &build.crates())
    }

    /// Here the chance may be the tests' own.
    pub fn of_the_model(model: &Build, tests: &[TestCode]) -> Self {
        let all =
            texts(&model.salvage.code).chain(tests.iter().flat_map(|code| texts(&code.files)));
        Self::in_code(&all.collect::<Vec<_>>(), &[], &[], &model.crates())
    }

    /// For a student's `tests`, which are run with the course's `solution`.
    pub fn of_students_tests(solution: &Build, tests: &Sources) -> Self {
        let [tests, given] = [tests, &solution.salvage.code].map(|own| Vec::from_iter(texts(own)));
        Self::in_code(&tests, &given, &[], &solution.crates())
    }

    fn in_code(own: &[&str], given: &[&str], tests: &[&str], crates: &[String]) -> Self {
        let [theirs, given_words, of_tests] =
            [own, given, tests].map(|all| words(all.iter().copied()));
        let has = |words: &BTreeSet<&str>, list: &str| {
            list.split_whitespace().any(|word| words.contains(word))
        };
        let is_unknown = |name: &String| {
            theirs.contains(&**name) && !STEADY.split_whitespace().any(|own| own == name)
        };
        let keeps_a_seed = |text: &&str| {
            let words = words([*text]);
            has(&words, KEPT) && (has(&words, HASHING) || has(&words, RANDOM))
        };
        let is_raced = has(&theirs, SHARED)
            && [&given_words, &of_tests].iter().any(|words| has(words, "spawn scope rayon tokio"));
        Self {
            hashes: has(&theirs, HASHING)
                || has(&given_words, HASHING)
                || crates.iter().any(is_unknown),
            draws: has(&theirs, RANDOM) || has(&given_words, RANDOM),
            is_unseeded: has(&theirs, UNSEEDED)
                || is_raced
                || has(&of_tests, "elapsed")
                || own.iter().any(|text| has_an_address_or_an_id(text)),
            keeps_a_seed: has(&theirs, KEPT) && own.iter().any(keeps_a_seed),
        }
    }
}

/// The names in some code. `r#eq` is `eq`.
pub fn words<'t>(texts: impl IntoIterator<Item = &'t str>) -> BTreeSet<&'t str> {
    texts.into_iter().flat_map(source::words).map(|word| word.trim_start_matches("r#")).collect()
}

pub fn texts(files: &Sources) -> impl Iterator<Item = &str> {
    files.rust().map(|(_, text)| text)
}

fn has_an_address_or_an_id(text: &str) -> bool {
    let tokens = source::code(text);
    let has = |wanted: &str| tokens.iter().any(|token| token.text == wanted);
    let has_pair = |first: &str, seconds: &[&str]| {
        tokens.windows(2).any(|pair| pair[0].text == first && seconds.contains(&pair[1].text))
    };
    has_pair("*", &["const", "mut"])
        || has_pair("raw", &["const", "mut"])
        || (has("process") && has_pair("id", &["(", ";", ",", "}", "as"]))
        || tokens.iter().any(|token| token.kind == TokenKind::Literal && token.text.contains(":p}"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("fn f() { BTreeMap::new(); thread::sleep(x); \"HashMap\"; } // Instant", "", "")]
    #[case("use std::collections::HashSet;", "", "hashes")]
    #[case("use itertools::Itertools; use anyhow::Result;", "", "hashes")]
    #[case("use anyhow::Result; static A: Mutex<u8> = f();", "", "")]
    #[case("fn f() { rand::rng() }", "", "draws")]
    #[case("static A: OnceLock<HashSet<u8>> = f();", "", "hashes kept")]
    #[case("fn f() { SystemTime::now() }", "", "unseeded")]
    #[case("fn f() { std::process::id() }", "", "unseeded")]
    #[case("fn f() { &x as *const u8 as usize }", "", "unseeded")]
    #[case("fn f() { format!(\"{:p}\", &x) }", "", "unseeded")]
    #[case("struct Count(Mutex<u8>);", "fn t() { thread::spawn(f) }", "unseeded")]
    #[case("fn f() {}", "fn t() { thread::spawn(f); HashSet::new() }", "")]
    fn only_what_could_vary_is_a_sign(#[case] own: &str, #[case] test: &str, #[case] found: &str) {
        let signs = Signs::in_code(
            &[own],
            &[],
            &[test],
            &["itertools", "anyhow", "rand"].map(String::from),
        );
        let [hashes, draws, keeps_a_seed, is_unseeded] =
            ["hashes", "draws", "kept", "unseeded"].map(|sign| found.contains(sign));
        assert_eq!(signs, Signs { hashes, draws, keeps_a_seed, is_unseeded });
    }
}
