//! Source text as a flat list of tokens.

use rustc_lexer::{LiteralKind, TokenKind as Lexed};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Literal,
    Comment,
    /// One character of punctuation, or a lifetime.
    Mark,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// In bytes from the start of the file.
    pub start: usize,
    pub line: usize,
    /// The white space before it, if it is the first on its line.
    pub indent: Option<usize>,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "{" | "(" | "[")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, "}" | ")" | "]")
    }

    pub fn is_the_partner_of(&self, opening: &str) -> bool {
        matches!((opening, self.text), ("{", "}") | ("(", ")") | ("[", "]"))
    }

    /// A string or a comment that is never closed.
    pub fn is_cut_short(&self) -> bool {
        let is_an_open_string = self.text.starts_with('"') && !self.text[1..].contains('"');
        is_an_open_string || (self.kind == TokenKind::Literal && self.text.starts_with("/*"))
    }

    /// A comment that documents what follows it.
    pub fn is_outer_doc(&self) -> bool {
        let starts = |with, but_not| self.text.starts_with(with) && !self.text.starts_with(but_not);
        starts("///", "////") || starts("/**", "/***")
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (tokens, all_closed) = lex(text, false);
    // One missing quote turns the rest of a file inside out. Then no string may leave its line.
    if all_closed { tokens } else { lex(text, true).0 }
}

/// The tokens that are not comments.
pub fn code(text: &str) -> Vec<Token<'_>> {
    let mut tokens = tokens(text);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    tokens
}

/// The names and keywords in a text, with repeats.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).into_iter().filter(|token| token.kind == TokenKind::Word).map(|token| token.text)
}

/// The same code with no comments, and with one space wherever it had any.
pub fn one_line(text: &str) -> String {
    let (mut line, mut end) = (String::new(), None);
    for token in code(text) {
        line.extend(end.is_some_and(|end| end < token.start).then_some(' '));
        line += token.text;
        end = Some(token.end());
    }
    line
}

fn lex(text: &str, one_line_strings: bool) -> (Vec<Token<'_>>, bool) {
    let (mut tokens, mut all_closed) = (Vec::new(), true);
    let (mut start, mut line, mut indent) = (0, 1, Some(0));
    while start < text.len() {
        let lexed = rustc_lexer::first_token(&text[start..]);
        let mut piece = &text[start..start + lexed.len];
        let kind = match lexed.kind {
            Lexed::Whitespace => None,
            // Like a string that is never closed, it is held to its own line.
            Lexed::BlockComment { terminated: false } => {
                piece = piece.split('\n').next().unwrap_or(piece);
                Some(TokenKind::Literal)
            }
            Lexed::LineComment | Lexed::BlockComment { .. } => Some(TokenKind::Comment),
            Lexed::Ident | Lexed::RawIdent => Some(TokenKind::Word),
            Lexed::Literal { kind, .. } => {
                all_closed &= !matches!(kind, LiteralKind::Str { terminated: false });
                let is_open = piece.contains('\n') || start + piece.len() == text.len();
                if one_line_strings && is_open {
                    piece = piece.lines().next().unwrap_or(piece);
                    // These braces end a function that is written on one line.
                    while let Some(rest) = piece.trim_end().strip_suffix(" }") {
                        piece = rest;
                    }
                }
                Some(TokenKind::Literal)
            }
            _ => Some(TokenKind::Mark),
        };
        if let Some(kind) = kind {
            tokens.push(Token { kind, text: piece, start, line, indent: indent.take() });
        } else if piece.contains('\n') || start == 0 {
            let leading = piece.rsplit('\n').next().unwrap_or_default();
            indent = Some(leading.chars().map(|space| if space == '\t' { 4 } else { 1 }).sum());
        }
        line += piece.matches('\n').count();
        start += piece.len();
    }
    (tokens, all_closed)
}

/// Whether every bracket is closed by one of its own kind, and every string by a quote.
pub fn is_balanced(tokens: &[Token]) -> bool {
    let mut open = Vec::new();
    for token in tokens {
        if token.opens() {
            open.push(token.text);
        } else if token.is_cut_short()
            || (token.closes() && !token.is_the_partner_of(open.pop().unwrap_or_default()))
        {
            return false;
        }
    }
    open.is_empty()
}

pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "as" | "break"
            | "const"
            | "continue"
            | "crate"
            | "dyn"
            | "else"
            | "enum"
            | "false"
            | "fn"
            | "for"
            | "if"
            | "impl"
            | "in"
            | "let"
            | "loop"
            | "match"
            | "mod"
            | "move"
            | "mut"
            | "pub"
            | "ref"
            | "return"
            | "self"
            | "Self"
            | "static"
            | "struct"
            | "super"
            | "trait"
            | "true"
            | "type"
            | "unsafe"
            | "use"
            | "where"
            | "while"
    )
}
