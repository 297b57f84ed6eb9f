//! The crate that students get, made from the model solution so that the two cannot drift.

use std::sync::LazyLock;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use rust_decimal::Decimal;

use super::interface::{ByFile, File, Function, PROVIDED};
use super::word_list::LETTER_VALUES;
use super::{Rack, WordList, kit, score};
use crate::course::{Course, StyleArea};
use crate::source::{Kind, Outline};

const SHEET: &str = include_str!("../../assets/handout/README.md.in");

const ALLOW_UNFINISHED: &str = "\
// Unfinished code would set off these warnings. Delete this when no `todo!` is left.
#![allow(dead_code, unused_imports, unused_variables)]
";

/// The two files as students first see them.
pub static STARTER: LazyLock<ByFile<String>> = LazyLock::new(|| ByFile::from_fn(starter));

fn starter(file: File) -> String {
    let model = file.model();
    let (heading, _) = model.split_once("\n\n").expect("the model opens with a comment");
    let mut text = format!("{heading}\n\n{ALLOW_UNFINISHED}");
    let mut done = heading.len() + 1;
    for (_, item) in Outline::of(model).leaves() {
        if item.kind != Kind::Function || PROVIDED.contains(&item.name.as_str()) {
            continue;
        }
        match (Function::find(file.owner(), &item.name), &item.body) {
            (Some(function), Some(body)) => {
                let (hint, path) = (function.hint, function.path());
                text += &model[done..body.start];
                text += &format!("{{\n        // Hint: {hint}\n        todo!({path:?})\n    }}");
            }
            // The model's own helpers would give its solution away.
            _ => text += model[done..item.whole.start].trim_end(),
        }
        done = item.whole.end;
    }
    text + &model[done..]
}

/// Every file of the handout, by its path.
pub fn files(course: &Course, list: &WordList) -> Result<Vec<(String, String)>> {
    let mut files = vec![
        ("Cargo.toml", kit::MANIFEST.to_string()),
        ("Cargo.lock", kit::LOCK.to_string()),
        (".gitignore", "/target\n".to_string()),
        (".gitattributes", format!("{} -text\n", list.name)),
        ("README.md", sheet(course, list)?),
        ("src/lib.rs", kit::LIB.to_string()),
        ("src/main.rs", kit::MAIN.to_string()),
        ("src/dictionary.rs", kit::DICTIONARY.replace(kit::WORD_LIST_NAME, &list.name)),
        ("src/tile.rs", STARTER[File::Tile].clone()),
        ("src/scrabble.rs", STARTER[File::Scrabble].clone()),
        ("tests/public/expected.rs", public_answers(list)),
        (&list.name, list.text.to_string()),
    ];
    files.extend(kit::PUBLIC_CHECKS.map(|(path, text)| (path, text.to_string())));
    files.extend(list.is_built_in().then(|| ("NOTICE", kit::NOTICE.to_string())));
    Ok(files.into_iter().map(|(path, text)| (path.to_string(), text)).collect())
}

/// The kit's answers, each replaced by the one that `list` gives for the rack before it.
fn public_answers(list: &WordList) -> String {
    let mut pieces: Vec<String> = kit::PUBLIC_ANSWERS.split('"').map(String::from).collect();
    for (check, pieces) in pieces[1..].chunks_exact_mut(4).enumerate() {
        let rack = Rack::of(&pieces[0]);
        let scores =
            || list.scores_of(rack).iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        pieces[2] = if check < 2 { list.words_of(rack).join(" ") } else { scores() };
    }
    pieces.join("\"")
}

fn sheet(course: &Course, list: &WordList) -> Result<String> {
    let plain = |number: Decimal| number.normalize().to_string();
    let (marks, late, penalties) = (&course.marks, &course.late, &course.penalties);
    let words = list.words_of(Rack::of("ACAABAH"));
    let shown: Vec<_> =
        words.iter().take(2).map(|word| format!("{word} ({})", score(word))).collect();
    let example = match words.len() {
        0 => "no word at all".to_string(),
        1 | 2 => shown.join(" and "),
        _ => format!("{}, among others", shown.join(" and ")),
    };
    let values = context! {
        title => &course.title,
        due => late.due.map(|due| late.show(due)),
        list => &list.name,
        notice => list.is_built_in(),
        values => Serde(LETTER_VALUES),
        example,
        limits => Serde(&course.limits),
        full => plain(marks.full()),
        for_tests => plain(marks.for_tests()),
        for_style => plain(marks.for_style()),
        tests => marks.tests.map(plain).to_vec(),
        style => StyleArea::ALL.map(|area| plain(marks.for_area(area))).to_vec(),
        salvage => marks.salvage,
        penalties => context! {
            submission_files => plain(penalties.submission_files),
            build_artifacts => plain(penalties.build_artifacts),
            package_line => plain(penalties.package_line),
            interface => plain(penalties.interface),
        },
        late => context! {
            percent_per_day => plain(late.percent_per_day),
            percent_after_max_days => plain(late.percent_after_max_days),
            hours_per_day => late.hours_per_day,
            grace_minutes => late.grace_minutes,
            max_days => late.max_days,
        },
    };
    Ok(Environment::new().render_str(SHEET, values)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oracle_gives_the_kits_public_answers() {
        assert_eq!(public_answers(&WordList::built_in()), kit::PUBLIC_ANSWERS);
    }
}
