//! The hidden files that the grader keeps beside a course's own.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Sidecar {
    /// Which assignment the file is for.
    Claim,
    /// Which work each of its overrides is for.
    Seen,
}

impl Sidecar {
    pub const ALL: [Self; 2] = [Self::Claim, Self::Seen];

    pub fn beside(self, file: &Path) -> PathBuf {
        let ending = match self {
            Self::Claim => "assignment",
            Self::Seen => "seen",
        };
        file.with_file_name(format!(".{}.{ending}", file.file_name().unwrap_or_default().display()))
    }
}
