//! One submission as it is, and with each set of stand-ins that some test has needed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::miss::Miss;
use super::suite::Suite;
use super::trial::Trial;
use crate::assignment::Function;
use crate::rust::build::{Build, Understudy};

/// The labels of the functions for which the model's stand in, in order.
pub type StandIns = Vec<String>;

pub struct Trials<'a> {
    suite: &'a Suite<'a>,
    built: BTreeMap<StandIns, Trial<'a>>,
    /// For each set that was asked for, those of it that compile with the student's code.
    fitting: BTreeMap<StandIns, StandIns>,
    misses: BTreeMap<(StandIns, usize), Option<Miss>>,
}

impl<'a> Trials<'a> {
    pub fn new(suite: &'a Suite<'a>, build: Build<'a>) -> Self {
        let built = BTreeMap::from([(StandIns::new(), Trial::new(suite, build))]);
        let fitting = BTreeMap::from([(StandIns::new(), StandIns::new())]);
        Self { suite, built, fitting, misses: BTreeMap::new() }
    }

    pub fn own(&self) -> &Trial<'a> {
        &self.built[&StandIns::new()]
    }

    pub fn was_strained(&self) -> bool {
        self.built.values().any(Trial::was_strained)
    }

    /// Builds the submission with as many of `wanted` as compile, and says which those are.
    pub fn fit(&mut self, wanted: &[String]) -> Result<StandIns> {
        let mut wanted = wanted.to_vec();
        wanted.sort();
        wanted.dedup();
        if let Some(known) = self.fitting.get(&wanted) {
            return Ok(known.clone());
        }
        let (tests, interface) =
            (&self.suite.prepared.tests, &self.suite.compiler.assignment.interface);
        let all = interface.functions.iter().chain(&interface.provided);
        let functions: Vec<&Function> =
            all.filter(|function| wanted.contains(&function.label)).collect();
        let mut fitting = wanted.clone();
        match self.understudy()?.stand_in(&self.own().build, &functions, tests)? {
            Some((build, used)) => {
                fitting.retain(|path| used.iter().any(|function| function.label == *path));
                if !self.built.contains_key(&fitting) {
                    let mut trial = Trial::new(self.suite, build.link(tests)?);
                    trial.has_overtime = self.built.values().all(|other| other.has_overtime);
                    self.built.insert(fitting.clone(), trial);
                }
            }
            None => fitting.clear(),
        }
        self.fitting.insert(wanted, fitting.clone());
        Ok(fitting)
    }

    fn understudy(&self) -> Result<Arc<Understudy>> {
        let mut known = self.suite.understudy.lock().expect("making it does not panic");
        if let Some(understudy) = &*known {
            return Ok(understudy.clone());
        }
        let about = self.suite.plan.tests.iter().flat_map(|test| test.about.clone()).collect();
        let made = Understudy::new(self.suite.compiler, about, &self.suite.prepared.tests)?;
        Ok(known.insert(Arc::new(made)).clone())
    }

    /// The submission with as many of these stand-ins as compile.
    pub fn with(&mut self, stand_ins: &[String]) -> Result<&mut Trial<'a>> {
        let fitting = self.fit(stand_ins)?;
        Ok(self.built.get_mut(&fitting).expect("it was built when it was fitted"))
    }

    /// The marked test at `index`, with these stand-ins. `None` is a pass.
    pub fn take(
        &mut self,
        stand_ins: &[String],
        index: usize,
        until: Option<Instant>,
    ) -> Result<Option<Miss>> {
        let key = (self.fit(stand_ins)?, index);
        if let Some(known) = self.misses.get(&key) {
            return Ok(known.clone());
        }
        let has_cases = !self.suite.plan.tests[index].cases.is_empty();
        let trial = self.with(stand_ins)?;
        // A `#[test]` comes after the same others in every trial, since its failure may depend on them.
        if has_cases {
            trial.run_all_cases(until)?;
        }
        let miss = trial.take(index, until)?;
        self.misses.insert(key, miss.clone());
        Ok(miss)
    }
}
