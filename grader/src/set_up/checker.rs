//! The students' checker, as the handout holds it: the crate in this package's `checker/`, its
//! rules, and the alias that runs it.

use anyhow::Result;

use crate::assignment::{CONFIGURATION, CheckerRules, below_aliases};
use crate::common::hand_in::{self, BUILD_FOLDER, COMMAND, FINGERPRINT, FOLDER, LAUNCHER};
use crate::common::text;
use crate::{embedded, source};

/// Paths in the handout, and contents. `configuration` is the assignment's own for cargo.
pub fn files(rules: &CheckerRules, configuration: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let alias = format!(
        "# This gives you the command `cargo {COMMAND}`, which README.md describes.\n\
         [alias]\n\
         {COMMAND} = \"run --quiet --locked --manifest-path {FOLDER}/{LAUNCHER}/Cargo.toml \
         --target-dir {BUILD_FOLDER} --\"\n"
    );
    let rules = (CheckerRules::FILE_NAME, serde_json::to_string_pretty(rules)? + "\n");
    let mut files: Vec<_> = own_files().collect();
    let source = files.iter().filter(|(path, _)| hand_in::is_source(path));
    let source = source.map(|(path, text)| (path.to_string(), text.clone())).collect();
    files.extend([rules, (FINGERPRINT, hand_in::fingerprint(&source) + "\n")]);
    let files =
        files.into_iter().map(|(name, text)| (format!("{FOLDER}/{name}"), text.into_bytes()));
    let configuration = below_aliases(&alias, configuration)?.into_bytes();
    Ok([(CONFIGURATION.to_string(), configuration)].into_iter().chain(files).collect())
}

/// The grader's unit tests stay behind: their samples could be taken for an assignment's answers.
fn own_files() -> impl Iterator<Item = (&'static str, String)> {
    let is_for_tests = |path: &str| path.ends_with("tests.rs") || path.ends_with(".snap");
    embedded::below("checker").filter(move |(path, _)| !is_for_tests(path)).map(|(path, bytes)| {
        let text = text::decode_lines(bytes);
        let text = if path.ends_with(".rs") { source::without_tests(&text) } else { text };
        (embedded::real_name(path), text)
    })
}
