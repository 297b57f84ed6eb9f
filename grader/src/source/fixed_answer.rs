//! Bodies that give one answer whatever they are asked, such as `{ let _ = self; Vec::new() }`.

use super::outline::group_length;
use super::tokens::{Token, TokenKind, code, is_keyword};

const PRINTS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];
/// These end a function with no answer at all.
const GIVING_UP: [&str; 4] = ["todo", "unimplemented", "panic", "unreachable"];
/// With one of these, a statement may decide the answer, or is at least an attempt to.
const CONTROL: [&str; 8] = ["?", "return", "else", "if", "match", "for", "while", "loop"];
/// `Vec::new()` is always the same. The `new` of a student's own type may not be.
const CONTAINERS: [&str; 10] = [
    "Vec",
    "VecDeque",
    "String",
    "Box",
    "HashMap",
    "HashSet",
    "BTreeMap",
    "BTreeSet",
    "BinaryHeap",
    "LinkedList",
];

/// Whether a function does nothing with what it is given. `body` has its braces.
pub fn gives_a_fixed_answer(signature: &str, body: &str) -> bool {
    let (signature, body) = (code(signature), code(body));
    // Where a function is called for its effects, any call in it may be the work.
    let has_effects = signature.iter().any(|token| token.text == "mut")
        || !signature.windows(2).any(|pair| pair[0].text == "-" && pair[1].text == ">");
    let mut fixed: Vec<&str> = Vec::new();
    let mut rest = body.get(1..body.len().saturating_sub(1)).unwrap_or_default();
    while let Some(first) = rest.first() {
        let length = length_before(rest, ";");
        let statement = &rest[..length];
        if is_a_call_of(&GIVING_UP, statement) {
            return true;
        } else if first.text == "return" {
            return is_fixed(statement, &fixed);
        } else if is_a_call_of(&PRINTS, statement) {
            if has_effects && !is_fixed(&statement[2..], &fixed) {
                return false;
            }
        } else if length == rest.len() {
            return is_fixed(statement, &fixed);
        } else if !leaves_the_answer_fixed(statement, has_effects, &mut fixed) {
            return false;
        }
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    true
}

/// Whether a body has a `println!` or the like.
pub fn prints(body: &str) -> bool {
    code(body).windows(2).any(|pair| is_a_call_of(&PRINTS, pair))
}

/// Also keeps `fixed` up to date: the variables that hold a fixed value.
fn leaves_the_answer_fixed<'a>(
    statement: &[Token<'a>],
    has_effects: bool,
    fixed: &mut Vec<&'a str>,
) -> bool {
    let is_a_binding = statement.first().is_some_and(|first| ["let", "_"].contains(&first.text));
    let (pattern, value) = match is_a_binding {
        true => statement.split_at(length_before(statement, "=")),
        false => (&[][..], statement),
    };
    let pattern = pattern[..length_before(pattern, ":")].iter();
    let names = pattern.filter(|token| token.kind == TokenKind::Word).map(|token| token.text);
    if !value.is_empty() && is_fixed(value, fixed) {
        fixed.extend(names);
        return true;
    }
    let touched: Vec<&str> = names.chain(value.iter().map(|token| token.text)).collect();
    fixed.retain(|name| !touched.contains(name));
    let has = |marks: &[&str]| value.iter().any(|token| marks.contains(&token.text));
    let may_have_an_effect = has(&["(", "!"]) || (!is_a_binding && has(&["="]));
    !(has(&CONTROL) || (has_effects && may_have_an_effect))
}

/// Whether an expression is made only of literals, constants, empty containers and `fixed` variables.
fn is_fixed(tokens: &[Token], fixed: &[&str]) -> bool {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    tokens.iter().enumerate().all(|(index, token)| {
        let (word, before, next) = (token.text, text(index.wrapping_sub(1)), text(index + 1));
        match token.kind {
            // A format string may name a variable.
            TokenKind::Literal => {
                !word.split('{').skip(1).any(|rest| rest.starts_with(char::is_alphabetic))
            }
            TokenKind::Word if next == "!" && text(index + 2) != "=" => {
                ["vec", "format"].contains(&word)
            }
            // A static may change.
            TokenKind::Word if word.starts_with(char::is_uppercase) => next != ".",
            TokenKind::Word if before == ":" && text(index.wrapping_sub(2)) == ":" => {
                let is_of_a_container = tokens[..index]
                    .iter()
                    .rev()
                    .take(9)
                    .any(|owner| CONTAINERS.contains(&owner.text));
                next == ":" || is_of_a_container || ["default", "empty"].contains(&word)
            }
            TokenKind::Word => {
                let is_a_method = before == "." && text(index.wrapping_sub(2)) != ".";
                let is_a_type = before == "as" || (before == "<" && next == ">");
                let is_a_field_or_module = next == ":";
                (is_keyword(word) && word != "self")
                    || is_a_method
                    || is_a_type
                    || is_a_field_or_module
                    || fixed.contains(&word)
            }
            _ => true,
        }
    })
}

fn is_a_call_of(macros: &[&str], tokens: &[Token]) -> bool {
    matches!(tokens, [name, mark, ..] if macros.contains(&name.text) && mark.text == "!")
}

/// How many tokens come before the first `mark` that is in no brackets.
fn length_before(tokens: &[Token], mark: &str) -> usize {
    let mut index = 0;
    while let Some(token) = tokens.get(index).filter(|token| token.text != mark) {
        index += if token.opens() { group_length(&tokens[index..]) } else { 1 };
    }
    index
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const ASKS: &str = "fn answer(&self, key: u8) -> T";
    const CHANGES: &str = "fn change(&mut self, key: u8) -> T";
    const SHOWS: &str = "fn show(&self)";

    #[rstest]
    #[case(ASKS, "/* Soon. */ false")]
    #[case(ASKS, "return -1;")]
    #[case(ASKS, "return true; self.find(key)")]
    #[case(ASKS, "let _ = (self, key); std::vec::Vec::<u32>::new()")]
    #[case(ASKS, "self.all(); println!(\"{key}\"); String::new()")]
    #[case(ASKS, "let all = self.all(); Default::default()")]
    #[case(ASKS, "vec![\"AA\".to_string(), String::from(\"AB\")]")]
    #[case(ASKS, "let mut found: Vec<u8> = vec![]; found.sort(); found")]
    #[case(ASKS, "Err(Refusal { by: 0 })")]
    #[case(ASKS, "let _ = key; todo!()")]
    #[case(ASKS, "panic!(\"not done\")")]
    #[case(CHANGES, "let _ = key; Ok(())")]
    #[case(SHOWS, "let _ = self; println!(\"later\");")]
    fn an_answer_that_never_changes_is_found(#[case] signature: &str, #[case] body: &str) {
        assert!(gives_a_fixed_answer(signature, &format!("{{ {body} }}")));
    }

    #[rstest]
    #[case(ASKS, "self.key")]
    #[case(ASKS, "Self { key }")]
    #[case(ASKS, "key != 0")]
    #[case(ASKS, "(0..key).sum()")]
    #[case(ASKS, "format!(\"{key}\")")]
    #[case(ASKS, "Self { dice: [Die::new(), Die::new()] }")]
    #[case(ASKS, "NEXT.fetch_add(1, Relaxed)")]
    #[case(ASKS, "if key > 1 { return false; } true")]
    #[case(ASKS, "let Some(_) = self.find(key) else { return false }; true")]
    #[case(ASKS, "self.check(key)?; Ok(())")]
    #[case(ASKS, "let mut found = Vec::new(); self.fill(&mut found); found")]
    #[case(ASKS, "let found = 0; let found = self.find(key); found")]
    #[case(CHANGES, "self.keys.push(key); true")]
    #[case(CHANGES, "self.key = key; Ok(())")]
    #[case(SHOWS, "println!(\"{}\", self.key)")]
    fn short_work_is_still_work(#[case] signature: &str, #[case] body: &str) {
        assert!(!gives_a_fixed_answer(signature, &format!("{{ {body} }}")));
    }
}
