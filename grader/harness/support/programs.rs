//! A submission's program that panics in a `todo!` exits like any other that fails, and a test may
//! expect a failure. So each panic is also noted on a pipe, which the test's runner reads.

use std::fs::File;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::panic;

/// The runner leaves the pipe open under this number. `runner/panics.rs` has the same one.
const NOTES: i32 = 100;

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
        // SAFETY: the file is never closed here, and if it is not open the write just fails.
        let mut notes = ManuallyDrop::new(unsafe { File::from_raw_fd(NOTES) });
        let _ = notes.write_all(format!("{}\t{message}\n", place.unwrap_or_default()).as_bytes());
        usual_hook(panic);
    }));
}
