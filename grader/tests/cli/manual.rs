//! The manual is true. Each command and file of the guide and the recipes is run as it is printed.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use assert_cmd::assert::OutputAssertExt;
use regex::Regex;
use rstest::rstest;
use toml_edit::{DocumentMut, Item};

use crate::support::{CACHE, GRADER, Workdir};

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)).unwrap()
}

/// A reader at their terminal.
struct Reader {
    folder: PathBuf,
}

impl Reader {
    /// The sentence before a block says what to do with it. One that says nothing fails.
    fn follow(&mut self, before: &str, language: &str, block: &str) {
        if language == "console" {
            let lines = format!("\n{block}");
            return lines.split("\n$ ").skip(1).for_each(|step| self.type_in(step));
        }
        let order =
            Regex::new(r"(?i)(save this as|set these in|this is from)\s+`([^`]+)`:\s*$").unwrap();
        let order = order.captures(before).unwrap_or_else(|| panic!("nothing runs this:\n{block}"));
        let path = self.folder.join(&order[2]);
        let old = || std::fs::read_to_string(&path).unwrap();
        match &*order[1].to_lowercase() {
            "this is from" => assert_has_in_order(&old(), block),
            "set these in" => std::fs::write(&path, with_keys(&old(), block)).unwrap(),
            _ => {
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(&path, block).unwrap();
            }
        }
    }

    fn type_in(&mut self, step: &str) {
        let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
        let words = shell_words::split(line).unwrap();
        let mut command = Command::new(if words[0] == "grader" { GRADER } else { &words[0] });
        command.args(&words[1..]).envs([CACHE]).current_dir(&self.folder);
        if words[0] == "cd" {
            self.folder.push(&words[1]);
        } else if line.starts_with("grader review") {
            let (mut server, mut first) =
                (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
            BufReader::new(server.stdout.take().unwrap()).read_line(&mut first).unwrap();
            server.kill().and_then(|()| server.wait()).unwrap();
            assert!(first.starts_with("Open http://127.0.0.1:"), "{first}");
        } else {
            let run = command.assert().success();
            assert_has_in_order(&String::from_utf8_lossy(&run.get_output().stdout), expected);
        }
    }
}

fn assert_has_in_order(text: &str, expected: &str) {
    let mut lines = text.lines().map(str::trim);
    for line in expected.lines().map(str::trim).filter(|line| !["", "..."].contains(line)) {
        assert!(lines.any(|own| own == line), "the manual has\n{line}\nwhich is not in\n{text}");
    }
}

fn with_keys(file: &str, keys: &str) -> String {
    let (mut file, keys): (DocumentMut, DocumentMut) =
        (file.parse().unwrap(), keys.parse().unwrap());
    for (name, item) in keys.iter() {
        match item {
            Item::Table(table) => {
                table.iter().for_each(|(key, value)| file[name][key] = value.clone())
            }
            other => file[name] = other.clone(),
        }
    }
    file.to_string()
}

#[rstest]
fn a_reader_gets_what_the_page_shows(#[values("docs/guide.md", "docs/recipes.md")] name: &str) {
    let (dir, text) = (Workdir::bare(), page(name));
    let (mut reader, parts) = (Reader { folder: dir.path("") }, Vec::from_iter(text.split("```")));
    assert!(parts.len() > 20);
    for pair in parts.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        reader.follow(pair[0], language, block);
    }
}

/// The grader lists a heading's keys when it meets one that it does not know.
#[rstest]
#[case(
    "assignment/assignment.toml",
    "assignment",
    "[[test]] [style] [rules] [penalties] [[criterion]]"
)]
#[case("course.toml", "course", "[marks] [late] [submissions] [limits] [penalties] [[criterion]]")]
#[case("overrides.toml", "overrides", "[[override]] [[comment]]")]
fn the_table_has_every_key_and_no_other(
    #[case] file: &str,
    #[case] kind: &str,
    #[case] headings: &str,
) {
    let quoted = Regex::new("`([^`]+)`").unwrap();
    let names = |text: &str| Vec::from_iter(quoted.captures_iter(text).map(|it| it[1].to_string()));
    let mut real = BTreeSet::new();
    for heading in headings.split(' ').chain([""]) {
        let dir = Workdir::new();
        dir.assign("", &[("src/lib.rs", "#[test] fn passes() {}")]);
        dir.write("class/ada/lib.rs", "");
        dir.write(file, format!("format = 1\n{heading}\nunknown = 1"));
        let run = dir
            .grader()
            .args(["grade", "class", "--assignment", "assignment", "--out", "out"])
            .assert();
        let said = String::from_utf8_lossy(&run.code(1).get_output().stderr).into_owned();
        let heading = heading.trim_matches(['[', ']']);
        let keys = names(said.split_once("expected").unwrap().1).into_iter();
        real.extend(keys.map(|key| format!("{heading}.{key}").trim_start_matches('.').to_string()));
    }
    let is_a_heading = |key: &str| headings.split([' ', '[', ']']).any(|own| own == key);
    // A saved comment is signed as an override is.
    let is_a_signature =
        |key: &str| Regex::new("^comment.(by|at|restored|withdrawn)$").unwrap().is_match(key);
    real.retain(|key| key != "format" && !is_a_heading(key) && !is_a_signature(key));

    let (reference, mut owner, mut listed) =
        (page("docs/reference.md"), String::new(), BTreeSet::new());
    let table = reference.split("| File | Key |").nth(1).unwrap().split("\n\n").next().unwrap();
    for row in table.lines().skip(2).map(|row| Vec::from_iter(row.split('|').map(str::trim))) {
        owner = if row[1].is_empty() { owner } else { row[1].to_string() };
        if owner == kind || (owner == "both" && kind != "overrides") {
            listed.extend(names(row[2]));
        }
    }
    assert_eq!(listed, real);
}

#[test]
fn every_link_leads_somewhere() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages =
        ["*.md", "docs/*.md"].map(|pattern| glob::glob(top.join(pattern).to_str().unwrap()));
    let (link, mut count) = (Regex::new(r"\]\(([^):#]*)(#[^)]*)?\)").unwrap(), 0);
    let anchor = |heading: &str| {
        let heading = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        format!("#{}", heading.replace(|mark: char| !mark.is_alphanumeric() && mark != '-', ""))
    };
    for path in pages.into_iter().flatten().flatten().flatten() {
        for found in link.captures_iter(&std::fs::read_to_string(&path).unwrap()) {
            let target =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            let text =
                String::from_utf8_lossy(&std::fs::read(target).expect(&found[0])).into_owned();
            let mut anchors = text.lines().filter(|line| line.starts_with('#')).map(anchor);
            let is_there = found.get(2).is_none_or(|own| anchors.any(|it| it == own.as_str()));
            assert!(is_there, "{}: {}", path.display(), &found[0]);
            count += 1;
        }
    }
    assert!(count > 40);
}
