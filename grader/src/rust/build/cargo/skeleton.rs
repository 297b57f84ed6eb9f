//! The tree as cargo is first shown it: with every manifest, and with nothing of a solution or of
//! the tests. What cargo makes of it serves every submission that has the same manifests.

use crate::assignment::cargo_toml::Manifest;
use crate::assignment::{Assignment, Files, Local, is_within};
use crate::common::sources::Sources;

/// The packages that cargo is to leave for the grader to compile, and the files that it needs.
pub struct Skeleton {
    /// By their paths in the tree.
    pub files: Files,
    pub packages: Vec<String>,
    /// Whether it differs from the course's own.
    pub is_changed: bool,
    /// The build scripts that are empty here, by their paths in the assignment's folder.
    pub scripts: Vec<String>,
}

impl Skeleton {
    /// `manifests` are those that differ from the course's, and `code` is what a student wrote.
    pub fn of(assignment: &Assignment, manifests: &Sources, code: &Sources) -> Self {
        let tree = &assignment.tree;
        let mut skeleton = Self {
            files: Files::default(),
            packages: Vec::new(),
            is_changed: !manifests.is_empty(),
            scripts: Vec::new(),
        };
        for local in &assignment.package.locals {
            skeleton.add_package(assignment, local);
        }
        // A student may give a package a library or a build script, and may add packages.
        let all: Sources = assignment
            .manifests()
            .iter()
            .filter(|(path, _)| manifests.get(path).is_none())
            .chain(manifests.iter())
            .collect();
        for manifest in all.iter().filter_map(|(path, text)| Manifest::parse(path, text)) {
            let is_new =
                |path: &String| code.get(path).is_some() && !assignment.files.0.contains_key(path);
            let (library, script) =
                (manifest.library().filter(is_new), manifest.build_script().filter(is_new));
            if library.is_some() || script.is_some() {
                skeleton.is_changed = true;
                skeleton.packages.push(tree.path(&manifest.folder));
                skeleton.files.0.extend(library.map(|path| (tree.path(&path), Vec::new())));
                skeleton.scripts.extend(script);
            }
        }
        let scripts =
            skeleton.scripts.iter().map(|path| (tree.path(path), b"fn main() {}".to_vec()));
        skeleton.files.0.extend(scripts);
        skeleton.files.0.extend(tree.files.0.clone());
        skeleton
            .files
            .0
            .extend(manifests.iter().map(|(path, text)| (tree.path(path), text.into())));
        skeleton
    }

    fn add_package(&mut self, assignment: &Assignment, local: &Local) {
        let (tree, folder) = (&assignment.tree, assignment.tree.path(&local.folder));
        let is_written = local.folder.is_empty()
            || (local.is_a_part
                && assignment.model.iter().any(|(path, _)| is_within(path, &local.folder)));
        if is_written {
            self.files.0.extend(local.all_roots().map(|path| (tree.path(path), Vec::new())));
            self.scripts.extend(local.build_script.clone());
            self.packages.push(folder);
            return;
        }
        let inside = assignment.files.iter().map(|(path, bytes)| (tree.path(path), bytes));
        let outside = tree.files.iter().map(|(path, bytes)| (path.to_string(), bytes));
        let own: Vec<_> = inside
            .filter(|_| !local.is_outside())
            .chain(outside)
            .filter(|(path, _)| folder.is_empty() || is_within(path, &folder))
            .collect();
        // Such code knows where it lies, or reads beyond itself, so it is compiled where it is run.
        let is_tied = |(path, bytes): &(String, &[u8])| {
            let text = String::from_utf8_lossy(bytes);
            path.ends_with(".rs")
                && (text.contains("CARGO_MANIFEST_DIR") || text.contains("\"../../"))
        };
        self.packages.extend(own.iter().any(is_tied).then_some(folder));
        self.files.0.extend(own.into_iter().map(|(path, bytes)| (path, bytes.to_vec())));
    }
}
