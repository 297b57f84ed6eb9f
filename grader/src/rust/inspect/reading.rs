//! All that needs a syntax tree. Deep enough nesting overflows any parser's stack,
//! so this runs in a process of its own.

use std::io::{Read, Seek};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::parsed::{Parsed, parsable};
use super::rules;
use super::style::names::Names;
use super::style::{conventions, meaning};
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::evidence::{Finding, Judgement};
use crate::rust::tools::Tools;
use crate::sandbox::{Cell, Ending, Job, Role};

/// The hidden command that [`in_a_child`] runs.
pub const COMMAND: &str = "read-source";

/// Enough for any nesting that rustc itself accepts.
const STACK_BYTES: usize = 256 << 20;

/// What the syntax trees of a submission show.
#[derive(Default, Serialize, Deserialize)]
pub struct Reading {
    /// Each file without what does not parse, if enough of it does.
    pub parsable: Sources,
    pub interface: Vec<Finding>,
    pub names: Judgement,
    pub conventions: Judgement,
}

pub fn read(interface: &Interface, sources: &Sources) -> Reading {
    let parsable: Sources =
        sources.rust().filter_map(|(path, text)| Some((path, parsable(text)?))).collect();
    let parse = |(path, text)| Parsed::new(path, text, sources.get(path) == Some(text));
    let files: Vec<Parsed> = parsable.iter().filter_map(parse).collect();
    let starter = Parsed::starter(&interface.starter);
    let found = Names::of(&starter, &files);
    let names = meaning::judge(&interface.starter, sources, &found.chosen);
    let conventions = conventions::judge(&found);
    let interface = rules::findings(interface, &starter, &files);
    Reading { parsable, interface, names, conventions }
}

/// The child's side: an interface and sources in, a reading out.
pub fn serve() -> Result<()> {
    let request = std::io::read_to_string(std::io::stdin())?;
    let (interface, sources): (Interface, Sources) = serde_json::from_str(&request)?;
    let work = move || serde_json::to_string(&read(&interface, &sources));
    let reading = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?.join();
    crate::common::terminal::print(&reading.ok().context("the parser panicked")??);
    Ok(())
}

/// `None` if the text is more than the parser can take.
pub fn in_a_child(
    tools: &Tools,
    cell: &Cell,
    interface: &Interface,
    sources: &Sources,
) -> Result<Option<Reading>> {
    let attempt = |sources: &Sources| -> Result<Option<Reading>> {
        // This name still works if the grader is replaced by a newer one while it runs.
        let grader = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe()?
        };
        let mut output = cell.nameless_file(b"")?;
        let mut job = Job::new(Role::Parser, cell, &grader, cell.path(), tools.caps());
        job.arguments.push(COMMAND.into());
        job.stdin = Some(cell.nameless_file(&serde_json::to_vec(&(interface, sources))?)?);
        job.stdout = Some(output.try_clone()?);
        let finished = tools.sandbox.run(job, |_| None)?;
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
