//! All that needs a syntax tree. Deep enough nesting overflows any parser's stack,
//! so this runs in a process of its own.

use std::io::{Read, Seek};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Finding;
use super::parsed::{Parsed, parsable};
use super::style::{Judgement, names};
use crate::assignment::interface::{ByFile, Sources};
use crate::assignment::rules;
use crate::build::Compiler;
use crate::sandbox::{Cell, Ending, Job, Role};

/// The hidden command that [`in_a_child`] runs.
pub const COMMAND: &str = "read-source";

const STACK_BYTES: usize = 256 << 20;

#[derive(Default, Serialize, Deserialize)]
pub struct Reading {
    /// Each file without what does not parse, if enough of it does.
    pub parsable: ByFile<Option<String>>,
    pub interface: Vec<Finding>,
    pub names: Judgement,
    pub conventions: Judgement,
}

pub fn read(sources: &Sources) -> Reading {
    let parsable = ByFile::from_fn(|file| parsable(sources[file].as_ref()?));
    let parse = |(file, text): (_, &str)| Parsed::new(file, text, parsable[file] == sources[file]);
    let files: Vec<Parsed> = parsable.present().filter_map(parse).collect();
    let (names, conventions) = names::judge(&files);
    Reading { interface: rules::findings(&files), names, conventions, parsable }
}

/// The child's side: sources in, a reading out.
pub fn serve() -> Result<()> {
    let sources: Sources = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let work = move || serde_json::to_string(&read(&sources));
    let reading = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?.join();
    crate::terminal::print(&reading.ok().context("the parser panicked")??);
    Ok(())
}

/// `None` if the text is more than the parser can take.
pub fn in_a_child(compiler: &Compiler, cell: &Cell, sources: &Sources) -> Result<Option<Reading>> {
    let attempt = |sources: &Sources| -> Result<Option<Reading>> {
        // This name still works if the grader is replaced by a newer one while it runs.
        let grader = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe()?
        };
        let mut output = cell.nameless_file(b"")?;
        let mut job = Job::new(Role::Parser, cell, &grader, cell.path(), compiler.caps());
        job.arguments.push(COMMAND.into());
        job.stdin = Some(cell.nameless_file(&serde_json::to_vec(sources)?)?);
        job.stdout = Some(output.try_clone()?);
        let finished = compiler.sandbox.run(job, |_| None)?;
        let mut json = Vec::new();
        output
            .rewind()
            .and_then(|()| output.read_to_end(&mut json))
            .context("cannot read the parser's output")?;
        Ok(serde_json::from_slice(&json).ok().filter(|_| finished.ending == Ending::Exited(0)))
    };
    let reading = attempt(sources)?;
    if reading.is_none() {
        cell.workspace().check_room()?;
        ensure!(attempt(&Sources::default())?.is_some(), "the grader cannot start its own parser");
    }
    Ok(reading)
}
