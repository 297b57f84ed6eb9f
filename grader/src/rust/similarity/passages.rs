//! The words that two submissions' comments really share.
//!
//! Any three words in a row count towards a score. To be shown as shared, they must be a whole
//! comment in both, or part of a longer passage, and then only that passage is shown.

use std::collections::HashSet;
use std::ops::Range;

/// Fewer words in a row than this are often the same by chance.
const FEWEST_WORDS: usize = 5;

/// One comment of a submission.
pub struct Comment {
    /// The place of its file among the submission's Rust files.
    file: usize,
    /// In lower case.
    words: Vec<String>,
    /// Where each word is in the file, in bytes.
    spans: Vec<Range<usize>>,
}

impl Comment {
    /// `span` is where the comment is in `text`, which is all of its file.
    pub fn new(file: usize, text: &str, span: Range<usize>) -> Self {
        let (mut words, mut spans, mut start) = (Vec::new(), Vec::new(), span.start);
        let is_a_break = |letter: char| !letter.is_alphanumeric();
        for piece in text.get(span).unwrap_or_default().split_inclusive(is_a_break) {
            let word = piece.trim_end_matches(is_a_break);
            if !word.is_empty() {
                words.push(word.to_lowercase());
                spans.push(start..start + word.len());
            }
            start += piece.len();
        }
        Self { file, words, spans }
    }

    /// The runs of words that are long enough to count. A short comment is one run.
    fn runs(&self) -> std::slice::Windows<'_, String> {
        self.words.windows(self.words.len().clamp(1, FEWEST_WORDS))
    }
}

/// Words in a row of one comment.
pub struct Passage {
    pub file: usize,
    pub span: Range<usize>,
}

/// The passages of `own` that are in `others` too.
pub fn shared(own: &[Comment], others: &[Comment]) -> Vec<Passage> {
    let theirs: HashSet<&[String]> = others.iter().flat_map(Comment::runs).collect();
    let mut passages: Vec<Passage> = Vec::new();
    for comment in own {
        for (first, run) in comment.runs().enumerate().filter(|(_, run)| theirs.contains(run)) {
            let span = comment.spans[first].start..comment.spans[first + run.len() - 1].end;
            match passages.last_mut() {
                Some(last) if last.file == comment.file && last.span.contains(&span.start) => {
                    last.span.end = span.end;
                }
                _ => passages.push(Passage { file: comment.file, span }),
            }
        }
    }
    passages
}
