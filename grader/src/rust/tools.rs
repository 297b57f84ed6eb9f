//! Runs of the toolchain's programs. They read what students wrote, so they are confined too.

use std::path::Path;

use super::toolchain::Toolchain;
use crate::course::Limits;
use crate::sandbox::{Caps, Cell, Job, Role, Sandbox, Usage};

#[derive(Clone)]
pub struct Tools<'a> {
    pub sandbox: Sandbox,
    pub toolchain: Toolchain,
    pub limits: &'a Limits,
}

impl Tools<'_> {
    pub fn job<'b>(&self, cell: &'b Cell, tool: &Path, folder: &'b Path) -> Job<'b> {
        let mut job = Job::new(Role::Tool, cell, tool, folder, self.caps());
        self.toolchain.equip(&mut job);
        job
    }

    pub fn caps(&self) -> Caps {
        let seconds = self.limits.compile_seconds.0;
        Caps {
            // rustc sleeps while the linker works, or waits its turn on a busy machine.
            time: Usage::seconds(seconds, 60.0 + 2.0 * seconds),
            memory_bytes: u64::from(self.limits.compile_memory_mb) << 20,
            threads: 256,
            disk_bytes: 256 << 20,
            files: Caps::FILES,
            output_bytes: 4 << 20,
        }
    }
}
