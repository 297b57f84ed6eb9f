//! A submission's program that panics in a `todo!` exits like any other that fails, and a test may
//! expect a failure. So each panic is also noted in a file, which the test's runner reads.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::{env, panic};

/// A test may start a program with no variables. The grader's `site.rs` has the layout of a cell.
pub fn file_of_notes() -> Option<PathBuf> {
    let by_place = || {
        let program = env::current_exe().ok()?;
        let cell = program.ancestors().find(|folder| folder.ends_with("target"))?.parent()?;
        Some(cell.join("scratch-/.grader-notes"))
    };
    env::var_os("GRADER_NOTES").map(PathBuf::from).or_else(by_place)
}

/// The loader calls what is in this section before `main`.
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = note_panics;

extern "C" fn note_panics() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let payload = panic.payload();
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        let message: String = message.lines().take(1).flat_map(str::chars).take(200).collect();
        let place = panic.location().map(|place| format!("{}:{}", place.file(), place.line()));
        let open = |path| File::options().create(true).append(true).open(path).ok();
        if let Some(mut notes) = file_of_notes().and_then(open) {
            let _ =
                notes.write_all(format!("{}\t{message}\n", place.unwrap_or_default()).as_bytes());
        }
        usual_hook(panic);
    }));
}
