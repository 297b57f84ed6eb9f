//! Keeps a check that panics, crashes or never ends from spoiling the others. You need not read it.
//!
//! Rust cannot stop a thread, but a program can always end itself. So this program is started again
//! for each check. That copy runs the one check, writes the verdict to a file, and ends.

use std::io::{self, Read};
use std::process::{self, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{env, fs, panic, thread};

/// `Ok` for a pass; otherwise what went wrong.
pub type Verdict = Result<(), String>;

/// The function that a check is about, and the check itself.
pub type Check = (&'static str, fn() -> Verdict);

/// The variable that tells a copy what to do: a check's number, its seconds, and the file to write.
const ORDER: &str = "ONLY_THIS_CHECK";

/// A loop can print without end, so only this many bytes of what is printed are kept.
const MOST_PRINTED: u64 = 4000;

/// After this long, the check that is being waited for is named.
const PATIENCE: Duration = Duration::from_secs(10);

/// The message and the place of the latest panic.
static LAST_PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

/// Runs check `number` for at most `seconds`. `say` shows a line at once.
pub fn run(number: usize, check: Check, seconds: u64, say: fn(&str)) -> Verdict {
    // Without cargo, as under a debugger, the check runs right here and may take its time.
    if env::var_os("CARGO").is_none() {
        return catch_panic(check);
    }
    let copy = start(move || run_a_copy(number, check.0, seconds));
    let ended = copy.recv_timeout(PATIENCE).or_else(|_| {
        say(&format!(
            "(Waiting for test {number}, which may take {seconds} seconds.)"
        ));
        copy.recv()
    });
    ended
        .unwrap()
        .unwrap_or_else(|error| Err(format!("the check could not be run: {error}")))
}

fn run_a_copy(number: usize, function: &str, seconds: u64) -> io::Result<Verdict> {
    let folder = env!("CARGO_TARGET_TMPDIR");
    fs::create_dir_all(folder)?;
    let file = format!("{folder}/verdict-{}-{number}", process::id());
    let (mut reader, writer) = io::pipe()?;
    let mut copy = Command::new(env::current_exe()?)
        .args(["check::", "--nocapture", "--quiet", "--test-threads=1"])
        .env(ORDER, format!("{number} {seconds} {file}"))
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let mut printed = Vec::new();
    (&mut reader).take(MOST_PRINTED).read_to_end(&mut printed)?;
    if io::copy(&mut reader, &mut io::sink())? > 0 {
        printed.extend(b"\n... and more");
    }
    let status = copy.wait()?;

    // The first two lines are those that every test program begins with.
    let printed = String::from_utf8_lossy(&printed);
    let lines = printed.lines().skip(2);
    let printed: String = lines.map(|line| format!("\n    | {line}")).collect();
    let problem = fs::read_to_string(&file).unwrap_or_else(|_| {
        format!("the check of {function} crashed ({status}). Does a function call itself for ever?")
    });
    let _ = fs::remove_file(&file);
    if problem.is_empty() {
        println!("{printed}");
        return Ok(Ok(()));
    }
    Ok(Err(problem + &printed))
}

/// In a copy, this runs the one check and ends the program. Otherwise it does nothing.
pub fn run_if_asked(checks: &[Check]) {
    let Ok(order) = env::var(ORDER) else { return };
    let parts: Vec<&str> = order.splitn(3, ' ').collect();
    let number: usize = parts[0].parse().unwrap();
    let seconds: u64 = parts[1].parse().unwrap();
    let check = checks[number - 1];

    let running = start(move || catch_panic(check));
    let problem = match running.recv_timeout(Duration::from_secs(seconds)) {
        Ok(verdict) => verdict.err().unwrap_or_default(),
        Err(_) => format!(
            "the check of {} was stopped after {seconds} seconds. Look for a loop that never ends.\n    \
             If your code is only slow, `cargo test --release` runs it faster.",
            check.0
        ),
    };
    fs::write(parts[2], problem).unwrap();
    process::exit(0);
}

/// Does `work` on a thread of its own, with as much stack as the grader gives.
fn start<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> mpsc::Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    let thread = thread::Builder::new().stack_size(8 << 20);
    thread.spawn(move || sender.send(work())).unwrap();
    receiver
}

fn catch_panic((function, check): Check) -> Verdict {
    // A panic is noted quietly, to be explained in the verdict.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        let payload = panic.payload();
        let message = match (
            payload.downcast_ref::<&str>(),
            payload.downcast_ref::<String>(),
        ) {
            (Some(text), _) => text.to_string(),
            (_, Some(text)) => text.clone(),
            _ => "no message".to_string(),
        };
        let place = panic.location().map(ToString::to_string);
        *LAST_PANIC.lock().unwrap() = (message, place.unwrap_or_default());
    }));
    let verdict = panic::catch_unwind(check).unwrap_or_else(|_| Err(explain_panic(function)));
    panic::set_hook(usual_hook);
    verdict
}

fn explain_panic(function: &str) -> String {
    let (message, place) = LAST_PANIC.lock().unwrap().clone();
    // This is how the message of `todo!("Tile::new")` begins.
    match message.strip_prefix("not yet implemented: ") {
        Some(unwritten) if unwritten == function => format!("write {function} ({place})"),
        Some(unwritten) => format!("write {unwritten} ({place}), which {function} needs here"),
        None => format!("the check of {function} panicked at {place}: {message}"),
    }
}
