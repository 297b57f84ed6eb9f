//! The assignment as one value, and the checks that make it so.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml::Spanned;

use super::code::Code;
use super::comparison::{self, Comparison};
use super::folder::{Files, is_within};
use super::functions::{self, FunctionSettings};
use super::interface::Interface;
use super::mistake::{self, KnownMistake, Solution};
use super::package::{Package, TargetKind};
use super::settings::{self, Settings, clean_path};
use super::starter;
use super::tree::Tree;
use super::unit_tests::UnitTests;
use crate::common::sources::{Sources, join};
use crate::common::{digest, files};
use crate::source::{self, ItemKind, Outline};

pub struct Assignment {
    pub folder: PathBuf,
    /// What messages call it.
    pub shown: String,
    pub files: Files,
    pub settings: Settings,
    pub package: Package,
    pub tree: Tree,
    /// The files that students write, as the instructor wrote them.
    pub model: Sources,
    /// The rest of the library and the programs, without unit tests, as they are while marking.
    pub given_code: Sources,
    /// Those of them that may be another week's answer, as students have them.
    pub other_weeks: Sources,
    /// The files that the integration tests are compiled from.
    pub test_code: Sources,
    pub unit_tests: Vec<UnitTests>,
    /// Files in `src/` that hold only unit tests.
    pub unit_test_files: Vec<String>,
    pub interface: Interface,
    pub comparisons: Vec<Comparison>,
    pub mistakes: Vec<KnownMistake>,
    /// Data files that the handout has under another name: the old one, and the new.
    pub renamed: Vec<(String, String)>,
    /// The data that only hidden tests read. It is known once the model has been built.
    pub(super) of_hidden_tests: BTreeSet<String>,
    /// Whether `starter/` is meant not to compile. That too is known only then.
    pub starter_is_broken: bool,
}

impl Assignment {
    /// `left_out` are the instructor's own files and folders, in case they lie within this one.
    pub fn load(path: &Path, left_out: &[&Path]) -> Result<Self> {
        let shown = path.display().to_string();
        ensure!(path.is_dir(), "there is no folder {shown}, which should hold the assignment");
        ensure!(
            path.join("Cargo.toml").is_file(),
            "{shown} has no Cargo.toml. An assignment is a crate."
        );
        let folder = dunce::canonicalize(path).with_context(|| format!("cannot read {shown}"))?;
        let package = Package::read(&folder)?;
        let files = Files::read(&folder, &package.named_paths(), left_out)?;
        let tree = Tree::read(&folder, &package, left_out)?;
        let settings = path.join(settings::FILE_NAME);
        let settings = settings.exists().then(|| files::read_text(&settings, 16)).transpose()?;
        let settings = settings.map(|text| Settings::parse(path.join(settings::FILE_NAME), &text));
        let settings = settings.transpose()?.unwrap_or_default();
        for name in settings.features.iter().filter(|name| !name.contains('/')) {
            ensure!(package.features.contains(name), "{shown}: the crate has no feature `{name}`");
        }

        let Code { model, given_code, test_code, unit_tests, unit_test_files } =
            Code::find(&settings, &files, &package)?;
        ensure!(
            model.rust().next().is_some() || settings.submit.is_some(),
            "{shown} has no Rust file in src/ for students to write"
        );
        let comparisons = comparison::find(&files.texts_in(comparison::FOLDER));
        let solution = Solution { model: &model, given: &given_code, package: &package };
        let mistakes = mistake::find(&files.texts_in(mistake::FOLDER), &solution, &settings);
        let mut assignment = Self {
            given_code,
            comparisons: comparisons.with_context(|| shown.clone())?,
            mistakes: mistakes.with_context(|| shown.clone())?,
            interface: Interface::default(),
            renamed: Vec::new(),
            of_hidden_tests: BTreeSet::new(),
            starter_is_broken: false,
            other_weeks: Sources::default(),
            folder,
            shown,
            files,
            settings,
            package,
            tree,
            model,
            test_code,
            unit_tests,
            unit_test_files,
        };
        assignment.interface = assignment.find_interface()?;
        assignment.check()?;
        Ok(assignment)
    }

    /// Whether students may hand in modules of their own.
    pub fn may_add_modules(&self) -> bool {
        self.settings.submit.is_none()
    }

    /// The places among the targets of the files of tests that students write.
    pub fn students_tests(&self) -> impl Iterator<Item = usize> {
        let targets = &self.package.targets;
        (0..targets.len()).filter(|&index| self.is_of_students_tests(&targets[index].path))
    }

    pub fn is_of_students_tests(&self, path: &str) -> bool {
        self.package.is_a_file_of_tests(path) && self.model.get(path).is_some()
    }

    pub fn is_hidden(&self, path: &str) -> bool {
        self.settings.hidden.iter().any(|hidden| is_within(path, &clean_path(hidden.get_ref())))
    }

    /// Whether a data file is for the hidden tests alone, whether or not `hidden` names it.
    pub fn is_kept_back(&self, path: &str) -> bool {
        self.is_hidden(path) || self.of_hidden_tests.contains(path)
    }

    /// The course's manifests of the crate and of its parts, by their paths in the crate.
    pub fn manifests(&self) -> Sources {
        let paths = self.package.parts().map(|part| join(&part.folder, "Cargo.toml"));
        paths
            .filter_map(|path| Some((path.clone(), self.tree.files.text(&self.tree.path(&path))?)))
            .collect()
    }

    /// Whether the tests may start the crate's programs, which must then be built.
    pub fn tests_start_programs(&self) -> bool {
        const SIGNS: [&str; 8] = [
            "CARGO_BIN_EXE",
            "cargo_bin",
            "Command",
            "current_exe",
            "target/",
            "trycmd",
            "snapbox",
            "expect::",
        ];
        let has_helpers = self.package.locals.iter().any(|local| !local.is_a_part);
        let units = self.unit_tests.iter().flat_map(UnitTests::texts);
        let mut texts = self.test_code.iter().map(|(_, text)| text).chain(units);
        // A test that starts its own program again starts none of the crate's.
        let has_a_sign = |text: &str| {
            !text.contains("Command::new(env::current_exe()")
                && SIGNS.iter().any(|sign| text.contains(sign))
                || text.contains(SIGNS[0])
        };
        let is_likely = self.package.library().is_none()
            || has_helpers
            || texts.any(has_a_sign)
            || self.students_tests().next().is_some();
        self.package.targets.iter().any(|target| target.kind == TargetKind::Program)
            && (self.may_have_io_cases() || (self.settings.uses_test_cases() && is_likely))
    }

    /// Whether the tests may read the crate's Rust as they run, or have cargo build it.
    pub fn tests_need_the_sources(&self) -> bool {
        const SIGNS: [&str; 6] = ["cargo\"", "cargo ", "CARGO\"", "trybuild", "escargot", "src"];
        let units = self.unit_tests.iter().flat_map(UnitTests::texts);
        let mut texts = self.test_code.iter().map(|(_, text)| text).chain(units);
        let has_a_sign = |text: &str| {
            source::code(text)
                .iter()
                .any(|token| SIGNS.iter().any(|sign| token.text.contains(sign)))
        };
        // Before its version 0.11, `assert_cmd` runs cargo itself.
        self.package.dependencies.iter().any(|name| name == "assert_cmd")
            || self.package.locals.iter().any(|local| !local.is_a_part)
            || texts.any(has_a_sign)
    }

    pub fn has_its_own_starter(&self) -> bool {
        self.files.iter().any(|(path, _)| is_within(path, "starter"))
    }

    pub fn note_a_broken_starter(&mut self) -> Result<()> {
        self.starter_is_broken = true;
        self.interface = self.find_interface()?;
        Ok(())
    }

    /// Whether the starter's bodies are `unimplemented!`, which is then like a `todo!`.
    pub fn starts_unimplemented(&self) -> bool {
        self.interface.starter.iter().any(|(_, text)| text.contains("unimplemented!"))
    }

    pub fn judges_style(&self) -> bool {
        self.settings.style.marks().iter().any(Option::is_some)
    }

    /// The course's files that code may read. Of Rust, that is the crates that help the tests, and
    /// what lies among the tests without being compiled into them.
    pub fn data(&self) -> impl Iterator<Item = (&str, &[u8])> + Clone {
        let helpers = self.package.locals.iter().filter(|local| !local.is_a_part);
        let is_a_helpers =
            move |path: &str| helpers.clone().any(|local| is_within(path, &local.folder));
        self.files.iter().filter(move |(path, _)| {
            let is_a_fixture = || is_within(path, "tests") && self.test_code.get(path).is_none();
            (!path.ends_with(".rs") || is_a_helpers(path) || is_a_fixture())
                && !self.files.is_the_graders(path)
                && self.model.get(path).is_none()
        })
    }

    /// The solutions in `textbook/` or in `known/`, with their names.
    pub fn solutions_in(&self, folder: &str) -> Vec<(String, Sources)> {
        let mut solutions: BTreeMap<String, Sources> = BTreeMap::new();
        for (path, text) in self.files.texts_in(folder).rust() {
            let (name, below) = path.split_once('/').unwrap_or((path, ""));
            let own = self.model.rust().map(|(own, _)| own);
            let file = own
                .clone()
                .find(|own| is_an_end_of(below, own))
                .or(own.last().filter(|_| below.is_empty()));
            solutions
                .entry(name.to_string())
                .or_default()
                .set(file.unwrap_or(below), text.to_string());
        }
        solutions.into_iter().collect()
    }

    /// Changes with whatever could change how a solution is built, or what it is asked.
    pub fn fingerprint(&self) -> Result<String> {
        let is_used = |path: &str| {
            !self.files.is_the_graders(path)
                || [comparison::FOLDER, mistake::FOLDER].iter().any(|own| is_within(path, own))
        };
        let settings = &self.settings;
        let choices = (
            &settings.hidden,
            &settings.opt_level,
            &settings.while_marking,
            &settings.features,
            &settings.dependencies,
            settings.uses_test_cases(),
            settings.exact_io,
        );
        let submitted: Vec<&str> = self.model.iter().map(|(path, _)| path).collect();
        let choices =
            serde_json::to_vec(&(choices, submitted, &self.interface.provided, &self.package))?;
        let files = self.files.iter().filter(|(path, _)| is_used(path));
        let files =
            files.chain(self.tree.files.iter()).flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        Ok(digest::name(&files.chain([&choices[..]]).collect::<Vec<_>>()))
    }

    /// What students start from. `model` is the model, less any unit tests that they do not get.
    pub(super) fn starter(&self, model: &Sources, keeps_tests: bool) -> Sources {
        let own = self.files.texts_in("starter");
        let choose = |(path, made): (&str, &str)| {
            let ends = own.iter().filter(|(own, _)| is_an_end_of(own, path));
            let text = ends.max_by_key(|(own, _)| own.len()).map(|(_, text)| text);
            let usual = match self.model.get(path) {
                Some(whole) if self.goes_out_as_the_models(path) => whole,
                Some(whole) if self.is_of_students_tests(path) => &starter::for_tests(whole),
                _ if path.ends_with(".rs") => made,
                _ => "",
            };
            (path.to_string(), text.unwrap_or(usual).to_string())
        };
        self.made_starter(model, keeps_tests).iter().map(choose).collect()
    }

    /// The same without `starter/`.
    pub(super) fn made_starter(&self, model: &Sources, keeps_tests: bool) -> Sources {
        let settings = &self.settings;
        let provided: Vec<&str> = settings.provided.iter().map(|name| &**name.get_ref()).collect();
        let hints =
            settings.hints.iter().map(|(name, hint)| (&**name, &**hint.get_ref())).collect();
        let paths = self.model.rust().chain(self.given_code.rust()).map(|(path, _)| path);
        let paths = paths.chain(self.unit_test_files.iter().map(String::as_str));
        let code = paths.filter_map(|path| Some((path, self.files.text(path)?))).collect();
        starter::derive(model, &code, &provided, &hints, keeps_tests)
    }

    /// What has no bodies to empty goes out as it is, unless it is the very thing to hand in.
    pub fn goes_out_as_the_models(&self, path: &str) -> bool {
        let is_a_build_script =
            self.package.parts().any(|part| part.build_script.as_deref() == Some(path));
        self.settings.submit.is_none() && (is_a_build_script || !path.ends_with(".rs"))
    }

    fn find_interface(&self) -> Result<Interface> {
        let settings = &self.settings;
        fn plain(names: &[Spanned<String>]) -> Vec<&str> {
            names.iter().map(|name| name.get_ref().as_str()).collect()
        }
        let choices = FunctionSettings {
            provided: plain(&settings.provided),
            starter_is_broken: self.starter_is_broken,
            explain: settings.style.explain.as_deref().map(plain),
            weights: settings
                .parts
                .iter()
                .map(|(name, weight)| (&**name, *weight.get_ref()))
                .collect(),
        };
        let modules = |(_, text): (&str, &str)| {
            let declared = Outline::of(text).items.into_iter();
            declared
                .filter(|item| item.kind == ItemKind::Module && item.body.is_none())
                .map(|item| item.name)
        };
        Ok(Interface {
            library: self
                .package
                .targets
                .first()
                .map(|target| target.crate_name())
                .unwrap_or_default(),
            edition: self.package.edition.clone(),
            given_modules: self.given_code.rust().flat_map(modules).collect(),
            rules: settings.rules.as_ref().map(|rules| rules.get_ref().clone()).unwrap_or_default(),
            ..functions::find(&self.model, self.starter(&self.model, false), &choices)
        })
    }

    /// A name in `assignment.toml` that leads nowhere would silently change the marks.
    fn check(&self) -> Result<()> {
        let settings = &self.settings;
        for hidden in &settings.hidden {
            let path = clean_path(hidden.get_ref());
            let problem = match () {
                _ if !self.files.iter().any(|(own, _)| is_within(own, &path)) => "there is no file",
                _ if self.model.iter().any(|(own, _)| is_within(own, &path)) => {
                    "students must write"
                }
                _ if self.given_code.iter().any(|(own, _)| is_within(own, &path)) => {
                    "students cannot build without"
                }
                _ => continue,
            };
            return Err(
                settings.refuse(hidden, format!("{problem} {path}, so it cannot be hidden"))
            );
        }
        let mut known = BTreeSet::new();
        for (_, text) in self.model.rust().chain(self.given_code.rust()) {
            let outline = Outline::of(text);
            let named =
                outline.all().into_iter().filter(|placed| placed.item.kind != ItemKind::Use);
            known.extend(named.map(|placed| placed.path()));
        }
        let check = |name: &String, place: &Spanned<()>| match known.contains(name) {
            true => Ok(()),
            false => Err(settings.refuse(
                place,
                format!("the model has no `{name}`. Write a method as `Type::method`"),
            )),
        };
        fn place<T>(value: &Spanned<T>) -> Spanned<()> {
            Spanned::new(value.span(), ())
        }
        let about = settings.tests.iter().flat_map(|test| &test.get_ref().about);
        // `about` may also name a function with its module.
        let about = about.filter(|name| !self.interface.has_function_called(name.get_ref()));
        let mut names =
            settings.provided.iter().chain(settings.style.explain.iter().flatten()).chain(about);
        names.try_for_each(|name| check(name.get_ref(), &place(name)))?;
        settings.hints.iter().try_for_each(|(name, hint)| check(name, &place(hint)))?;
        for (name, weight) in &settings.parts {
            check(name, &place(weight))?;
            if !(0.0001..1e6).contains(weight.get_ref()) {
                return Err(settings.refuse(weight, "a part must count for more than 0"));
            }
        }
        if let Some(rules) = &settings.rules {
            let mut names = rules
                .get_ref()
                .calls
                .iter()
                .flat_map(|(caller, callees)| callees.iter().chain([caller]));
            names.try_for_each(|name| check(name, &place(rules)))?;
        }
        ensure!(
            self.comparisons.is_empty() || self.package.library().is_some(),
            "{} has comparisons, but no library for them to call",
            self.shown
        );
        Ok(())
    }
}

/// Whether `path` ends with the whole names in `end`.
fn is_an_end_of(end: &str, path: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
        && !end.is_empty()
}
