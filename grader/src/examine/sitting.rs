//! One submission's way through the tests: which questions are put, over which list, for how long.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::program::{List, Loss, Program, Reply, Request, Transcript};
use crate::assignment::WordList;
use crate::assignment::exam::{Batch, Case, Test};
use crate::assignment::question::{Answer, Question, View};
use crate::build::Compiler;
use crate::sandbox::Usage;

/// A short list is about a hundredth of the whole, and running out of time on it decides nothing.
const SHARE_FOR_A_SHORT_LIST: f64 = 0.2;

#[derive(Clone)]
pub struct Miss {
    pub case: Case,
    pub reply: Reply,
}

pub struct Sitting<'a> {
    pub program: Program<'a>,
    compiler: &'a Compiler<'a>,
    list: &'a WordList,
    seed: &'a str,
    /// What came of each test's opening question.
    openers: HashMap<Question, Option<Miss>>,
    /// Whether `letters` can be believed, which is known after the first test.
    pub trusts_letters: bool,
    words_never_returns: bool,
    /// What is left of the present test's time.
    budget: Duration,
    until: Option<Instant>,
    /// The time that its answers over short lists show that one over the whole list will take.
    forecast: Duration,
    pub was_strained: bool,
}

impl<'a> Sitting<'a> {
    pub fn new(
        program: Program<'a>,
        compiler: &'a Compiler,
        list: &'a WordList,
        seed: &'a str,
    ) -> Self {
        Self {
            program,
            compiler,
            list,
            seed,
            openers: HashMap::new(),
            trusts_letters: true,
            words_never_returns: false,
            budget: Duration::ZERO,
            until: None,
            forecast: Duration::ZERO,
            was_strained: false,
        }
    }

    /// Starts the clock of a test.
    pub fn begin(&mut self, until: Option<Instant>) {
        self.budget = Duration::from_secs(self.program.limits.test_seconds.into());
        self.forecast = Duration::ZERO;
        self.until = until;
    }

    /// The first question of `test` that is missed over the whole word list, if any is.
    pub fn take(&mut self, test: &Test) -> Result<Option<Miss>> {
        for batch in &test.batches {
            let opener = (batch.cases.len() == 1).then(|| batch.cases[0].question);
            let miss = match opener.and_then(|question| self.openers.get(&question)) {
                Some(known) => known.clone(),
                None => self.take_batch(batch)?,
            };
            self.openers.extend(opener.map(|question| (question, miss.clone())));
            if let Some(miss) = miss {
                let hung = matches!(miss.reply, Err(Loss::Cpu | Loss::Wall));
                self.words_never_returns |= hung && matches!(opener, Some(Question::Words(_)));
                self.was_strained |=
                    matches!(miss.reply, Err(Loss::Budget)) || (hung && !self.forecast.is_zero());
                return Ok(Some(miss));
            }
        }
        let miss = self.first_miss(&test.whole, List::Whole)?;
        self.was_strained |= miss
            .as_ref()
            .is_some_and(|miss| matches!(miss.reply, Err(Loss::Cpu | Loss::Wall | Loss::Budget)));
        Ok(miss)
    }

    fn take_batch(&mut self, batch: &Batch) -> Result<Option<Miss>> {
        let is_fair = |case: &&Case| {
            self.trusts_letters || !matches!(case.question, Question::Undisturbed(..))
        };
        let cases: Vec<Case> = batch.cases.iter().filter(is_fair).cloned().collect();
        let Some(suspected) = self.first_miss(&cases, List::Short(&batch.short_list))? else {
            return Ok(None);
        };
        // A shortcut may never cost a mark: only what happens over the whole list counts.
        match self.first_miss(&[suspected.case], List::Whole)? {
            Some(confirmed) => Ok(Some(confirmed)),
            None => self.first_miss(&cases, List::Whole),
        }
    }

    pub fn first_miss(&mut self, mut cases: &[Case], list: List) -> Result<Option<Miss>> {
        while !cases.is_empty() {
            let mut replies = self.ask(cases, list, false)?;
            let reply = replies.pop().expect("a question always gets a reply");
            let (case, rest) = cases[replies.len()..].split_first().expect("no reply is spare");
            if !reply.as_ref().is_ok_and(|answer| case.is_right(answer))
                && !self.is_excused(case, list)?
            {
                return Ok(Some(Miss { case: case.clone(), reply }));
            }
            cases = rest;
        }
        Ok(None)
    }

    /// Random tiles are seen through `letter` and `letters`. Their faults are the first test's.
    fn is_excused(&mut self, case: &Case, list: List) -> Result<bool> {
        let question = match case.question {
            Question::DrawTiles(View::Methods) if !self.trusts_letters => {
                Question::DrawTiles(View::Debug)
            }
            Question::DrawRacks(View::Methods) if !self.trusts_letters => {
                Question::DrawRacks(View::Debug)
            }
            _ => return Ok(false),
        };
        Ok(self.first_miss(&[Case { question, ..case.clone() }], list)?.is_none())
    }

    /// The function, if any, that draws the very same tiles in one process as in the next.
    pub fn repeats_its_draws(
        &mut self,
        draws: &[Case],
        short_list: &str,
    ) -> Result<Option<&'static str>> {
        if draws.is_empty() || !self.trusts_letters {
            return Ok(None);
        }
        let brief = |case: &Case| Case {
            question: Question::FirstDraws(matches!(case.question, Question::DrawRacks(_))),
            ..case.clone()
        };
        let brief: Vec<Case> = draws.iter().map(brief).collect();
        let mut runs: Vec<Vec<Reply>> = Vec::new();
        let repeated = |runs: &[Vec<Reply>]| {
            let is_the_same = |&index: &usize| {
                runs.iter().all(|run| {
                    matches!(run.get(index), Some(Ok(Answer::Texts(_))))
                        && run[index] == runs[0][index]
                })
            };
            (0..draws.len()).find(is_the_same)
        };
        for run in 0..3 {
            if run == 2 {
                // A generator that is seeded from the clock must get the same mark every time.
                std::thread::sleep(Duration::from_millis(1100));
            }
            runs.push(
                self.run(&brief, List::Short(short_list), true, &format!("{} {run}", self.seed))?
                    .replies,
            );
            if repeated(&runs).is_none() {
                break;
            }
        }
        Ok(repeated(&runs).map(|index| draws[index].question.function()))
    }

    pub fn ask(&mut self, cases: &[Case], list: List, wants_all: bool) -> Result<Vec<Reply>> {
        let mut transcript = self.run(cases, list, wants_all, self.seed)?;
        let ended_oddly =
            matches!(transcript.replies.last(), Some(Err(Loss::Exit | Loss::Crash | Loss::Disk)));
        if ended_oddly || !transcript.started {
            // That may have been a full disk, or anything else that is wrong with this machine.
            self.check_the_machine(cases, transcript.started)?;
            transcript = self.run(cases, list, wants_all, self.seed)?;
            self.program.cell.workspace().check_room()?;
        }
        let searches = matches!(cases[0].question, Question::Words(_) | Question::Scores(_));
        match list {
            List::Whole => {
                self.was_strained |=
                    transcript.was_strained && transcript.replies.iter().all(Result::is_ok)
            }
            List::Short(words)
                if cases.len() > 1
                    && searches
                    && transcript.replies.iter().flatten().count() == cases.len() =>
            {
                let longer = self.list.text.len() as f64 / words.len() as f64;
                self.forecast =
                    self.forecast.max(transcript.usage.cpu.mul_f64(longer / cases.len() as f64));
            }
            List::Short(_) => {}
        }
        Ok(transcript.replies)
    }

    fn check_the_machine(&self, cases: &[Case], program_started: bool) -> Result<()> {
        let workspace = self.program.cell.workspace();
        workspace.check_room()?;
        if !program_started {
            let cell = workspace.cell()?;
            let starter = self.compiler.build_starter(&cell)?;
            let program = Program { cell: &cell, path: &starter, ..self.program };
            let allowance = &|_: &Case| Usage::seconds(60.0, 60.0);
            let budget = Duration::from_secs(60);
            let request = Request {
                cases,
                list: List::Whole,
                allowance,
                budget,
                until: None,
                seed: "",
                wants_all: false,
            };
            anyhow::ensure!(
                program.run(&request)?.started,
                "even the starter cannot run in the sandbox here"
            );
        }
        Ok(())
    }

    fn run(
        &mut self,
        cases: &[Case],
        list: List,
        wants_all: bool,
        seed: &str,
    ) -> Result<Transcript> {
        let allowance = &|case: &Case| self.allowance(case, list);
        let budget = self.budget.max(Duration::from_secs(1));
        let transcript = self.program.run(&Request {
            cases,
            list,
            allowance,
            budget,
            until: self.until,
            seed,
            wants_all,
        })?;
        self.budget = self.budget.saturating_sub(transcript.usage.cpu + transcript.usage.asleep);
        Ok(transcript)
    }

    fn allowance(&self, case: &Case, list: List) -> Usage {
        let limits = self.program.limits;
        let passes = match &case.expected {
            // Some call `words` again for every score. That is right, however slow.
            Some(Answer::Numbers(scores)) if !self.words_never_returns => {
                1.0 + scores.len() as f64 / 10.0
            }
            _ => 1.0,
        };
        let share = passes * if matches!(list, List::Whole) { 1.0 } else { SHARE_FOR_A_SHORT_LIST };
        let mut allowed = Usage::seconds(
            share * f64::from(limits.cpu_seconds),
            share * f64::from(limits.wall_seconds),
        );
        if matches!(list, List::Whole) {
            // Code that has answered over short lists is slow, not stuck, and speed earns no marks.
            allowed.cpu = allowed.cpu.max(self.forecast * 3);
        }
        allowed
    }
}
