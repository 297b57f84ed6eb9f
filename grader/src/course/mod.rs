//! The course file: secret, marks, penalties, dates and limits. It knows nothing of submissions.

mod late;
mod limits;
pub mod number;
mod scheme;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use toml::Spanned;

pub use late::Late;
pub use limits::Limits;
pub use scheme::{Marks, Penalties, Penalty, StyleArea};
pub use submissions::{Attempt, Submissions};

use crate::{files, text};

pub const FILE_NAME: &str = "course.toml";
const FORMAT: u32 = 1;
const TEMPLATE: &str = include_str!("../../assets/course.toml.in");

pub struct Course {
    pub path: PathBuf,
    pub secret: String,
    pub title: String,
    pub word_list: Option<PathBuf>,
    pub marks: Marks,
    pub penalties: Penalties,
    pub late: Late,
    pub submissions: Submissions,
    pub limits: Limits,
}

/// The file as it is written, before the checks that span several keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    #[serde(rename = "format")]
    _format: u32,
    secret: Spanned<String>,
    title: Option<String>,
    word_list: Option<Spanned<PathBuf>>,
    #[serde(default)]
    marks: Marks,
    #[serde(default)]
    penalties: Penalties,
    #[serde(default)]
    late: late::LateSection,
    #[serde(default)]
    submissions: submissions::Section,
    #[serde(default)]
    limits: Limits,
}

/// A value that cannot be right, and where in the file's text it starts.
pub struct Misfit {
    offset: usize,
    problem: String,
}

impl Misfit {
    pub fn of<T>(value: &Spanned<T>, problem: impl ToString) -> Self {
        Self { offset: value.span().start, problem: problem.to_string() }
    }

    pub fn into_error(self, path: &Path, text: &str) -> anyhow::Error {
        let line = 1 + text.bytes().take(self.offset).filter(|&byte| byte == b'\n').count();
        anyhow!("{}, line {line}: {}", path.display(), self.problem)
    }
}

/// Parses one of our TOML files, whose `format` must be `format`.
pub fn parse_toml<T: for<'de> Deserialize<'de>>(text: &str, format: u32) -> Result<T, Misfit> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<u32>>,
    }
    // toml's own rendering would quote the line, which may be the secret's.
    let misfit = |error: toml::de::Error| Misfit {
        offset: error.span().map_or(0, |span| span.start),
        problem: error.message().to_string(),
    };
    // The version comes first: a later format may have keys that would look mistyped.
    match toml::from_str::<Version>(text).map_err(misfit)?.format {
        Some(found) if *found.get_ref() != format => Err(Misfit::of(
            &found,
            format!("this grader reads format {format}, not {found}; a newer one may read it"),
        )),
        _ => toml::from_str(text).map_err(misfit),
    }
}

impl Course {
    pub fn load(path: &Path) -> Result<Self> {
        let text = text::decode_lines(&files::read_limited(path, 1)?);
        Self::parse(path, &text).map_err(|misfit| misfit.into_error(path, &text))
    }

    /// The usual settings with a new secret, kept in no file.
    pub fn unsaved() -> Result<Self> {
        let (path, text) = (Path::new(FILE_NAME), with_new_secret()?);
        Self::parse(path, &text).map_err(|misfit| misfit.into_error(path, &text))
    }

    /// Writes the usual settings with a new secret.
    pub fn create(path: &Path) -> Result<()> {
        if path.exists() {
            bail!(
                "{} exists already. It is left alone: a new secret would change the hidden tests.",
                path.display()
            );
        }
        files::create_new(path, with_new_secret()?)
    }

    /// The file that was asked for, or else the one in the current folder, if there is one.
    pub fn find(asked_for: Option<&Path>) -> Result<Option<Self>> {
        let here = Path::new(FILE_NAME);
        asked_for.or(here.exists().then_some(here)).map(Self::load).transpose()
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Misfit> {
        let file: CourseFile = parse_toml(text, FORMAT)?;
        if file.secret.get_ref().trim().is_empty() {
            return Err(Misfit::of(&file.secret, "the secret is empty; `grader init` makes one"));
        }
        Ok(Self {
            path: path.to_path_buf(),
            secret: file.secret.into_inner(),
            title: file.title.unwrap_or_else(|| "Seven Scrabble tiles".to_string()),
            word_list: existing(files::folder_of(path), file.word_list)?,
            marks: file.marks,
            penalties: file.penalties,
            late: file.late.check()?,
            submissions: file.submissions.check(files::folder_of(path))?,
            limits: file.limits,
        })
    }
}

fn existing(folder: &Path, name: Option<Spanned<PathBuf>>) -> Result<Option<PathBuf>, Misfit> {
    let Some(name) = name else { return Ok(None) };
    let path = folder.join(name.get_ref());
    if !path.exists() {
        return Err(Misfit::of(&name, format!("there is no file {}", path.display())));
    }
    Ok(Some(path))
}

fn with_new_secret() -> Result<String> {
    let mut secret = [0; 32];
    let drawn = getrandom::fill(&mut secret).map_err(|error| anyhow!("{error}"));
    drawn.context("cannot draw a secret")?;
    Ok(TEMPLATE.replace("{secret}", &hex::encode(secret)))
}

#[cfg(test)]
impl Course {
    /// A course with the given settings after its first two lines.
    pub fn with(settings: &str) -> Result<Self> {
        let (path, text) = (Path::new(FILE_NAME), format!("format = 1\nsecret = 's'\n{settings}"));
        Self::parse(path, &text).map_err(|misfit| misfit.into_error(path, &text))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn the_template_states_the_defaults() {
        let (written, bare) = (Course::unsaved().unwrap(), Course::with("").unwrap());
        assert_eq!(written.title, bare.title);
        assert_eq!(written.marks, bare.marks);
        assert_eq!(written.penalties, bare.penalties);
        assert_eq!(written.late, bare.late);
        assert_eq!(written.submissions, bare.submissions);
        assert_eq!(written.limits, bare.limits);
        assert_eq!(written.marks.full().to_string(), "20");
    }

    #[rstest]
    #[case("titel = 'x'", 3, "unknown field `titel`")]
    #[case("[marks]\n\nname = 1", 5, "unknown field `name`")]
    #[case("[marks]\ntests = [1, 2]", 4, "8")]
    #[case("[marks]\ntests = [1, 1, 1, 1, 1, 1, 1, 1, 1]", 4, "8")]
    #[case("[marks]\nnames = -1", 4, "from 0 to")]
    #[case("[marks]\nnames = nan", 4, "from 0 to")]
    #[case("[penalties]\ninterface = 101", 4, "from 0 to 100")]
    #[case("[limits]\ncpu_seconds = 0", 4, "from 1 to")]
    #[case("[submissions]\nattempt = 'latest'", 4, "last-on-time")]
    #[case("[late]\ntime_zone = 'UTC'\n[late.extensions]\nada = '2027-01-18 17:00'", 6, "`due`")]
    #[case("word_list = 'nowhere.txt'", 3, "no file")]
    #[case("[late]\ndue = '2027-01-15 17:00'", 4, "time_zone")]
    #[case("[late]\ntime_zone = 'Europe/Londres'", 4, "time zone")]
    #[case("[late]\ntime_zone = 'UTC'\ndue = '2027-02-30 17:00'", 5, "2027-02-30")]
    #[case("[late]\ntime_zone = 'UTC'\ndue = '2027-02-03'", 5, "time of day")]
    #[case("[late]\ntime_zone = 'Europe/London'\ndue = '2027-03-28 01:30'", 5, "clocks change")]
    #[case("[late]\ntime_zone = 'Europe/London'\ndue = '2027-10-31 01:30'", 5, "clocks change")]
    fn a_bad_setting_is_refused_with_its_line(
        #[case] settings: &str,
        #[case] line: usize,
        #[case] cause: &str,
    ) {
        let message = Course::with(settings).err().unwrap().to_string();
        assert!(message.starts_with(&format!("course.toml, line {line}: ")), "{message}");
        assert!(message.contains(cause), "{message}");
    }

    #[test]
    fn a_later_format_is_named_as_such() {
        let misfit = Course::parse(Path::new("c"), "new_key = 1\nformat = 2").err().unwrap();
        assert!(misfit.problem.contains("reads format 1, not 2"));
    }
}
