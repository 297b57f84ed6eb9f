//! What a submission may use. The course file's comments say what each limit covers.

use serde::{Deserialize, Serialize};

use crate::common::number::{positive, whole};

/// `[limits]` in the course file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(deserialize_with = "positive")]
    pub cpu_seconds: u32,
    #[serde(deserialize_with = "positive")]
    pub wall_seconds: u32,
    #[serde(deserialize_with = "positive")]
    pub test_seconds: u32,
    #[serde(deserialize_with = "whole::<_, 32, 1_000_000>")]
    pub memory_mb: u32,
    #[serde(deserialize_with = "whole::<_, 1, 10_000>")]
    pub threads: u32,
    #[serde(deserialize_with = "positive")]
    pub disk_mb: u32,
    /// Left out where it is the usual, so that what earlier releases stored still matches.
    #[serde(deserialize_with = "positive", skip_serializing_if = "is_the_usual_number_of_files")]
    pub files: u32,
    #[serde(deserialize_with = "whole::<_, 1, 16_384>")]
    pub output_kb: u32,
    #[serde(deserialize_with = "positive")]
    pub compile_seconds: u32,
    #[serde(deserialize_with = "whole::<_, 256, 1_000_000>")]
    pub compile_memory_mb: u32,
    #[serde(deserialize_with = "whole::<_, 1, 16_384>")]
    pub source_kb: u32,
    #[serde(deserialize_with = "positive")]
    pub archive_mb: u32,
    #[serde(deserialize_with = "positive")]
    pub archive_files: u32,
    #[serde(deserialize_with = "whole::<_, 1, 16>")]
    pub archive_depth: u32,
}

fn is_the_usual_number_of_files(files: &u32) -> bool {
    *files == Limits::default().files
}

impl Limits {
    /// Gradescope allows ten minutes, and gives nothing at all for a run that goes over.
    pub const SECONDS_ON_GRADESCOPE: u64 = 460;

    /// It allows 768 MB, of which the grader needs some.
    pub const MEGABYTES_ON_GRADESCOPE: u32 = 600;

    /// Every call then reads the real data files, which must not cost a slow solution its marks.
    pub(super) fn without_shortcuts(self) -> Self {
        Self { test_seconds: self.test_seconds.saturating_mul(10), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: 10,
            wall_seconds: 20,
            test_seconds: 300,
            memory_mb: 512,
            threads: 512,
            disk_mb: 16,
            files: 10_000,
            output_kb: 64,
            compile_seconds: 30,
            compile_memory_mb: 2048,
            source_kb: 512,
            archive_mb: 1024,
            archive_files: 20_000,
            archive_depth: 3,
        }
    }
}
