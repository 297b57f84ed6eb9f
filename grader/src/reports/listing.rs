//! A source file as HTML: numbered and coloured, with notes below their lines and matches marked.

use std::ops::Range;

use super::html::{escape, prose};
use crate::common::sources;
use crate::source::{self, TokenKind};

/// No honest file is as long, and a page must stay quick to open.
pub const MOST_BYTES: usize = 60_000;

#[derive(Default)]
pub struct Listing<'a> {
    /// If there is one, line 7 has the id `anchor-7`.
    pub anchor: Option<&'a str>,
    /// Each with its line.
    pub notes: &'a [(usize, String)],
    /// A marker's, which are set apart from the grader's notes.
    pub comments: &'a [(usize, String)],
    /// In bytes, and in order.
    pub marked: &'a [Range<usize>],
}

/// What is shown of a file.
pub fn start_of(text: &str) -> &str {
    if sources::is_binary(text) {
        return "";
    }
    let end = (0..=text.len().min(MOST_BYTES)).rev().find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

impl Listing<'_> {
    /// The remarks of earlier feedback are left out. The other lines keep their numbers.
    pub fn of(&self, whole: &str) -> String {
        let mut html = String::from("<div class=\"listing\">");
        let old_remarks = source::remark_lines(start_of(whole));
        for (number, line) in (1..).zip(self.lines(whole)) {
            let mut noted = self.notes.iter().chain(self.comments);
            if old_remarks.contains(&number) && noted.all(|(line, _)| *line != number) {
                continue;
            }
            html += &format!("<div data-line=\"{number}\"");
            if let Some(anchor) = self.anchor {
                html += " id=\"";
                escape(&format!("{anchor}-{number}"), &mut html);
                html.push('"');
            }
            html.extend([">", &line, "</div>"]);
            for (class, notes) in [("hint", self.notes), ("hint personal", self.comments)] {
                for (_, note) in notes.iter().filter(|(line, _)| *line == number) {
                    html += &format!("<p class=\"{class}\">{}</p>", prose(note));
                }
            }
        }
        if sources::is_binary(whole) {
            html += "<p class=\"hint\">This file is not text.</p>";
        } else if start_of(whole).len() < whole.len() {
            html += "<p class=\"hint\">The rest is too long to show.</p>";
        }
        html + "</div>"
    }

    /// The HTML of each line that is shown, with no number and no notes.
    pub fn lines(&self, whole: &str) -> Vec<String> {
        let text = start_of(whole);
        let mut tags = vec![""; text.len()];
        for token in source::tokens(text) {
            tags[token.start..token.end()].fill(match token.kind {
                TokenKind::Comment => "i",
                TokenKind::Literal => "span",
                TokenKind::Word if source::is_keyword(token.text) => "b",
                _ => "",
            });
        }
        let mut is_marked = vec![false; text.len()];
        for range in self.marked.iter().filter(|range| range.start < text.len()) {
            is_marked[range.start..range.end.min(text.len())].fill(true);
        }

        let (mut lines, mut start) = (Vec::new(), 0);
        for line in text.split_terminator('\n') {
            let mut html = String::new();
            let (end, indented) =
                (start + line.len(), start + line.len() - line.trim_start().len());
            let look = |at: usize| (tags[at], is_marked[at] && at >= indented);
            while start < end {
                let (tag, is_marked) = look(start);
                let stop = (start..end).find(|&at| look(at) != (tag, is_marked)).unwrap_or(end);
                let around = [if is_marked { "mark" } else { "" }, tag];
                let around = around.iter().filter(|tag| !tag.is_empty());
                around.clone().for_each(|tag| html.extend(["<", tag, ">"]));
                escape(&text[start..stop], &mut html);
                around.rev().for_each(|tag| html.extend(["</", tag, ">"]));
                start = stop;
            }
            start += 1;
            lines.push(html);
        }
        lines
    }
}
