//! A term's own version of an assignment, drawn from a name by the templates in `variant/`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use minijinja::{Environment, Error, ErrorKind, Value};

use super::folder::{Files, is_within};
use super::sheet;
use crate::common::digest;

const FOLDER: &str = "variant";

/// The template that draws the rules. What it sets, the others can use.
const RULES: &str = "rules.jinja";

/// Fills in the templates, puts them in place, and takes `variant/` away.
pub fn apply_variant(files: &mut Files, name: &str) -> Result<()> {
    let templates = files.texts_in(FOLDER);
    let rules = templates
        .get(RULES)
        .with_context(|| format!("it has no {FOLDER}/{RULES}, so it has no variants"))?;
    let environment = environment(name);
    let describe = |error| sheet::describe(&format!("{FOLDER}/{RULES}"), rules, &error);
    let template = environment.template_from_named_str(RULES, rules).map_err(describe)?;
    let drawn = template.render_captured(()).map_err(describe)?;
    let state = drawn.state();
    let values: BTreeMap<&str, Value> =
        state.exports().into_iter().filter_map(|name| Some((name, state.lookup(name)?))).collect();
    let values = Value::from_pairs(values);

    files.0.retain(|path, _| !is_within(path, FOLDER));
    for (path, template) in templates.iter().filter(|(path, _)| *path != RULES) {
        let text = sheet::fill(&environment, &format!("{FOLDER}/{path}"), template, &values)?;
        match text.trim() {
            "" => files.0.remove(path),
            _ => files.0.insert(path.to_string(), text.into_bytes()),
        };
    }
    Ok(())
}

/// Templates in which `between`, `pick` and `shuffle` give what SHA-256 of `name` and a counter says.
fn environment(name: &str) -> Environment<'static> {
    let (name, draws) = (name.to_string(), AtomicU64::new(0));
    let below = Arc::new(move |bound: u64| {
        let count = draws.fetch_add(1, Ordering::Relaxed).to_le_bytes();
        let bits =
            u64::from_le_bytes(digest::of(&[b"variant", name.as_bytes(), &count]).as_chunks().0[0]);
        bits.checked_rem(bound).ok_or_else(|| {
            Error::new(ErrorKind::InvalidOperation, "there is nothing to choose from")
        })
    });
    let mut environment = sheet::environment();
    let draw = below.clone();
    environment.add_function("between", move |low: i32, high: i32| {
        let choices = u64::try_from(i64::from(high) - i64::from(low) + 1).unwrap_or(0);
        Ok::<_, Error>(i64::from(low) + draw(choices)?.cast_signed())
    });
    let draw = below.clone();
    environment.add_function("pick", move |items: Value| {
        let items: Vec<Value> = items.try_iter()?.collect();
        Ok::<_, Error>(items[draw(items.len() as u64)? as usize].clone())
    });
    environment.add_function("shuffle", move |items: Value| {
        let mut items: Vec<Value> = items.try_iter()?.collect();
        for last in (1..items.len()).rev() {
            items.swap(last, below(last as u64 + 1)? as usize);
        }
        Ok::<_, Error>(items)
    });
    environment
}
