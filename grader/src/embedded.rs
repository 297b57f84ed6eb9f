//! The grader's own package, built into it: for the built-in assignments, for the demo, for the
//! students' checker, and to be built again on Gradescope or in a container.

use anyhow::Result;

/// Paths and contents. `build.rs` makes the list.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// A package cannot hold another's manifest or lock file, so those are stored with `.in` after them.
pub fn real_name(path: &str) -> &str {
    let is_cargos = |name: &&str| name.ends_with("Cargo.toml") || name.ends_with("Cargo.lock");
    path.strip_suffix(".in").filter(is_cargos).unwrap_or(path)
}

/// The files in `folder`, by their paths below it.
pub fn below(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |&(path, bytes)| {
        Some((path.strip_prefix(folder)?.strip_prefix('/')?, bytes))
    })
}

/// The paths and contents of a package that builds by itself.
pub fn package() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let file = |&(path, bytes): &(&'static str, &[u8])| match path {
        "Cargo.toml" => Ok((path, standing_alone(str::from_utf8(bytes)?)?.into_bytes())),
        _ => Ok((path, bytes.to_vec())),
    };
    FILES.iter().map(file).collect()
}

/// The grader's manifest, with nothing in it that needs the workspace or the tests.
fn standing_alone(manifest: &str) -> Result<String> {
    let mut manifest: toml::Table = manifest.parse()?;
    manifest
        .retain(|key, _| ["bin", "dependencies", "target", "build-dependencies"].contains(&key));
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    Ok(format!(
        "[package]\nname = \"{name}\"\nversion = \"{version}\"\nedition = \"2024\"\n\n[workspace]\n\n{manifest}"
    ))
}
