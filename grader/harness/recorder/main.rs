//! Cargo starts this in place of rustc. A crate that depends on what students write is not
//! compiled: its command is written down, for the grader to run with each submission.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let (name, records) = (variable("CARGO_CRATE_NAME"), PathBuf::from(variable("GRADER_RECORDS")));
    let is_recorded = |argument: &String| {
        let file =
            argument.split_once('=').and_then(|(_, path)| Path::new(path).file_stem()?.to_str());
        file.is_some_and(|stem| records.join(stem.strip_prefix("lib").unwrap_or(stem)).is_file())
    };
    let folder = variable("CARGO_MANIFEST_DIR");
    // With no name, this is only a question about rustc, from cargo or from a build script.
    let is_put_off = !name.is_empty()
        && !name.starts_with("build_script_")
        && (variable("GRADER_PACKAGES").lines().any(|own| own == folder)
            || arguments.windows(2).any(|pair| pair[0] == "--extern" && is_recorded(&pair[1])));
    let compile = || {
        let status = Command::new(&arguments[0]).args(&arguments[1..]).status();
        status.expect("rustc").code().unwrap_or(1)
    };
    if !is_put_off {
        process::exit(compile());
    }

    // The folder, the number of arguments, the arguments and the variables, with a null after each.
    let here = env::current_dir().expect("a folder").display().to_string();
    let mut fields = vec![here, (arguments.len() - 1).to_string()];
    fields.extend_from_slice(&arguments[1..]);
    fields.extend(env::vars().map(|(name, value)| format!("{name}={value}")));
    let ending = arguments.iter().find_map(|argument| argument.strip_prefix("extra-filename="));
    let record = records.join(name + ending.unwrap_or_default());
    fs::write(record, fields.join("\0")).expect("a record");

    // A build script may need one of these libraries. If that fails, so does the script.
    if !variable("GRADER_TRIES").is_empty()
        && !arguments.iter().any(|own| own == "--test" || own == "bin")
    {
        compile();
    }
}
