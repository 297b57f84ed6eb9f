//! What is learnt by building the model: its tests, how long they take, and its facts. It is kept
//! in the cache with the model's programs, so a second run builds nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::cases::{CaseResults, CaseRunner};
use super::ending::{self, NoNetwork};
use super::model::Model;
use super::protocol::{Gap, Reply};
use super::signs::Signs;
use super::tries::Tries;
use super::{other_cases, reads, room};
use crate::assignment::{self, Assignment, ClippyRules, Facts, Reads, TestCase};
use crate::common::progress;
use crate::common::{files, terminal, text};
use crate::course::{self, Limits};
use crate::rust::build::{self, Build, Compiler, TestCode, TestProgram};
use crate::rust::cache;
use crate::rust::tools::Tools;
use crate::sandbox::Peak;
use crate::source::stub;

const WHY_NOT_AS_CARGO: &str = "If `cargo test` passes: the grader also runs tests that are marked #[ignore], \
    and gives them no files but the crate's, and no network but a private loopback. A test may also pass only by \
    chance, as by the order of a HashMap. To mark with only some tests, list them in a [[test]] of assignment.toml.";

const SUMMARY: &str = "prepared.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Prepared {
    #[serde(skip)]
    pub(super) folder: PathBuf,
    /// The `#[test]`s in order of target and then name, and then the other kinds.
    pub cases: Vec<TestCase>,
    pub facts: Facts,
    /// `None` if this computer cannot watch files.
    pub reads: Option<Reads>,
    /// The targets that have a test which is used.
    pub(in crate::rust) tests: Vec<TestCode>,
    /// The files whose tests compile only with their imports as they were written.
    pub unguarded: Vec<String>,
    /// The places of the cases that the model itself passes on some tries and fails on others.
    pub unsteady: Vec<usize>,
    pub clippy: Option<ClippyRules>,
    /// Whether the instructor has written a starter that does not compile.
    pub starter_is_broken: bool,
    /// Whether its tests use the loopback network.
    pub needs_network: bool,
    /// What a submission may hold, whatever the limits, for being like the model.
    room: Peak,
    /// What makes the names of the unit tests' files unguessable.
    pub(super) salt: String,
}

impl Prepared {
    /// Fails unless the model builds, and passes every `#[test]` that is used.
    pub fn load(tools: &Tools, assignment: &Assignment) -> Result<Self> {
        Self::cached(tools, assignment, true)
    }

    /// The same, with no word of the build.
    pub fn load_quietly(tools: &Tools, assignment: &Assignment) -> Result<Self> {
        Self::cached(tools, assignment, false)
    }

    fn cached(tools: &Tools, assignment: &Assignment, tells: bool) -> Result<Self> {
        let settings = &assignment.settings;
        let patterns: Vec<_> =
            settings.entries().map(|own| (&own.cases, &own.io, &own.program)).collect();
        let runs_cases = settings.uses_test_cases() || assignment.may_have_io_cases();
        let conditions = (
            runs_cases.then_some((tools.limits, tools.sandbox, patterns)),
            settings.uses_clippy().then(|| assignment::for_clippy(assignment)).transpose()?,
            (settings.doctests, &assignment.interface.starter),
        );
        let (fingerprint, conditions) =
            (assignment.fingerprint()?, serde_json::to_string(&conditions)?);
        let rustc = tools.toolchain.rustc.to_string_lossy();
        let key = [
            env!("ENGINE_FINGERPRINT"),
            &tools.toolchain.version,
            &rustc,
            &fingerprint,
            &conditions,
        ];
        let folder = cache::entry("model", &key.map(str::as_bytes), |folder| {
            let mut compiler = Compiler::new(tools.clone(), assignment)?;
            compiler.data.start_watching(&compiler.workspace)?;
            let _step = progress::step("building the model");
            if tells {
                terminal::note(
                    "Building the model solution. This happens once for each change to it.",
                );
            }
            files::write(
                &folder.join(SUMMARY),
                serde_json::to_vec(&Self::make(&compiler, folder)?)?,
            )
        })?;
        let damaged = || format!("the cache is damaged: delete {}", folder.display());
        let prepared: Self =
            serde_json::from_slice(&fs::read(folder.join(SUMMARY)).with_context(damaged)?)
                .with_context(damaged)?;
        Ok(Self { folder, ..prepared })
    }

    /// Says which tests the model does not always pass, since those will hold many marks.
    pub fn warn_of_chance(&self, assignment: &Assignment) {
        static SAID: Once = Once::new();
        let name = |&index: &usize| assignment.case_name(&self.cases, index);
        let names: Vec<String> = self.unsteady.iter().map(name).collect();
        if !names.is_empty() {
            SAID.call_once(|| {
                terminal::warn(&format!(
                    "the model solution itself passes {} on some tries and fails on others. Every mark \
                     that this could change will be held. Mend the test or the model, or leave the test \
                     out with a [[test]] list in assignment.toml.",
                    text::shorten(&text::list(&names), 300)
                ))
            });
        }
    }

    /// The course's limits, with each raised where the model's tests need more.
    pub fn widen(&self, limits: &Limits) -> Limits {
        room::widen(limits, self.room)
    }

    fn make(compiler: &Compiler, folder: &Path) -> Result<Self> {
        let assignment = compiler.assignment;
        let mut prepared = Self {
            folder: folder.to_path_buf(),
            salt: course::new_secret()?[..24].to_string(),
            ..Self::default()
        };
        let author = build::author(assignment);
        let (tested, authored) = std::thread::scope(|scope| {
            let keep_author = |(root, code, facts): (String, _, _)| {
                let (_model, program) = Build::author(compiler, &root, &code)?;
                Model::keep(folder, Model::AUTHOR, &program).map(|()| facts)
            };
            let authored = scope.spawn(move || author.map(keep_author).transpose());
            (prepared.try_the_model(compiler), authored.join().expect("building does not panic"))
        });
        tested?;
        let starter = &assignment.interface.starter;
        prepared.starter_is_broken = assignment.has_its_own_starter()
            && !Build::new(compiler, starter, &prepared.tests, false)?.compiles;
        for request in authored?.unwrap_or_default() {
            let facts: Vec<(String, String)> = Model::open(compiler, folder)?.ask_one(request)?;
            prepared.facts.extend(facts);
        }
        let reads = prepared.reads.take().zip(compiler.data.take_opened());
        prepared.reads =
            reads.map(|(reads, last)| Reads { by_others: &reads.by_others | &last, ..reads });
        Ok(prepared)
    }

    fn try_the_model(&mut self, compiler: &Compiler) -> Result<()> {
        let assignment = compiler.assignment;
        let forms = if assignment.settings.uses_test_cases() {
            TestCode::of(assignment, &self.salt)
        } else {
            Vec::new()
        };
        let plain: Vec<TestCode> = forms.iter().map(|[_, plain]| plain.clone()).collect();
        let mut model =
            Build::new(compiler, &build::without_test_items(&assignment.model), &plain, false)?
                .of_the_model()?
                .link(&[])?;
        if let Some(observer) = &model.observer {
            match observer.path.as_ref().filter(|_| observer.repairs.errors.is_empty()) {
                Some(path) => Model::keep(&self.folder, Model::OBSERVER, path)?,
                None => bail!(
                    "in {}, `observe` does not compile by itself. It can use only the items of its own file.\n{}",
                    assignment.shown,
                    observer.errors()
                ),
            }
        }
        let runner = CaseRunner::for_the_model(compiler);
        for forms in forms.into_iter().filter(|[code, _]| {
            compiler.recipe.tests_of(&assignment.package.targets[code.target]).is_some()
        }) {
            let Some(target) = self.add_program(&mut model, forms)? else { continue };
            match runner.list(&model, target)? {
                Ok(listed) => self.cases.extend(listed.into_iter().map(|(case, _)| case)),
                Err(reply) => {
                    bail!(
                        "the model's tests cannot be listed: {}",
                        ending::in_full(&reply, runner.limits)
                    )
                }
            }
        }
        self.cases.extend(other_cases::doctests(&model)?);
        self.cases.extend(other_cases::io(&runner, &model, !self.cases.is_empty())?);
        for forms in other_cases::prepare_doctests(&model, &mut self.cases)? {
            self.add_program(&mut model, forms)?;
        }
        self.clippy =
            assignment.settings.uses_clippy().then(|| model.clippy_rules()).transpose()?;
        self.leave_out_unused(&mut model)?;
        self.run_the_cases(&runner, &model)
    }

    /// Returns the number of the program, if it could be built.
    fn add_program(&mut self, model: &mut Build, forms: [TestCode; 2]) -> Result<Option<usize>> {
        let Some((mut code, program)) = self.link(model, forms)? else { return Ok(None) };
        let number = code.program;
        code.files = program.code.clone();
        self.tests.push(code);
        model.tests.insert(number, program);
        Ok(Some(number))
    }

    /// The guarded form of some tests if that compiles as well as the plain one, with its program.
    /// Tests that earn no marks need not compile, since they may be for another week.
    fn link(
        &mut self,
        model: &Build,
        [guarded, plain]: [TestCode; 2],
    ) -> Result<Option<(TestCode, TestProgram)>> {
        let (assignment, narrowed) = (model.assignment(), model.link_tests(&guarded)?);
        if narrowed.path.is_some() && !narrowed.repairs.has_changed_a_test {
            return Ok(Some((guarded, narrowed)));
        }
        let (path, program) =
            (&assignment.package.targets[plain.target].path, model.link_tests(&plain)?);
        if program.path.is_none() || !program.repairs.errors.is_empty() {
            let reason = program.repairs.reasons.last().map_or("", String::as_str);
            let problem = self.unsalted(format!("{}\n{reason}", program.errors()).trim());
            ensure!(
                !assignment.settings.tests.is_empty(),
                "the tests of {} do not compile with its model:\n{problem}{}",
                assignment.shown,
                if plain.program == plain.target { "" } else { other_cases::WITHOUT_DOCTESTS }
            );
            terminal::warn(&format!(
                "some tests of {path} do not compile with the model, so no marks can depend on them:\n{}",
                text::printable_lines(&text::shorten(&problem, 600))
            ));
        }
        let stubs = |program: &TestProgram| {
            let lines = program.code.iter().flat_map(|(_, text)| text.lines());
            lines.filter(|line| stub::is_in(line)).count()
        };
        if narrowed.path.is_some() && stubs(&program) > 0 && stubs(&narrowed) == stubs(&program) {
            // Both programs have one path, and the plain one is there now.
            return Ok(Some((guarded.clone(), model.link_tests(&guarded)?)));
        }
        // Narrowing the imports has broken something, so these tests go without.
        self.unguarded.extend(program.path.as_ref().map(|_| path.clone()));
        Ok(program.path.is_some().then_some((plain, program)))
    }

    /// Other weeks' tests would only cost time, and might not compile with a student's code.
    fn leave_out_unused(&mut self, model: &mut Build) -> Result<()> {
        let plan = model.assignment().plan(&self.cases)?;
        let used: Vec<&TestCase> = plan
            .tests
            .iter()
            .chain(&plan.public)
            .flat_map(|test| &test.cases)
            .map(|&index| &self.cases[index])
            .collect();
        self.tests.retain(|code| used.iter().any(|case| case.program() == Some(code.program)));
        for code in &mut self.tests {
            let is_unused = |files: &[String]| {
                let is_there = |case: &TestCase| {
                    case.program() == Some(code.program) && files.contains(&case.file)
                };
                self.cases.iter().any(is_there) && !used.iter().any(|case| is_there(case))
            };
            let Some(fewer) = code.without(is_unused) else { continue };
            let mut program = model.link_tests(&fewer)?;
            match program.path.is_some() && program.repairs.errors.is_empty() {
                true => *code = fewer,
                false => program = model.link_tests(code)?,
            }
            model.tests.insert(code.program, program);
        }
        Ok(())
    }

    fn run_the_cases(&mut self, runner: &CaseRunner, model: &Build) -> Result<()> {
        let assignment = runner.compiler.assignment;
        let plan = assignment.plan(&self.cases)?;
        let used: Vec<&[usize]> =
            plan.tests.iter().chain(&plan.public).flat_map(|test| test.cases.chunks(1)).collect();
        let while_building = runner.compiler.data.take_opened();
        let run = |cases: &[TestCase]| {
            run_with_enough_room(&CaseRunner { cases, ..*runner }, model, &used)
        };
        let (mut results, mut room) = run(&self.cases)?;
        // One test may leave behind a process or a file that fails the next. Cargo runs them in no
        // fixed order, so each is then given a fresh start.
        let failed = results
            .replies
            .iter()
            .filter(|(_, reply)| matches!(reply, Reply::Panic { .. } | Reply::Failed(_)));
        let disturbed: Vec<_> = failed.map(|(&index, _)| self.cases[index].program()).collect();
        if !disturbed.is_empty() && used.len() > 1 {
            self.cases
                .iter_mut()
                .for_each(|case| case.runs_alone = disturbed.contains(&case.program()));
            (results, room) = run(&self.cases)?;
        }
        let unconnected =
            results.replies.iter().filter(|(_, reply)| reply.gap() == Some(Gap::Network));
        let unconnected: Vec<String> =
            unconnected.map(|(&index, _)| assignment.case_name(&self.cases, index)).collect();
        ensure!(unconnected.is_empty(), NoNetwork(text::shorten(&text::list(&unconnected), 300)));
        let failed = results.replies.iter().filter(|(_, reply)| **reply != Reply::Passed);
        let describe = |(&index, reply): (&usize, &Reply)| {
            let ending = ending::in_full(reply, &room::widen(runner.limits, room));
            format!(
                "\n  {}: {}",
                assignment.case_name(&self.cases, index),
                text::shorten(&self.unsalted(&ending), 600)
            )
        };
        let is_a_doctest = |(&index, _): (&usize, &Reply)| self.cases[index].doctest().is_some();
        let is_of_output = |(&index, _): (&usize, &Reply)| self.cases[index].io().is_some();
        let remedy = match () {
            _ if failed.clone().all(is_of_output) => other_cases::FOR_OLD_OUTPUT.to_string(),
            _ if failed.clone().any(is_a_doctest) => {
                format!("{WHY_NOT_AS_CARGO}{}", other_cases::WITHOUT_DOCTESTS)
            }
            _ => WHY_NOT_AS_CARGO.to_string(),
        };
        let failed: Vec<String> = failed.map(describe).collect();
        if !failed.is_empty() {
            bail!(
                "the model solution in {} fails {}, so nobody can be marked with it:{}\n{remedy}",
                assignment.shown,
                text::count(failed.len(), "test"),
                failed[..failed.len().min(10)].concat()
            );
        }
        // With no broker to say so, the names of the sockets are all that there is to go by.
        let names_a_socket =
            |text: &str| ["TcpListener", "UdpSocket"].iter().any(|name| text.contains(name));
        let mut texts =
            self.tests.iter().flat_map(|code| code.files.rust()).chain(assignment.model.rust());
        let is_guessed =
            !runner.compiler.tools.sandbox.broker && texts.any(|(_, text)| names_a_socket(text));
        drop(texts);
        let limits = &room::widen(runner.limits, room);
        let wide = CaseRunner { limits, cases: &self.cases, ..*runner };
        self.reads = reads::of(&wide, model, &used, while_building)?;
        let signs = Signs::of_the_model(model, &self.tests);
        let tries = Tries { runner: wide, build: model, first: &results };
        self.unsteady = Vec::from_iter(tries.varying(&used.concat(), signs)?);
        (self.room, self.needs_network) = (room, results.used_network || is_guessed);
        for (index, time) in results.times {
            self.cases[index].model_seconds = (time.cpu.as_secs_f64(), time.asleep.as_secs_f64());
        }
        Ok(())
    }

    /// `text`, with the files of unit tests called what the instructor knows them as.
    pub(super) fn unsalted(&self, text: &str) -> String {
        let mark = format!(".{}-", self.salt);
        let mut pieces = text.split(&mark);
        let first = pieces.next().unwrap_or_default().to_string();
        pieces.fold(first, |text, piece| {
            text + piece.trim_start_matches(|digit: char| digit.is_ascii_digit())
        })
    }
}

/// Runs the model's tests, and finds room in which they pass. A peak can be too brief to be
/// measured, so where the course's limits are too low, higher ones are tried until they will do.
fn run_with_enough_room(
    runner: &CaseRunner,
    model: &Build,
    used: &[&[usize]],
) -> Result<(CaseResults, Peak)> {
    let run = |room: Peak| -> Result<CaseResults> {
        let mut results = CaseResults::default();
        CaseRunner { limits: &room::widen(runner.limits, room), ..*runner }.run(
            model,
            used,
            &mut results,
        )?;
        Ok(results)
    };
    let failure = |results: &CaseResults| {
        results.replies.values().find(|reply| **reply != Reply::Passed).cloned()
    };
    let mut results = run(Peak::default())?;
    if failure(&results).is_none_or(|reply| reply.is_a_time_out() || reply.gap().is_some()) {
        let room = room::for_a_model_of(results.peak);
        return Ok((results, room));
    }
    results = run(room::WIDEST)?;
    let mut room = room::for_a_model_of(results.peak);
    if failure(&results).is_some() {
        return Ok((results, room::WIDEST));
    }
    while let Some(reply) = failure(&run(room)?) {
        let more = room.max(room::after(&reply, &room::widen(runner.limits, room)));
        if std::mem::replace(&mut room, more) == more {
            break;
        }
    }
    Ok((results, room))
}
