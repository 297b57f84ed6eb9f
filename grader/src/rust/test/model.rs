//! The model's two programs: one draws inputs and sums up observations, and the other gives the
//! answers that submissions are compared with. No submission is ever linked with either.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;

use super::inputs::{Batch, Input};
use super::process::Program;
use super::protocol::{Reply, Requests};
use super::{ending, room};
use crate::assignment::InputSet;
use crate::common::{digest, files};
use crate::course::{Limits, Seconds};
use crate::rust::build::{self, Build, Compiler, Reach};
use crate::sandbox::{Cell, Peak, Usage};

/// The instructor's own code is trusted to end. This only keeps a slip in it from hanging the run.
const SECONDS: u32 = 300;
const MEGABYTES: u32 = 2048;

pub struct Model<'a> {
    compiler: &'a Compiler<'a>,
    cell: Cell<'a>,
    /// A model that knows the path of its own folder cannot be moved, so it is built for this run.
    /// Its programs have one such folder each, and take turns.
    built_here: Vec<(&'static str, Build<'a>, PathBuf)>,
    turn: Mutex<()>,
    limits: Limits,
    /// The most that it has held while it answered.
    peak: Mutex<Peak>,
    /// Its entry in the cache, which only the instructor can enter.
    folder: PathBuf,
    /// The answers with the real data files that have been needed so far, by all the requests of
    /// their run: a model too may keep something from one call to the next.
    known: Mutex<HashMap<Vec<String>, Vec<String>>>,
}

impl<'a> Model<'a> {
    pub const AUTHOR: &'static str = "author";
    pub const OBSERVER: &'static str = "observer";

    /// Copies a program to the cache's `folder`.
    pub fn keep(folder: &Path, name: &str, program: &Path) -> Result<()> {
        fs::copy(program, folder.join(name))
            .map(drop)
            .with_context(|| format!("cannot write in {}", folder.display()))
    }

    /// Takes whichever programs are kept in the cache's `folder`.
    pub fn open(compiler: &'a Compiler<'a>, folder: &Path) -> Result<Self> {
        let cell = compiler.workspace.cell()?;
        for name in
            [Self::AUTHOR, Self::OBSERVER].into_iter().filter(|name| folder.join(name).exists())
        {
            let copy = cell.path().join(name);
            fs::copy(folder.join(name), &copy)
                .with_context(|| format!("cannot write {}", copy.display()))?;
            cell.keep(&copy, &compiler.site(&cell, &compiler.recipe).program(name))?;
        }
        let built_here =
            if Self::cannot_be_moved(compiler) { Self::build(compiler)? } else { Vec::new() };
        let limits = Limits {
            cpu_seconds: Seconds(SECONDS.into()),
            wall_seconds: Seconds(SECONDS.into()),
            memory_mb: MEGABYTES,
            disk_mb: MEGABYTES / 4,
            ..Limits::default()
        };
        Ok(Self {
            compiler,
            cell,
            built_here,
            turn: Mutex::default(),
            limits,
            folder: folder.to_path_buf(),
            peak: Mutex::default(),
            known: Mutex::default(),
        })
    }

    fn cannot_be_moved(compiler: &Compiler) -> bool {
        let assignment = compiler.assignment;
        let comparisons = assignment.files.texts_in("comparisons");
        let mut code =
            assignment.model.rust().chain(assignment.given_code.rust()).chain(comparisons.rust());
        !comparisons.is_empty()
            && code.any(|(_, text)| text.contains("CARGO_MANIFEST_DIR") || text.contains("OUT_DIR"))
    }

    fn build(compiler: &'a Compiler<'a>) -> Result<Vec<(&'static str, Build<'a>, PathBuf)>> {
        let mut programs = Vec::new();
        if let Some((root, code, _)) = build::author(compiler.assignment) {
            let (build, path) = Build::author(compiler, &root, &code)?;
            programs.push((Self::AUTHOR, build, path));
        }
        let model = Build::new(compiler, &compiler.assignment.model, &[], false)?
            .of_the_model()?
            .link(&[])?;
        if let Some(path) = model.observer.as_ref().and_then(|observer| observer.path.clone()) {
            programs.push((Self::OBSERVER, model, path));
        }
        Ok(programs)
    }

    /// The batches of each set, drawn from its seed.
    pub fn draw(&self, wanted: &[(&InputSet, &str)]) -> Result<Vec<Vec<Batch>>> {
        let assignment = self.compiler.assignment;
        let request = |(set, seed): &(&InputSet, &str)| {
            let name = assignment.set_name(set);
            format!("{name} {}{}", word(seed), word(&name))
        };
        let drawn = self.draw_once(&wanted.iter().map(request).collect::<Vec<_>>())?;
        let read = |(json, (set, _)): (String, &(&InputSet, &str))| {
            let mut batches: Vec<Batch> = serde_json::from_str(&json)?;
            for batch in &mut batches {
                batch.inputs.iter_mut().for_each(|input| input.set = (*set).clone());
                if let Some(shortcut) = batch
                    .shortcut
                    .as_ref()
                    .filter(|shortcut| assignment.data().all(|(path, _)| path != shortcut.path))
                {
                    bail!(
                        "{} has a shortcut for {}, which is no data file",
                        assignment.set_name(set),
                        shortcut.path
                    );
                }
            }
            Ok(batches)
        };
        drawn.into_iter().zip(wanted).map(read).collect()
    }

    /// Drawing can take longer than marking one resubmission, so what was drawn is kept.
    fn draw_once(&self, requests: &[String]) -> Result<Vec<String>> {
        let name = digest::name(&requests.iter().map(String::as_bytes).collect::<Vec<_>>());
        let path = self.folder.join(format!("inputs-{name}.json"));
        if let Ok(kept) = serde_json::from_slice(&fs::read(&path).unwrap_or_default()) {
            return Ok(kept);
        }
        let drawn = self.ask(Self::AUTHOR, requests, Reach::Everything)?;
        // A cache that cannot be written to only costs time.
        let _ = files::refresh(&path, serde_json::to_vec(&drawn)?);
        Ok(drawn)
    }

    /// What the model observes for each input of `batch`, summed up where the comparison does that.
    pub fn expected<'b>(&self, batch: &'b Batch) -> Result<&'b [String]> {
        let expected =
            batch.expected.get_or_init(|| self.answer(batch).map_err(|error| format!("{error:#}")));
        expected.as_deref().map_err(|error| anyhow!("{error}"))
    }

    fn answer(&self, batch: &Batch) -> Result<Vec<String>> {
        let requests = self.requests(&batch.inputs);
        let known = self.known.lock().unwrap().get(&requests).cloned();
        if let Some(answers) = known.filter(|_| batch.shortcut.is_none()) {
            return Ok(answers);
        }
        let observed = self.ask(Self::OBSERVER, &requests, batch.reach())?;
        let mut replies: Vec<Reply> = observed.into_iter().map(Reply::Value).collect();
        self.sum_up(&batch.inputs, &mut replies)?;
        let answers: Vec<String> = replies
            .into_iter()
            .filter_map(|reply| if let Reply::Value(text) = reply { Some(text) } else { None })
            .collect();
        if batch.shortcut.is_none() {
            self.known.lock().unwrap().insert(requests, answers.clone());
        }
        Ok(answers)
    }

    /// The course's limits, with each raised where the model has needed more for its answers.
    pub fn limits_for_others(&self) -> Limits {
        room::widen(self.compiler.tools.limits, room::for_a_model_of(*self.peak.lock().unwrap()))
    }

    /// The lines that ask an observer about `inputs`.
    pub fn requests(&self, inputs: &[Input]) -> Vec<String> {
        inputs.iter().map(|input| format!("{} {}", self.name_of(input), input.encoded)).collect()
    }

    /// Replaces each observation by its summary, where its comparison has one.
    pub fn sum_up(&self, inputs: &[Input], replies: &mut [Reply]) -> Result<()> {
        let (mut texts, mut requests) = (Vec::new(), Vec::new());
        for (input, reply) in inputs.iter().zip(replies) {
            if let Reply::Value(text) = reply
                && self.compiler.assignment.comparisons[input.set.comparison].has_summary
            {
                requests.push(format!("{}::summary {}", self.name_of(input), word(text)));
                texts.push(text);
            }
        }
        let summaries = self.ask(Self::AUTHOR, &requests, Reach::Everything)?;
        texts.into_iter().zip(summaries).for_each(|(text, summary)| *text = summary);
        Ok(())
    }

    /// Calls one of a comparison's optional functions with some texts.
    pub fn call(&self, input: &Input, function: &str, arguments: &[&str]) -> Result<String> {
        let arguments: String = arguments.iter().map(|argument| word(argument)).collect();
        let request = format!("{}::{function} {arguments}", self.name_of(input));
        Ok(self.ask(Self::AUTHOR, &[request], Reach::Everything)?.concat())
    }

    pub fn ask_one<T: DeserializeOwned>(&self, request: String) -> Result<T> {
        Ok(serde_json::from_str(&self.ask(Self::AUTHOR, &[request], Reach::Everything)?.concat())?)
    }

    fn name_of(&self, input: &Input) -> &str {
        &self.compiler.assignment.comparisons[input.set.comparison].name
    }

    fn ask(&self, program: &str, lines: &[String], reach: Reach) -> Result<Vec<String>> {
        if lines.is_empty() {
            return Ok(Vec::new());
        }
        let (compiler, built) =
            (self.compiler, self.built_here.iter().find(|(name, ..)| *name == program));
        let _turn = built.map(|_| self.turn.lock().unwrap());
        let is_an_answer = program == Self::OBSERVER;
        let kept = compiler.site(&self.cell, &compiler.recipe).program(program);
        let program = Program {
            compiler,
            cell: built.map_or(&self.cell, |(_, build, _)| &build.cell),
            path: built.map_or(&kept, |(.., path)| path),
            limits: &self.limits,
            is_of_tests: false,
            build: built.map(|(_, build, _)| build),
        };
        let requests = Requests {
            lines,
            reach,
            allowance: &|_| Usage::seconds(SECONDS.into(), SECONDS.into()),
            has_overtime: false,
            goes_on: &|_, reply| matches!(reply, Reply::Value(_)),
            budget: Duration::from_secs((4 * SECONDS).into()),
            until: None,
            seed: "model",
        };
        let value = |(reply, line): (Reply, &String)| match reply {
            Reply::Value(text) => Ok(text),
            // The rest of the line may be the secret.
            other => Err(anyhow!(
                "in {}, the comparison {} fails with the model itself: {}",
                compiler.assignment.shown,
                line.split(' ').next().unwrap_or_default(),
                ending::in_full(&other, &self.limits)
            )),
        };
        let transcript = program.run(&requests)?;
        if is_an_answer {
            let mut peak = self.peak.lock().unwrap();
            *peak = peak.max(transcript.peak);
        }
        transcript.replies.into_iter().zip(lines).map(value).collect()
    }
}

/// A text as one word of a request. The harness's `input.rs` reads it.
fn word(text: &str) -> String {
    text.replace('%', "%p").replace(' ', "%s").replace('\n', "%n").replace('\r', "%r") + " "
}
