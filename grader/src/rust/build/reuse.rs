//! Tests that only start a student's program have none of their code in them. Such tests are
//! compiled once for all who share a recipe.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::cargo::Step;
use super::site::Site;
use crate::common::sources::Sources;
use crate::common::{digest, files};

/// Programs of tests, by all that they were made from.
#[derive(Default)]
pub struct Reusable(Mutex<HashMap<String, Arc<[u8]>>>);

/// A class that needs more has many recipes, and so little to share.
const MOST_PROGRAMS: usize = 16;

impl Reusable {
    /// `None` if the program that `step` makes of `tests` may differ from one student to the next.
    pub fn key(site: Site, step: &Step, tests: &Sources) -> Option<String> {
        // An optimiser may break up the path that `keep` looks for.
        let is_optimised = step.options.iter().any(|option| option.contains("opt-level"));
        let is_apart = site.recipe.before(&[step]).is_empty() && !is_optimised;
        let made_from = (step, &site.recipe.built, &site.recipe.files, tests);
        Some(digest::name(&[&serde_json::to_vec(&is_apart.then_some(made_from)?).ok()?]))
    }

    /// Puts the program where `step` would have. False if there is none yet.
    pub fn fetch(&self, key: &str, site: Site, step: &Step) -> Result<bool> {
        let Some(bytes) = self.0.lock().unwrap().get(key).cloned() else { return Ok(false) };
        site.cell.write(&site.product(step), &bytes)?;
        files::set_mode(&site.product(step), 0o755).map(|()| true)
    }

    /// Keeps what `step` has just made, unless the path of its own cell is compiled into it.
    pub fn keep(&self, key: String, site: Site, step: &Step) -> Result<()> {
        let bytes = site.cell.read(&site.product(step))?;
        let cell = site.cell.path().file_name().unwrap_or_default().to_string_lossy();
        let can_move = !regex::bytes::Regex::new(&regex::escape(&cell))?.is_match(&bytes);
        let mut programs = self.0.lock().unwrap();
        if can_move && programs.len() < MOST_PROGRAMS {
            programs.insert(key, bytes.into());
        }
        Ok(())
    }
}
