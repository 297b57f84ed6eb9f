//! The two programs that reading a submission has to start.

use anyhow::Result;

/// The grader runs them in its sandbox, and the students' checker runs them as they are.
pub trait Programs {
    /// What this very program prints for `reading::COMMAND`. `None` if it fails.
    fn parser(&self, input: &[u8]) -> Result<Option<Vec<u8>>>;

    /// What rustfmt prints, with `settings` as its `rustfmt.toml`. `None` unless it ends with 0, or
    /// with 1, which it does where it has done its work but could not mend some line.
    fn rustfmt(&self, settings: &str, input: &str) -> Result<Option<String>>;

    /// Fails if the disk is full, in which case a program's failure says nothing of the text.
    fn check_room(&self) -> Result<()>;
}
