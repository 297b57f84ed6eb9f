//! The end of the talk that is on the user's computer.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::engine::{Engine, last_words};
use super::guest::COMMAND;
use super::image::Image;
use super::message::FromContainer;
use super::paths;
use super::replica::Replica;
use crate::common::terminal::{self, Output};
use crate::common::{interrupt, progress, rustup};

/// A volume keeps the builds and the fetched crates from one run to the next.
const CACHE: [&str; 3] = [
    "--volume=scrabble-grader-cache:/var/cache/grader",
    "--env=SCRABBLE_GRADER_CACHE=/var/cache/grader/builds",
    "--env=CARGO_HOME=/var/cache/grader/cargo",
];

/// A running container. It ends when its input does, so it never outlives this process.
pub struct Container {
    child: Child,
    requests: Option<Sender<String>>,
    messages: Receiver<String>,
    /// What the engine itself has printed.
    errors: File,
}

impl Container {
    /// Builds the image for `assignment` if need be. `role` says what the grader in it is to do.
    pub fn start(
        engine: &Engine,
        role: &str,
        assignment: Option<&Path>,
        replica: &Replica,
    ) -> Result<Self> {
        let image = Image::of(assignment)?;
        if !image.is_built(engine) {
            image.build(engine)?;
        }
        let errors = tempfile::tempfile().context("cannot create a temporary file")?;
        // An engine's log would keep all that is said, which includes hidden inputs.
        let mut command = engine.command(&["run", "--rm", "--interactive", "--log-driver=none"]);
        command
            .args(CACHE)
            .args(engine.rights())
            .args(["--user=0", "--entrypoint=/opt/grader/grader"]);
        command.args(rustup::chosen().map(|name| format!("--env=RUSTUP_TOOLCHAIN={name}")));
        command.args(console::colors_enabled().then_some("--env=CLICOLOR_FORCE=1"));
        command.args([&image.name, COMMAND, role]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors.try_clone()?);
        keep_from_ctrl_c(&mut command);
        let mut child =
            command.spawn().with_context(|| format!("cannot run {}", engine.program))?;

        // Threads do the waiting, so that Ctrl-C is seen at once.
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("piped");
        let ((requests, unsent), (heard, messages)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || unsent.iter().try_for_each(|line: String| writeln!(input, "{line}")));
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| heard.send(line)));
        let container = Self { child, requests: Some(requests), messages, errors };
        container.send(replica)?;
        Ok(container)
    }

    /// Gives `take` each answer to `request` as it comes, and shows the container's output.
    pub fn ask<T: DeserializeOwned>(
        &self,
        request: &impl Serialize,
        mut take: impl FnMut(T),
    ) -> Result<()> {
        self.send(request)?;
        let step = progress::step("Waiting for the container");
        loop {
            interrupt::check()?;
            let line = match self.messages.recv_timeout(Duration::from_millis(100)) {
                Err(RecvTimeoutError::Timeout) => continue,
                line => line.map_err(|_| self.why_it_ended())?,
            };
            match serde_json::from_str(&line).context("cannot read the container's answer")? {
                FromContainer::Output(Output::Progress(line)) => step.rename(line),
                FromContainer::Output(output) => terminal::show(output.map(paths::outside)),
                FromContainer::Answer(answer) => take(answer),
                FromContainer::Done => return Ok(()),
                FromContainer::Failed(error) => bail!(paths::outside(&error)),
            }
        }
    }

    /// If the container has ended, waiting for its answer shows that.
    fn send(&self, request: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(request)?;
        let _ = self.requests.as_ref().map(|requests| requests.send(line));
        Ok(())
    }

    fn why_it_ended(&self) -> anyhow::Error {
        let (mut errors, mut said) = (&self.errors, Vec::new());
        let _ = errors.rewind().and_then(|()| errors.read_to_end(&mut said));
        anyhow!(
            "the container ended before it had finished. If it ran out of memory, give it more, or \
             use fewer --jobs. The same command will go on from here.\n  {}",
            last_words(&said)
        )
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        self.requests = None;
        let _ = self.child.wait();
    }
}

/// Ctrl-C reaches only the grader, which then ends the container in good order.
fn keep_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
