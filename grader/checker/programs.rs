//! The parser and rustfmt, run on the student's own computer.

use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

use crate::rust::inspect::{Programs, reading};

/// Runs each with no sandbox, and for as long as the grader would.
pub struct Unconfined {
    pub time_limit: Duration,
}

impl Unconfined {
    /// The exit status and what was printed. There is no status if it was stopped, or crashed.
    fn run(&self, command: &mut Command, input: &[u8]) -> std::io::Result<(Option<i32>, Vec<u8>)> {
        // Files, unlike pipes, never fill up and leave each side waiting for the other.
        let (mut given, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
        given.write_all(input)?;
        given.rewind()?;
        let mut child =
            command.stdin(given).stdout(output.try_clone()?).stderr(Stdio::null()).spawn()?;
        let start = Instant::now();
        while child.try_wait()?.is_none() {
            if start.elapsed() > self.time_limit {
                child.kill()?;
                child.wait()?;
                return Ok((None, Vec::new()));
            }
            thread::sleep(Duration::from_millis(5));
        }
        let mut printed = Vec::new();
        output.rewind()?;
        output.read_to_end(&mut printed)?;
        Ok((child.wait()?.code(), printed))
    }
}

impl Programs for Unconfined {
    fn parser(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let ran = self.run(Command::new(env::current_exe()?).arg(reading::COMMAND), input);
        let (status, json) = ran.context("cannot run the checker's parser")?;
        Ok((status == Some(0)).then_some(json))
    }

    fn rustfmt(&self, settings: &str, input: &str) -> Result<Option<String>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let file = folder.path().join("rustfmt.toml");
        fs::write(&file, settings).with_context(|| format!("cannot write {}", file.display()))?;
        // Where rustfmt is not installed, rustup's stand-in fails just as rustfmt does on bad code.
        let version = Command::new("rustfmt").arg("--version").output();
        ensure!(
            version.is_ok_and(|output| output.status.success()),
            "rustfmt is not installed, and the style marks need it. Run `rustup component add rustfmt`."
        );
        let ran =
            self.run(Command::new("rustfmt").arg("--config-path").arg(file), input.as_bytes());
        let (status, tidied) = ran.context("cannot run rustfmt")?;
        Ok(String::from_utf8(tidied).ok().filter(|_| matches!(status, Some(0 | 1))))
    }

    fn check_room(&self) -> Result<()> {
        let written = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![0; 1 << 20]));
        written.with_context(|| format!("cannot write in {}", env::temp_dir().display()))
    }
}
