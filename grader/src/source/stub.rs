//! Bodies that fit any signature: `todo!` for the starter, and stubs for code that does not compile.

use super::{Token, code};

/// How the message of a stub's panic begins. The harness looks for the same words.
const MARK: &str = "replaced by the grader: ";

/// An expression that reports being reached. It panics, because a `const fn` can do little else.
pub fn call(name: &str) -> String {
    let name: String = name.chars().filter(|mark| !"{}\"\\".contains(*mark)).collect();
    format!("panic!(\"{MARK}{name}\")")
}

/// A stub as the body of a function with this signature, on one line.
pub fn body(signature: &str, name: &str) -> String {
    match value_for(signature) {
        Some(value) => format!("{{ {}; {value} }}", call(name)),
        None => format!("{{ {} }}", call(name)),
    }
}

/// The name of the stub that panics with this message.
pub fn name_of(message: &str) -> Option<&str> {
    message.strip_prefix(MARK)
}

pub fn is_in(text: &str) -> bool {
    text.contains(MARK)
}

/// The name of the stub whose panic `text` tells of.
pub fn name_in(text: &str) -> Option<&str> {
    let told = text.lines().find_map(|line| line.split_once(&format!("message: {MARK}")));
    told.map(|(_, name)| name.trim())
}

/// A function that returns `impl Trait` does not compile until it has a value of some such type.
pub fn value_for(signature: &str) -> Option<String> {
    let tokens = code(signature);
    let parameters =
        (0..tokens.len()).find(|&index| tokens[index].text == "fn").and_then(|start| {
            let mut depth = 0;
            (start + 1..tokens.len()).find(|&index| {
                depth += angle(&tokens, index);
                depth == 0 && tokens[index].text == "("
            })
        })?;
    let returned = &tokens[parameters + super::group_length(&tokens[parameters..])..];
    let opaque = returned.iter().position(|token| token.text == "impl")?;
    let value = value_of(&returned[opaque + 1..])?;
    let wrap = |value, token: &Token| match token.text {
        "Option" => format!("Some({value})"),
        "Result" => format!("Ok({value})"),
        "Vec" => format!("vec![{value}]"),
        "Box" => format!("Box::new({value})"),
        _ => value,
    };
    Some(returned[..opaque].iter().rev().fold(value, wrap))
}

/// How a token changes the depth of angle brackets.
fn angle(tokens: &[Token], index: usize) -> i32 {
    let is_an_arrow = index > 0 && tokens[index - 1].text == "-";
    i32::from(tokens[index].text == "<") - i32::from(tokens[index].text == ">" && !is_an_arrow)
}

/// A value that has the first trait of `bounds` that we know.
fn value_of(bounds: &[Token]) -> Option<String> {
    (0..bounds.len()).find_map(|index| {
        let rest = &bounds[index + 1..];
        let value = match bounds[index].text {
            "Iterator"
            | "IntoIterator"
            | "DoubleEndedIterator"
            | "ExactSizeIterator"
            | "FusedIterator" => "::std::iter::empty()",
            "Fn" | "FnMut" | "FnOnce" => return Some(closure(rest)),
            "Read" | "BufRead" => "::std::io::empty()",
            "Write" => "::std::io::sink()",
            "Future" => "async { loop {} }",
            "Error" => "::std::fmt::Error",
            "Display" | "Debug" | "ToString" | "AsRef" | "Into" => "String::new()",
            _ => return None,
        };
        Some(value.to_string())
    })
}

/// A closure with as many parameters as the brackets at the start of `tokens` hold.
fn closure(tokens: &[Token]) -> String {
    let inside = tokens.get(1..super::group_length(tokens).saturating_sub(1)).unwrap_or_default();
    let mut depth = 0;
    let is_a_separator = |&index: &usize| {
        let token = &inside[index];
        depth += angle(inside, index) + i32::from(token.opens()) - i32::from(token.closes());
        depth == 0 && token.text == "," && index + 1 < inside.len()
    };
    let count = (0..inside.len()).filter(is_a_separator).count() + usize::from(!inside.is_empty());
    format!("|{}| loop {{}}", vec!["_"; count].join(", "))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("fn f(x: impl Read) -> u8", None)]
    #[case("fn f<F: Fn(u8) -> u8>(x: F) -> impl Iterator<Item = u8>", Some("::std::iter::empty()"))]
    #[case("fn f() -> Option<impl Fn(Map<A, B>, u8) -> u8>", Some("Some(|_, _| loop {})"))]
    fn an_opaque_type_gets_a_value(#[case] signature: &str, #[case] value: Option<&str>) {
        assert_eq!(super::value_for(signature).as_deref(), value);
    }
}
