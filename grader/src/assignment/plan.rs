//! The marked tests, and what each is made of.

use anyhow::{Result, ensure};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use wildmatch::WildMatch;

use super::case::{CaseKind, TestCase};
use super::comparison::USUAL_INPUTS;
use super::loaded::Assignment;
use super::settings::{TestEntry, names_mistake};
use crate::course::Scheme;

/// One function that draws inputs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InputSet {
    /// A place in the assignment's comparisons.
    pub comparison: usize,
    pub function: String,
}

/// A test that is passed or failed whole.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct MarkedTest {
    pub title: String,
    /// A hash of what it is made of, whatever it is called.
    pub content: String,
    pub marks: Decimal,
    /// Places in the list of cases.
    pub cases: Vec<usize>,
    pub input_sets: Vec<InputSet>,
    /// The multiple of the model's CPU time that those may take.
    pub within: Option<f64>,
    pub clippy: bool,
    /// Places among the known mistakes, which the student's own tests must catch.
    pub catches: Vec<usize>,
    /// Labels of functions, and names of types.
    pub about: Vec<String>,
    pub shows_message: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan {
    pub tests: Vec<MarkedTest>,
    /// What students may see the result of before marks are published.
    pub public: Vec<MarkedTest>,
}

impl Plan {
    /// Such as "test 5 (Words)".
    pub fn name_of(&self, index: usize) -> String {
        format!("test {} ({})", index + 1, self.tests[index].title)
    }

    /// All of it that evidence depends on: a new title or weight runs nothing again.
    pub fn as_run(&self) -> Self {
        let bare = |test: &MarkedTest| {
            let (title, content, marks) = Default::default();
            MarkedTest { title, content, marks, ..test.clone() }
        };
        let all = |tests: &[MarkedTest]| tests.iter().map(bare).collect();
        Self { tests: all(&self.tests), public: all(&self.public) }
    }
}

impl Assignment {
    /// `cases` are the `#[test]`s in order of target and then name, and then the other kinds.
    pub fn plan(&self, cases: &[TestCase]) -> Result<Plan> {
        let each_case = (0..cases.len()).map(|index| MarkedTest {
            title: self.case_name(cases, index),
            marks: Decimal::ONE,
            cases: vec![index],
            ..MarkedTest::default()
        });
        let listed = |entries: &[Spanned<TestEntry>]| -> Result<Vec<MarkedTest>> {
            entries.iter().map(|entry| self.listed_test(entry, cases)).collect()
        };
        let mut plan =
            Plan { tests: listed(&self.settings.tests)?, public: listed(&self.settings.public)? };
        if plan.tests.is_empty() {
            let is_a_test = |test: &MarkedTest| matches!(cases[test.cases[0]].kind, CaseKind::Test);
            let (first, last): (Vec<_>, Vec<_>) = each_case.clone().partition(is_a_test);
            plan.tests.extend(first.into_iter().chain(self.each_input_set()).chain(last));
        }
        // A test that earns no marks may be for another week, and is never run.
        let is_marked = |index: usize| plan.tests.iter().any(|test| test.cases.contains(&index));
        if plan.public.is_empty() {
            plan.public.extend(
                each_case.filter(|test| {
                    is_marked(test.cases[0]) && self.is_public(&cases[test.cases[0]])
                }),
            );
        }
        ensure!(
            !plan.tests.is_empty(),
            "{0} has no test to mark with. Give it a #[test], a doctest, or a NAME.in and a NAME.out \
             under tests/. `grader verify {0} --refresh` writes each NAME.out that is missing.",
            self.shown
        );
        self.describe_contents(&mut plan.tests, cases);
        Ok(plan)
    }

    pub fn scheme(&self, plan: &Plan) -> Scheme {
        Scheme {
            title: self
                .settings
                .title
                .clone()
                .filter(|title| !title.trim().is_empty())
                .unwrap_or_else(|| self.package.name.clone()),
            tests: plan.tests.iter().map(|test| test.marks).collect(),
            titles: plan.tests.iter().map(|test| test.title.clone()).collect(),
            style: self.settings.style.marks(),
            criteria: self.settings.criteria.clone(),
            penalties: self.settings.penalties.clone(),
        }
    }

    /// Whether students have this case in their handout.
    pub fn is_public(&self, case: &TestCase) -> bool {
        let is_given = |path: &&String| self.test_code.get(path).is_some() && !self.is_hidden(path);
        match &case.kind {
            CaseKind::Test => {
                [&self.package.targets[case.target].path, &case.file].iter().all(is_given)
            }
            CaseKind::Doc(doctest) => doctest.is_public,
            CaseKind::Io(_) => !self.files_of_case(case).any(|path| self.is_hidden(&path)),
        }
    }

    /// A name that two files share has the file's stem before it, or else the folders of `NAME.in`.
    pub fn case_name(&self, cases: &[TestCase], index: usize) -> String {
        let case = &cases[index];
        match cases.iter().filter(|other| other.name == case.name).count() {
            1 => case.name.clone(),
            _ if case.io().is_some() => case.file.trim_end_matches(".in").to_string(),
            _ => format!("{}::{}", self.package.targets[case.target].stem(), case.name),
        }
    }

    pub fn set_name(&self, set: &InputSet) -> String {
        format!("{}::{}", self.comparisons[set.comparison].name, set.function)
    }

    fn input_sets(&self) -> impl Iterator<Item = InputSet> {
        self.comparisons.iter().enumerate().flat_map(|(comparison, found)| {
            found
                .input_sets
                .iter()
                .map(move |function| InputSet { comparison, function: function.clone() })
        })
    }

    fn each_input_set(&self) -> impl Iterator<Item = MarkedTest> {
        self.input_sets().map(|set| MarkedTest {
            title: self.set_name(&set).trim_end_matches(&format!("::{USUAL_INPUTS}")).to_string(),
            marks: Decimal::ONE,
            input_sets: vec![set],
            ..MarkedTest::default()
        })
    }

    fn listed_test(&self, entry: &Spanned<TestEntry>, cases: &[TestCase]) -> Result<MarkedTest> {
        let written = entry.get_ref();
        let title = self.usual_title(entry)?;
        let mut chosen = self.io_cases_of(written, cases)?;
        for pattern in &written.cases {
            chosen.extend(self.matching_cases(pattern, cases)?);
        }
        chosen.sort_unstable();
        chosen.dedup();
        Ok(MarkedTest {
            title: written.title.clone().unwrap_or(title),
            content: String::new(),
            marks: written.marks.unwrap_or(Decimal::ONE),
            cases: chosen,
            input_sets: written
                .compare
                .iter()
                .map(|name| self.named_set(name))
                .collect::<Result<_>>()?,
            within: written.within.as_ref().map(|times| *times.get_ref()),
            clippy: written.clippy,
            catches: self.to_catch(written)?,
            about: written
                .about
                .iter()
                .flat_map(|name| self.interface.labels_of(name.get_ref()))
                .collect(),
            shows_message: written.show_message,
        })
    }

    /// An error if the entry asks for nothing, or for what cannot be done.
    fn usual_title(&self, entry: &Spanned<TestEntry>) -> Result<String> {
        let (written, settings) = (entry.get_ref(), &self.settings);
        let first = written.cases.iter().chain(&written.compare).chain(&written.io).next();
        let is_marked = settings.tests.iter().any(|own| own.span() == entry.span());
        // The sheet shows the title, and the name of a mistake would say what to test.
        let catching = settings.tests.iter().filter(|own| !own.get_ref().catches.is_empty());
        let part = catching.take_while(|own| own.span() != entry.span()).count() + 1;
        let problem = match (first, &written.within) {
            _ if !is_marked
                && (written.clippy || written.within.is_some() || !written.catches.is_empty()) =>
            {
                "a public check cannot have `clippy`, `catches` or `within`"
            }
            (_, Some(times)) if !(0.01..=1e4).contains(times.get_ref()) => {
                "`within` should be from 0.01 to 10000"
            }
            (None, Some(_)) => "`within` needs `cases`, `compare` or `io` to time",
            (Some(first), Some(_)) => return Ok(format!("{} (speed)", first.get_ref())),
            (Some(first), None) => return Ok(first.get_ref().clone()),
            _ if !written.catches.is_empty() => return Ok(format!("Your tests, part {part}")),
            _ if written.clippy => return Ok("Clippy".into()),
            _ => "a test needs `cases`, `compare`, `io`, `clippy` or `catches`",
        };
        Err(settings.refuse(entry, problem))
    }

    fn to_catch(&self, entry: &TestEntry) -> Result<Vec<usize>> {
        if let Some(name) = entry.catches.first().filter(|_| self.students_tests().next().is_none())
        {
            let problem = "`catches` needs a file for students' tests. Name it in `submit`, as in \
                           submit = [\"tests/mine.rs\"]";
            return Err(self.settings.refuse(name, problem));
        }
        let is_named = |index: &usize| {
            entry.catches.iter().any(|name| names_mistake(name, &self.mistakes[*index].form))
        };
        Ok((0..self.mistakes.len()).filter(is_named).collect())
    }

    fn matching_cases(&self, pattern: &Spanned<String>, cases: &[TestCase]) -> Result<Vec<usize>> {
        let (text, wanted) = (pattern.get_ref().trim(), WildMatch::new(pattern.get_ref().trim()));
        let with_stem = |case: &TestCase| {
            format!("{}::{}", self.package.targets[case.target].stem(), case.name)
        };
        let matching = |name: &dyn Fn(&TestCase) -> String| -> Vec<usize> {
            let named = (0..cases.len()).filter(|&index| cases[index].io().is_none());
            named.filter(|&index| wanted.matches(&name(&cases[index]))).collect()
        };
        // The stem is tried only if need be: `*s::*` must not match every test in `tests/words.rs`.
        let plain = matching(&|case| case.name.clone());
        let found = if plain.is_empty() { matching(&with_stem) } else { plain };
        let problem = match found[..] {
            [] => {
                let names: Vec<String> =
                    (0..cases.len()).map(|index| self.case_name(cases, index)).collect();
                let known = crate::common::text::shorten(&names.join(", "), 600);
                format!("\"{text}\" matches no test. The tests are: {known}")
            }
            [one, other, ..] if !text.contains(['*', '?']) => format!(
                "two files have a test \"{text}\". Write \"{}\" or \"{}\"",
                with_stem(&cases[one]),
                with_stem(&cases[other])
            ),
            _ => return Ok(found),
        };
        Err(self.settings.refuse(pattern, problem))
    }

    fn named_set(&self, name: &Spanned<String>) -> Result<InputSet> {
        let text = name.get_ref().trim();
        let spellings = [text.to_string(), format!("{text}::{USUAL_INPUTS}")];
        self.input_sets().find(|set| spellings.contains(&self.set_name(set))).ok_or_else(|| {
            let known: Vec<String> = self.input_sets().map(|set| self.set_name(&set)).collect();
            let known = if known.is_empty() { "none".to_string() } else { known.join(", ") };
            self.settings.refuse(
                name,
                format!("there is no comparison \"{text}\". Those in comparisons/ are: {known}"),
            )
        })
    }
}
