//! All that is found out by reading and running a submission. Marks are derived from it,
//! so a new weight, due date or override needs nothing to be run again.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::assignment::interface::{ByFile, File, Sources};
use crate::assignment::wrapping;
use crate::build;
use crate::examine::{Examination, Examiner};
use crate::inspect::{self, Inspection};
use crate::sandbox::Workspace;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Evidence {
    /// What broke the `package-line` rule.
    pub wrappings: Vec<String>,
    pub inspection: Inspection,
    pub build: build::Report,
    /// `None` if no program could be built.
    pub examination: Option<Examination>,
}

impl Evidence {
    /// An error is always the grader's or the machine's, and never the student's.
    pub fn gather(
        examiner: &Examiner,
        workspace: &Workspace,
        sources: &Sources,
        may_salvage: bool,
    ) -> Result<Self> {
        let mut wrappings = Vec::new();
        let repaired = ByFile::from_fn(|file| {
            let (text, faults) = wrapping::repair(file, sources[file].as_ref()?);
            wrappings.extend(faults.into_iter().take(3));
            Some(text)
        });
        let (compiler, cell) = (examiner.compiler, workspace.cell()?);
        let inspection = inspect::inspect(compiler, &cell, sources, &repaired)?;
        let built =
            build::build(compiler, &cell, &repaired, may_salvage, inspection.parses[File::Tile])?;
        let examination = built
            .program
            .map(|program| examiner.examine(&cell, &program, &built.report))
            .transpose()?;
        Ok(Self { wrappings, inspection, build: built.report, examination })
    }
}
