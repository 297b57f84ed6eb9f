//! How this computer is used.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::container::Engine;
use crate::sandbox::Sandbox;

/// How submissions are run. The default uses every core, and the strongest sandbox there is.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Running {
    /// How many submissions to mark at once.
    pub jobs: Option<u16>,
    /// Run submissions with limits alone: they can then do whatever the user can.
    pub no_sandbox: bool,
    /// Use a Linux container, as is done anyway on other systems.
    pub container: bool,
}

/// Where code is run.
#[derive(Clone)]
pub enum Venue {
    Here(Sandbox),
    Container(Engine),
}

impl Running {
    pub(crate) fn needs_a_container(&self) -> bool {
        self.container || !(cfg!(target_os = "linux") || self.no_sandbox)
    }

    pub(crate) fn sandbox(&self) -> Result<Sandbox> {
        if self.no_sandbox { Ok(Sandbox::off()) } else { Sandbox::strongest() }
    }

    pub(crate) fn venue(&self) -> Result<Venue> {
        match self.needs_a_container() {
            true => Engine::find().map(Venue::Container),
            false => self.sandbox().map(Venue::Here),
        }
    }
}
