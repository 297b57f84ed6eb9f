//! `give`, and the other files that reading an assignment's folder passes over but it needs.

use std::path::Path;

use anyhow::Result;
use glob::{MatchOptions, Pattern};
use walkdir::WalkDir;

use super::mentions::Mentions;
use crate::assignment::folder::{is_within, relative};
use crate::assignment::loaded::Assignment;
use crate::assignment::settings::{Settings, clean_path};
use crate::common::files;

const MOST_MEGABYTES: u64 = 256;
const MOST_FILES: usize = 10_000;

/// The patterns of `give`.
pub struct Give(Vec<Pattern>);

impl Give {
    pub fn of(settings: &Settings) -> Result<Self> {
        let parse = |typed: &toml::Spanned<String>| {
            Pattern::new(&clean_path(typed.get_ref())).map_err(|error| {
                settings.refuse(typed, format!("this is no pattern: {}", error.msg))
            })
        };
        Ok(Self(settings.give.iter().map(parse).collect::<Result<_>>()?))
    }

    pub fn names(&self, path: &str) -> bool {
        self.0.iter().any(|pattern| names(pattern, path))
    }
}

/// A pattern names a file, or a folder that it is in. It reaches outside the crate only by `..`.
fn names(pattern: &Pattern, path: &str) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut starts = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
    is_within(path, "..") == is_within(pattern.as_str(), "..")
        && starts.any(|start| start == pattern.as_str() || pattern.matches_with(start, options))
}

impl Assignment {
    /// Reads those of the files that were passed over which `give` or the code names. `left_out`
    /// are the instructor's own, which never count.
    pub fn read_what_is_named(&mut self, left_out: &[&Path]) -> Result<()> {
        let give = Give::of(&self.settings)?;
        let units =
            self.unit_tests.iter().flat_map(|tests| tests.texts().map(|text| (&*tests.file, text)));
        let code = self.model.rust().chain(self.given_code.rust()).chain(self.test_code.rust());
        let code: Vec<(&str, &str)> = code.chain(units).collect();
        let left_out: Vec<_> = left_out.iter().map(|path| files::in_full(path)).collect();
        let may_be_named = |entry: &walkdir::DirEntry| {
            let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
            let is_in_the_code = || {
                code.iter().any(|(_, text)| {
                    text.contains(&format!("{name}\"")) || text.contains(&format!("{name}/"))
                })
            };
            let is_output = path.join("CACHEDIR.TAG").exists()
                || path.join("report.html").exists() && path.join("results.json").exists();
            let is_private = name == ".git" || left_out.iter().any(|own| own == path);
            let is_ours = entry.depth() == 1
                && ["target", crate::course::FILE_NAME, "overrides.toml"].contains(&&*name);
            !(is_output || is_private || is_ours)
                && (entry.depth() > 1 || !give.0.is_empty() || is_in_the_code())
        };
        let walk = WalkDir::new(&self.folder).min_depth(1).follow_links(true).sort_by_file_name();
        let found = walk.into_iter().filter_entry(may_be_named).flatten();
        let found = found.filter(|entry| entry.file_type().is_file());
        let mut passed_over: Vec<String> =
            found.map(|entry| relative(&self.folder, entry.path())).collect();
        passed_over.retain(|path| !self.files.0.contains_key(path));

        // A folder that is read already has been sifted: it lacks only what an editor left in it.
        let named = Mentions::in_code(code, &passed_over.iter().map(String::as_str).collect());
        let is_sifted = |path: &str| {
            path.split_once('/')
                .is_some_and(|(top, _)| self.files.iter().any(|(own, _)| is_within(own, top)))
        };
        passed_over.retain(|path| {
            give.names(path)
                || named.files.contains(path)
                || (named.has_in_a_group(path) && !is_sifted(path))
        });
        let mut bytes = 0;
        for (count, path) in passed_over.into_iter().enumerate() {
            let contents = files::read_limited(&self.folder.join(&path), MOST_MEGABYTES)?;
            bytes += contents.len() as u64;
            anyhow::ensure!(
                count < MOST_FILES && bytes <= MOST_MEGABYTES << 20,
                "{} names more than the limit of {MOST_FILES} files or {MOST_MEGABYTES} MB",
                self.shown
            );
            self.files.0.insert(path, contents);
        }
        self.check_give(&give)
    }

    fn check_give(&self, give: &Give) -> Result<()> {
        let outside = self.tree.files.iter().map(|(path, _)| self.tree.in_the_crate(path));
        let paths: Vec<String> = self.files.0.keys().cloned().chain(outside).collect();
        for (typed, pattern) in self.settings.give.iter().zip(&give.0) {
            let named: Vec<_> = paths.iter().filter(|path| names(pattern, path)).collect();
            let problem = match named.first() {
                None => "matches no file that could be handed out",
                _ if named
                    .iter()
                    .all(|path| self.is_hidden(path) || self.files.is_the_graders(path)) =>
                {
                    "matches only files that are hidden, or are the grader's"
                }
                _ => continue,
            };
            return Err(self.settings.refuse(typed, format!("\"{pattern}\" {problem}")));
        }
        Ok(())
    }
}
