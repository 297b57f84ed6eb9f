//! Inputs travel as text, from the program that draws them to the programs that are asked them.

use std::borrow::Borrow;
use std::str::Split;

const MISMATCH: &str = "the inputs do not have the types of the parameters of `observe`";

/// What a comparison can take as an input: numbers, `bool`, `char` and strings, and any `Vec`,
/// `Option` or tuple of up to five of those.
pub trait Input: Sized {
    /// Appends words, each followed by a space.
    fn write(&self, text: &mut String);

    fn read(reader: &mut Reader) -> Self;

    /// The value as a Rust expression.
    fn literal(&self) -> String;

    /// The same for each of a tuple's members, or else for the value alone.
    fn members(&self) -> Vec<String> {
        vec![self.literal()]
    }
}

/// The words of a request that are still to be read.
pub struct Reader<'a>(Split<'a, char>);

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split(' '))
    }

    pub fn word(&mut self) -> &'a str {
        self.0.next().expect(MISMATCH)
    }

    /// Returns what was observed, unless some of the input was left unread.
    pub fn finish(&mut self, observed: String) -> String {
        assert!(self.0.all(str::is_empty), "{MISMATCH}");
        observed
    }

    pub fn value<T: Input>(&mut self) -> T {
        T::read(self)
    }

    /// For a parameter such as `&str`. The process is short-lived, so the value is never freed.
    pub fn borrowed<T: ToOwned + ?Sized>(&mut self) -> &'static T
    where
        T::Owned: Input,
    {
        let owned: &T::Owned = Box::leak(Box::new(self.value()));
        owned.borrow()
    }
}

macro_rules! written_as_debug {
    ($($type:ty),*) => {$(
        impl Input for $type {
            fn write(&self, text: &mut String) {
                *text += &format!("{self:?} ");
            }

            fn read(reader: &mut Reader) -> Self {
                reader.word().parse().unwrap_or_else(|_| panic!("{MISMATCH}"))
            }

            fn literal(&self) -> String {
                let text = format!("{self:?}");
                text.replace("NaN", concat!(stringify!($type), "::NAN"))
                    .replace("inf", concat!(stringify!($type), "::INFINITY"))
            }
        }
    )*};
}
written_as_debug!(bool, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Input for char {
    fn write(&self, text: &mut String) {
        u32::from(*self).write(text);
    }

    fn read(reader: &mut Reader) -> Self {
        char::from_u32(reader.value()).expect(MISMATCH)
    }

    fn literal(&self) -> String {
        format!("{self:?}")
    }
}

/// The characters that would end a word or a request, and what is written for them.
const ESCAPES: [(&str, &str); 4] = [("%", "%p"), (" ", "%s"), ("\n", "%n"), ("\r", "%r")];

impl Input for String {
    fn write(&self, text: &mut String) {
        *text += &ESCAPES.iter().fold(self.clone(), |word, (raw, code)| word.replace(raw, code));
        text.push(' ');
    }

    fn read(reader: &mut Reader) -> Self {
        let word = reader.word().to_string();
        ESCAPES.iter().rev().fold(word, |word, (raw, code)| word.replace(code, raw))
    }

    fn literal(&self) -> String {
        format!("String::from({self:?})")
    }
}

impl Input for &'static str {
    fn write(&self, text: &mut String) {
        self.to_string().write(text);
    }

    fn read(reader: &mut Reader) -> Self {
        reader.borrowed()
    }

    fn literal(&self) -> String {
        self.to_string().literal()
    }
}

impl<T: Input> Input for Vec<T> {
    fn write(&self, text: &mut String) {
        self.len().write(text);
        self.iter().for_each(|item| item.write(text));
    }

    fn read(reader: &mut Reader) -> Self {
        (0..reader.value::<usize>()).map(|_| reader.value()).collect()
    }

    fn literal(&self) -> String {
        format!("vec![{}]", self.iter().map(T::literal).collect::<Vec<_>>().join(", "))
    }
}

impl<T: Input> Input for Option<T> {
    fn write(&self, text: &mut String) {
        self.is_some().write(text);
        self.iter().for_each(|item| item.write(text));
    }

    fn read(reader: &mut Reader) -> Self {
        reader.value::<bool>().then(|| reader.value())
    }

    fn literal(&self) -> String {
        self.as_ref().map_or("None".to_string(), |item| format!("Some({})", item.literal()))
    }
}

macro_rules! tuple {
    ($($type:ident $place:tt),*) => {
        impl<$($type: Input),*> Input for ($($type,)*) {
            fn write(&self, text: &mut String) {
                $(self.$place.write(text);)*
            }

            fn read(reader: &mut Reader) -> Self {
                ($(reader.value::<$type>(),)*)
            }

            fn literal(&self) -> String {
                format!("({})", self.members().join(", "))
            }

            fn members(&self) -> Vec<String> {
                vec![$(self.$place.literal()),*]
            }
        }
    };
}
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
