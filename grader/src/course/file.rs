//! Reading and writing `course.toml`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail};
use regex::Regex;
use rust_decimal::Decimal;
use serde::Deserialize;
use toml::Spanned;

use super::criteria::{self, Criterion};
use super::late::{Late, LateSection};
use super::limits::Limits;
use super::scheme::{self, Marks, Penalties, Scheme};
use super::submissions::{self, Submissions};
use super::upgrade;
use super::weights::Weights;
use crate::common::toml_file::{self, BadValue, existing};
use crate::common::{files, number};

pub const FILE_NAME: &str = "course.toml";
const FORMAT: u32 = 1;
const TEMPLATE: &str = include_str!("../../assets/course.toml.in");

/// One run of an assignment: the course file, completed with the assignment's own marks.
#[derive(Clone)]
pub struct Course {
    pub path: PathBuf,
    /// The folder that the file names, which need not be the assignment in use.
    pub assignment: Option<PathBuf>,
    pub own_data: Option<PathBuf>,
    pub secret: String,
    pub title: String,
    pub marks: Marks,
    pub penalties: Penalties,
    pub late: Late,
    pub submissions: Submissions,
    pub limits: Limits,
}

/// A course file that has been read and checked. It says which assignment completes it.
#[derive(Clone)]
pub struct CourseFile {
    pub path: PathBuf,
    pub assignment: Option<PathBuf>,
    /// The course's own copy of the assignment's replaceable data file.
    pub own_data: Option<PathBuf>,
    pub limits: Limits,
    text: String,
    secret: String,
    title: Option<String>,
    marks: MarksSection,
    criteria: Vec<Criterion>,
    penalties: Penalties,
    late: Late,
    pub submissions: Submissions,
}

/// The file as it is written, before the checks that span several keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: u32,
    secret: Spanned<String>,
    title: Option<String>,
    assignment: Option<PathBuf>,
    #[serde(rename = "word_list")]
    own_data: Option<Spanned<PathBuf>>,
    #[serde(default)]
    marks: MarksSection,
    #[serde(default, rename = "criterion")]
    criteria: Vec<Spanned<Criterion>>,
    #[serde(default)]
    penalties: Penalties,
    #[serde(default)]
    late: LateSection,
    #[serde(default)]
    submissions: submissions::Section,
    #[serde(default)]
    limits: Limits,
}

/// `[marks]` as it is written.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MarksSection {
    tests: Option<Spanned<Weights>>,
    #[serde(deserialize_with = "number::optional_marks")]
    comments: Option<Decimal>,
    #[serde(deserialize_with = "number::optional_marks")]
    names: Option<Decimal>,
    #[serde(deserialize_with = "number::optional_marks")]
    formatting: Option<Decimal>,
    #[serde(deserialize_with = "number::optional_marks")]
    conventions: Option<Decimal>,
    salvage: bool,
    follow_through: bool,
    shortcuts: bool,
    #[serde(deserialize_with = "number::whole::<_, 0, 6>")]
    decimals: u32,
}

impl Default for MarksSection {
    fn default() -> Self {
        let (tests, comments, names, formatting, conventions) = Default::default();
        Self {
            tests,
            comments,
            names,
            formatting,
            conventions,
            salvage: true,
            follow_through: false,
            shortcuts: true,
            decimals: 2,
        }
    }
}

impl CourseFile {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, &files::read_text(path, 1)?)
    }

    /// The usual settings with a new secret, kept in no file.
    pub fn unsaved() -> Result<Self> {
        Self::parse(Path::new(FILE_NAME), &with_new_secret(None)?)
    }

    /// Writes the usual settings with a new secret.
    pub fn create(path: &Path, assignment: Option<&Path>) -> Result<()> {
        if path.exists() {
            bail!(
                "{} exists already. It is left alone: a new secret would change the hidden tests.",
                path.display()
            );
        }
        files::create_folder(files::folder_of(path))?;
        let assignment = assignment.map(|folder| files::seen_from(files::folder_of(path), folder));
        files::create_new(path, with_new_secret(assignment.transpose()?.as_deref())?)
    }

    /// The file that was asked for, or else the one in the current folder, if there is one.
    pub fn find(asked_for: Option<&Path>) -> Result<Option<Self>> {
        let here = Path::new(FILE_NAME);
        asked_for.or(here.exists().then_some(here)).map(Self::load).transpose()
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        let (folder, text) = (files::folder_of(path), text.to_string());
        let check = || {
            let file: Written = toml_file::parse_with(&text, FORMAT, upgrade::apply)?;
            if file.secret.get_ref().trim().is_empty() {
                let problem = "the secret is empty; `grader init` makes one";
                return Err(BadValue::of(&file.secret, problem));
            }
            Ok(Self {
                path: path.to_path_buf(),
                assignment: file.assignment.map(|path| folder.join(path)),
                own_data: existing(folder, file.own_data)?,
                limits: if file.marks.shortcuts {
                    file.limits
                } else {
                    file.limits.without_shortcuts()
                },
                text: text.clone(),
                secret: file.secret.into_inner(),
                title: file.title,
                marks: file.marks,
                criteria: Criterion::check_all(&file.criteria)?,
                penalties: file.penalties,
                late: file.late.check()?,
                submissions: file.submissions.check(folder)?,
            })
        };
        check().map_err(|bad_value| bad_value.into_error(path, &text))
    }

    pub fn complete(self, scheme: &Scheme) -> Result<Course> {
        let MarksSection { tests, comments, names, formatting, conventions, .. } = self.marks;
        let MarksSection { salvage, follow_through, shortcuts, decimals, .. } = self.marks;
        let tests_by_position =
            tests.as_ref().is_some_and(|tests| matches!(tests.get_ref(), Weights::ByPosition(_)));
        let tests = match tests {
            None => scheme.tests.clone(),
            Some(tests) => tests.get_ref().of(scheme).map_err(|problem| {
                BadValue::of(&tests, problem).into_error(&self.path, &self.text)
            })?,
        };
        let own = [comments, names, formatting, conventions];
        let style = std::array::from_fn(|area| scheme::changed(scheme.style[area], own[area]));
        let criteria = criteria::in_force(&scheme.criteria, self.criteria);
        Ok(Course {
            path: self.path,
            assignment: self.assignment,
            own_data: self.own_data,
            secret: self.secret,
            title: self.title.unwrap_or_else(|| scheme.title.clone()),
            marks: Marks {
                tests,
                tests_by_position,
                style,
                criteria,
                salvage,
                follow_through,
                shortcuts,
                decimals,
            },
            penalties: scheme.penalties.changed_by(&self.penalties),
            late: self.late,
            submissions: self.submissions,
            limits: self.limits,
        })
    }
}

fn with_new_secret(assignment: Option<&Path>) -> Result<String> {
    let line = match assignment {
        Some(folder) => format!("assignment = {}", toml::Value::from(&*folder.to_string_lossy())),
        None => "# assignment = \"my-crate\"".to_string(),
    };
    Ok(TEMPLATE.replace("{secret}", &new_secret()?).replace("{assignment}", &line))
}

/// The secret of a course file, if `text` is one or quotes one.
pub fn secret_in(text: &str) -> Option<&str> {
    static LINE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?m)^\s*secret\s*=\s*["']([^"'\n]+)["']"#).expect("valid"));
    static START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^\s*format\s*=\s*1\b").expect("valid"));
    let found = text.contains("secret").then(|| LINE.captures(text))??;
    START.is_match(text).then_some(found.get(1)?.as_str())
}

pub fn new_secret() -> Result<String> {
    let mut secret = [0; 32];
    let drawn = getrandom::fill(&mut secret).map_err(|error| anyhow!("{error}"));
    drawn.context("cannot draw a secret")?;
    Ok(hex::encode(secret))
}

#[cfg(test)]
impl CourseFile {
    /// A file with the given settings after its first two lines.
    fn with(settings: &str) -> Result<Self> {
        Self::parse(Path::new(FILE_NAME), &format!("format = 1\nsecret = 's'\n{settings}"))
    }
}

#[cfg(test)]
impl Course {
    /// A course with the given settings, for an assignment of three tests.
    pub fn with(settings: &str) -> Result<Self> {
        let scheme = Scheme { tests: vec![Decimal::ONE; 3], ..Scheme::default() };
        CourseFile::with(settings)?.complete(&scheme)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn the_template_states_the_defaults() {
        let written = CourseFile::unsaved().unwrap().complete(&Scheme::default()).unwrap();
        let bare = CourseFile::with("").unwrap().complete(&Scheme::default()).unwrap();
        assert_eq!(written.marks, bare.marks);
        assert_eq!(written.penalties, bare.penalties);
        assert_eq!(written.late, bare.late);
        assert_eq!(written.submissions, bare.submissions);
        assert_eq!(written.limits, bare.limits);
    }

    #[test]
    fn it_changes_what_the_assignment_asks_for_and_adds_nothing() {
        let settings =
            "[marks]\ntests = [3, 4]\nnames = 2\ncomments = 5\n[penalties]\ninterface = 9";
        let style = [None, Some(Decimal::ONE), Some(Decimal::ONE), None];
        let scheme = Scheme { tests: vec![Decimal::ONE; 2], style, ..Scheme::default() };
        let course = CourseFile::with(settings).unwrap().complete(&scheme).unwrap();
        assert_eq!(course.marks.full(), Decimal::TEN);
        assert_eq!(course.penalties, Penalties::default());
    }

    #[rstest]
    #[case("titel = 'x'", 3, "unknown field `titel`")]
    #[case("[marks]\n\nname = 1", 5, "unknown field `name`")]
    #[case("[marks]\ntests = [1, 2]", 4, "has 3 tests")]
    #[case("[marks]\nnames = -1", 4, "from 0 to")]
    #[case("[marks]\nnames = nan", 4, "from 0 to")]
    #[case("[penalties]\ninterface = 101", 4, "from 0 to 100")]
    #[case("[limits]\ncpu_seconds = 0", 4, "from 0.05 to")]
    #[case("[submissions]\nattempt = 'latest'", 4, "last-on-time")]
    #[case("[late]\ntime_zone = 'UTC'\n[late.extensions]\nada = '2027-01-18 17:00'", 6, "`due`")]
    #[case("[submissions]\nroster = 'nowhere.csv'", 4, "no file")]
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

    #[rstest]
    #[case("", false)]
    #[case::stored_at_the_top("follow_through = true", true)]
    #[case::stored_above_other_marks("follow_through = true\n[marks]\ndecimals = 1", true)]
    #[case::stored_in_both("follow_through = true\n[marks]\nfollow_through = false", false)]
    #[case("[marks]\nfollow_through = true", true)]
    fn follow_through_is_off_unless_asked_for(#[case] settings: &str, #[case] is_on: bool) {
        assert_eq!(Course::with(settings).unwrap().marks.follow_through, is_on);
    }

    #[rstest]
    #[case("secret = 'a-secret-for-tests'", "line 1")]
    #[case("# Ours.\nformat = '1'", "line 2")]
    fn a_missing_or_mistyped_format_gets_the_line_to_write(#[case] text: &str, #[case] line: &str) {
        let error = CourseFile::parse(Path::new("c"), text).err().unwrap().to_string();
        assert!(
            error.contains(&format!("{line}: the file needs the line `format = 1`")),
            "{error}"
        );
    }

    #[test]
    fn a_later_format_is_named_as_such() {
        let error = CourseFile::parse(Path::new("c"), "new_key = 1\nformat = 2").err().unwrap();
        assert!(error.to_string().contains("reads format 1, not 2"));
    }
}
