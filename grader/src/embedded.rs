//! The grader's own package, built into it: for the built-in assignments, for the demo, for the
//! students' checker, and to be built again on Gradescope.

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
