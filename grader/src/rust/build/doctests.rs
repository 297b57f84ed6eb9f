//! Doctests as rustdoc finds them, and how they are compiled.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::cargo::{Kind, Step};
use super::compiler::{Compiled, Product, Unit};
use super::diagnostics::Error;
use super::doctest_files::path_of;
use super::solution::Build;
use crate::assignment::{Assignment, CaseKind, Doctest, Expects, TestCase};
use crate::common::sources::{Sources, join};
use crate::common::text;
use crate::sandbox::Ending;
use crate::source;

/// With one of these, code means something else as a module than as a crate of its own.
const NEEDS_A_CRATE: &str =
    "super macro_use macro_export no_mangle global_allocator module_path type_name";

/// One doctest, as `rustdoc --output-format=doctest` describes it.
#[derive(Deserialize)]
struct Found {
    name: String,
    file: String,
    line: usize,
    doctest_attributes: Attributes,
    original_code: String,
    /// There is none if it cannot be parsed.
    doctest_code: Option<Code>,
}

#[derive(Deserialize)]
struct Attributes {
    should_panic: bool,
    no_run: bool,
    compile_fail: bool,
    standalone_crate: bool,
    /// "None", "All", or the systems that it is ignored on.
    ignore: serde_json::Value,
    edition: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Code {
    /// Before Rust 1.89.
    Whole(String),
    Parts {
        crate_level: String,
        code: String,
        wrapper: Option<Wrapper>,
    },
}

#[derive(Default, Deserialize)]
struct Wrapper {
    before: String,
    after: String,
}

impl Build<'_> {
    /// The model's doctests, in order of file, item and line.
    pub fn doctests(&self) -> Result<Vec<TestCase>> {
        let (assignment, site) = (self.assignment(), self.site());
        let library = assignment.package.library().filter(|library| library.has_doctests);
        let step = library.and_then(|library| site.recipe.itself(library));
        let has_a_block = |(_, text): (&str, &str)| {
            ["```", "~~~", "///     ", "//!     ", "/**", "/*!", "doc ="]
                .iter()
                .any(|sign| text.contains(sign))
        };
        let is_wanted = assignment.settings.doctests != Some(false)
            && self.salvage.code.rust().any(has_a_block);
        let Some(step) = step.filter(|_| is_wanted) else { return Ok(Vec::new()) };

        let mut found = self.ask_rustdoc(step)?;
        let host = self.compiler.tools.toolchain.host();
        found.retain(|own| {
            let ignore = &own.doctest_attributes.ignore;
            let systems = ignore["Some"].as_array().into_iter().flatten();
            *ignore != "All" && !systems.flat_map(|own| own.as_str()).any(|own| host.contains(own))
        });
        found.sort_by_key(|own| (own.name.split(" (line ").next().map(String::from), own.line));
        let prefix = site.prefix(step);
        let case = |(number, own): (usize, &Found)| {
            let file = join("", own.file.strip_prefix(&prefix).unwrap_or(&own.file));
            let doctest = own.doctest(number, &file, &step.edition, assignment);
            TestCase::new(CaseKind::Doc(doctest), 0, own.name.clone(), file)
        };
        Ok(found.iter().enumerate().map(case).collect())
    }

    fn ask_rustdoc(&self, step: &Step) -> Result<Vec<Found>> {
        #[derive(Deserialize)]
        struct All {
            doctests: Vec<Found>,
        }
        self.build_what_precedes(step)?;
        let (compiler, site) = (self.compiler, self.site());
        let (top, unit) = (
            self.cell.fixed_scratch()?,
            Unit { step, product: Product::Helper, code: &self.salvage.code },
        );
        let mut job = compiler.job(site, compiler.tools.toolchain.rustdoc()?, &unit, top.path())?;
        let kind = if step.kind == Kind::Macro { "proc-macro" } else { "lib" };
        let mut arguments = vec![
            step.source.clone(),
            format!("--crate-type={kind}"),
            format!("--crate-name={}", step.name),
            format!("--edition={}", step.edition),
        ];
        // A stable rustdoc can only run doctests, and cannot say what they are.
        job.set("RUSTC_BOOTSTRAP", "1");
        arguments.extend(["-Zunstable-options", "--output-format=doctest"].map(String::from));
        let pairs = step.options.windows(2).filter(|pair| ["--cfg", "-L"].contains(&&*pair[0]));
        arguments.extend(pairs.flatten().cloned().chain(compiler.crates(site, step)));
        job.arguments.extend(arguments.iter().map(|own| site.argument(own, top.path()).into()));
        let output = tempfile::NamedTempFile::new_in(self.cell.path())?;
        job.stdout = Some(output.reopen()?);
        let finished = compiler.tools.sandbox.run(job, |_| None)?;
        ensure!(
            finished.ending == Ending::Exited(0),
            "rustdoc cannot list them, which takes Rust 1.86 or later: {}",
            text::shorten(finished.stderr.trim(), 600)
        );
        let all: All = serde_json::from_slice(&self.cell.read(output.path())?)
            .context("this Rust's rustdoc lists them in a way that the grader does not know")?;
        Ok(all.doctests)
    }

    /// How a program of doctests is compiled: with the library, and all that its tests can use.
    pub(super) fn step_for_doctests(&self, root: &str, edition: &str) -> Option<Step> {
        let (assignment, recipe) = (self.assignment(), self.site().recipe);
        let library = assignment.package.library()?;
        let mut step = recipe.itself(library)?.for_program(root, &assignment.tree, edition);
        let for_tests = recipe.tests_of(library).into_iter().flat_map(|tests| tests.crates.clone());
        let more: Vec<_> =
            for_tests.filter(|(name, _)| step.crates.iter().all(|(own, _)| own != name)).collect();
        step.crates.extend(more);
        // Cargo does not hold doctests to the manifest's lints.
        step.options.retain(|own| !own.starts_with("--deny=") && !own.starts_with("--forbid="));
        Some(Step { kind: Kind::Tests, ..step })
    }

    /// The errors that a doctest has with this solution. `None` if a limit stopped the compiler.
    pub fn errors_in(&self, doctest: &Doctest) -> Result<Option<Vec<Error>>> {
        let root = path_of(self.assignment(), &doctest.stem());
        let step =
            self.step_for_doctests(&root, &doctest.edition).context("there is no library")?;
        let step = &Step { kind: Kind::Program, ..step };
        self.build_what_precedes(step)?;
        let code = &Sources::from_iter([(&root, &doctest.code)]);
        let unit = Unit { step, product: Product::Rejected, code };
        Ok(match self.compiler.compile(self.site(), &unit)? {
            Compiled::Done(..) => Some(Vec::new()),
            Compiled::Errors(errors) => Some(errors),
            Compiled::Stopped { .. } => None,
        })
    }
}

impl Found {
    fn doctest(&self, number: usize, file: &str, edition: &str, of: &Assignment) -> Doctest {
        let attributes = &self.doctest_attributes;
        let code = match &self.doctest_code {
            Some(Code::Whole(code)) => code.clone(),
            Some(Code::Parts { crate_level, code, wrapper }) => match wrapper {
                Some(Wrapper { before, after }) => format!("{crate_level}{before}{code}{after}"),
                None => format!("{crate_level}{code}"),
            },
            None => format!("fn main() {{\n{}\n}}", self.original_code),
        };
        let own = &self.original_code;
        let needs_a_crate = attributes.standalone_crate
            || edition == "2015"
            || own.contains("#![")
            || own.contains("crate::")
            || source::words(own).any(|word| NEEDS_A_CRATE.split(' ').any(|sign| sign == word));
        let is_in = |starter: &str| own.lines().all(|line| starter.contains(line.trim()));
        Doctest {
            number,
            code,
            edition: attributes.edition.clone().unwrap_or(edition.to_string()),
            expects: match () {
                _ if attributes.compile_fail => Expects::NotToCompile(Vec::new()),
                _ if attributes.no_run => Expects::ToCompile,
                _ if attributes.should_panic => Expects::ToPanic,
                _ => Expects::ToPass,
            },
            is_merged: !needs_a_crate
                && attributes.edition.as_ref().is_none_or(|own| own == edition),
            is_public: of.interface.starter.get(file).map_or(!of.is_hidden(file), is_in),
        }
    }
}
