//! Hides who the students are, wherever their work or its flags say so.
//!
//! One mask serves the whole class and every blank is as long as any other, so a blank does not say
//! whose work it is in. A name that is an ordinary word is blanked only where it is meant as a name.

mod context;
mod names;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;
use serde_json::Value;

use self::context::Context;
use self::names::{Kind, Names};
use super::listing::start_of;
use super::results::Results;
use crate::common::sources::{Sources, is_binary, short_name};
use crate::common::text;
use crate::evidence::Side;
use crate::marking::Marked;
use crate::source::{self, TokenKind};

const BLANK: &str = "***";
/// So many submissions are enough to learn the class's vocabulary from.
const MOST_READ: usize = 200;
/// The fields of a view that hold sentences. The others hold keys, or the course's own words. A
/// test's input and its right answer are masked too, or a blank in a wrong one could be read there.
const PROSE: [&str; 9] =
    ["message", "reason", "text", "feedback", "notes", "call", "expected", "got", "differences"];

/// Finds the names and ids of a class. The default finds nothing.
#[derive(Default)]
pub struct Mask {
    names: Names,
    /// Names that much of the class writes in just this way, and so has another use for.
    usual: HashSet<String>,
    /// The names, less their endings, of the marked files that are called after nobody.
    plain_stems: HashSet<String>,
}

/// What kind of text a word stands in.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Code,
    Comment,
    Sentence,
}

impl Mask {
    pub fn of(results: &Results) -> Self {
        let mut mask = Self::default();
        results.absent.iter().for_each(|person| mask.names.add_person(person));
        results.submissions.iter().for_each(|marked| add_authors(&mut mask.names, marked));
        let ours: HashSet<&String> = results.submissions.iter().map(|marked| &marked.id).collect();
        let paired = results.similar.iter().flat_map(|pair| [&pair.a, &pair.b]);
        for earlier in paired.filter(|id| !ours.contains(id)) {
            mask.names.add_name(earlier.rsplit('/').next().unwrap_or_default());
        }
        mask.learn_files(&results.submissions);
        mask.learn_vocabulary(&results.submissions);
        mask
    }

    /// A file that is called after its author is a name of theirs, also where it is a module.
    fn learn_files(&mut self, class: &[Marked]) {
        let mut owners: HashMap<&str, Vec<&Marked>> = HashMap::new();
        for marked in class {
            for (path, _) in marked.sources.iter() {
                let file = path.rsplit('/').next().unwrap_or_default();
                owners.entry(file.split('.').next().unwrap_or_default()).or_default().push(marked);
            }
        }
        for (stem, owners) in owners {
            let is_their_name = |marked: &Marked| {
                let mut own = Names::default();
                add_authors(&mut own, marked);
                let is_a_module = |(_, code): (&str, &str)| code.contains(&format!("mod {stem};"));
                let is_a_word = words::places(stem).len() == 1;
                !(own.find(stem).is_empty() || is_a_word && marked.sources.rust().any(is_a_module))
            };
            match owners[..] {
                [only] if is_their_name(only) => self.names.add_id(stem),
                _ => drop(self.plain_stems.insert(stem.to_string())),
            }
        }
    }

    /// Friends write each other's names, so one with a capital needs half of the class.
    fn learn_vocabulary(&mut self, class: &[Marked]) {
        let read = &class[..class.len().min(MOST_READ)];
        let mut users: HashMap<&str, HashSet<&str>> = HashMap::new();
        for marked in read {
            for code in marked.sources.iter().map(|(_, code)| start_of(code)) {
                for (index, _) in self.names.find(code) {
                    users.entry(&code[index]).or_default().insert(&marked.id);
                }
            }
        }
        let needed = |words: &str| match words.starts_with(char::is_uppercase) {
            true => (read.len() / 2).max(5),
            false => (read.len() / 10).max(3),
        };
        users.retain(|words, users| users.len() >= needed(words));
        self.usual = users.into_keys().map(String::from).collect();
    }

    pub fn sentence(&self, text: &str) -> String {
        blanked(text, &self.blanks(text, |_| Setting::Sentence))
    }

    /// The text of the file at `path`. No line changes its number.
    pub fn code(&self, path: &str, text: &str) -> String {
        blanked(text, &self.blanks_in_file(path, text))
    }

    /// What to call each of the files, in their order. No two are called the same.
    pub fn file_names(&self, sources: &Sources) -> Vec<String> {
        let mut uses: HashMap<String, usize> = HashMap::new();
        let name = |(path, _)| {
            let name = self.sentence(&text::printable(short_name(path)));
            match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => name,
                count => format!("({count}) {name}"),
            }
        };
        sources.iter().map(name).collect()
    }

    fn sources(&self, sources: &Sources) -> Sources {
        let codes = sources.iter().map(|(path, text)| self.code(path, text));
        self.file_names(sources).into_iter().zip(codes).collect()
    }

    /// One member of a pair, with the same parts of its code marked.
    pub fn side(&self, side: &Side) -> Side {
        let matches = |((path, text), name): ((&str, &str), String)| {
            let blanks = self.blanks_in_file(path, text);
            let spans = side.matches.get(path)?.iter();
            let spans = spans.map(|span| moved(span.start, &blanks)..moved(span.end, &blanks));
            Some((name, spans.collect()))
        };
        let named = side.sources.iter().zip(self.file_names(&side.sources));
        Side { sources: self.sources(&side.sources), matches: named.filter_map(matches).collect() }
    }

    /// The same marks under `label`.
    pub fn marked(&self, marked: &Marked, label: &str) -> Result<Marked> {
        let mut fields = serde_json::to_value(marked)?;
        self.view(&mut fields, &marked.sources);
        Ok(Marked {
            id: label.to_string(),
            name: String::new(),
            people: Vec::new(),
            sources: self.sources(&marked.sources),
            ..serde_json::from_value(fields)?
        })
    }

    /// Masks the sentences and the names of files in a view of the work that has these `sources`.
    pub fn view(&self, view: &mut Value, sources: &Sources) {
        let real = sources.iter().map(|(path, _)| text::printable(short_name(path)));
        self.field("", view, &real.zip(self.file_names(sources)).collect());
    }

    fn field(&self, name: &str, value: &mut Value, files: &HashMap<String, String>) {
        match (name, value) {
            ("file", Value::String(file)) => {
                *file = files.get(file).cloned().unwrap_or_else(|| self.sentence(file));
            }
            // The compiler quotes code.
            ("errors" | "compile_errors", Value::Array(errors)) => {
                for error in errors {
                    self.field("file", &mut error["file"], files);
                    error["text"] = self.code(".rs", error["text"].as_str().unwrap_or("")).into();
                }
            }
            // So may a block in a test's reason.
            ("reason", Value::String(text)) if text.contains("```") => {
                *text = self.code(".rs", &self.sentence(text));
            }
            (_, Value::String(text)) if PROSE.contains(&name) => *text = self.sentence(text),
            (_, Value::Array(all)) => all.iter_mut().for_each(|one| self.field(name, one, files)),
            (_, Value::Object(fields)) => {
                fields.iter_mut().for_each(|(name, value)| self.field(name, value, files));
            }
            _ => {}
        }
    }

    fn blanks_in_file(&self, path: &str, text: &str) -> Vec<Range<usize>> {
        if is_binary(text) || self.names.is_empty() {
            return Vec::new();
        } else if !path.ends_with(".rs") {
            return self.blanks(text, |_| Setting::Comment);
        }
        let tokens = source::tokens(text);
        let in_code = tokens.iter().filter(|token| token.kind == TokenKind::Word);
        let in_code: HashSet<&str> = in_code.map(|token| token.text).collect();
        self.blanks(text, |place| {
            let token = tokens.get(tokens.partition_point(|token| token.end() <= place.start));
            match token.map(|token| (token.kind, token.text)) {
                // A comment on `struct Mark` may well say "Mark".
                _ if in_code.contains(&text[place.clone()])
                    && !Context::of(text, place).is_a_signature() =>
                {
                    Setting::Code
                }
                Some((TokenKind::Comment, _)) => Setting::Comment,
                Some((TokenKind::Literal, text)) if text.contains('"') => Setting::Sentence,
                _ => Setting::Code,
            }
        })
    }

    /// Each word that is to be blanked, in order.
    fn blanks(&self, text: &str, setting: impl Fn(&Range<usize>) -> Setting) -> Vec<Range<usize>> {
        let mut names: Vec<Range<usize>> = Vec::new();
        for (place, kind) in self.names.find(text) {
            let gap = names.last().and_then(|last| text.get(last.end..place.start));
            let is_their_number = gap.is_some_and(|gap| gap.len() <= 3 && !gap.contains('\n'))
                && text[place.clone()].bytes().all(|digit| digit.is_ascii_digit());
            if is_their_number || self.is_a_name(text, &place, kind, setting(&place)) {
                match names.last_mut().filter(|last| place.start <= last.end) {
                    Some(last) => last.end = last.end.max(place.end),
                    None => names.push(place),
                }
            }
        }
        // Spaces stay, so that "Ada Quill" still reads as two words.
        let pieces = |name: Range<usize>| {
            text[name.clone()].split(' ').scan(name.start, |start, piece| {
                let place = *start..*start + piece.len();
                *start = place.end + 1;
                Some(place)
            })
        };
        names.into_iter().flat_map(pieces).filter(|piece| !piece.is_empty()).collect()
    }

    fn is_a_name(&self, text: &str, place: &Range<usize>, kind: Kind, setting: Setting) -> bool {
        let (words, context) = (&text[place.clone()], Context::of(text, place));
        let is_code = setting == Setting::Code || context.is_in_backticks();
        let is_usual = self.usual.contains(words);
        // Two letters are as likely to be a variable, unless they are written as a name.
        let is_telling = words.len() > 2 || (context.has_a_capital() && !is_code);
        if kind == Kind::Whole || (kind == Kind::Single && is_telling && !is_usual) {
            true
        } else if let Some(stem) = context.file_stem() {
            !self.plain_stems.contains(&stem)
        } else {
            !is_code
                && (context.is_a_signature()
                    || (context.is_alone() && setting == Setting::Comment)
                    || (context.is_a_proper_noun() && !is_usual))
        }
    }
}

/// With no roster, a folder's name is all that there is to go by.
fn add_authors(names: &mut Names, marked: &Marked) {
    marked.people.iter().for_each(|person| names.add_person(person));
    let is_named = marked.people.iter().any(|person| !person.name.is_empty());
    for called in [&marked.id, &marked.name] {
        if is_named {
            names.add_id(called)
        } else {
            names.add_name(called)
        }
        if !marked.people.iter().any(|person| person.name.contains(' ')) {
            names.add_run_together(called);
        }
    }
}

fn blanked(text: &str, blanks: &[Range<usize>]) -> String {
    let (mut masked, mut end) = (String::new(), 0);
    for blank in blanks {
        masked.extend([&text[end..blank.start], BLANK]);
        end = blank.end;
    }
    masked + &text[end..]
}

/// Where the byte at `offset` is once the blanks are made.
fn moved(offset: usize, blanks: &[Range<usize>]) -> usize {
    let earlier = || blanks.iter().take_while(|blank| blank.start < offset);
    let taken: usize = earlier().map(|blank| blank.end.min(offset) - blank.start).sum();
    offset - taken + earlier().count() * BLANK.len()
}
