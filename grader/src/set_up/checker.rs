//! The students' checker, as the handout holds it: a crate of one file, its rules, and the alias
//! that runs it. Its source is `checker/` in this package.

use anyhow::{Context, Result};

use crate::assignment::CheckerRules;
use crate::common::hand_in::{BUILD_FOLDER, COMMAND, FOLDER};
use crate::common::text;
use crate::embedded;
use crate::source::{self, Item, ItemKind, Outline};

const HEADING: &str = "// This is the program behind `cargo check-work`. It is no part of your work, and you need not\n\
                       // read it. It is made from the grader's own source, under this licence:\n//\n";

/// Paths in the handout, and contents.
pub fn files(rules: &CheckerRules) -> Result<Vec<(String, Vec<u8>)>> {
    let alias = format!(
        "# This gives you the command `cargo {COMMAND}`, which README.md describes.\n\
         [alias]\n\
         {COMMAND} = \"run --locked --manifest-path {FOLDER}/Cargo.toml --target-dir {BUILD_FOLDER} --\"\n"
    );
    let licence = own_file("LICENSE")?;
    let licence = licence.lines().map(|line| format!("// {line}").trim_end().to_string() + "\n");
    let code = with_modules("checker/main.rs", "checker")?;
    let files = [
        ("Cargo.toml", own_file("checker/Cargo.toml.in")?),
        ("Cargo.lock", own_file("checker/Cargo.lock.in")?),
        ("checker.rs", format!("{HEADING}{}\n{code}", licence.collect::<String>())),
        (CheckerRules::FILE_NAME, serde_json::to_string_pretty(rules)? + "\n"),
    ];
    let files = files.map(|(name, text)| (format!("{FOLDER}/{name}"), text.into_bytes()));
    Ok([(".cargo/config.toml".to_string(), alias.into_bytes())].into_iter().chain(files).collect())
}

fn own_file(path: &str) -> Result<String> {
    let found = embedded::FILES.iter().find(|(own, _)| *own == path);
    let (_, bytes) = found.with_context(|| format!("this grader was built without {path}"))?;
    Ok(text::decode_lines(bytes))
}

/// The file at `path`, less its tests, with each `mod name;` written out from a file in `folder`.
fn with_modules(path: &str, folder: &str) -> Result<String> {
    let text = source::without_tests(&own_file(path)?);
    let mut edits = Vec::new();
    write_out(&text, &Outline::of(&text).items, folder, &mut edits)?;
    Ok(source::edit_in_place(&text, edits).trim_end().to_string() + "\n")
}

/// Adds the edit for each module among `items`, whose files are in `folder`.
fn write_out(
    text: &str,
    items: &[Item],
    folder: &str,
    edits: &mut Vec<(std::ops::Range<usize>, String)>,
) -> Result<()> {
    for module in items.iter().filter(|item| item.kind == ItemKind::Module) {
        let own = folder_named_by(&text[module.whole.start..module.head])
            .map_or_else(|| format!("{folder}/{}", module.name), String::from);
        if module.body.is_some() {
            write_out(text, &module.members, &own, edits)?;
            continue;
        }
        let plain = format!("{own}.rs");
        let path = if own_file(&plain).is_ok() { plain } else { format!("{own}/mod.rs") };
        let semicolon = module.whole.end - 1..module.whole.end;
        edits.push((semicolon, format!(" {{\n{}}}", with_modules(&path, &own)?)));
    }
    Ok(())
}

/// `src` for `#[path = "../src"]`, which is how the checker reaches the grader's modules.
fn folder_named_by(attributes: &str) -> Option<&str> {
    Some(attributes.split_once("#[path = \"../")?.1.split_once('"')?.0)
}
