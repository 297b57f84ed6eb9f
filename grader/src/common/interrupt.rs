//! Ctrl-C. Children run in sessions of their own and never see it, so it is passed on by a flag.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The status that shells give to a program ended by Ctrl-C.
pub const EXIT_STATUS: u8 = 130;

pub fn listen() {
    // Without a handler Ctrl-C still ends the run safely, only without tidying up.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(EXIT_STATUS.into());
        }
    });
}

pub fn happened() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    ensure!(!happened(), "interrupted");
    Ok(())
}
