//! The marked tests: which `#[test]`s and which comparisons each is made of.

use anyhow::{Result, ensure};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use wildmatch::WildMatch;

use super::comparison::USUAL_INPUTS;
use super::loaded::Assignment;
use super::settings::TestEntry;
use crate::course::Scheme;

/// One `#[test]` of the assignment. They are found by building the model.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestCase {
    /// A place in the package's targets.
    pub target: usize,
    /// As `cargo test -- --list` prints it.
    pub name: String,
    /// The file that rustc says it is in.
    pub file: String,
    /// The CPU time and the time asleep that the model takes, in seconds.
    pub model_seconds: (f64, f64),
    /// Whether it gets a process of its own, because the tests of its target disturb each other.
    pub runs_alone: bool,
}

/// One function that draws inputs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct InputSet {
    /// A place in the assignment's comparisons.
    pub comparison: usize,
    pub function: String,
}

/// A test that is passed or failed whole. What is serialised is what evidence depends on.
#[derive(Debug, Clone, Default, Serialize)]
pub struct MarkedTest {
    #[serde(skip)]
    pub title: String,
    /// A hash of what it is made of, whatever it is called.
    #[serde(skip)]
    pub content: String,
    #[serde(skip)]
    pub marks: Decimal,
    /// Places in the list of cases.
    pub cases: Vec<usize>,
    pub input_sets: Vec<InputSet>,
    /// Labels of functions, and names of types.
    pub about: Vec<String>,
    pub shows_message: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Plan {
    pub tests: Vec<MarkedTest>,
    /// What students may see the result of before marks are published.
    pub public: Vec<MarkedTest>,
}

impl Assignment {
    /// `cases` are in order of target and then name.
    pub fn plan(&self, cases: &[TestCase]) -> Result<Plan> {
        let each_case = (0..cases.len()).map(|place| MarkedTest {
            title: self.case_name(cases, place),
            marks: Decimal::ONE,
            cases: vec![place],
            ..MarkedTest::default()
        });
        let listed = |entries: &[Spanned<TestEntry>]| -> Result<Vec<MarkedTest>> {
            entries.iter().map(|entry| self.listed_test(entry, cases)).collect()
        };
        let mut plan =
            Plan { tests: listed(&self.settings.tests)?, public: listed(&self.settings.public)? };
        if plan.tests.is_empty() {
            plan.tests.extend(each_case.clone().chain(self.each_input_set()));
        }
        // A test that earns no marks may be for another week, and is never run.
        let is_marked = |place: usize| plan.tests.iter().any(|test| test.cases.contains(&place));
        if plan.public.is_empty() {
            plan.public.extend(
                each_case.filter(|test| {
                    is_marked(test.cases[0]) && self.is_public(&cases[test.cases[0]])
                }),
            );
        }
        ensure!(
            !plan.tests.is_empty(),
            "{} has no test to mark with. Give it a #[test]: doctests are not run.",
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

    /// Whether students have this `#[test]` in their handout.
    pub fn is_public(&self, case: &TestCase) -> bool {
        let target = &self.package.targets[case.target];
        [&target.path, &case.file]
            .iter()
            .all(|path| self.test_code.get(path).is_some() && !self.is_hidden(path))
    }

    /// A name that two files share has the file's stem before it.
    pub fn case_name(&self, cases: &[TestCase], place: usize) -> String {
        let case = &cases[place];
        match cases.iter().filter(|other| other.name == case.name).count() {
            1 => case.name.clone(),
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
        let Some(first) = written.cases.iter().chain(&written.compare).next() else {
            return Err(self.settings.refuse(entry, "a test needs `cases` or `compare`"));
        };
        let mut chosen = Vec::new();
        for pattern in &written.cases {
            chosen.extend(self.matching_cases(pattern, cases)?);
        }
        chosen.sort_unstable();
        chosen.dedup();
        Ok(MarkedTest {
            title: written.title.as_ref().unwrap_or(first.get_ref()).clone(),
            content: String::new(),
            marks: written.marks.unwrap_or(Decimal::ONE),
            cases: chosen,
            input_sets: written
                .compare
                .iter()
                .map(|name| self.named_set(name))
                .collect::<Result<_>>()?,
            about: written
                .about
                .iter()
                .flat_map(|name| self.interface.labels_of(name.get_ref()))
                .collect(),
            shows_message: written.show_message,
        })
    }

    fn matching_cases(&self, pattern: &Spanned<String>, cases: &[TestCase]) -> Result<Vec<usize>> {
        let (text, wanted) = (pattern.get_ref().trim(), WildMatch::new(pattern.get_ref().trim()));
        let with_stem = |case: &TestCase| {
            format!("{}::{}", self.package.targets[case.target].stem(), case.name)
        };
        let matching = |name: &dyn Fn(&TestCase) -> String| -> Vec<usize> {
            (0..cases.len()).filter(|&place| wanted.matches(&name(&cases[place]))).collect()
        };
        // The stem is tried only if need be: `*s::*` must not match every test in `tests/words.rs`.
        let plain = matching(&|case| case.name.clone());
        let found = if plain.is_empty() { matching(&with_stem) } else { plain };
        let problem = match found[..] {
            [] => {
                let names: Vec<String> =
                    (0..cases.len()).map(|place| self.case_name(cases, place)).collect();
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
