//! The grader itself, as an autograder carries it: the program, and the source to build it from.
//! Neither has the built-in assignments that are not in use, nor the demo's solutions.

use std::{env, fs};

use anyhow::{Context, Result};

use crate::embedded;

/// `in_use` is the name of a built-in assignment.
fn is_needed(path: &str, in_use: Option<&str>) -> bool {
    match path.strip_prefix("assignments/") {
        Some(below) => below.split('/').next() == in_use,
        None => !path.starts_with("assets/demo/"),
    }
}

/// The package's paths and contents.
pub fn package(in_use: Option<&str>) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut files = embedded::package()?;
    files.retain(|(path, _)| is_needed(path, in_use));
    // The build script expects the folder, and passes over a file with such a name.
    files.push(("assignments/.keep", Vec::new()));
    Ok(files)
}

/// The running program, with zeros in place of the files that it does not need.
pub fn program(in_use: Option<&str>) -> Result<Vec<u8>> {
    let mut program =
        fs::read(env::current_exe()?).context("cannot read the grader's own program")?;
    let (needed, spare): (Vec<_>, Vec<_>) =
        embedded::FILES.iter().partition(|(path, _)| is_needed(path, in_use));
    // They lie as far apart in the file as they do in memory, so one search finds them all.
    let Some((_, largest)) = spare.iter().max_by_key(|(_, bytes)| bytes.len()) else {
        return Ok(program);
    };
    let found =
        program.windows(largest.len()).position(|own| own[0] == largest[0] && own == *largest);
    let shift = found
        .context("cannot find the built-in files in the grader's own program")?
        .wrapping_sub(largest.as_ptr().addr());
    // The linker keeps one copy of two files that are the same.
    for (_, bytes) in
        spare.iter().filter(|(_, bytes)| needed.iter().all(|(_, other)| other != bytes))
    {
        let start = bytes.as_ptr().addr().wrapping_add(shift);
        if let Some(own) =
            program.get_mut(start..start.saturating_add(bytes.len())).filter(|own| own == bytes)
        {
            own.fill(0);
        }
    }
    Ok(program)
}
