//! Paths that work only on their author's computer.
//!
//! A text is a path if the code opens it, if it leads to a home folder, or if it ends in the name of
//! one of the handout's files. A path is a fault unless everyone has what it leads to.

mod mentions;
#[cfg(test)]
mod tests;
mod value;

use std::collections::BTreeSet;

use mentions::{Mention, PathUse};
use value::{CRATE, UNKNOWN};

use crate::assignment::KnownPaths;
use crate::common::sources::{folder_of, short_name};
use crate::common::text;
use crate::evidence::{Finding, Rule};
use crate::rust::inspect::parsed::Parsed;

/// A text that ends like this names a file, even where we cannot see it being opened.
const DATA_ENDINGS: [&str; 9] =
    [".txt", ".csv", ".tsv", ".json", ".toml", ".xml", ".yaml", ".dat", ".bin"];

/// Below these lie one person's own files.
const PERSONAL: [&str; 7] = ["~/", "/home/", "/Users/", "/root/", "/mnt/", "/media/", "/Volumes/"];

/// What all of a submission's mentions show, beside what the assignment says.
struct Paths<'a> {
    known: &'a KnownPaths,
    files: &'a [Parsed],
    mentions: &'a [Mention<'a>],
}

/// The paths that are surely faults, and a doubt for each that may be.
pub fn hard_coded(
    known: &KnownPaths,
    starter: &[Parsed],
    files: &[Parsed],
) -> (Vec<Finding>, Vec<String>) {
    let mentions = mentions::find(files);
    let paths = Paths { known, files, mentions: &mentions };
    let given = mentions::find(starter);
    let is_given = |found: &Mention| given.iter().any(|own| own.text == found.text);
    let mut faulty: Vec<&Mention> =
        mentions.iter().filter(|found| paths.is_a_fault(found) && !is_given(found)).collect();
    faulty.sort_by_key(|found| !paths.is_sure(found));
    let mut seen = BTreeSet::new();
    faulty.retain(|found| seen.insert(&found.text));
    let finding = |found: &Mention| {
        Finding::new(Rule::HardCodedPath, found.file, found.line, paths.advice(found))
    };
    let doubt = |found: &Mention| {
        text::printable(&format!(
            "`{}`, in {} on line {}, may be a path that works only on its author's computer. \
             No penalty was taken for it.",
            shown(&found.text),
            short_name(found.file),
            found.line
        ))
    };
    let (sure, unsure): (Vec<_>, Vec<_>) =
        faulty.into_iter().partition(|found| paths.is_sure(found));
    (sure.into_iter().map(finding).collect(), unsure.into_iter().map(doubt).collect())
}

impl Paths<'_> {
    /// A text that is not seen being opened may be no path at all, unless it leads to someone's
    /// own folder or ends in the name of one of the handout's files.
    fn is_sure(&self, mention: &Mention) -> bool {
        matches!(mention.usage, PathUse::Read | PathUse::Included)
            || is_personal(&mention.text)
            || self.namesake(&mention.text).is_some()
    }

    fn is_a_fault(&self, mention: &Mention) -> bool {
        let text = &mention.text;
        let is_a_path = match mention.usage {
            PathUse::Read | PathUse::Included => true,
            PathUse::Created => is_personal(text),
            PathUse::Passed => {
                (is_personal(text) && file_name(text).contains('.')) || self.may_be_read(text)
            }
        };
        is_a_path && !self.works(mention) && (is_absolute(text) || !self.has_a_fallback(mention))
    }

    /// Whether a text that is passed on names a file, in code that reads a path which we cannot see.
    fn may_be_read(&self, text: &str) -> bool {
        let has_an_unseen = |usage| {
            self.mentions.iter().any(|other| other.usage == usage && other.text.contains(UNKNOWN))
        };
        let is_prose = text.split(['/', '\\']).next().is_some_and(|first| first.contains(' '));
        let is_data = DATA_ENDINGS.iter().any(|end| text.ends_with(end));
        let is_a_file = self.namesake(text).is_some_and(|name| name.contains('.'))
            || (is_data && !has_an_unseen(PathUse::Created));
        is_a_file && !is_prose && has_an_unseen(PathUse::Read)
    }

    /// Whether it leads, or may lead, to something that everyone has.
    fn works(&self, mention: &Mention) -> bool {
        let text = &mention.text;
        let starts_here =
            !(text.starts_with(CRATE) || text.starts_with(UNKNOWN) || is_absolute(text));
        match mention.usage {
            PathUse::Included if starts_here => {
                self.exists(&format!("{}/{text}", folder_of(mention.file)))
            }
            // Whatever it is passed to may put a folder before it.
            PathUse::Passed if starts_here => {
                let end = format!("/{text}");
                self.exists(text) || self.known.handout.iter().any(|own| own.ends_with(&end))
            }
            _ => self.exists(text),
        }
    }

    fn exists(&self, text: &str) -> bool {
        let created = self.mentions.iter().filter(|mention| mention.usage == PathUse::Created);
        let mut created = created.filter(|_| !is_personal(text)).map(|mention| &mention.text);
        if text.starts_with(UNKNOWN)
            || text.starts_with("/dev/")
            || self.is_the_models(text)
            || created.any(|own| may_be_the_same(own, text))
        {
            return true;
        }
        // Of a path with an unknown piece, only the folders before that piece can be checked.
        let sure = match text.split_once(UNKNOWN) {
            Some((start, _)) => &start[..start.rfind(['/', '\\']).map_or(0, |at| at + 1)],
            None => text,
        };
        let Some(path) = from_the_top(sure) else { return false };
        let given = self.known.handout.iter().chain(&self.known.in_marking);
        let mut all = given.chain(self.files.iter().map(|parsed| &parsed.path));
        path.is_empty() || all.any(|own| is_within(own, &path))
    }

    /// Whether the instructor's code has this path, whole or in pieces.
    fn is_the_models(&self, text: &str) -> bool {
        let literals = &self.known.literals;
        let plain = from_the_top(text);
        let is_it = |own: &String| own == text || (plain.is_some() && from_the_top(own) == plain);
        let is_a_piece = |piece: &str| {
            piece.contains(UNKNOWN)
                || ["", ".", "~", CRATE].contains(&piece)
                || literals.iter().any(|own| own.split('/').any(|part| part == piece))
        };
        let is_only_home = text.starts_with('~') && !literals.iter().any(|own| own == "HOME");
        literals.iter().any(is_it)
            || (self.namesake(text).is_none()
                && !is_only_home
                && !text.starts_with('/')
                && text.split('/').all(is_a_piece))
    }

    /// Whether a right path is tried as well: in the same function, or to a file of the same name.
    fn has_a_fallback(&self, wrong: &Mention) -> bool {
        self.mentions.iter().any(|other| {
            let is_the_same_file =
                file_name(&other.text).eq_ignore_ascii_case(file_name(&wrong.text));
            other.usage != PathUse::Created
                && (is_the_same_file || other.function == wrong.function)
                && !other.text.contains(UNKNOWN)
                && self.namesake(&other.text).is_some()
                && self.works(other)
        })
    }

    /// The file of the handout that has the same name, in any folder and any letter case.
    fn namesake(&self, text: &str) -> Option<&String> {
        self.known.handout.iter().find(|own| file_name(own).eq_ignore_ascii_case(file_name(text)))
    }

    fn advice(&self, mention: &Mention) -> String {
        let fault = format!("The path `{}` works only on your computer", shown(&mention.text));
        match self.namesake(&mention.text).filter(|_| mention.usage != PathUse::Created) {
            Some(right) if mention.usage == PathUse::Included => {
                let up = "../".repeat(mention.file.matches('/').count());
                format!("{fault}. From this file, the handout's copy is `{up}{right}`.")
            }
            Some(right) => format!("{fault}. The handout's copy is `{right}`: write exactly that."),
            None if mention.usage == PathUse::Created => {
                format!("{fault}. Write to a path that starts in the folder of `Cargo.toml`.")
            }
            None => {
                format!("{fault}: the handout has no such file. Use what the handout provides.")
            }
        }
    }
}

fn shown(path: &str) -> String {
    text::shorten(&path.replace(CRATE, ".").replace(UNKNOWN, "..."), 120)
}

fn is_personal(text: &str) -> bool {
    let path = text.replace('\\', "/");
    let is_on_a_drive = path.get(1..3) == Some(":/") && path.starts_with(char::is_alphabetic);
    is_on_a_drive || PERSONAL.iter().any(|start| path.starts_with(start))
}

fn is_absolute(text: &str) -> bool {
    is_personal(text) || text.starts_with(['/', '\\'])
}

fn file_name(text: &str) -> &str {
    text.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Whether `path` is `folder`, or lies in it.
fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether what was `created` is, or holds, what is `read`, as far as both are known.
fn may_be_the_same(created: &str, read: &str) -> bool {
    let plain = |text: &str| from_the_top(text).unwrap_or_else(|| text.to_string());
    let (created, read) = (plain(created), plain(read));
    match created.split_once(UNKNOWN) {
        Some((start, _)) => !start.is_empty() && read.starts_with(start),
        None => is_within(&read, &created),
    }
}

/// The path from the top of the crate, without `.` or `..`. `None` if it leaves the crate.
fn from_the_top(text: &str) -> Option<String> {
    if is_absolute(text) {
        return None;
    }
    let mut parts = Vec::new();
    for part in text.split('/') {
        match part {
            "" | "." | CRATE => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
