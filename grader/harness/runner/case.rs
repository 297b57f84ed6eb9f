//! An input of a comparison, with what the grader should know about it.

use std::rc::Rc;

use crate::Input;
use crate::channel::{list, quote};

/// One input. A plain value will do in its place, where none of these settings is needed.
#[derive(Clone)]
pub struct Case {
    input: String,
    literal: String,
    members: Vec<String>,
    topic: String,
    shown_as: String,
    calling: String,
    size: usize,
    time: f64,
    is_random: bool,
    is_in_reserve: bool,
    pub(crate) shortcut: Option<Rc<(String, String)>>,
}

impl Case {
    pub fn new(input: impl Input) -> Self {
        let mut text = String::new();
        input.write(&mut text);
        Self {
            size: text.len(),
            input: text,
            literal: input.literal(),
            members: input.members(),
            topic: String::new(),
            shown_as: String::new(),
            calling: String::new(),
            time: 1.0,
            is_random: false,
            is_in_reserve: false,
            shortcut: None,
        }
    }

    /// What kind of input this is, in words that a student may see even if the input is hidden.
    pub fn about(self, topic: &str) -> Self {
        Self { topic: topic.to_string(), ..self }
    }

    /// The call as a student would say it, for the example in the feedback.
    pub fn shown_as(self, call: impl ToString) -> Self {
        Self { shown_as: call.to_string(), ..self }
    }

    /// The function that feedback names when this case fails.
    pub fn calling(self, function: &str) -> Self {
        Self { calling: function.to_string(), ..self }
    }

    /// How hard the case is to follow. The failing case with the lowest is shown as the example.
    pub fn size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// Gives this case so many times the usual limits on time.
    pub fn time(self, factor: f64) -> Self {
        Self { time: factor, ..self }
    }

    /// Says that what is observed must differ from one run of the program to the next.
    pub fn random(self) -> Self {
        Self { is_random: true, ..self }
    }

    /// Keeps this case for a solution that fails with a shortcut, and yet passes the rest of the test.
    pub fn in_reserve(self) -> Self {
        Self { is_in_reserve: true, ..self }
    }

    /// Lets `cases` be asked together with a shorter text in place of the data file at `path`.
    /// A failure there counts only once it happens with the real file too.
    pub fn with_shortcut(cases: Vec<Self>, path: &str, text: &str) -> Vec<Self> {
        let shortcut = Rc::new((path.to_string(), text.to_string()));
        cases.into_iter().map(|case| Self { shortcut: Some(shortcut.clone()), ..case }).collect()
    }

    pub(crate) fn json(&self) -> String {
        let fields = [
            ("input", quote(&self.input)),
            ("literal", quote(&self.literal)),
            ("members", list(self.members.iter().map(|member| quote(member)))),
            ("topic", quote(&self.topic)),
            ("shown_as", quote(&self.shown_as)),
            ("calling", quote(&self.calling)),
            ("size", self.size.to_string()),
            ("time", self.time.max(0.01).to_string()),
            ("is_random", self.is_random.to_string()),
            ("is_in_reserve", self.is_in_reserve.to_string()),
        ];
        format!("{{{}}}", fields.map(|(name, value)| format!(r#""{name}":{value}"#)).join(","))
    }
}

/// What a list of inputs may hold.
pub trait IntoCase {
    fn into_case(self) -> Case;
}

impl IntoCase for Case {
    fn into_case(self) -> Case {
        self
    }
}

impl<T: Input> IntoCase for T {
    fn into_case(self) -> Case {
        Case::new(self)
    }
}
