//! The source of each program of tests, and how it is put together with a solution.

use serde::{Deserialize, Serialize};

use super::guard::{self, Guard};
use crate::assignment::{Assignment, TargetKind};
use crate::common::sources::Sources;
use crate::source::{ItemKind, Outline, edit_in_place};

/// The tests of one target.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestCode {
    /// A place in the package's targets.
    pub target: usize,
    pub files: Sources,
    /// For unit tests: each file of `files`, with the file and the inline modules that include it.
    includes: Vec<(String, String, Vec<String>)>,
}

impl TestCode {
    /// For each target that may have tests: its code with guarded imports, and as it was written.
    /// Unit tests go in files whose names have `salt` in them, so that no submission can name one.
    pub fn of(assignment: &Assignment, salt: &str) -> Vec<[Self; 2]> {
        let guard = Guard::new(assignment);
        let (mut plain, mut guarded, mut includes) =
            (Sources::default(), Sources::default(), Vec::new());
        for (number, tests) in assignment.unit_tests.iter().enumerate() {
            let path = format!("{}.{salt}-{number}.rs", tests.file.trim_end_matches(".rs"));
            let file = assignment.files.text(&tests.file).unwrap_or_default();
            guarded.set(
                &path,
                guard.inside(&tests.text, if tests.modules.is_empty() { &file } else { "" }),
            );
            plain.set(&path, tests.text.clone());
            includes.push((path, tests.file.clone(), tests.modules.clone()));
        }
        let targets = &assignment.package.targets;
        let is_in_a_root = |file: &str| targets.iter().any(|target| target.path == file);
        let of_target = |(target, found): (usize, &crate::assignment::Target)| {
            let code = |files: Sources, includes: &[_]| Self {
                target,
                files,
                includes: includes.to_vec(),
            };
            if found.kind == TargetKind::Tests {
                let own = &assignment.test_code;
                return Some([
                    code(own.map_rust(|_, text| guard.outside(text)), &[]),
                    code(own.clone(), &[]),
                ]);
            }
            let has_modules = Outline::of(&assignment.files.text(&found.path)?)
                .items
                .iter()
                .any(|item| item.kind == ItemKind::Module);
            let may_have_some = assignment.unit_tests.iter().any(|tests| {
                tests.file == found.path || (has_modules && !is_in_a_root(&tests.file))
            });
            may_have_some
                .then(|| [code(guarded.clone(), &includes), code(plain.clone(), &includes)])
        };
        targets
            .iter()
            .enumerate()
            .filter(|(_, target)| target.is_tested)
            .filter_map(of_target)
            .collect()
    }

    /// The files of `solution` that are compiled with these tests. `None` if that would be unsafe.
    pub(super) fn beside(&self, assignment: &Assignment, solution: &Sources) -> Option<Sources> {
        if self.includes.is_empty() {
            // As in `#[path = "../src/game.rs"] mod game;`, which is how a program's modules are tested.
            let uses_files = self.files.iter().any(|(_, text)| text.contains("src/"));
            return Some(
                solution.iter().filter(|(path, _)| uses_files || !path.ends_with(".rs")).collect(),
            );
        }
        let texts: Vec<&str> = solution.rust().map(|(_, text)| text).collect();
        let mut renamed = guard::with_macros_renamed(assignment, &texts)?.into_iter();
        let mut code = solution.map_rust(|_, _| renamed.next().unwrap_or_default());
        for (included, file, modules) in &self.includes {
            let twin = format!("{}/mod.rs", file.trim_end_matches(".rs"));
            let (file, up) = if code.get(file).is_some() { (file, "") } else { (&twin, "../") };
            let Some(text) = code.get(file) else { continue };
            let outline = Outline::of(text);
            let module = outline.all().into_iter().find(|placed| {
                placed.item.kind == ItemKind::Module
                    && [placed.module_names(), vec![placed.item.name.clone()]].concat() == *modules
            });
            let end = module
                .and_then(|placed| placed.item.body.clone())
                .map_or(text.len(), |body| body.end - 1);
            let line =
                format!("\ninclude!(\"{up}{}\");", included.rsplit('/').next().unwrap_or_default());
            code.set(file, edit_in_place(text, vec![(end..end, line)]));
        }
        Some(code)
    }
}
