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
pub struct Returned {
    /// What the platform tells its reader by. Two submissions must never share one.
    pub recipient: String,
    /// Its path in the zip.
    pub name: String,
    pub content: Content,
}

/// The files for one submission, or why it can have none.
pub type Replies = Result<Vec<Returned>, &'static str>;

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
    /// The same as a tar, for one who uploaded that.
    Tar {
        is_gzipped: bool,
    },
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
            Self::Bundle => return archive::zip(&bundle(title, marked)?),
            Self::Tar { is_gzipped } => return archive::tar(&bundle(title, marked)?, *is_gzipped),
        };
        Ok(text.into_bytes())
    }
}

/// Each name with its text.
fn bundle<'m>(title: &str, marked: &'m Marked) -> Result<Vec<(&'m str, String)>> {
    let annotate = |(path, _)| (path, annotated::file(title, marked, path, Some(PAGE)));
    let page = (PAGE, student::page(title, marked)?);
    Ok([page].into_iter().chain(marked.sources.rust().map(annotate)).collect())
}

/// A name that is one part of a path, whoever unpacks it.
pub fn one_part(name: &str) -> String {
    name.replace(|mark: char| mark.is_control() || "/\\".contains(mark), " ")
}
