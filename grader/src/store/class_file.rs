//! `class.json`: the work and its marks. They are one file, so that no kill can part them.

use anyhow::{Context, Result, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::inputs::Inputs;
use super::kept::Kept;
use super::layout::{CLASS, RESULTS};
use super::location::Location;
use super::snapshot::Snapshot;
use super::stored_marks::Unpublished;
use super::texts::{self, Numbering};
use super::writer::Store;
use crate::common::files::in_full;
use crate::common::progress;
use crate::platforms::records::Gradebook;

/// A reader gives [`IgnoredAny`] for the parts that it does not need.
#[derive(Serialize, Deserialize)]
struct ClassFile<I, M, U> {
    inputs: I,
    /// `None` until `grade` has run.
    marks: Option<M>,
    unpublished: U,
    /// Every source in the parts above is a number in this list.
    texts: Vec<String>,
}

/// All that `grade` needs of the last run's marks.
#[derive(Deserialize)]
struct LastRun {
    location: Location,
    gradebook: Option<Gradebook>,
}

pub fn encode(mut inputs: Inputs, marks: Option<&Snapshot>) -> Result<Vec<u8>> {
    let mut numbering = Numbering::default();
    inputs.received.sources_mut().for_each(|sources| *sources = numbering.of(sources));
    let unpublished =
        marks.map(|marks| Unpublished::of(&marks.results, &mut numbering)).unwrap_or_default();
    Ok(serde_json::to_vec(&ClassFile {
        inputs,
        marks,
        unpublished,
        texts: numbering.into_texts(),
    })?)
}

impl Folder {
    /// What earlier runs were given. A new folder has nothing.
    pub fn inputs(&self) -> Result<Inputs> {
        let _step = progress::step("Reading the last run");
        let read = || -> Result<Inputs> {
            let Some(bytes) = self.read(CLASS)? else {
                ensure!(!self.path.join(RESULTS).exists(), "it is gone");
                return Ok(Inputs::default());
            };
            let ClassFile::<Inputs, LastRun, IgnoredAny> { mut inputs, marks, texts, .. } =
                serde_json::from_slice(&bytes)?;
            for sources in inputs.received.sources_mut() {
                *sources = texts::look_up(sources, &texts)?;
            }
            if let Some(LastRun { location, gradebook }) = marks {
                inputs.location = Some(location);
                inputs.gradebook = gradebook;
            }
            Ok(inputs)
        };
        let mut inputs = read().with_context(|| {
            format!(
                "cannot read {}. To do without it, mark the whole class with --fresh",
                self.shown(CLASS)
            )
        })?;
        inputs.follow_move(in_full(&self.path));
        Ok(inputs)
    }

    pub(super) fn snapshot(&self) -> Result<Option<Snapshot>> {
        let Some(bytes) = self.read(CLASS)? else { return Ok(None) };
        let ClassFile::<IgnoredAny, Snapshot, Unpublished> { marks, unpublished, texts, .. } =
            serde_json::from_slice(&bytes)?;
        let Some(mut snapshot) = marks else { return Ok(None) };
        unpublished.add_to(&mut snapshot.results, |sources| texts::look_up(sources, &texts))?;
        snapshot.overrides_file = snapshot.location.overrides_file(&self.path);
        snapshot.folder = self.clone();
        Ok(Some(snapshot))
    }
}

impl Store {
    /// For a run that keeps none of the work. A file that cannot be read is copied aside.
    pub fn inputs_or_none(&self) -> Result<Inputs> {
        self.folder.inputs().or_else(|_| {
            if let Some(bytes) = self.folder.read(CLASS)? {
                Kept::new(&self.folder.path).tell(CLASS, &bytes, "is damaged")?;
            }
            let mut inputs = Inputs::default();
            inputs.follow_move(in_full(&self.folder.path));
            Ok(inputs)
        })
    }
}
