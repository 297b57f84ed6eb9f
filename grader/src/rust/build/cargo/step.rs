//! One command for rustc, as cargo gave it.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::assignment::Tree;
use crate::common::sources::join;

/// Stands for the folder that the tree lies in, which is another for each submission.
pub const TREE: &str = "{grader-tree}";

/// The options that say where and how much to write, which the grader chooses for itself.
const OURS: [&str; 6] =
    ["--error-format", "--json", "--emit", "--diagnostic-width", "--color", "--cap-lints"];

/// The variables that were only for cargo's own run.
const NOT_PASSED_ON: [&str; 9] = [
    "CARGO_MAKEFLAGS",
    "RUSTC_WRAPPER",
    "GRADER_RECORDS",
    "GRADER_PACKAGES",
    "GRADER_TRIES",
    "HOME",
    "TMPDIR",
    "PATH",
    "PWD",
];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Library,
    Macro,
    Program,
    Tests,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    pub kind: Kind,
    /// The crate's name, and what follows that in the names of its files.
    pub name: String,
    pub ending: String,
    pub edition: String,
    /// Where rustc runs, by its path in the tree, and the root file as rustc is told it.
    pub folder: String,
    pub source: String,
    /// The root file by its path in the assignment's folder.
    pub root: String,
    /// The crates that it can name, each with its file unless it comes with Rust.
    pub crates: Vec<(String, Option<String>)>,
    pub options: Vec<String>,
    pub variables: Vec<(String, String)>,
}

impl Step {
    /// Reads what the recorder wrote while `tree` lay in the folder `top`.
    pub fn read(record: &str, top: &Path, tree: &Tree) -> Result<Self> {
        let record = record.replace(&*top.to_string_lossy(), TREE);
        let mut fields = record.split('\0');
        let in_the_tree = |path: &str| path.strip_prefix(TREE).map(|path| join("", path));
        let folder = fields.next().and_then(in_the_tree).context(
            "a crate from a registry depends on the assignment's own, through a [patch]. That cannot be marked",
        )?;
        let count = fields
            .next()
            .and_then(|count| count.parse().ok())
            .context("a record of cargo's is damaged")?;
        let arguments: Vec<&str> = fields.by_ref().take(count).collect();
        let variables = fields
            .filter_map(|field| field.split_once('='))
            .filter(|(name, _)| !NOT_PASSED_ON.contains(name));
        let mut step = Self {
            folder,
            variables: variables
                .map(|(name, value)| (name.to_string(), value.to_string()))
                .collect(),
            ..Self::bare("", "")
        };
        step.take(&arguments);
        step.root = tree.in_the_crate(
            &in_the_tree(&step.source).unwrap_or_else(|| join(&step.folder, &step.source)),
        );
        Ok(step)
    }

    /// A program that needs nothing but Rust.
    pub fn bare(name: &str, root: &str) -> Self {
        let (ending, folder, crates, options, variables) = Default::default();
        let (name, source, root, edition) = (name.into(), root.into(), root.into(), "2021".into());
        Self {
            kind: Kind::Program,
            name,
            ending,
            edition,
            folder,
            source,
            root,
            crates,
            options,
            variables,
        }
    }

    fn take(&mut self, arguments: &[&str]) {
        let mut rest = arguments.iter().copied();
        self.edition = "2015".into();
        while let Some(argument) = rest.next() {
            let mut value = || rest.next().unwrap_or_default();
            match argument {
                "--crate-name" => self.name = value().into(),
                "--out-dir" | "--check-cfg" => drop(value()),
                "--test" => self.kind = Kind::Tests,
                "--crate-type" => match value() {
                    "bin" => {}
                    "proc-macro" => self.kind = Kind::Macro,
                    _ => self.kind = Kind::Library,
                },
                "--extern" => {
                    let given = value();
                    let (name, file) = given
                        .split_once('=')
                        .map_or((given, None), |(name, file)| (name, Some(file.into())));
                    self.crates.push((name.into(), file));
                }
                "-C" | "-Z" => match value().split_once('=').unwrap_or(("", "")) {
                    ("extra-filename", ending) => self.ending = ending.into(),
                    ("incremental" | "embed-metadata", _) => {}
                    _ => self
                        .options
                        .push(format!("{argument}{}", arguments[arguments.len() - rest.len() - 1])),
                },
                _ if OURS.iter().any(|ours| argument.split('=').next() == Some(ours)) => {
                    (!argument.contains('=')).then(value);
                }
                _ if argument.starts_with("--edition=") => {
                    self.edition = argument["--edition=".len()..].into()
                }
                _ if self.source.is_empty() && !argument.starts_with('-') => {
                    self.source = argument.into()
                }
                _ => self.options.push(argument.into()),
            }
        }
    }

    /// What tells its files from those of every other step.
    pub fn stem(&self) -> String {
        format!("{}{}", self.name, self.ending)
    }

    /// The name of the file that rustc makes of it.
    pub fn file_name(&self) -> String {
        use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
        match self.kind {
            Kind::Library => format!("lib{}.rlib", self.stem()),
            Kind::Macro => format!("{DLL_PREFIX}{}{DLL_SUFFIX}", self.stem()),
            Kind::Program | Kind::Tests => format!("{}{EXE_SUFFIX}", self.stem()),
        }
    }

    /// Whether `file`, which some step names, is made by this one.
    pub fn makes(&self, file: &str) -> bool {
        let stem = Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        matches!(self.kind, Kind::Library | Kind::Macro)
            && stem.strip_suffix(&self.stem()).is_some_and(|start| ["", "lib"].contains(&start))
    }

    pub fn uses(&self, other: &Self) -> bool {
        self.crates.iter().flat_map(|(_, file)| file).any(|file| other.makes(file))
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub fn aborts_on_a_panic(&self) -> bool {
        self.options.iter().any(|option| option == "-Cpanic=abort")
    }

    /// A program of the grader's own, which sees this library and all that the library sees.
    pub fn for_program(&self, root: &str, tree: &Tree, edition: &str) -> Self {
        let name =
            root.rsplit('/').next().unwrap_or(root).trim_end_matches(".rs").replace('-', "_");
        let source = tree
            .path(root)
            .strip_prefix(&self.folder)
            .unwrap_or_default()
            .trim_start_matches('/')
            .to_string();
        let mut crates = self.crates.clone();
        // A library is given only what describes each crate. A program needs the code too.
        let with_code = |(name, file): &(String, Option<String>)| {
            Some((name.clone(), Some(format!("{}.rlib", file.as_ref()?.strip_suffix(".rmeta")?))))
        };
        crates.extend(self.crates.iter().filter_map(with_code));
        crates.push((self.name.clone(), Some(self.file_name())));
        let (root, edition, ending) = (root.to_string(), edition.to_string(), String::new());
        Self { kind: Kind::Program, name, ending, edition, source, root, crates, ..self.clone() }
    }
}
