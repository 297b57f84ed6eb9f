//! Runs cargo in the sandbox, with the recorder in place of rustc.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};
use walkdir::WalkDir;

use super::fetch::{self, Fetched};
use super::recipe::Recipe;
use super::skeleton::Skeleton;
use super::step::Step;
use super::target_folder;
use crate::assignment::cargo_toml::Manifest;
use crate::assignment::{Assignment, TargetKind};
use crate::common::progress;
use crate::common::sources::{Sources, join};
use crate::common::{digest, files, terminal};
use crate::rust::build::harness::Harness;
use crate::rust::cache;
use crate::rust::tools::Tools;
use crate::sandbox::{Caps, Cell, Ending, Usage, Workspace};

const SUMMARY: &str = "recipe.json";
const RECORDS: &str = ".records";

/// Each run of rustc may need a gigabyte.
const MOST_JOBS: usize = 8;

/// So many times the limits on one run of rustc, for all of a crate's dependencies and for its own
/// build scripts.
const FOR_DEPENDENCIES: u32 = 120;
const FOR_SCRIPTS: u32 = 4;

/// What cargo said when it could not build something.
#[derive(Debug)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// Cargo, at work on one assignment.
#[derive(Clone, Copy)]
pub struct Cargo<'a> {
    pub tools: &'a Tools<'a>,
    pub assignment: &'a Assignment,
    pub harness: &'a Harness,
    pub workspace: &'a Workspace,
}

impl Cargo<'_> {
    /// For the course's own manifests, with any build script of the crate's taken to be empty.
    pub fn recipe(&self) -> Result<Recipe> {
        // An edit of the assignment makes a new entry, which starts from the last one like it.
        let (package, version) = (&self.assignment.package, &self.tools.toolchain.version);
        let name = digest::name(
            &[version, &package.name, &package.dependencies.join(" ")].map(String::as_bytes),
        );
        let pointer = cache::folder()?.join(format!("latest-{name}"));
        let last =
            fs::read_to_string(&pointer).map(PathBuf::from).ok().filter(|last| last.is_dir());
        let skeleton = Skeleton::of(self.assignment, &Sources::default(), &Sources::default());
        let recipe = self.cached(&skeleton, last.as_deref()).map_err(|error| {
            match error.downcast::<Refusal>() {
                Ok(refusal) => anyhow!(
                    "cargo cannot build the dependencies of {}:\n{refusal}",
                    self.assignment.shown
                ),
                Err(error) => error,
            }
        })?;
        // A cache that cannot be written to only costs time.
        let _ = files::refresh(&pointer, recipe.built[0].as_os_str().as_encoded_bytes());
        Ok(recipe)
    }

    /// For a student whose `manifests` or `code` change what cargo does. The error may be a [`Refusal`].
    pub fn changed_recipe(
        &self,
        usual: &Recipe,
        manifests: &Sources,
        code: &Sources,
    ) -> Result<Option<Recipe>> {
        let mut skeleton = Skeleton::of(self.assignment, manifests, code);
        if !skeleton.is_changed {
            return Ok(None);
        }
        skeleton.files.0.insert(self.lock_path(), usual.fetched.lock.clone().into());
        let mut recipe = self.cached(&skeleton, Some(&usual.built[0]))?;
        manifests.iter().for_each(|(path, text)| {
            recipe.files.set(&self.assignment.tree.path(path), text.to_string())
        });
        Ok(Some(recipe))
    }

    fn lock_path(&self) -> String {
        join(&self.assignment.tree.root, "Cargo.lock")
    }

    fn cached(&self, skeleton: &Skeleton, earlier: Option<&Path>) -> Result<Recipe> {
        let (assignment, toolchain) = (self.assignment, &self.tools.toolchain);
        let conditions = format!(
            "{:?}",
            (self.arguments(), self.variables()?, &skeleton.packages, &self.harness.folder)
        );
        let contents = skeleton.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        let key: Vec<&[u8]> = contents
            .chain([conditions.as_bytes(), env!("ENGINE_FINGERPRINT").as_bytes()])
            .collect();
        let entry = cache::entry("dependencies", &key, |entry| {
            let _step = progress::step("fetching and building dependencies");
            let fetched =
                fetch::fetch(assignment, toolchain, &skeleton.files, skeleton.is_changed)?
                    .map_err(Refusal)?;
            if !fetched.sources.is_empty() && !skeleton.is_changed {
                terminal::note("Building the assignment's dependencies. This happens only once.");
            }
            let (cell, lock) = (self.workspace.cell()?, self.lock_path());
            let top = cell.fixed_scratch()?;
            let contents = skeleton.files.iter().chain([(&*lock, fetched.lock.as_bytes())]);
            contents
                .into_iter()
                .try_for_each(|(path, bytes)| cell.write(&top.path().join(path), bytes))?;
            let run = Run {
                packages: &skeleton.packages,
                fetched: &fetched,
                earlier,
                times: FOR_DEPENDENCIES,
                readable: None,
            };
            let steps = self.run(&cell, &run)?;
            target_folder::keep(&self.target_in(top.path()), &entry.join("target"), earlier, true)?;
            let files = Sources::from_iter([(lock, fetched.lock.clone())]);
            files::write(
                &entry.join(SUMMARY),
                serde_json::to_vec(&Recipe { steps, files, fetched, built: Vec::new() })?,
            )
        })?;
        let damaged = || format!("the cache is damaged: delete {}", entry.display());
        let recipe: Recipe =
            serde_json::from_slice(&fs::read(entry.join(SUMMARY)).with_context(damaged)?)
                .with_context(damaged)?;
        let recipe = Recipe { built: vec![entry.join("target")], ..recipe };
        let target = format!("{}/{}", super::TREE, join(&assignment.tree.root, "target/debug"));
        for file in recipe.steps.iter().flat_map(|step| &step.crates).flat_map(|(_, file)| file) {
            let kept = file.replace(&target, &recipe.built[0].join("debug").to_string_lossy());
            if !recipe.steps.iter().any(|step| step.makes(file)) {
                fs::metadata(kept).with_context(damaged)?;
            }
        }
        // Cargo clears out sources that it has not seen used for a while.
        if !recipe.fetched.sources.iter().all(|path| path.exists()) {
            let mut tree = skeleton.files.clone();
            tree.0.insert(self.lock_path(), recipe.fetched.lock.clone().into());
            // Only build scripts and tests that run cargo need them, and those will say so.
            let _ = fetch::fetch(assignment, toolchain, &tree, false);
        }
        Ok(recipe)
    }

    /// The build scripts that are run for each submission, since they may read what students write.
    pub fn scripts(&self, manifests: &Sources, code: &Sources) -> Vec<String> {
        Skeleton::of(self.assignment, manifests, code).scripts
    }

    /// `recipe`, as it is once those scripts have run. The cell's fixed folder holds a solution, which
    /// links to `shared`. The error may be a [`Refusal`].
    pub fn with_scripts_run(&self, recipe: &Recipe, cell: &Cell, shared: &Path) -> Result<Recipe> {
        let (top, started) = (cell.fixed_path(), SystemTime::now());
        let folders = recipe
            .steps
            .iter()
            .filter_map(|step| step.variable("CARGO_MANIFEST_DIR")?.strip_prefix(super::TREE));
        let packages: Vec<String> = folders.map(|folder| join("", folder)).collect();
        let earlier = Some(&*recipe.built[0]);
        let run = Run {
            packages: &packages,
            fetched: &recipe.fetched,
            earlier,
            times: FOR_SCRIPTS,
            readable: Some(shared),
        };
        let steps = self.run(cell, &run)?;

        let (target, kept, mut files) =
            (self.target_in(&top), cell.path().join("scripts"), recipe.files.clone());
        target_folder::keep(&target, &kept, earlier, false)?;
        let is_ours = |path: &Path| path == target || path == top.join(RECORDS);
        for entry in
            WalkDir::new(&top).into_iter().filter_entry(|entry| !is_ours(entry.path())).flatten()
        {
            if entry.file_type().is_file() && entry.metadata()?.modified()? > started {
                let path = entry.path().strip_prefix(&top)?.to_string_lossy();
                // Elsewhere a backslash parts folders, so such a name could lead out of the tree.
                if cfg!(windows) || !path.contains('\\') {
                    files.set_bytes(&join("", &path), &files::read_limited(entry.path(), 64)?);
                }
            }
        }
        Ok(Recipe {
            steps,
            files,
            fetched: recipe.fetched.clone(),
            built: vec![kept, recipe.built[0].clone()],
        })
    }

    pub fn target_in(&self, top: &Path) -> PathBuf {
        top.join(join(&self.assignment.tree.root, "target"))
    }

    /// It builds what `cargo test` would, and each library and program by itself too.
    fn arguments(&self) -> Vec<String> {
        let (package, settings) = (&self.assignment.package, &self.assignment.settings);
        let has = |kind| package.targets.iter().any(|target| target.kind == kind);
        let chosen = [
            ("--lib", has(TargetKind::Library)),
            ("--bins", has(TargetKind::Program)),
            ("--tests", settings.uses_test_cases()),
        ];
        let chosen = chosen.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(flag, _)| flag);
        let arguments =
            ["build", "--profile=test", "--quiet"].into_iter().chain(chosen).map(String::from);
        arguments.chain(settings.features.iter().map(|name| format!("--features={name}"))).collect()
    }

    /// A test that runs cargo gets these too. None changes what a program does, but `opt_level`.
    fn variables(&self) -> Result<Vec<(String, String)>> {
        let (toolchain, settings) = (&self.tools.toolchain, &self.assignment.settings);
        let mut profile = vec![("DEBUG", "false".to_string()), ("LTO", "false".to_string())];
        profile.extend(
            settings.opt_level.as_ref().map(|level| ("OPT_LEVEL", level.get_ref().to_string())),
        );
        // Cargo does the same for whatever tests are linked with.
        profile.extend((!settings.uses_test_cases()).then(|| ("PANIC", "unwind".to_string())));
        let profiles = ["DEV", "TEST"]
            .iter()
            .flat_map(|name| profile.iter().map(move |(key, value)| (name, key, value)));
        let profiles = profiles.filter(|(name, key, _)| (**name, **key) != ("TEST", "PANIC"));
        let mut variables: Vec<_> = profiles
            .map(|(name, key, value)| (format!("CARGO_PROFILE_{name}_{key}"), value.clone()))
            .collect();
        let shown = |path: &Path| path.display().to_string();
        let usual = [
            ("CARGO_HOME", shown(&fetch::home()?)),
            ("RUSTC", shown(&toolchain.rustc)),
            ("CARGO_NET_OFFLINE", "true".into()),
            ("CARGO_INCREMENTAL", "0".into()),
            ("CARGO_CACHE_AUTO_CLEAN_FREQUENCY", "never".into()),
        ];
        variables.extend(usual.map(|(name, value)| (name.to_string(), value)));
        if let Some(linker) = &toolchain.linker.instead_of_cc {
            let host = toolchain.host().to_uppercase().replace(['-', '.'], "_");
            variables.extend(
                [format!("CARGO_TARGET_{host}_LINKER"), "CC".into()]
                    .map(|name| (name, shown(linker))),
            );
        }
        let is_of_a_registry = |name: &str| {
            name.starts_with("CARGO_REGISTRIES_")
                && (name.ends_with("_INDEX") || name.ends_with("_PROTOCOL"))
        };
        let inherited = std::env::vars_os()
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        variables.extend(inherited.filter(|(name, _)| is_of_a_registry(name)));
        Ok(variables)
    }

    /// The tree lies in the cell's fixed folder.
    fn run(&self, cell: &Cell, run: &Run) -> Result<Vec<Step>> {
        let (top, tree) = (&cell.fixed_path(), &self.assignment.tree);
        let (records, target) = (top.join(RECORDS), self.target_in(top));
        cell.create_folder(&records)?;
        cell.create_folder(&target)?;
        run.earlier.map(|earlier| target_folder::lay_out(cell, earlier, &target)).transpose()?;

        let mut job = self.tools.job(cell, &self.tools.toolchain.cargo, top);
        let jobs = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_JOBS);
        job.start_in = top.join(&tree.place);
        job.arguments
            .extend(self.arguments().into_iter().chain([format!("--jobs={jobs}")]).map(Into::into));
        job.caps = Caps {
            time: Usage {
                cpu: job.caps.time.cpu * run.times,
                asleep: job.caps.time.asleep * run.times,
            },
            memory_bytes: job.caps.memory_bytes * (1 + jobs as u64 / 2),
            threads: job.caps.threads * jobs as u64,
            disk_bytes: job.caps.disk_bytes * u64::from(run.times),
            files: job.caps.files * u64::from(run.times),
            ..job.caps
        };
        self.variables()?.into_iter().for_each(|(name, value)| job.set(&name, value));
        let packages: Vec<String> = run
            .packages
            .iter()
            .map(|folder| top.join(folder).components().as_path().display().to_string())
            .collect();
        job.set("GRADER_PACKAGES", packages.join("\n"));
        job.set("GRADER_RECORDS", &records);
        job.set("RUSTC_WRAPPER", self.harness.recorder());
        let mut manifests = run
            .packages
            .iter()
            .flat_map(|folder| fs::read_to_string(top.join(folder).join("Cargo.toml")));
        if run.readable.is_some()
            && manifests.any(|manifest| has_a_local_build_dependency(&manifest))
        {
            job.set("GRADER_TRIES", "yes");
        }
        job.readable.extend([fetch::home()?, self.harness.recorder()]);
        job.readable.extend(
            run.fetched
                .sources
                .iter()
                .map(AsRef::as_ref)
                .chain(run.earlier)
                .chain(run.readable)
                .map(Path::to_path_buf),
        );

        let finished = self.tools.sandbox.run(job, |_| None)?;
        self.workspace.check_room()?;
        match finished.ending {
            Ending::Exited(0) => {}
            Ending::Stopped(limit) => {
                bail!(Refusal(format!("error: cargo passed a limit ({limit:?}), and was stopped")))
            }
            _ => bail!(Refusal(fetch::errors(&finished.stderr, &top.join(&tree.place)))),
        }
        let mut steps = Vec::new();
        for record in WalkDir::new(&records)
            .follow_root_links(false)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            ensure!(
                record.metadata()?.len() < 4 << 20,
                Refusal("error: a record of cargo's is damaged".into())
            );
            let text = String::from_utf8_lossy(&cell.read(record.path())?).into_owned();
            steps.push(
                Step::read(&text, top, tree).map_err(|error| Refusal(format!("error: {error}")))?,
            );
        }
        Ok(Recipe::ordered(steps))
    }
}

/// Whether the build script of a manifest uses a crate on this disk, which may be a student's.
pub fn has_a_local_build_dependency(manifest: &str) -> bool {
    let all = Manifest::parse("Cargo.toml", manifest).map(|manifest| manifest.dependencies());
    all.iter().flatten().any(|used| {
        used.section.iter().any(|key| key.starts_with("build"))
            && ["path", "workspace"].iter().any(|key| used.keys.contains_key(*key))
    })
}

/// One run of cargo.
struct Run<'a> {
    /// The folders in the tree of the packages to record.
    packages: &'a [String],
    fetched: &'a Fetched,
    /// What an earlier run has built.
    earlier: Option<&'a Path>,
    /// It gets so many times the limits on one run of rustc.
    times: u32,
    /// What the tree links to, if it holds a solution.
    readable: Option<&'a Path>,
}
