//! Whether an ordinary word is meant as a name, to judge by the line that it is on.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// How much of the line is read on each side, in characters.
const REACH: usize = 120;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// "Author: ", "Written by " and the like.
static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?xi)(
            (authors?|name|student(\ number)?|\bid|partners?) \s*[:=] (\s*&str\s*=)? [\s"\[]*
            | (@author|thanks,?(\ to)?|copyright|\(c\)|©) \s+ ([0-9]{4}\ )?
            | (^[^a-z0-9]*|(written|made|done|submitted|solution|code|coded|created)\ ) by:? \s+
            | todo\(
        )$"#,
    )
});
static END_OF_CLAUSE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(\s*($|[.,;!)(<"&*0-9])| and | for )"#));
static MID_SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"((^|[ '’])\p{Ll}+|\p{L} ?[,&]|Hi|Hello|Dear|Ask|With|From| \p{Lu}\.) +$")
});
static ARTICLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(^| )(an?|the|each|every) +$"));
/// What follows a name that begins a sentence.
static OF_A_PERSON: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(['’]s|, | \p{Lu}\.| (wrote|helped|said|told|showed|suggested|and I)( |$))")
});
static REST_OF_A_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[\p{L}0-9_-]*\.(rs|zip|tar|tgz|gz|7z|rar|pdf|docx?|txt|md|png|jpe?g)($|[^a-z_(])")
});

/// Some words, with the rest of their line.
pub struct Context<'a> {
    before: &'a str,
    words: &'a str,
    after: &'a str,
}

impl<'a> Context<'a> {
    pub fn of(text: &'a str, place: &Range<usize>) -> Self {
        let (before, after) = (&text[..place.start], &text[place.end..]);
        let on_the_line = |&(_, character): &(usize, char)| character != '\n';
        let first = before.char_indices().rev().take(REACH).take_while(on_the_line).last();
        let last = after.char_indices().take(REACH).take_while(on_the_line).last();
        Self {
            before: first.map_or("", |(start, _)| &before[start..]),
            words: &text[place.clone()],
            after: last.map_or("", |(start, character)| &after[..start + character.len_utf8()]),
        }
    }

    /// As a name is written, and not as a word that is SHOUTED.
    pub fn has_a_capital(&self) -> bool {
        self.words.starts_with(char::is_uppercase) && self.words.contains(char::is_lowercase)
    }

    pub fn is_in_backticks(&self) -> bool {
        self.before.matches('`').count() % 2 == 1
    }

    /// The name, without its ending, of the file that the words are a part of.
    pub fn file_stem(&self) -> Option<String> {
        let (rest, _) = REST_OF_A_FILE.find(self.after)?.as_str().split_once('.')?;
        let mut earlier = self.before.rsplit(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        Some([earlier.next()?, self.words, rest].concat())
    }

    pub fn is_a_signature(&self) -> bool {
        SIGNATURE.is_match(self.before)
            && (self.has_a_capital() || END_OF_CLAUSE.is_match(self.after))
    }

    pub fn is_alone(&self) -> bool {
        ![self.before, self.after].iter().any(|side| side.contains(char::is_alphanumeric))
    }

    /// With a capital that the start of a sentence does not explain.
    pub fn is_a_proper_noun(&self) -> bool {
        let is_mid_sentence = MID_SENTENCE.is_match(self.before) && !ARTICLE.is_match(self.before);
        self.has_a_capital()
            && !self.after.starts_with(|next: char| next.is_alphanumeric() || "_:<".contains(next))
            && (is_mid_sentence || OF_A_PERSON.is_match(self.after))
    }
}
