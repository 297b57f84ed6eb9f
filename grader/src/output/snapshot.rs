//! `marked.json`: the marks of the last `grade` before any override, with the code that they are for.

use std::collections::BTreeMap;
use std::fs;
use std::mem::swap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::import_file;
use super::location::Location;
use crate::common::sources::Sources;
use crate::common::{files, json_file};
use crate::course::Marks;
use crate::evidence::{Detail, Side};
use crate::marking::Seen;
use crate::overrides::Overrides;
use crate::platforms::intake::ReturnAddress;
use crate::platforms::records::Gradebook;
use crate::reports::{Conditions, Results};

/// The version of that file's layout.
const FORMAT: u32 = 1;

/// All that the files of an output folder are made from, besides the overrides. With it, a copy of
/// the folder can be reviewed on a computer that has no course file, no submissions and no Rust.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    format: u32,
    pub location: Location,
    pub scheme: Marks,
    /// The sections of the class that each submission is in, by its id.
    pub sections: BTreeMap<String, Vec<String>>,
    pub gradebook: Option<Gradebook>,
    pub results: Results,
    #[serde(default)]
    pub conditions: Conditions,
    /// Empty, except while the file is read or written.
    unpublished: Unpublished,
}

/// The parts of the results that `results.json` leaves out.
#[derive(Default, Serialize, Deserialize)]
struct Unpublished {
    tests: Vec<String>,
    submissions: Vec<OfSubmission>,
    pairs: Vec<OfPair>,
}

#[derive(Default, Serialize, Deserialize)]
struct OfSubmission {
    sources: Sources,
    return_address: ReturnAddress,
    /// For each test, the hidden input that was missed and the signature of the answer.
    tests: Vec<(Option<Detail>, Option<String>)>,
}

#[derive(Default, Serialize, Deserialize)]
struct OfPair {
    evidence: Vec<String>,
    sides: Option<[Side; 2]>,
}

impl Snapshot {
    pub const FILE_NAME: &str = "marked.json";

    pub fn new(
        mut results: Results,
        scheme: Marks,
        location: Location,
        sections: BTreeMap<String, Vec<String>>,
        gradebook: Option<Gradebook>,
    ) -> Self {
        gradebook.iter().for_each(|gradebook| import_file::check(gradebook, &mut results));
        let (conditions, unpublished) = Default::default();
        Self {
            format: FORMAT,
            location,
            scheme,
            sections,
            gradebook,
            results,
            conditions,
            unpublished,
        }
    }

    /// Fails unless `folder` has a snapshot.
    pub fn check_folder(folder: &Path) -> Result<()> {
        let shown = folder.display();
        if folder.join(Self::FILE_NAME).exists() {
            return Ok(());
        } else if folder.join("results.json").exists() {
            bail!(
                "{shown} was marked by an older grader, which kept too little for this. {}.",
                advice(folder)
            );
        }
        bail!("{shown} has no marks. Name the --out folder of `grader grade`.")
    }

    pub fn load(folder: &Path) -> Result<Self> {
        Self::check_folder(folder)?;
        let path = folder.join(Self::FILE_NAME);
        let read = || -> Result<Self> { Ok(json_file::parse(&fs::read(&path)?, FORMAT)?) };
        let mut snapshot = read()
            .with_context(|| format!("cannot read {}. {}", path.display(), advice(folder)))?;
        std::mem::take(&mut snapshot.unpublished).exchange_with(&mut snapshot.results);
        Ok(snapshot)
    }

    pub fn save(&mut self, folder: &Path) -> Result<()> {
        self.unpublished.exchange_with(&mut self.results);
        let json = serde_json::to_vec(self);
        std::mem::take(&mut self.unpublished).exchange_with(&mut self.results);
        files::replace(&folder.join(Self::FILE_NAME), json?)
    }

    /// A file that does not exist yet has no overrides.
    pub fn read_overrides(&self, path: &Path) -> Result<Overrides> {
        Overrides::load(path.exists().then_some(path), &self.results.title, &self.scheme)
    }

    /// The marks as they stand under `overrides`.
    pub fn decide(&self, overrides: &Overrides, seen: &mut Seen) -> Result<Results> {
        let mut results = self.results.clone();
        results.apply(overrides, &self.scheme, seen)?;
        Ok(results)
    }
}

fn advice(folder: &Path) -> String {
    format!("Run `grader grade` on the class again, with --out {}", folder.display())
}

impl Unpublished {
    /// Takes these parts out of `results` if it is empty, and puts them back if it is not.
    fn exchange_with(&mut self, results: &mut Results) {
        swap(&mut self.tests, &mut results.tests);
        self.submissions.resize_with(results.submissions.len(), OfSubmission::default);
        for (own, marked) in self.submissions.iter_mut().zip(&mut results.submissions) {
            swap(&mut own.sources, &mut marked.sources);
            swap(&mut own.return_address, &mut marked.return_address);
            own.tests.resize(marked.tests.len(), (None, None));
            for ((hidden, signature), test) in own.tests.iter_mut().zip(&mut marked.tests) {
                swap(hidden, &mut test.hidden);
                swap(signature, &mut test.signature);
            }
        }
        self.pairs.resize_with(results.similar.len(), OfPair::default);
        for (own, pair) in self.pairs.iter_mut().zip(&mut results.similar) {
            swap(&mut own.evidence, &mut pair.evidence);
            swap(&mut own.sides, &mut pair.sides);
        }
    }
}
