//! Reads a program's replies as they come, so that each request has a clock of its own.

use std::fs::File;
use std::io::Read;
use std::time::{Duration, Instant};

use super::protocol::{Reply, Requests, Stop, Transcript};
use crate::sandbox::{Breach, Ending, Finished, Usage};

pub struct Listener<'a> {
    requests: &'a Requests<'a>,
    password: String,
    file: File,
    unread: Vec<u8>,
    transcript: Transcript,
    /// The time used when the present request was reached.
    reached_at: Usage,
    overtime: Duration,
    is_in_overtime: bool,
    is_over: bool,
    /// Whether a look has found it with nothing left to answer.
    has_lingered: bool,
}

impl<'a> Listener<'a> {
    pub fn new(requests: &'a Requests, overtime: Duration, password: String, file: File) -> Self {
        let (unread, transcript, reached_at, is_in_overtime, is_over) = Default::default();
        Self {
            requests,
            password,
            file,
            unread,
            transcript,
            reached_at,
            overtime,
            is_in_overtime,
            is_over,
            has_lingered: false,
        }
    }

    fn read(&mut self, usage: Usage) {
        // A failed read loses replies, which is never taken for a pass.
        let _ = self.file.read_to_end(&mut self.unread);
        let complete = self.unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let lines: Vec<u8> = self.unread.drain(..complete).collect();
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            let text = line.strip_prefix(self.password.as_bytes());
            if self.is_over
                || (text.is_some() && !std::mem::replace(&mut self.transcript.started, true))
            {
                continue;
            } else if text == Some(b"drew\n") {
                self.transcript.drew.push(self.transcript.replies.len());
                continue;
            }
            let reply = text
                .and_then(|text| serde_json::from_slice(text).ok())
                .filter(|reply| !matches!(reply, Reply::Wrong { .. }))
                .unwrap_or(Reply::Stopped(Stop::Crash));
            self.record(reply, usage);
        }
    }

    fn record(&mut self, mut reply: Reply, usage: Usage) {
        let place = self.transcript.replies.len();
        // A wrong answer is wrong however late it comes, and then no limit has decided anything.
        if std::mem::take(&mut self.is_in_overtime)
            && matches!(reply, Reply::Passed | Reply::Value(_))
            && (self.requests.goes_on)(place, &reply)
        {
            reply = Reply::Stopped(Stop::Slow);
        }
        let has_ended = matches!(&reply, Reply::Stopped(_))
            || matches!(&reply, Reply::Stub(name) if !name.is_empty());
        self.is_over = has_ended
            || place + 1 == self.requests.lines.len()
            || !(self.requests.goes_on)(place, &reply);
        self.transcript.replies.push(reply);
        self.transcript.times.push(usage - std::mem::replace(&mut self.reached_at, usage));
    }

    pub fn look(&mut self, usage: Usage) -> Option<Breach> {
        self.read(usage);
        // Only a program that ends by itself has its time measured exactly.
        let is_done = self.transcript.replies.len() == self.requests.lines.len();
        if is_done && !std::mem::replace(&mut self.has_lingered, true) {
            return None;
        } else if !self.is_over {
            let (allowed, used) =
                ((self.requests.allowance)(self.transcript.replies.len()), usage - self.reached_at);
            self.transcript.was_strained |=
                used.cpu > allowed.cpu / 2 || used.asleep > allowed.asleep / 2;
            let is_too_late = self.requests.until.is_some_and(|until| Instant::now() > until);
            let is_over_budget = usage.cpu + usage.asleep > self.requests.budget;
            self.is_in_overtime = used.cpu > allowed.cpu && !self.overtime.is_zero();
            let stop = match used.breach_of(&allowed) {
                _ if self.is_in_overtime && used.cpu > allowed.cpu + self.overtime => Stop::Endless,
                _ if self.is_in_overtime && (is_too_late || used.asleep > allowed.asleep) => {
                    Stop::Cpu
                }
                _ if self.is_in_overtime => return None,
                _ if is_too_late || is_over_budget => Stop::Budget,
                Some(Breach::Cpu) => Stop::Cpu,
                Some(_) => Stop::Wall,
                None => return None,
            };
            self.record(Reply::Stopped(stop), usage);
        }
        Some(Breach::NoLongerNeeded)
    }

    pub fn finish(mut self, finished: &Finished) -> Transcript {
        self.read(finished.usage);
        if !self.is_over {
            self.record(Reply::Stopped(cause(finished)), finished.usage);
        }
        let Finished { usage, peak, used_network, .. } = *finished;
        Transcript { usage, peak, used_network, ..self.transcript }
    }
}

/// A program could print the last words of a crash itself. That changes only how it is told.
pub fn cause(finished: &Finished) -> Stop {
    let says = |text| finished.stderr.lines().rev().take(4).any(|line| line.contains(text));
    match finished.ending {
        Ending::Stopped(Breach::Cpu) => Stop::Cpu,
        Ending::Stopped(Breach::Wall | Breach::NoLongerNeeded) => Stop::Wall,
        Ending::Stopped(Breach::Memory) => Stop::Memory,
        Ending::Stopped(Breach::Threads) => Stop::Threads,
        Ending::Stopped(Breach::Disk) => Stop::Disk,
        _ if says("has overflowed its stack") => Stop::Stack,
        _ if says("memory allocation of") => Stop::Memory,
        Ending::Crashed => Stop::Crash,
        Ending::Exited(_) => Stop::Exit,
    }
}
