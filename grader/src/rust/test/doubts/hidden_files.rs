//! Whether work has read a hidden data file. The tests must open such files, and they run in the
//! work's own process. So each test is run again, and its openings are counted against the model's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::{methods, texts, words};
use crate::common::sources::Sources;
use crate::common::text;
use crate::rust::build::{self, Build, Opened, Openings, Reach, SUPPORT, Tally};
use crate::rust::test::cases::{CaseResults, CaseRunner};
use crate::rust::test::protocol::Reply;
use crate::rust::test::trial::Trial;
use crate::source::{self, Token, TokenKind};

/// Without one of these, or another crate, no code can open a file.
const WAYS_TO_READ: [&str; 4] = ["fs", "File", "Command", "unsafe"];

/// `cases` are those that have earned marks.
pub fn doubt(
    trial: &Trial,
    own: &Sources,
    cases: &[usize],
    until: Option<Instant>,
) -> Result<Option<String>> {
    let (compiler, build) = (trial.suite.compiler, &trial.build);
    let tree = &compiler.assignment.tree;
    let hidden: Vec<String> = compiler.data.hidden().map(|path| tree.in_the_crate(path)).collect();
    if hidden.is_empty() {
        return Ok(None);
    }
    let is_given = |path: &str| {
        compiler.assignment.files.0.contains_key(path) && !hidden.iter().any(|own| own == path)
    };
    let is_hidden =
        |path: &str| !is_given(path) && hidden.iter().any(|own| name_of(own) == name_of(path));
    let model = &compiler.assignment.model;
    if own.rust().any(|(path, text)| may_include(path, text, model, is_hidden)) {
        return Ok(Some("It may take in a hidden file as it is compiled with the tests. Look at its `include` macros.".into()));
    }
    let (all, crates) = (words(texts(&build.salvage.code)), build.crates());
    if !WAYS_TO_READ
        .into_iter()
        .chain(crates.iter().map(String::as_str))
        .any(|word| all.contains(word))
    {
        return Ok(None);
    }
    let Some(opened) = opened_by_it(trial, cases, until)? else {
        let (theirs, ours) = (words(texts(own)), words(texts(model)));
        let reads = WAYS_TO_READ.iter().any(|word| theirs.contains(word) && !ours.contains(word));
        return Ok(reads.then(|| {
            "It can read files, which the model does not, and this computer could not watch whether it read a hidden one.".into()
        }));
    };
    let opened: Vec<String> = opened.iter().map(|path| tree.in_the_crate(path)).collect();
    // Students may be shown a hold, and the name of a hidden file is hidden too.
    Ok((!opened.is_empty()).then(|| {
        format!(
            "It opens {} that only the tests should read, and may take its answers from there.",
            text::count(opened.len(), "hidden file")
        )
    }))
}

/// The files that are opened more often than with the model, or have been put out of the test's
/// way. `None` if that cannot be told.
fn opened_by_it(
    trial: &Trial,
    cases: &[usize],
    until: Option<Instant>,
) -> Result<Option<BTreeSet<String>>> {
    let openings = with_the_model(trial)?;
    let (Some(usual), Some(tally)) = (&*openings, Tally::new()) else { return Ok(None) };
    let mut found = BTreeSet::new();
    for &case in cases {
        let counted = count(trial.runner(false, until), &trial.build, &tally, case)?;
        let Some(((opened, has_passed), models)) = counted.zip(usual.by_case.get(&case)) else {
            return Ok(None);
        };
        let more =
            opened.counts.iter().filter(|(key, count)| Some(*count) > models.counts.get(key));
        let gone =
            models.counts.iter().filter(|(key, _)| has_passed && !opened.counts.contains_key(key));
        found.extend(more.chain(gone).map(|((path, _), _)| path.clone()));
    }
    Ok(Some(&found - &usual.inputs))
}

fn count(
    runner: CaseRunner,
    build: &Build,
    tally: &Tally,
    case: usize,
) -> Result<Option<(Opened, bool)>> {
    let mut results = CaseResults::default();
    CaseRunner { reach: Reach::Counted(tally), has_overtime: false, ..runner }.run(
        build,
        &[&[case]],
        &mut results,
    )?;
    Ok(tally.take().map(|opened| (opened, results.replies.get(&case) == Some(&Reply::Passed))))
}

fn with_the_model(trial: &Trial) -> Result<Arc<Option<Openings>>> {
    let mut known = trial.suite.openings.lock().expect("counting does not panic");
    if let Some(openings) = &*known {
        return Ok(openings.clone());
    }
    Ok(known.insert(Arc::new(count_with_the_model(trial)?)).clone())
}

fn count_with_the_model(trial: &Trial) -> Result<Option<Openings>> {
    let (suite, compiler) = (trial.suite, trial.suite.compiler);
    let Some(tally) = Tally::new().filter(|_| suite.prepared.reads.is_some()) else {
        return Ok(None);
    };
    let tests = &suite.prepared.tests;
    let plain =
        Build::new(compiler, &build::without_test_items(&compiler.assignment.model), tests, false)?;
    let mut model =
        plain.rewritten(plain.salvage.code.map_rust(|_, text| with_signs(text)), tests)?;
    if !model.compiles {
        model = plain.link(tests)?;
    }
    let mut by_case = BTreeMap::new();
    let cases = suite.plan.tests.iter().flat_map(|test| &test.cases);
    let cases = cases.filter(|&&case| suite.prepared.cases[case].runs_with_the_work());
    for &case in cases.collect::<BTreeSet<_>>() {
        let Some((opened, _)) = count(trial.runner(false, None), &model, &tally, case)? else {
            return Ok(None);
        };
        by_case.insert(case, opened);
    }
    let inputs = by_case.values().flat_map(|opened| opened.by_the_solution.clone()).collect();
    Ok(Some(Openings { by_case, inputs }))
}

/// The model's `text`, in which each function that may open a file says when it is running.
fn with_signs(text: &str) -> String {
    let may_open = |word: &str| {
        let word = word.to_lowercase();
        ["fs", "main", "command"].contains(&&*word)
            || ["file", "open", "path", "read", "load"].iter().any(|part| word.contains(part))
    };
    let functions = methods::functions(text);
    let opening = functions
        .iter()
        .filter(|function| source::words(&text[function.whole.clone()]).any(may_open));
    let sign = format!("let _reading = {SUPPORT}::probes::reading();");
    source::edit_in_place(text, opening.filter_map(|function| function.start_with(&sign)).collect())
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// Unit tests are compiled with the hidden files at hand, and so is the code around them. An
/// `include` that does not spell out its file could name any.
fn may_include(path: &str, text: &str, model: &Sources, is_hidden: impl Fn(&str) -> bool) -> bool {
    let tokens = source::code(text);
    let at =
        |index: usize| tokens.get(index).map_or("", |token| token.text.trim_start_matches("r#"));
    let is_unclear = |index: usize| {
        let is_one = ["include_str", "include_bytes"].contains(&at(index))
            || (at(index) == "include"
                && ["!", "as"].contains(&at(index + 1))
                && at(index + 2) != "=");
        let call = tokens.get(index + 2..).filter(|_| at(index + 1) == "!").unwrap_or_default();
        let call = &call[..source::group_length(call)];
        let is_the_models = || {
            let written = &text[tokens[index].start..call[call.len() - 1].end()];
            texts(model).any(|own| own.contains(written))
        };
        is_one && (call.is_empty() || !(is_spelt_out(call) || is_the_models()))
    };
    (0..tokens.len()).any(is_unclear)
        || source::included_files(path, text).iter().any(|file| is_hidden(file))
}

fn is_spelt_out(call: &[Token]) -> bool {
    call.iter().enumerate().all(|(index, token)| match token.kind {
        TokenKind::Literal => token.text.starts_with(['"', 'r']),
        TokenKind::Word if token.text == "env" => {
            let name = call.get(index + 3).map_or("", |name| name.text);
            index < 5 && ["\"CARGO_MANIFEST_DIR\"", "\"OUT_DIR\""].contains(&name)
        }
        TokenKind::Word => token.text == "concat",
        _ => token.text != "$",
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(r#"include_str!("../words.txt")"#, false)]
    #[case(r#"include!(concat!(env!("OUT_DIR"), "/table.rs"))"#, false)]
    #[case("let include = true; include != false", false)]
    #[case(r#"include_str!("../tests/./key.txt")"#, true)]
    #[case(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/k", "\x65y.txt"))"#, true)]
    #[case(r#"include_str!(concat!("../tests/", stringify!(key), ".txt"))"#, true)]
    #[case("use std::include_str as text;", true)]
    fn an_include_must_name_a_file_that_students_have(
        #[case] code: &str,
        #[case] is_doubted: bool,
    ) {
        let is_hidden = |path: &str| path == "tests/key.txt";
        assert_eq!(may_include("src/lib.rs", code, &Sources::default(), is_hidden), is_doubted);
    }
}
