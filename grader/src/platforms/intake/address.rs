//! What a platform called a student's work, which is how it knows whose a file of feedback is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Where one submission's feedback goes. An output folder stores it, so that feedback can be
/// written again without the download, and so its fields keep their names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReturnAddress {
    /// The work did not come through a platform that takes files back.
    #[default]
    Unknown,
    /// The files of the last attempt. Canvas takes feedback only as a reply to one of them.
    Canvas(Vec<Attachment>),
    Moodle {
        /// A person's or a group's.
        name: String,
        /// A participant's or a group's. It is empty for the work of those who are in no group.
        number: String,
        /// What comes between `assignsubmission_file` and a file's name: `/`, or `_/` before
        /// Moodle 4.1, or `_` in a download without folders.
        separator: String,
    },
    /// The name of an upload's folder.
    Brightspace(String),
}

/// A file that a student uploaded to Canvas.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    /// All that Canvas put before the student's name for it: `quillada_LATE_4411_90001`.
    pub prefix: String,
    /// The student's name for it.
    pub file: String,
    /// Whether it is a zip or a tar, or a folder that someone has unpacked from one.
    pub is_zip: bool,
    /// The paths in the crate of the sources that were read from it.
    pub sources: Vec<String>,
}

impl ReturnAddress {
    pub fn is_known(&self) -> bool {
        *self != Self::Unknown
    }

    /// Adds what the name of another file of the same upload says.
    pub(super) fn add(&mut self, other: Self) {
        match (self, other) {
            (Self::Canvas(known), Self::Canvas(more)) => known.extend(more),
            (unknown @ Self::Unknown, other) => *unknown = other,
            _ => {}
        }
    }

    /// Notes which attachment each source is from. `origins` has their paths in the upload.
    pub(super) fn trace(&mut self, origins: &BTreeMap<String, String>) {
        let Self::Canvas(attachments) = self else { return };
        for (source, origin) in origins {
            let top = origin.split('/').next();
            if let Some(holder) = attachments.iter_mut().find(|one| Some(&*one.file) == top) {
                holder.sources.push(source.clone());
            }
        }
    }
}
