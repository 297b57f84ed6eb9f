//! Which row of a table is which submission. Ids decide; a name does only if it is nobody else's.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::listed::Listed;
use crate::intake::{Person, Student};

/// Spreadsheets drop leading zeros, and nobody minds letter case.
fn plain(id: &str) -> String {
    let id = id.trim().nfc().collect::<String>().to_lowercase();
    if id.bytes().all(|digit| digit.is_ascii_digit()) {
        id.trim_start_matches('0').to_string()
    } else {
        id
    }
}

fn ids(person: &Person) -> [String; 5] {
    [&person.platform_id, &person.participant, &person.student_id, &person.email, &person.username]
        .map(|id| plain(id))
}

/// A name without accents or spaces, starting from each of its words in turn:
/// Canvas runs a name together with the surname first.
fn spellings(name: &str) -> Vec<String> {
    let is_kept = |letter: &char| letter.is_alphanumeric() || letter.is_whitespace();
    let folded: String =
        name.replace([',', '_'], " ").to_lowercase().nfd().filter(is_kept).collect();
    let words: Vec<&str> = folded.split_whitespace().collect();
    (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat()).collect()
}

type Keys = Vec<String>;

fn by_kind(person: &Person) -> Keys {
    ids(person)
        .iter()
        .enumerate()
        .filter(|(_, id)| !id.is_empty())
        .map(|(kind, id)| format!("{kind} {id}"))
        .collect()
}

fn of_any_kind(person: &Person) -> Keys {
    let [_, _, student_id, email, username] = ids(person);
    let mailbox = |address: &str| address.split('@').next().unwrap_or_default().to_string();
    vec![student_id, mailbox(&email), mailbox(&username), email, username]
}

/// For each student, the rows that are theirs: several for a group. Surer ways are tried first.
pub fn link(students: &[Student], rows: &[Listed]) -> Vec<BTreeSet<usize>> {
    use Trust::*;
    let mut linker = Linker { students, rows, links: vec![BTreeSet::new(); students.len()] };
    let each = |student: &Student, keys: fn(&Person) -> Keys| {
        student.people.iter().flat_map(keys).collect::<Keys>()
    };
    let as_written = |name: &str| spellings(name).into_iter().take(1).collect::<Keys>();
    let names = |student: &Student| match &student.people[..] {
        [] => vec![student.id.clone()],
        people => people.iter().map(|person| person.name.clone()).collect(),
    };

    linker.step(Sure, |student| vec![plain(&student.id)], |row| vec![plain(&row.submission)]);
    // A platform names a group's work after the group, and the number beside that is nobody's.
    let group_names = |student: &Student| {
        student.people.iter().flat_map(|person| as_written(&person.name)).collect()
    };
    linker.step(Group, group_names, |row| as_written(&row.group));
    linker.step(Sure, |student| each(student, by_kind), |row| by_kind(&row.person));
    let all_ids = |student: &Student| {
        [each(student, |person| ids(person).to_vec()), vec![plain(&student.id)]].concat()
    };
    linker.step(IfUnique, all_ids, |row| vec![plain(&row.any_id), plain(&row.submission)]);
    // A folder may be named by any id, and a username may be the start of an address.
    let loose_ids =
        |student: &Student| [each(student, of_any_kind), vec![plain(&student.id)]].concat();
    linker.step(IfUnique, loose_ids, |row| {
        [of_any_kind(&row.person), vec![plain(&row.any_id)]].concat()
    });
    linker.step(
        IfUnique,
        |student| if student.people.is_empty() { vec![plain(&student.id)] } else { Vec::new() },
        |row| vec![plain(&row.person.platform_id)],
    );
    linker.step(Group, |student| as_written(&student.id), |row| as_written(&row.group));

    // A repository is called `assignment-login`, and either part may have a hyphen in it.
    for prefix in shared_prefixes(students) {
        let login =
            |student: &Student| student.id.strip_prefix(prefix).map(plain).into_iter().collect();
        linker.step(IfUnique, login, |row| {
            [of_any_kind(&row.person), vec![plain(&row.any_id)]].concat()
        });
        linker.step(Group, login, |row| vec![plain(&row.group)]);
    }
    // Some Brightspace sites put the username before the name.
    let first_word = |person: &Person| {
        person
            .name
            .split(' ')
            .take(1)
            .filter(|word| !word.contains(char::is_uppercase) && by_kind(person).is_empty())
            .map(plain)
            .collect()
    };
    linker.step(
        IfUnique,
        |student| each(student, first_word),
        |row| vec![plain(&row.person.username)],
    );
    linker.step(
        IfUnique,
        |student| names(student).iter().flat_map(|name| as_written(name)).collect(),
        |row| {
            as_written(&row.person.name)
                .into_iter()
                .filter(|_| !row.person.name.contains(','))
                .collect()
        },
    );
    linker.step(
        IfUnique,
        |student| names(student).iter().flat_map(|name| spellings(name)).collect(),
        |row| spellings(&row.person.name),
    );
    linker.links
}

/// What most folders' names with a separator in them begin with, shortest first.
fn shared_prefixes(students: &[Student]) -> BTreeSet<&str> {
    let folders = students
        .iter()
        .filter(|student| student.people.is_empty())
        .map(|student| student.id.as_str());
    let folders: Vec<&str> = folders.filter(|id| id.contains(['-', '_'])).collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for id in &folders {
        id.match_indices(['-', '_'])
            .for_each(|(at, _)| *counts.entry(&id[..=at]).or_default() += 1);
    }
    counts
        .into_iter()
        .filter(|&(_, count)| 2 * count > folders.len())
        .map(|(prefix, _)| prefix)
        .collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Sure,
    /// Every row that fits, for a submission that is nobody's so far.
    Group,
    /// Only where the key fits one student and one row, and their ids do not say otherwise.
    IfUnique,
}

struct Linker<'a> {
    students: &'a [Student],
    rows: &'a [Listed],
    links: Vec<BTreeSet<usize>>,
}

impl Linker<'_> {
    fn step(
        &mut self,
        trust: Trust,
        of_student: impl Fn(&Student) -> Keys,
        of_row: impl Fn(&Listed) -> Keys,
    ) {
        let taken: BTreeSet<usize> = self.links.iter().flatten().copied().collect();
        let mut index: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, row) in self.rows.iter().enumerate().filter(|(place, _)| !taken.contains(place))
        {
            of_row(row)
                .into_iter()
                .filter(|key| !key.is_empty())
                .for_each(|key| index.entry(key).or_default().push(place));
        }
        let candidates = |(student, linked): (&Student, &BTreeSet<usize>)| -> BTreeSet<usize> {
            let is_settled =
                linked.len() >= if trust == Trust::Group { 1 } else { student.people.len().max(1) };
            let found = of_student(student)
                .into_iter()
                .filter_map(|key| index.get(&key))
                .flatten()
                .copied();
            found
                .filter(|&row| {
                    !is_settled && (trust != Trust::IfUnique || !self.contradicts(student, row))
                })
                .collect()
        };
        let found: Vec<BTreeSet<usize>> =
            self.students.iter().zip(&self.links).map(candidates).collect();
        let mut claims: HashMap<usize, usize> = HashMap::new();
        found.iter().flatten().for_each(|&row| *claims.entry(row).or_default() += 1);
        for ((student, linked), found) in self.students.iter().zip(&mut self.links).zip(found) {
            // Rows that say the same are one person, listed twice.
            let who =
                |&row: &usize| (ids(&self.rows[row].described()), &self.rows[row].person.name);
            let people: BTreeSet<_> = found.iter().map(who).collect();
            let is_unique = people.len() <= student.people.len().max(1)
                && found.iter().all(|row| claims[row] == 1);
            if trust != Trust::IfUnique || is_unique {
                linked.extend(found);
            }
        }
    }

    /// Two students of one name are told apart by any id that both sides have.
    fn contradicts(&self, student: &Student, row: usize) -> bool {
        let theirs = ids(&self.rows[row].person);
        let differs = |person: &Person| {
            let ours = ids(person);
            let clashes = |kind: usize| {
                !ours[kind].is_empty() && !theirs[kind].is_empty() && ours[kind] != theirs[kind]
            };
            // A username may be the university's on one side and a code host's on the other.
            (0..4).any(clashes)
        };
        !student.people.is_empty() && student.people.iter().all(differs)
    }
}

/// The students whom `key` could mean. More than one makes it ambiguous.
pub fn named<'a>(students: &'a [Student], key: &str) -> Vec<&'a Student> {
    let (id, name) = (plain(key), spellings(key));
    let matching = |fits: &dyn Fn(&Person) -> bool| {
        students.iter().filter(|student| student.people.iter().any(fits)).collect::<Vec<_>>()
    };
    let ways = [
        students.iter().filter(|student| student.id == key).collect(),
        students.iter().filter(|student| plain(&student.id) == id).collect(),
        matching(&|person| !id.is_empty() && ids(person).contains(&id)),
        matching(&|person| spellings(&person.name).iter().any(|spelling| name.contains(spelling))),
    ];
    ways.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}
