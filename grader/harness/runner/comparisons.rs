//! Serves comparisons. A program that is linked with a submission only observes; the one that
//! draws inputs is linked with the model.

use std::collections::hash_map::DefaultHasher;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::thread;

use crate::channel::{self, Reply, list, quote};
use crate::input::Reader;
use crate::libtest::STACK_BYTES;
use crate::{Case, Input, IntoCase, Random, panics};

/// A longer observation is cut, and the rest of it is compared by its hash.
const MOST_BYTES: usize = 256 << 10;

/// What a request's first word names, and the function that reads the rest and answers.
type Handler = (&'static str, fn(&mut Reader) -> String);

/// One thread answers everything, so that whatever a submission remembers stays remembered.
pub fn serve(handlers: &'static [Handler]) {
    let requests = channel::open();
    panics::watch();
    let answer_all = move || {
        for request in requests.lines() {
            let mut reader = Reader::new(after_swaps(request));
            let name = reader.word();
            let (_, handler) = handlers.iter().find(|(known, _)| *known == name).expect("a name");
            panics::forget();
            channel::send(&match panic::catch_unwind(AssertUnwindSafe(|| handler(&mut reader))) {
                Ok(text) => Reply::Value(text),
                Err(payload) => panics::failure(&*payload),
            });
        }
    };
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(answer_all);
    let _ = thread.expect("a thread").join();
}

/// A request may begin with files to swap in, each as `>FROM<tab>TO<tab>`. Returns the rest.
fn after_swaps(mut request: &str) -> &str {
    while let Some(swap) = request.strip_prefix('>') {
        let mut parts = swap.splitn(3, '\t');
        let mut next = || parts.next().expect("two paths and a request");
        std::fs::rename(next(), next()).expect("a file to swap in");
        request = next();
    }
    request
}

pub fn debug(observed: &dyn Debug) -> String {
    let mut text = format!("{observed:?}");
    if let Some(end) = (MOST_BYTES..text.len()).find(|&end| text.is_char_boundary(end)) {
        let mut hasher = DefaultHasher::new();
        text.split_off(end).hash(&mut hasher);
        text += &format!("... {:x}", hasher.finish());
    }
    text
}

/// The request has the seed and the label. The reply has the cases, in runs with one shortcut.
pub fn cases<T: IntoCase>(reader: &mut Reader, draw: fn(&mut Random) -> Vec<T>) -> String {
    let mut random = Random::new(reader.borrowed(), reader.borrowed());
    let cases: Vec<Case> = draw(&mut random).into_iter().map(T::into_case).collect();
    let address = |case: &Case| case.shortcut.as_ref().map(Rc::as_ptr);
    let batch = |cases: &[Case]| {
        let shortcut = cases[0].shortcut.as_deref().map_or("null".to_string(), |(path, text)| {
            format!(r#"{{"path":{},"text":{}}}"#, quote(path), quote(text))
        });
        format!(r#"{{"shortcut":{shortcut},"cases":{}}}"#, list(cases.iter().map(Case::json)))
    };
    let (mut batches, mut rest) = (Vec::new(), &cases[..]);
    while let Some(first) = rest.first() {
        let length = rest.iter().take_while(|case| address(case) == address(first)).count();
        batches.push(batch(&rest[..length]));
        rest = &rest[length..];
    }
    list(batches.into_iter())
}

pub fn facts(facts: Vec<(impl ToString, impl ToString)>) -> String {
    let pair = |(name, value): (String, String)| list([quote(&name), quote(&value)].into_iter());
    list(facts.into_iter().map(|(name, value)| pair((name.to_string(), value.to_string()))))
}

/// One practice input, and what the model and a submission made of it, as `{:?}` prints it.
pub struct Answer {
    input: String,
    pub expected: String,
    pub got: String,
}

impl Answer {
    pub fn input<T: Input>(&self) -> T {
        Reader::new(&self.input).value()
    }
}

/// A mistake that `diagnose` recognises.
pub struct Mistake {
    pub id: String,
    pub name: String,
    pub hint: String,
}

pub fn diagnosis(reader: &mut Reader, diagnose: fn(&[Answer]) -> Option<Mistake>) -> String {
    let answers = reader.value::<Vec<(String, String, String)>>().into_iter();
    let answers: Vec<Answer> =
        answers.map(|(input, expected, got)| Answer { input, expected, got }).collect();
    diagnose(&answers).map_or("null".to_string(), |Mistake { id, name, hint }| {
        format!(r#"{{"id":{},"name":{},"hint":{}}}"#, quote(&id), quote(&name), quote(&hint))
    })
}
