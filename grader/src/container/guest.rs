//! The end of the talk that is in the container.

use std::io::{self, Write};
use std::process;
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::message::FromContainer;
use super::replica::Replica;
use crate::common::terminal;

/// The hidden command that the container runs. Its one argument is a role.
pub const COMMAND: &str = "in-container";

pub struct Guest {
    requests: Receiver<String>,
}

impl Guest {
    /// Lays out the files that the grader outside has sent, and then has `work` take its requests.
    pub fn serve(work: impl FnOnce(&Self) -> Result<()>) {
        terminal::relay_to(|output| send(&FromContainer::<()>::Output(output)));
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).for_each(|line| drop(sender.send(line)));
            // The grader outside has finished, or was stopped. All in a container ends with this.
            process::exit(0);
        });
        let guest = Self { requests };
        match guest.request().and_then(Replica::lay_out).and_then(|()| work(&guest)) {
            Ok(()) => Self::done(),
            Err(error) => send(&FromContainer::<()>::Failed(format!("{error:#}"))),
        }
    }

    /// Waits for the next.
    pub fn request<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.requests.recv()?)?)
    }

    pub fn answer(answer: &impl Serialize) {
        send(&FromContainer::Answer(answer));
    }

    /// Ends the answers to one request.
    pub fn done() {
        send(&FromContainer::<()>::Done);
    }
}

/// If nobody is reading, the container is about to end.
fn send<T: Serialize>(message: &FromContainer<T>) {
    let line = serde_json::to_string(message).expect("a message is plain data");
    let _ = writeln!(io::stdout(), "{line}");
}
