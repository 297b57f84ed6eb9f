//! Linked with a submission, this puts the grader's questions to it and reports what came back.
//! It holds no right answer, so nothing that a submission can do to it earns a mark.

mod answer;
mod entropy;
mod warm;

use std::any::Any;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{LazyLock, Mutex};
use std::{env, fs, io, thread};

use answer::Answer;

/// Four times what `cargo test` gives a test, so nothing that works there overflows here.
const STACK_BYTES: usize = 8 << 20;

/// A submission's `Scrabble`. Hiding its type lets all of this crate be compiled just once.
pub type Rack = Box<dyn Any>;

pub struct Calls {
    pub tile: fn(char) -> char,
    pub draw_tile: fn() -> char,
    pub debug_new_tile: fn() -> String,
    pub draw_rack: fn() -> Rack,
    pub debug_new_rack: fn() -> String,
    pub with_tiles: fn(&[char]) -> Result<Rack, usize>,
    pub letters: fn(&Rack) -> String,
    pub words: fn(&Rack) -> Vec<String>,
    pub scores: fn(&Rack) -> Vec<u32>,
    pub equal: fn(&Rack, &Rack) -> bool,
    pub unequal: fn(&Rack, &Rack) -> bool,
}

/// The message and the place of the first panic since a question was asked.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

pub fn serve(calls: &'static Calls) {
    // All are read first, in case the submission reads standard input too.
    let questions = io::read_to_string(io::stdin()).expect("the questions");
    answer::open_channel();
    panic::set_hook(Box::new(|panic| {
        let payload = panic.payload();
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        let place = panic.location().map(|place| format!("{}:{}", place.file(), place.line()));
        let mut first = PANIC.lock().unwrap();
        first.get_or_insert((message.to_string(), place.unwrap_or_default()));
    }));

    let asking = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        for question in questions.lines() {
            *PANIC.lock().unwrap() = None;
            let asked = panic::catch_unwind(AssertUnwindSafe(|| ask(calls, question)));
            answer::send(&match asked {
                Ok(Ok(answer)) => answer,
                Ok(Err(found)) => Answer::Refused(found),
                Err(_) => {
                    let (message, place) = PANIC.lock().unwrap().take().unwrap_or_default();
                    Answer::Panic { message, place }
                }
            });
        }
    });
    let _ = asking.expect("a thread").join();
}

/// An error is the count with which `with_tiles` refused.
fn ask(calls: &Calls, question: &str) -> Result<Answer, usize> {
    let parts: Vec<&str> = question.split(' ').collect();
    let number = |index: usize| parts[index].parse::<usize>().expect("a number");
    let rack = |index: usize| (calls.with_tiles)(&parts[index].chars().collect::<Vec<_>>());
    let draws = |draw: &dyn Fn() -> String| Answer::Texts((0..number(1)).map(|_| draw()).collect());

    Ok(match (parts[0], parts.get(2).copied()) {
        ("tile", _) => {
            let letter = char::from_u32(number(1) as u32).expect("a character");
            Answer::Text((calls.tile)(letter).to_string())
        }
        ("count", _) => {
            let letters = ('A'..='Z').take(number(2)).cycle().take(number(1));
            (calls.with_tiles)(&letters.collect::<Vec<_>>()).map(|_| Answer::Accepted)?
        }
        ("draw-tiles", Some("Debug")) => draws(&|| quoted(&(calls.debug_new_tile)())),
        ("draw-tiles", _) => draws(&|| (calls.draw_tile)().to_string()),
        ("draw-racks", Some("Debug")) => draws(&|| quoted(&(calls.debug_new_rack)())),
        ("draw-racks", _) => draws(&|| (calls.letters)(&(calls.draw_rack)())),
        ("compare", _) => {
            let (first, second) = (rack(1)?, rack(2)?);
            let mut truths = vec![
                (calls.equal)(&first, &second),
                (calls.equal)(&second, &first),
                !(calls.unequal)(&first, &second),
            ];
            if parts[1] == parts[2] {
                truths.push((calls.equal)(&first, &first));
            }
            Answer::Truths(truths)
        }
        ("undisturbed", _) => {
            let (first, second) = (rack(1)?, rack(2)?);
            (calls.equal)(&first, &second);
            Answer::Texts(vec![(calls.letters)(&first), (calls.letters)(&second)])
        }
        ("letters", _) => Answer::Text((calls.letters)(&rack(1)?)),
        ("words", _) => Answer::Texts((calls.words)(&rack(1)?)),
        ("scores", _) => Answer::Numbers((calls.scores)(&rack(1)?)),
        _ => unreachable!("an unknown question"),
    })
}

/// The characters in a text such as `Tile { letter: 'A' }`.
fn quoted(debug: &str) -> String {
    debug.split('\'').skip(1).step_by(2).collect()
}

/// Stands in for code that did not compile. It ends the program, since a panic could be caught.
pub fn stub(function: &str) -> ! {
    answer::send(&Answer::Stub(function.to_string()));
    std::process::exit(0)
}

/// The word list that the grader chose for this run.
pub fn word_list() -> &'static str {
    static LIST: LazyLock<String> = LazyLock::new(|| {
        let path = env::var_os("WORD_LIST").expect("the word list's name");
        fs::read_to_string(path).expect("the word list")
    });
    &LIST
}

/// `(&Shown(&value)).text()` is the value's `Debug` form, or nothing if it has none.
pub struct Shown<'a, T>(pub &'a T);

pub trait WithDebug {
    fn text(&self) -> String;
}

impl<T: Debug> WithDebug for Shown<'_, T> {
    fn text(&self) -> String {
        format!("{:?}", self.0)
    }
}

pub trait WithoutDebug {
    fn text(&self) -> String {
        String::new()
    }
}

impl<T> WithoutDebug for &Shown<'_, T> {}

pub use warm::instantiate_common_generics;
