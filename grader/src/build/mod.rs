//! Two files become a program, or diagnostics. It knows nothing of the tests.

mod compiler;
mod diagnostics;
mod runtime;
mod salvage;
mod toolchain;

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use compiler::Compiled;
pub use compiler::{Compiler, MANIFEST_FOLDER, link_list, list_names};
pub use diagnostics::Message;
use diagnostics::Place;
pub use runtime::cache_folder;
use salvage::Salvage;
pub use toolchain::Toolchain;

use crate::assignment::interface::{ByFile, File, Sources};
use crate::sandbox::Cell;

/// Each round mends at least one item. No honest file needs as many.
const MOST_ROUNDS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Whole,
    Partly,
    Failed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub outcome: Outcome,
    pub messages: Vec<Message>,
    pub stubs: Vec<String>,
    /// Whether our `Tile` took the place of the student's.
    pub uses_stand_in: bool,
}

pub struct Built {
    pub report: Report,
    pub program: Option<PathBuf>,
}

pub fn build(
    compiler: &Compiler,
    cell: &Cell,
    sources: &Sources,
    may_salvage: bool,
    tile_parses: bool,
) -> Result<Built> {
    let mut salvage =
        Salvage::new(ByFile::from_fn(|file| sources[file].clone().unwrap_or_default()));
    for (file, _) in sources.iter().filter(|(_, text)| text.is_none()) {
        let text = format!("error: {} was not handed in", file.name());
        salvage.messages.push(Message::new(Some(file), None, &text));
    }
    let failed = |salvage: Salvage| finish(salvage, Outcome::Failed, None);
    match (&sources[File::Tile], &sources[File::Scrabble]) {
        (Some(_), Some(_)) => {}
        (None, Some(_)) if may_salvage => salvage.use_stand_in(),
        _ => return Ok(failed(salvage)),
    }

    for round in 0..MOST_ROUNDS {
        match compile_fairly(compiler, cell, &salvage.sources)? {
            Compiled::Program(program) => {
                let is_whole = round == 0 && !salvage.uses_stand_in;
                let outcome = if is_whole { Outcome::Whole } else { Outcome::Partly };
                return Ok(finish(salvage, outcome, Some(program)));
            }
            Compiled::TooSlow => {
                let seconds = compiler.limits.compile_seconds;
                let reason = format!("Compiling did not finish within {seconds} seconds.");
                salvage.messages.push(Message::new(None, None, &reason));
                break;
            }
            Compiled::Stopped(reason) => {
                salvage.messages.push(Message::new(None, None, &reason));
                break;
            }
            Compiled::Errors(errors) if may_salvage && salvage.mend(&errors, tile_parses) => {}
            Compiled::Errors(errors) => {
                if round == 0 || salvage.messages.is_empty() {
                    salvage.report(&errors);
                }
                break;
            }
        }
    }
    Ok(failed(salvage))
}

/// A failure that points at no line may be the machine's. It counts only if the starter still
/// builds and the failure then comes again.
fn compile_fairly(compiler: &Compiler, cell: &Cell, sources: &ByFile<String>) -> Result<Compiled> {
    let compiled = compiler.compile(cell, sources)?;
    let is_doubtful = match &compiled {
        Compiled::Program(_) => false,
        Compiled::Errors(errors) => errors.iter().all(|error| error.place == Place::Elsewhere),
        Compiled::TooSlow => false,
        Compiled::Stopped(_) => true,
    };
    if !is_doubtful {
        return Ok(compiled);
    }
    compiler.build_starter(&cell.workspace().cell()?)?;
    let again = compiler.compile(cell, sources)?;
    cell.workspace().check_room()?;
    Ok(again)
}

fn finish(salvage: Salvage, outcome: Outcome, program: Option<PathBuf>) -> Built {
    let Salvage { messages, stubs, uses_stand_in, .. } = salvage;
    Built { report: Report { outcome, messages, stubs, uses_stand_in }, program }
}
