//! Which row of a table is which submission. Ids decide; a name does only if it is nobody else's.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::columns::Column;
use super::table::{Row, Table};
use crate::intake::{Person, Student};

/// One row of a roster, a gradebook or a table of times.
#[derive(Debug, Clone, Default)]
pub struct Listed {
    pub person: Person,
    pub submission: String,
    pub group: String,
}

/// One for each of the table's rows.
pub fn listed(table: &Table) -> Vec<Listed> {
    use Column::*;
    let columns =
        [Submission, Id, StudentId, Email, Username, Participant, Name, FirstName, LastName, Group];
    let columns = columns.map(|column| table.column(column));
    let is_canvas =
        table.column_titled("Student").is_some() && table.column_titled("Section").is_some();
    let read = |row: &Row| {
        // Brightspace puts # before an id, and some put ="..." round it, to keep its zeros.
        let bare = |cell: &str| {
            cell.strip_prefix("=\"")
                .map_or(cell, |rest| rest.trim_end_matches('"'))
                .trim_start_matches('#')
                .to_string()
        };
        let [submission, id, mut student_id, email, username, identifier, name, first, last, group] =
            columns.map(|column| column.map_or(String::new(), |column| bare(row.cell(column))));
        let name =
            if name.is_empty() { format!("{first} {last}").trim().to_string() } else { name };
        let number = identifier
            .rsplit(' ')
            .next()
            .filter(|last| last.bytes().all(|digit| digit.is_ascii_digit()));
        let participant = number.unwrap_or_default().to_string();
        let mut platform_id = id;
        if student_id.is_empty() && number.is_none() {
            student_id = identifier;
        } else if student_id.is_empty() && !is_canvas {
            student_id = std::mem::take(&mut platform_id);
        }
        // Canvas's rows about the columns themselves are nobody.
        let is_nobody = is_canvas && platform_id.is_empty() && student_id.is_empty();
        let person = Person { name, email, student_id, username, platform_id, participant };
        if is_nobody { Listed::default() } else { Listed { person, submission, group } }
    };
    table.rows.iter().map(read).collect()
}

impl Listed {
    pub fn is_nobody(&self) -> bool {
        self.person == Person::default() && self.submission.is_empty()
    }
}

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

/// For each student, the rows that are theirs: several for a group.
pub fn link(students: &[Student], rows: &[Listed]) -> Vec<BTreeSet<usize>> {
    let mut linker = Linker { students, rows, links: vec![BTreeSet::new(); students.len()] };
    let each = |student: &Student, keys: fn(&Person) -> Keys| {
        student.people.iter().flat_map(keys).collect::<Keys>()
    };

    linker.step(
        Trust::Sure,
        |student| vec![plain(&student.id)],
        |row| vec![plain(&row.submission)],
    );
    linker.step(Trust::Sure, |student| each(student, by_kind), |row| by_kind(&row.person));
    // A table's "ID" may be any id, and a folder may be named by any of them.
    linker.step(
        Trust::IfUnique,
        |student| {
            [
                each(student, of_any_kind),
                each(student, |person| {
                    vec![plain(&person.platform_id), plain(&person.participant)]
                }),
                vec![plain(&student.id)],
            ]
            .concat()
        },
        |row| {
            [
                of_any_kind(&row.person),
                vec![
                    plain(&row.submission),
                    if row.person.student_id.is_empty() {
                        plain(&row.person.platform_id)
                    } else {
                        String::new()
                    },
                ],
            ]
            .concat()
        },
    );
    linker.step(
        Trust::Sure,
        |student| {
            [each(student, |person| spellings(&person.name)), spellings(&student.id)].concat()
        },
        |row| spellings(&row.group).into_iter().take(1).collect(),
    );
    // A repository is called `assignment-login`.
    let endings = |student: &Student| {
        student
            .id
            .match_indices(['-', '_'])
            .map(|(at, _)| plain(&student.id[at + 1..]))
            .collect::<Keys>()
    };
    linker.step(
        Trust::IfUnique,
        |student| if student.people.is_empty() { endings(student) } else { Vec::new() },
        |row| [of_any_kind(&row.person), vec![plain(&row.group)]].concat(),
    );
    // Some Brightspace sites put the username before the name.
    let first_word = |person: &Person| {
        if ids(person) == ids(&Person::default()) {
            person
                .name
                .split(' ')
                .take(1)
                .filter(|word| !word.contains(char::is_uppercase))
                .map(plain)
                .collect()
        } else {
            Vec::new()
        }
    };
    linker.step(
        Trust::IfUnique,
        |student| each(student, first_word),
        |row| vec![plain(&row.person.username)],
    );
    let names = |student: &Student| {
        if student.people.is_empty() {
            spellings(&student.id)
        } else {
            each(student, |person| spellings(&person.name))
        }
    };
    linker.step(Trust::IfUnique, names, |row| spellings(&row.person.name));
    linker.links
}

#[derive(PartialEq)]
enum Trust {
    Sure,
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
                trust == Trust::IfUnique && linked.len() >= student.people.len().max(1);
            let found = of_student(student)
                .into_iter()
                .filter_map(|key| index.get(&key))
                .flatten()
                .copied();
            found
                .filter(|&row| {
                    !is_settled && (trust == Trust::Sure || !self.contradicts(student, row))
                })
                .collect()
        };
        let found: Vec<BTreeSet<usize>> =
            self.students.iter().zip(&self.links).map(candidates).collect();
        let mut claims: HashMap<usize, usize> = HashMap::new();
        found.iter().flatten().for_each(|&row| *claims.entry(row).or_default() += 1);
        for ((student, linked), found) in self.students.iter().zip(&mut self.links).zip(found) {
            // Rows that say the same are one person, listed twice.
            let people: BTreeSet<_> = found
                .iter()
                .map(|&row| (ids(&self.rows[row].person), &self.rows[row].person.name))
                .collect();
            let is_one_group = found.iter().all(|&row| {
                !self.rows[row].group.is_empty() && student.id.ends_with(&self.rows[row].group)
            });
            let is_unique = (people.len() <= student.people.len().max(1) || is_one_group)
                && found.iter().all(|row| claims[row] == 1);
            if trust == Trust::Sure || is_unique {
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
