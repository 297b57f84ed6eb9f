//! The tests of one course: the plan, with each comparison's inputs drawn from the secret.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::cases::CaseRunner;
use super::inputs::{self, Batch, Input};
use super::model::Model;
use super::predictions::Predictions;
use super::prepared::Prepared;
use crate::assignment::{InputSet, MarkedTest, Plan};
use crate::common::parallel;
use crate::rust::build::{self, Build, Compiler, Openings, Reach, Understudy};
use crate::sandbox::Usage;

/// Practice inputs are drawn from this, so anything about them may be shown to students.
/// The harness's `random.rs` has the same word.
pub const PRACTICE: &str = "practice";

pub struct Suite<'a> {
    pub compiler: &'a Compiler<'a>,
    pub prepared: &'a Prepared,
    pub plan: &'a Plan,
    pub(super) model: Model<'a>,
    /// Decides the inputs, and the random numbers that submissions get, in the marked tests.
    pub(super) seed: String,
    /// For each marked test, and for each public check.
    pub(super) hidden: Vec<Vec<Batch>>,
    pub(super) public: Vec<Vec<Batch>>,
    /// For each marked test, what is asked only of a solution that a shortcut has put in doubt.
    pub(super) reserve: Vec<Vec<Batch>>,
    /// With no shortcuts to raise that doubt, everyone is in doubt.
    pub(super) takes_shortcuts: bool,
    /// For each comparison.
    pub(super) practice: Vec<Vec<Batch>>,
    pub(super) predictions: Predictions,
    /// The model with its tests, if any test has `within`, and its time in each of those.
    pub(super) pacemaker: Option<Build<'a>>,
    pub(super) model_times: Mutex<HashMap<usize, f64>>,
    /// What students' own tests are run with: the model, and each mistake by its place.
    pub(super) to_be_tested: BTreeMap<Option<usize>, Build<'a>>,
    /// It is made when the first submission needs a stand-in.
    pub(super) understudy: Mutex<Option<Arc<Understudy>>>,
    /// It is learnt when the first submission could have read a hidden file.
    pub(super) openings: Mutex<Option<Arc<Option<Openings>>>>,
}

impl<'a> Suite<'a> {
    pub fn new(
        compiler: &'a Compiler<'a>,
        prepared: &'a Prepared,
        plan: &'a Plan,
        secret: &str,
        takes_shortcuts: bool,
    ) -> Result<Self> {
        let (model, seed) = (Model::open(compiler, &prepared.folder)?, format!("secret {secret}"));
        let sets = |tests: &'a [MarkedTest]| tests.iter().flat_map(|test| &test.input_sets);
        let mut wanted: Vec<(&InputSet, &str)> =
            sets(&plan.tests).map(|set| (set, &*seed)).collect();
        wanted.extend(sets(&plan.tests).chain(sets(&plan.public)).map(|set| (set, PRACTICE)));
        let mut seen = HashSet::new();
        wanted.retain(|request| seen.insert(*request));
        let drawn = model.draw(&wanted)?;

        let of_set = |set: &InputSet, seed: &str| {
            wanted
                .iter()
                .position(|request| *request == (set, seed))
                .map(|place| drawn[place].clone())
                .unwrap_or_default()
        };
        let of_tests = |tests: &[MarkedTest], seed: &str| -> Vec<Vec<Batch>> {
            tests
                .iter()
                .map(|test| {
                    inputs::joined(test.input_sets.iter().flat_map(|set| of_set(set, seed)))
                })
                .collect()
        };
        let mut hidden = of_tests(&plan.tests, &seed);
        let reserve = hidden.iter_mut().map(inputs::take_reserve).collect();
        let mut hidden: Vec<_> = hidden.into_iter().map(inputs::with_repeats).collect();
        let public = of_tests(&plan.public, PRACTICE);
        for batch in hidden.iter_mut().flatten().filter(|_| !takes_shortcuts) {
            batch.shortcut = None;
        }
        for (test, batches) in plan.tests.iter().zip(&hidden) {
            ensure!(
                !batches.is_empty()
                    || !test.cases.is_empty()
                    || test.clippy
                    || !test.catches.is_empty(),
                "the test \"{}\" has no input, so everyone would pass it",
                test.title
            );
        }
        let of_comparison = |comparison: usize| {
            let mut seen = HashSet::new();
            let own =
                sets(&plan.tests).filter(|set| set.comparison == comparison && seen.insert(*set));
            let mut batches = inputs::joined(own.flat_map(|set| of_set(set, PRACTICE)));
            inputs::take_reserve(&mut batches);
            inputs::with_repeats(batches)
        };
        let practice = (0..compiler.assignment.comparisons.len()).map(of_comparison).collect();

        // A model that fails is found now, and not blamed on the first student.
        let batches: Vec<&Batch> = hidden.iter().flatten().collect();
        parallel::map(&batches, |batch| model.expected(batch).map(drop))
            .into_iter()
            .collect::<Result<()>>()?;
        let pacemaker = || {
            let model = build::without_test_items(&compiler.assignment.model);
            Build::new(compiler, &model, &prepared.tests, false)?.link(&prepared.tests)
        };
        let is_timed = plan.tests.iter().any(|test| test.within.is_some());
        Ok(Self {
            pacemaker: is_timed.then(pacemaker).transpose()?,
            model_times: Mutex::default(),
            to_be_tested: to_be_tested(compiler, plan)?,
            compiler,
            prepared,
            plan,
            model,
            seed,
            hidden,
            public,
            reserve,
            takes_shortcuts,
            practice,
            predictions: Predictions::default(),
            understudy: Mutex::default(),
            openings: Mutex::default(),
        })
    }

    /// A run that `is_open` has nothing that is hidden, and nothing from the secret.
    pub(super) fn runner(&self, is_open: bool, until: Option<Instant>) -> CaseRunner<'_> {
        let (compiler, limits) = (self.compiler, self.compiler.tools.limits);
        let (reach, seed) =
            if is_open { (Reach::Handout, PRACTICE) } else { (Reach::Everything, &*self.seed) };
        let allowance = Usage::seconds(limits.cpu_seconds.0, limits.wall_seconds.0);
        let (cases, has_overtime, tries) = (&self.prepared.cases, false, &[]);
        CaseRunner { compiler, cases, limits, allowance, has_overtime, reach, until, seed, tries }
    }

    /// The practice batches that every failing submission is asked, and the slow ones that are kept
    /// for when those show nothing.
    pub(super) fn practice_of(&self, comparison: usize) -> (Vec<&Batch>, Vec<&Batch>) {
        let batches = &self.practice[comparison];
        let has_shortcuts = batches.iter().any(|batch| batch.shortcut.is_some());
        batches.iter().partition(|batch| batch.shortcut.is_some() || !has_shortcuts)
    }

    /// The titles of the public checks that no marked test asks, with the same data files. A student
    /// could fail one of those, and yet earn full marks.
    pub fn unmarked_checks(&self) -> Vec<String> {
        let real = self.hidden.iter().flatten().filter(|batch| batch.shortcut.is_none());
        let asked: HashSet<_> = real.flat_map(|batch| &batch.inputs).map(Input::key).collect();
        let is_marked = |(check, batches): &(&MarkedTest, &Vec<Batch>)| {
            let is_in_a_test = |case| self.plan.tests.iter().any(|test| test.cases.contains(case));
            let mut inputs = batches.iter().flat_map(|batch| &batch.inputs);
            check.cases.iter().all(is_in_a_test) && inputs.all(|input| asked.contains(&input.key()))
        };
        let checks = self.plan.public.iter().zip(&self.public);
        checks.filter(|check| !is_marked(check)).map(|(check, _)| check.title.clone()).collect()
    }

    /// Whether students may be shown this input.
    pub(super) fn is_practice(&self, input: &Input) -> bool {
        let mut practice =
            self.practice[input.set.comparison].iter().flat_map(|batch| &batch.inputs);
        practice.any(|other| other.encoded == input.encoded)
    }
}

fn to_be_tested<'a>(
    compiler: &'a Compiler<'a>,
    plan: &Plan,
) -> Result<BTreeMap<Option<usize>, Build<'a>>> {
    let assignment = compiler.assignment;
    let mistakes = plan.tests.iter().flat_map(|test| &test.catches);
    let wanted: BTreeSet<_> = mistakes.flat_map(|&place| [None, Some(place)]).collect();
    let build = |&place: &Option<usize>| {
        let mistake = place.map(|place| &assignment.mistakes[place]);
        let build =
            Build::to_be_tested(compiler, mistake.map_or(&assignment.model, |own| &own.solution))?;
        let name = mistake.map_or("the model".into(), |own| format!("mistakes/{}.rs", own.form));
        ensure!(
            build.compiles,
            "in {}, {name} does not compile:\n{}",
            assignment.shown,
            build.errors()
        );
        Ok((place, build))
    };
    parallel::map(&Vec::from_iter(wanted), build).into_iter().collect()
}
