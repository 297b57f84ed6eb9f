//! One file of feedback, before it is made.

use anyhow::Result;

use super::{annotated, archive};
use crate::marking::Marked;
use crate::reports::student;

/// What a student's page is called, where the platform lets us choose.
pub const PAGE: &str = "feedback.html";

/// Why a submission has no files, if the platform's names for it were never seen.
pub const NOT_IN_A_DOWNLOAD: &str = "Their work has not been marked from the platform's download";

/// A file in a platform's zip.
pub struct Reply {
    /// What the platform tells its reader by. Two submissions must never share one.
    pub recipient: String,
    /// Its path in the zip.
    pub name: String,
    pub content: Content,
}

/// The files for one submission, or why it can have none.
pub type Replies = Result<Vec<Reply>, &'static str>;

/// The forms that feedback can take.
pub enum Content {
    Page,
    PlainText,
    /// All of the plain text, as Rust comments.
    Comments,
    /// The student's file at `path`, with remarks below its lines. The rest of the feedback is at
    /// its top, unless it is in the file that is named `elsewhere`.
    Annotated {
        path: String,
        elsewhere: Option<String>,
    },
    /// A zip of the page and of each annotated file.
    Bundle,
}

impl Content {
    pub fn make(&self, title: &str, marked: &Marked) -> Result<Vec<u8>> {
        let text = match self {
            Self::Page => student::page(title, marked)?,
            Self::PlainText => student::plain(title, marked),
            Self::Comments => annotated::as_comments(&student::plain(title, marked)),
            Self::Annotated { path, elsewhere } => {
                annotated::file(title, marked, path, elsewhere.as_deref())
            }
            Self::Bundle => return bundle(title, marked),
        };
        Ok(text.into_bytes())
    }
}

fn bundle(title: &str, marked: &Marked) -> Result<Vec<u8>> {
    let mut files = vec![archive::compress(PAGE, student::page(title, marked)?.as_bytes())?];
    for (path, _) in marked.sources.rust() {
        let text = annotated::file(title, marked, path, Some(PAGE));
        files.push(archive::compress(path, text.as_bytes())?);
    }
    archive::join(files)
}

/// A name that is one part of a path, whoever unpacks it.
pub fn one_part(name: &str) -> String {
    name.replace(|mark: char| mark.is_control() || "/\\".contains(mark), " ")
}
