//! All that needs a syntax tree. Deep enough nesting overflows any parser's stack,
//! so this runs in a process of its own.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::parsed::{Parsed, parsable};
use super::programs::Programs;
use super::rules;
use super::style::names::Names;
use super::style::{conventions, formulas, meaning};
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::evidence::{Finding, Judgement};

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
    /// Rules that may have been broken.
    pub doubts: Vec<String>,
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
    let names = meaning::judge(interface, sources, &found.chosen, &formulas::symbols(&files));
    let conventions = conventions::judge(&found, &interface.model_names);
    let (interface, doubts) = rules::findings(interface, &starter, &files);
    Reading { parsable, interface, doubts, names, conventions }
}

/// The child's side: an interface and sources in, a reading out.
pub fn serve() -> Result<()> {
    let request = std::io::read_to_string(std::io::stdin())?;
    let (interface, sources): (Interface, Sources) = serde_json::from_str(&request)?;
    let work = move || serde_json::to_string(&read(&interface, &sources));
    let reading = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?.join();
    Ok(writeln!(std::io::stdout(), "{}", reading.ok().context("the parser panicked")??)?)
}

/// `None` if the text is more than the parser can take.
pub fn in_a_child(
    programs: &dyn Programs,
    interface: &Interface,
    sources: &Sources,
) -> Result<Option<Reading>> {
    let attempt = |sources: &Sources| -> Result<Option<Reading>> {
        let json = programs.parser(&serde_json::to_vec(&(interface, sources))?)?;
        Ok(json.and_then(|json| serde_json::from_slice(&json).ok()))
    };
    let reading = attempt(sources)?;
    if reading.is_none() {
        programs.check_room()?;
        ensure!(attempt(&Sources::default())?.is_some(), "the grader cannot start its own parser");
    }
    Ok(reading)
}
