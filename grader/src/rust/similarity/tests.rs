//! Pairs and copies, in a small class that encodes runs of letters.

use rstest::rstest;

use super::{Effort, Entrant, Given, compare, compare_with, copies};
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::evidence::Pair;

const MODEL: &str = r#"
struct Run { letter: char, length: usize }

pub fn encode(text: &str) -> String {
    let mut runs: Vec<Run> = Vec::new();
    for letter in text.chars() {
        match runs.last_mut() {
            Some(run) if run.letter == letter => run.length += 1,
            _ => runs.push(Run { letter, length: 1 }),
        }
    }
    runs.iter().map(spell).collect()
}

fn spell(run: &Run) -> String {
    let Run { letter, length } = run;
    if *length < 2 { letter.to_string() } else { format!("{length}{letter}") }
}

pub fn decode(code: &str) -> String {
    let (mut text, mut count) = (String::new(), 0);
    for letter in code.chars() {
        if let Some(digit) = letter.to_digit(10) {
            count = count * 10 + digit as usize;
        } else {
            text.extend(std::iter::repeat_n(letter, count.max(1)));
            count = 0;
        }
    }
    text
}
"#;

const HONEST: [&str; 2] = [
    r#"
pub fn encode(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let spell = |same: &[char]| match same {
        [one] => String::from(*one),
        _ => same.len().to_string() + &same[0].to_string(),
    };
    letters.chunk_by(|a, b| a == b).map(spell).collect()
}
pub fn decode(code: &str) -> String {
    let pieces = code.split_inclusive(|c: char| !c.is_ascii_digit());
    pieces.map(|piece| {
        let (number, letter) = piece.split_at(piece.len() - 1);
        letter.repeat(number.parse().unwrap_or(1))
    }).collect()
}"#,
    r#"
pub fn encode(text: &str) -> String {
    let Some(first) = text.chars().next() else { return String::new() };
    let rest = text.trim_start_matches(first);
    let count = text.len() - rest.len();
    let prefix = if count > 1 { count.to_string() } else { String::new() };
    format!("{prefix}{first}{}", encode(rest))
}
pub fn decode(code: &str) -> String {
    let (mut out, mut digits) = (String::new(), String::new());
    for c in code.chars() {
        if c.is_numeric() { digits.push(c); continue }
        for _ in 0..digits.parse().unwrap_or(1) { out.push(c) }
        digits.clear();
    }
    out
}"#,
];

fn sources(text: &str) -> Sources {
    [("src/lib.rs", text)].into_iter().collect()
}

/// The model with other names and comments, and its items in another order.
fn disguised() -> String {
    let names = [("letter", "ch"), ("length", "n"), ("Run", "Group"), ("run", "g"), ("spell", "f")];
    let renamed = names.iter().fold(MODEL.to_string(), |text, (old, new)| text.replace(old, new));
    renamed
        .split("\n\n")
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .collect::<Vec<_>>()
        .join("// Mine\n")
}

/// The pairs for review, by their members' places in `class`.
fn for_review(interface: &Interface, class: &[&str]) -> Vec<String> {
    let class: Vec<Sources> = class.iter().map(|text| sources(text)).collect();
    let entrant = |(index, sources): (usize, _)| Entrant {
        id: index.to_string(),
        sources,
        wrong_answers: Vec::new(),
        is_earlier: false,
    };
    let pairs = compare(
        interface,
        &Given::default(),
        &[],
        &class.iter().enumerate().map(entrant).collect::<Vec<_>>(),
    );
    assert_eq!(pairs.len(), class.len() * class.len().saturating_sub(1) / 2);
    assert!(pairs.iter().all(|pair| (0.0..=1.0).contains(&pair.score)));
    pairs.iter().filter(|pair| pair.review).map(|pair| format!("{} {}", pair.a, pair.b)).collect()
}

fn interface() -> Interface {
    Interface::of_model(&sources(MODEL), &[])
}

#[rstest]
fn a_disguised_copy_is_the_only_pair_for_review(#[values(2, 3, 4, 5, 6)] size: usize) {
    let (interface, copy) = (interface(), disguised());
    let starter = interface.starter.get("src/lib.rs").unwrap();
    let class = [MODEL, &copy, HONEST[0], HONEST[1], starter, starter];
    assert_eq!(for_review(&interface, &class[..size]), ["0 1"]);
}

fn pair_of(texts: [&str; 2]) -> Pair {
    let entrant =
        |sources| Entrant { id: String::new(), sources, wrong_answers: vec![], is_earlier: false };
    compare(&interface(), &Given::default(), &[], &texts.map(sources).each_ref().map(entrant))
        .remove(0)
}

/// Whether a byte of the first member's code is shown as shared.
fn is_marked(pair: &Pair, at: usize) -> bool {
    pair.sides.as_ref().unwrap()[0].matches["src/lib.rs"].iter().any(|span| span.contains(&at))
}

#[rstest]
#[case::only_the_code_around_it("Nothing in common here.", "Quite another remark.", None)]
#[case::a_few_words("Count the runs of letters.", "We walk over the runs of text.", None)]
#[case::a_whole_comment("Walk the runs.", "walk the runs", Some("Walk the runs"))]
#[case::a_passage(
    "Mine: a naïve walk over all the runs will do.",
    "Take a naïve walk over all the runs, and then stop.",
    Some("a naïve walk over all the runs")
)]
fn a_comment_is_shown_as_shared_only_as_far_as_it_is(
    #[case] own: &str,
    #[case] other: &str,
    #[case] expected: Option<&str>,
) {
    let with = |comment| MODEL.replace("last_mut() {", &format!("last_mut() {{ // {comment}"));
    let (text, pair) = (with(own), pair_of([&with(own), &with(other)]));
    let start = text.find(own).unwrap();
    let marked = own.char_indices().filter(|(at, _)| is_marked(&pair, start + at));
    assert_eq!(marked.map(|(_, letter)| letter).collect::<String>(), expected.unwrap_or(""));
    assert!(is_marked(&pair, text.find("last_mut").unwrap()));
    let quoted = pair.evidence.iter().find_map(|line| line.split(['“', '”']).nth(1));
    assert_eq!(quoted, expected);
}

#[test]
fn padding_in_shared_code_is_not_shown_as_shared() {
    let padded = MODEL.replace("count = 0;", "let spare = 7; count = 0;");
    let pair = pair_of([&padded, MODEL]);
    let at = |text| is_marked(&pair, padded.find(text).unwrap());
    assert_eq!([at("repeat_n"), at("spare"), at("count = 0;")], [true, false, true]);
}

#[rstest]
#[case::nobody(&[])]
#[case::one(&[MODEL])]
#[case::honest(&HONEST)]
#[case::empty_or_broken(&["", "", "pub fn encode( {", "}"])]
fn these_classes_have_nothing_to_review(#[case] class: &[&str]) {
    assert!(for_review(&interface(), class).is_empty());
}

#[test]
fn one_line_answers_may_be_the_same() {
    let answer = "pub fn is_leap(y: u32) -> bool { y % 4 == 0 && (y % 100 != 0 || y % 400 == 0) }";
    let (model, other) = (sources(answer), "pub fn is_leap(y: u32) -> bool { y & 3 == 0 }");
    let interface = Interface::of_model(&model, &[]);
    assert!(for_review(&interface, &[answer, answer]).is_empty());
    assert!(for_review(&interface, &[answer, answer, other, other, other]).is_empty());
    assert_eq!(
        copies(&interface, &Given::default(), &[], std::slice::from_ref(&model), &[&model]),
        [None]
    );
}

#[test]
fn with_no_functions_to_write_all_the_code_is_compared() {
    let wrap = |code: &str| format!("#[macro_export] macro_rules! coder {{ () => {{ {code} }} }}");
    let interface = Interface { starter: sources(&wrap("")), ..Interface::default() };
    let class = [MODEL, HONEST[0], HONEST[1], &MODEL.replace("count", "total")].map(wrap);
    assert_eq!(for_review(&interface, &class.each_ref().map(String::as_str)), ["0 3"]);
}

#[rstest]
#[case::nested(format!("{}1{}", "(".repeat(5000), ")".repeat(5000)))]
#[case::nested_within_the_limit(format!("{}1{}", "(".repeat(1900), ")".repeat(1900)))]
#[case::negated(format!("{}true", "!".repeat(15_000)))]
#[case::a_closure_that_names_itself("let f = |x| g(x); let g = |x| x.map(g); f(1)".to_string())]
fn no_depth_overflows_the_stack(#[case] body: String) {
    let text = format!("pub fn encode(text: &str) -> String {{ {body} }}");
    assert!(for_review(&interface(), &[&text, MODEL]).is_empty());
}

#[test]
fn a_copy_of_an_original_is_named_however_many_made_one() {
    let adapted = disguised()
        .replace("< 2", "< 3")
        .replace("10", "16")
        .replace("    text\n", "    text.trim().to_uppercase()\n");
    let originals = [MODEL, HONEST[0]].map(sources);
    let class = [MODEL, &disguised(), &adapted, HONEST[0], HONEST[1], ""].map(sources);
    let found = copies(&interface(), &Given::default(), &[], &originals, &class.each_ref());
    assert_eq!(found, [Some(0), Some(0), Some(0), Some(1), None, None]);
    assert_eq!(copies(&interface(), &Given::default(), &[], &originals, &[&class[2]]), [Some(0)]);
}

#[test]
fn what_the_textbook_has_is_no_sign_of_copying() {
    let model = [sources(MODEL)];
    assert_eq!(
        copies(&interface(), &Given::default(), &[sources(&disguised())], &model, &[&model[0]]),
        [None]
    );
}

/// The model's two functions come written, and students add this one.
fn with_task(body: &str) -> String {
    format!("{MODEL}\npub fn width(text: &str) -> usize {{ {body} }}")
}

const MODELS_WIDTH: &str = "text.chars().filter(|letter| !letter.is_whitespace()).count()";
const OWN_WIDTH: &str = "let mut n = 0; for word in text.split(' ') { n += word.len() } n";
const ALL_TESTED: &str = "encode decode width";

/// How many of `class` are taken for copies of the model, and how many pairs are for review.
fn suspects(interface: &Interface, tested: Option<&str>, class: &[String]) -> [usize; 2] {
    let (model, class): (_, Vec<_>) =
        (sources(&with_task(MODELS_WIDTH)), class.iter().map(|text| sources(text)).collect());
    let class: Vec<&Sources> = class.iter().collect();
    let infer = |words: &str| Given::infer(interface, &model, &words.split(' ').collect(), &class);
    let given = tested.map(infer).unwrap_or_default();
    let entrant =
        |&sources| Entrant { id: String::new(), sources, wrong_answers: vec![], is_earlier: false };
    let pairs = compare(interface, &given, &[], &class.iter().map(entrant).collect::<Vec<_>>());
    let found = copies(interface, &given, &[], std::slice::from_ref(&model), &class);
    [found.iter().flatten().count(), pairs.iter().filter(|pair| pair.review).count()]
}

#[rstest]
#[case::alone(ALL_TESTED, &[OWN_WIDTH])]
#[case::two(ALL_TESTED, &[OWN_WIDTH, "text.len()"])]
#[case::most_write_what_the_model_has(ALL_TESTED, &[MODELS_WIDTH, MODELS_WIDTH, MODELS_WIDTH, "todo!()"])]
#[case::all_do_but_no_test_is_about_the_rest("width", &[MODELS_WIDTH, MODELS_WIDTH])]
fn code_from_an_unseen_starter_is_no_sign_of_copying(
    #[case] tested: &str,
    #[case] bodies: &[&str],
) {
    let interface = Interface::of_model(&sources(&with_task(MODELS_WIDTH)), &[]);
    let class: Vec<String> = bodies.iter().map(|body| with_task(body)).collect();
    assert_eq!(suspects(&interface, None, &class)[0], class.len());
    assert_eq!(suspects(&interface, Some(tested), &class), [0, 0]);
}

#[test]
fn nor_is_code_that_is_provided() {
    let model = sources(&with_task(MODELS_WIDTH));
    let interface = Interface::of_model(&model, &["encode", "decode"]);
    let class = [OWN_WIDTH, MODELS_WIDTH, MODELS_WIDTH].map(with_task);
    assert_eq!(suspects(&interface, None, &class), [0, 0]);
}

#[test]
fn copies_are_found_though_the_starter_is_unseen() {
    let interface = Interface::of_model(&sources(&with_task(MODELS_WIDTH)), &[]);
    let found = |class: &[String]| suspects(&interface, Some(ALL_TESTED), class);
    let disguised = with_task(MODELS_WIDTH).replace(MODEL, &disguised());
    assert_eq!(found(&[with_task(MODELS_WIDTH)]), [1, 0]);
    assert_eq!(found(&[with_task(MODELS_WIDTH), with_task(MODELS_WIDTH), disguised])[0], 3);
    let honest = HONEST.map(|code| with_task(OWN_WIDTH).replace(MODEL, code));
    let class = [&honest[..], &[OWN_WIDTH, MODELS_WIDTH, MODELS_WIDTH].map(with_task)].concat();
    assert_eq!(found(&class)[0], 3);
}

/// The labelled solutions in `tests/data/class` whose names have `initial` after any "copy-of-".
fn labelled(initial: char) -> Vec<(String, Sources)> {
    let class = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/class");
    let names = |folder: &std::path::Path| {
        let entries = std::fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.into_iter()
    };
    let read = |id: String| {
        let folder = class.join(&id);
        let file =
            |name| (format!("src/{name}"), std::fs::read_to_string(folder.join(name)).unwrap());
        (id, names(&folder).map(file).collect())
    };
    names(&class)
        .filter(|id| id.trim_start_matches("copy-of-").starts_with(initial))
        .map(read)
        .collect()
}

#[test]
fn the_shortcut_for_a_large_class_lists_the_pairs_that_scoring_all_of_them_does() {
    let class = labelled('t');
    let interface = Interface::of_model(&class[0].1, &[]);
    let entrants: Vec<Entrant> = class
        .iter()
        .map(|(id, sources)| Entrant {
            id: id.clone(),
            sources,
            wrong_answers: Vec::new(),
            is_earlier: false,
        })
        .collect();
    let for_review = |effort| {
        let pairs = compare_with(effort, &interface, &Given::default(), &[], &entrants);
        assert_eq!(pairs.len(), 50);
        let listed = pairs.into_iter().filter(|pair| pair.review);
        listed.map(|pair| (pair.a, pair.b)).collect::<std::collections::BTreeSet<_>>()
    };
    let all = for_review(Effort::USUAL);
    assert!(all.len() >= 9, "{all:?}");
    assert_eq!(
        for_review(Effort { all_pairs_up_to: 0, sampled: 16, chosen: 8, visits: 1500 }),
        all
    );
}
