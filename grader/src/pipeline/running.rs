//! How this computer is used.

use anyhow::Result;

use crate::common::parallel;
use crate::sandbox::Sandbox;

/// How submissions are run. The default uses every core, and the strongest sandbox there is.
#[derive(Clone, Copy, Default)]
pub struct Running {
    /// How many submissions to mark at once.
    pub jobs: Option<u16>,
    /// Run submissions with limits alone: they can then do whatever the user can.
    pub no_sandbox: bool,
}

impl Running {
    pub(crate) fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::cores, usize::from)
    }

    pub(crate) fn sandbox(&self) -> Result<Sandbox> {
        if self.no_sandbox { Ok(Sandbox::off()) } else { Sandbox::strongest() }
    }
}
