//! Finds the assignment's crate among all those of an upload.
//!
//! A crate is known by its package's name, by its path, and by the functions and types that it
//! defines. The one that has most of these is marked. Where another could as well be meant, the
//! mark is held.

use std::cmp::Reverse;

use super::crates::{self, Crate, Crates};
use super::entry::Entry;
use super::expected::Expected;
use super::source_root::{self, MOST_MODULES};
use super::submission::{Note, list_paths};
use super::{file_name, kinds};
use crate::assignment::cargo_toml::{Manifest, as_identifier};

/// So many crates are read, those first that have the assignment's name or path.
const MOST_READ: usize = 150;
/// So much of each is read. More would not tell two crates apart any better.
const MOST_BYTES: u64 = 1 << 20;

/// What an upload has of the assignment.
pub enum Search {
    /// No crate: any work is in loose files.
    Loose,
    /// Only other crates.
    Missing(Note),
    Found(Found),
}

pub struct Found {
    /// Empty, or ending in `/`.
    pub folder: String,
    /// Whether it is more than the starter.
    pub has_work: bool,
    /// Whether it has the assignment's name or path, and does not merely look like it.
    pub is_claimed: bool,
    /// How many others have as good a name and path, as in a class.
    pub equals: usize,
    pub notes: Vec<Note>,
}

/// A crate, with all that tells for and against it.
struct Contender<'c> {
    folder: &'c str,
    /// 2 for the package's name, and 1 for only the library's or the folder's.
    named: u8,
    /// How many of its last folders are those of the course's path.
    placed: usize,
    is_nameless: bool,
    is_set_aside: bool,
    /// Its code, by paths in the crate, with spacing left out.
    work: Vec<(&'c str, String)>,
    /// How many of the starter's names it defines, and whether that is half of them.
    defined: usize,
    resembles: bool,
    /// How many `todo!` and `unimplemented!` are left.
    stubs: usize,
    has_work: bool,
    is_the_model: bool,
}

pub fn search(crates: &Crates, expected: &Expected) -> Search {
    let mut all: Vec<(&Crate, Contender)> = crates
        .all()
        .filter(|found| !crates.is_a_helper(found) && !code_of(found, expected).is_empty())
        .map(|found| (found, Contender::of(found, expected)))
        .filter(|(found, contender)| contender.is_claimed() || !crates.is_a_part(found))
        .collect();
    if all.is_empty() {
        return Search::Loose;
    }
    let folders: Vec<String> = all.iter().map(|(found, _)| shown(&found.folder)).collect();
    all.sort_by_key(|(_, contender)| Reverse((contender.named, contender.placed)));
    let is_certain = all[0].1.named > 0 && all[0].1.placed > 0;
    all.retain(|(_, contender)| contender.is_claimed() || contender.is_nameless || !is_certain);
    all.truncate(MOST_READ);
    let all = all.into_iter().map(|(found, contender)| contender.read(found, expected));
    let (other_weeks, mut all): (Vec<_>, Vec<_>) =
        all.partition(|contender| expected.course.is_another_week(contender.folder));

    let is_alone = folders.len() == 1;
    // A program may be arranged in any way, so its names prove nothing.
    let names_tell =
        !expected.course.names.is_empty() && expected.starter.get("src/main.rs").is_none();
    let namesakes = all.iter().chain(&other_weeks).filter(|one| one.named > 0).count();
    all.retain(|one| {
        let may_be = one.defined > 0 || !names_tell;
        one.resembles
            || (one.placed > 0 && (one.named > 0 || may_be))
            || (one.named > 0 && (namesakes == 1 || may_be))
            || (is_alone && (one.is_nameless || may_be))
    });
    if all.is_empty() {
        let is_in_doubt = other_weeks.iter().any(|one| one.named > 0 && one.resembles)
            || (expected.course.names.is_empty() && other_weeks.len() < folders.len());
        return Search::Missing(missing(&folders, is_in_doubt, expected));
    }
    all.sort_by_key(|contender| Reverse(contender.rank()));
    let best = all.remove(0);
    let is_its_equal = |other: &&Contender| {
        (other.named, other.placed, other.is_set_aside) == (best.named, best.placed, false)
    };
    Search::Found(Found {
        folder: best.folder.to_string(),
        has_work: best.has_work,
        is_claimed: best.is_claimed(),
        equals: all.iter().filter(is_its_equal).count(),
        notes: Vec::from_iter(explain(&best, &all, is_alone, expected)),
    })
}

/// The entries that bear on the crate in `folder`. Nothing else in a repository is looked at.
pub fn narrow<'e>(entries: &'e [Entry], crates: &Crates, folder: &str) -> Vec<&'e Entry> {
    let is_a_repository = crates.all().count() > 1 || entries.iter().any(kinds::shows_a_repository);
    let is_its_own = |entry: &&Entry| {
        // A workspace builds its members beside itself.
        let is_built = file_name::ancestors(folder).any(|above| {
            entry
                .path
                .strip_prefix(above)
                .is_some_and(|below| below.split('/').next() == Some("target"))
        });
        !is_a_repository
            || is_built
            || crates.owner(&entry.path).is_some_and(|it| it.folder == folder)
    };
    entries.iter().filter(is_its_own).collect()
}

impl<'c> Contender<'c> {
    /// What is known of it before its code is read.
    fn of(found: &'c Crate, expected: &Expected) -> Self {
        let (course, manifest) = (expected.course, found.manifest.as_ref());
        let package = manifest.and_then(Manifest::package_name).map(as_identifier);
        let named = match package {
            // With no manifest, its folder may have the package's name.
            None => {
                let folder = file_name::of(found.folder.trim_end_matches('/'));
                u8::from(Some(as_identifier(folder)) == course.package)
            }
            Some(_) if package == course.package => 2,
            Some(_) => u8::from(manifest.and_then(Manifest::library_name) == course.library),
        };
        let placed = course.shared_with(&found.folder);
        // The course's own folder may be called `lab-starter`.
        let above = file_name::folder(found.folder.trim_end_matches('/'));
        Self {
            folder: &found.folder,
            named,
            placed,
            is_nameless: manifest.is_none(),
            is_set_aside: file_name::is_set_aside(if placed > 0 && named > 0 {
                above
            } else {
                &found.folder
            }),
            work: Vec::new(),
            defined: 0,
            resembles: false,
            stubs: 0,
            has_work: false,
            is_the_model: false,
        }
    }

    fn read(mut self, found: &'c Crate, expected: &Expected) -> Self {
        let mut bytes = 0;
        let affordable =
            code_of(found, expected).into_iter().take(MOST_MODULES).take_while(|entry| {
                let has_room = bytes < MOST_BYTES;
                bytes = bytes.saturating_add(entry.size);
                has_room
            });
        let read = |entry: &'c Entry| {
            Some((&entry.path[found.folder.len()..], crates::read_text(entry, expected)?))
        };
        let files: Vec<(&str, String)> = affordable.filter_map(read).collect();
        let texts = || files.iter().map(|(_, text)| text.as_str());
        self.defined = expected.course.defined_in(texts());
        self.resembles = self.defined > 0 && 2 * self.defined >= expected.course.names.len();
        self.stubs = stubs(texts());
        // The course may have handed out a starter of its own making.
        let is_a_starter = self.is_set_aside
            && self.stubs >= stubs(expected.starter.rust().map(|(_, text)| text)).max(1);
        self.has_work =
            !is_a_starter && !files.iter().all(|(path, text)| expected.is_untouched(path, text));
        self.is_the_model = expected.model.rust().next().is_some()
            && expected.model.rust().all(|(path, model)| {
                files.iter().any(|(own, text)| *own == path && text.trim() == model.trim())
            });
        self.work =
            files.iter().map(|(path, text)| (*path, text.split_whitespace().collect())).collect();
        self
    }

    fn is_claimed(&self) -> bool {
        self.named > 0 || self.placed > 0
    }

    /// The greatest is marked.
    fn rank(&self) -> impl Ord + use<> {
        let has_both = self.named > 0 && self.placed > 0;
        let likeness = (has_both || self.resembles, self.is_claimed() || self.is_nameless);
        let use_made = (self.has_work, !self.is_set_aside);
        let depth = Reverse(self.folder.matches('/').count());
        (likeness, use_made, has_both, self.named, self.placed, self.defined, depth)
    }

    /// Whether the student may have meant this one, although `best` ranks higher.
    fn casts_doubt_on(&self, best: &Self) -> bool {
        if self.work == best.work {
            return false;
        } else if !self.has_work {
            // Then the work that was found may be another week's, or the course's own answer.
            let is_likelier = best.is_set_aside
                || (self.is_claimed() && self.defined > best.defined && self.placed >= best.placed);
            return best.has_work && !self.is_set_aside && is_likelier;
        } else if !self.resembles && best.resembles && (best.is_claimed() || !self.is_claimed()) {
            return false;
        }
        let is_spare = self.is_set_aside
            && !best.is_set_aside
            && (best.placed > 0 || self.folder.starts_with(best.folder));
        let is_no_better = self.named <= best.named && self.placed <= best.placed;
        let is_worse = self.named < best.named || self.placed < best.placed || is_spare;
        // Work may have gone on in a copy, while the course's own folder stayed as it came.
        let may_have_moved = self.stubs < best.stubs || (best.is_the_model && !self.is_set_aside);
        !(is_no_better && is_worse) || (self.named > 0 && may_have_moved)
    }
}

/// What is to be said of the choice, if anything.
fn explain(
    best: &Contender,
    others: &[Contender],
    is_alone: bool,
    expected: &Expected,
) -> Option<Note> {
    let marked = shown(best.folder);
    let list = |is_one: &dyn Fn(&Contender) -> bool| {
        let folders: Vec<String> =
            others.iter().filter(|other| is_one(other)).map(|other| shown(other.folder)).collect();
        (!folders.is_empty()).then(|| list_paths(&folders))
    };
    if let Some(rivals) = list(&|other| other.casts_doubt_on(best)) {
        return Some(Note::holding(format!(
            "It is unclear which crate is the work: {marked} was marked, and not {rivals}. \
             Another is marked if it is handed in alone."
        )));
    }
    let is_likely = match is_alone {
        true => best.resembles || best.is_nameless || expected.course.names.is_empty(),
        false => best.defined == expected.course.names.len(),
    };
    if !best.is_claimed() && !is_likely {
        return Some(Note::holding(format!(
            "No crate has the assignment's name or path. The most like it is {marked}, which was \
             marked, and may be other work."
        )));
    }
    let is_a_draft =
        |other: &Contender| other.is_set_aside && other.has_work && other.work != best.work;
    match list(&is_a_draft) {
        Some(drafts) => Some(Note::for_review(format!("{marked} was marked, and not {drafts}."))),
        None => {
            (!is_alone).then(|| Note::plain(format!("Of several crates, {marked} was marked.")))
        }
    }
}

fn missing(folders: &[String], is_in_doubt: bool, expected: &Expected) -> Note {
    let name = expected.course.package.as_deref().unwrap_or_default();
    let text = format!(
        "The assignment's crate, {name}, was not found. These seem to be other work, and were not \
         marked: {}.",
        list_paths(folders)
    );
    match is_in_doubt {
        true => Note::holding(
            text + " One that is this assignment is marked if its src/ is handed in alone.",
        ),
        false => Note::for_review(text),
    }
}

/// The files of a crate that could be marked. With `submit`, the course's others say nothing.
fn code_of<'e>(found: &Crate<'e>, expected: &Expected) -> Vec<&'e Entry> {
    let own = |is_one: &dyn Fn(&str) -> bool| -> Vec<&'e Entry> {
        let files = found.entries.iter().copied().filter(|entry| entry.is_file());
        files.filter(|entry| is_one(&entry.path[found.folder.len()..])).collect()
    };
    let is_asked_for = |path: &str| expected.starter.get(path).is_some();
    let asked_for = own(&is_asked_for);
    if !expected.may_add_modules && !asked_for.is_empty() {
        return asked_for;
    }
    own(&|path| {
        let is_code = source_root::is_source(path) || expected.is_named_as_source(path);
        let is_given = expected.handout_files.iter().any(|given| given == path);
        is_asked_for(path) || (is_code && !is_given && !path.starts_with("target/"))
    })
}

fn stubs<'t>(texts: impl Iterator<Item = &'t str>) -> usize {
    texts.map(|text| text.matches("todo!").count() + text.matches("unimplemented!").count()).sum()
}

fn shown(folder: &str) -> String {
    if folder.is_empty() { "./".to_string() } else { folder.to_string() }
}
