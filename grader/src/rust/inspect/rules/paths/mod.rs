//! Paths that work only on their author's computer.

mod mentions;
#[cfg(test)]
mod tests;
mod value;

use std::collections::BTreeSet;

use mentions::{Mention, Use};
use value::{CRATE, UNKNOWN};

use crate::assignment::KnownPaths;
use crate::common::sources::short_name;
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
    let mut faulty: Vec<&Mention> =
        mentions.iter().filter(|found| paths.is_a_fault(found)).collect();
    if !faulty.is_empty() {
        let given = mentions::find(starter);
        faulty.retain(|found| {
            !given.iter().any(|own| own.text == found.text && own.usage == found.usage)
        });
    }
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
        matches!(mention.usage, Use::Read | Use::Included)
            || is_personal(&mention.text)
            || self.namesake(&mention.text).is_some()
    }

    fn is_a_fault(&self, mention: &Mention) -> bool {
        let text = &mention.text;
        let is_suspect = match mention.usage {
            Use::Read | Use::Included => true,
            Use::Created => is_personal(text),
            Use::Idle => is_personal(text) && self.names_a_file(text),
            Use::Default if !text.contains(['/', '\\']) => false,
            Use::Passed | Use::Default => {
                self.names_a_file(text) && (is_personal(text) || self.may_be_read(text))
            }
        };
        is_suspect && !self.works(mention) && (is_absolute(text) || !self.has_a_fallback(mention))
    }

    /// "data/list.txt" does. "Cannot open data/list.txt" and ".txt" do not.
    fn names_a_file(&self, text: &str) -> bool {
        let name = file_name(text).to_lowercase();
        let is_prose = text.split(['/', '\\']).next().is_some_and(|first| first.contains(' '));
        let is_data = DATA_ENDINGS.iter().any(|end| name.ends_with(end) && name != *end);
        !is_prose && (is_data || (name.contains('.') && self.namesake(text).is_some()))
    }

    /// Whether a text that is passed on may end up being read, rather than created or shown.
    fn may_be_read(&self, text: &str) -> bool {
        let is_open_to_it = |usage| self.open_ended(usage).next().is_some();
        (is_open_to_it(Use::Read)
            && (!is_open_to_it(Use::Created) || self.namesake(text).is_some()))
            || (text.starts_with('/')
                && text.matches('/').count() > 1
                && !text.starts_with("/tmp/"))
    }

    /// The paths of one use that have a piece which is not known.
    fn open_ended(&self, usage: Use) -> impl Iterator<Item = &str> {
        let all = self.mentions.iter().filter(move |mention| mention.usage == usage);
        all.map(|mention| mention.text.as_str()).filter(|text| text.contains(UNKNOWN))
    }

    /// Whether it leads, or may lead, to something that everyone has.
    fn works(&self, mention: &Mention) -> bool {
        let text = &mention.text;
        match mention.usage {
            Use::Included
                if !(text.starts_with(CRATE) || text.starts_with(UNKNOWN) || is_absolute(text)) =>
            {
                let folder = mention.file.rsplit_once('/').map_or(".", |(folder, _)| folder);
                self.exists(&format!("{folder}/{text}"))
            }
            Use::Passed | Use::Default => {
                let end = |path: &str| Some(format!("{}{text}", path.strip_suffix(UNKNOWN)?));
                let mut whole: Vec<String> = self.open_ended(Use::Read).filter_map(end).collect();
                whole.extend(whole.is_empty().then(|| text.clone()));
                !is_personal(text) && whole.iter().any(|path| self.exists(path))
                    || self.is_the_models(text)
            }
            Use::Created | Use::Idle => self.is_the_models(text),
            Use::Read | Use::Included => self.exists(text),
        }
    }

    fn exists(&self, text: &str) -> bool {
        let created = self.mentions.iter().filter(|mention| mention.usage == Use::Created);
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
            let is_tried = match other.usage {
                Use::Read | Use::Included => true,
                Use::Passed | Use::Default => self.may_be_read(&other.text),
                Use::Created | Use::Idle => false,
            };
            is_tried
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
        match self.namesake(&mention.text).filter(|_| mention.usage != Use::Created) {
            Some(right) if mention.usage == Use::Included => {
                let up = "../".repeat(mention.file.matches('/').count());
                format!("{fault}. From this file, the handout's copy is `{up}{right}`.")
            }
            Some(right) => format!("{fault}. The handout's copy is `{right}`: write exactly that."),
            None if mention.usage == Use::Created => {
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
