//! What a submission may use. The course file's comments say what each limit covers.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use crate::common::number::{positive, whole};

/// `[limits]` in the course file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub cpu_seconds: Seconds,
    pub wall_seconds: Seconds,
    pub test_seconds: Seconds,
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
    pub compile_seconds: Seconds,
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

/// A limit on time, which may have a fraction.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub f64);

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }

    /// "1 second", or "0.5 seconds".
    pub fn in_words(self) -> String {
        format!("{self} second{}", if self.to_string() == "1" { "" } else { "s" })
    }
}

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_sensible = (0.05..=1e6).contains(&number);
        is_sensible
            .then_some(Self(number))
            .ok_or(format!("{number} should be from 0.05 to 1000000"))
    }
}

impl Serialize for Seconds {
    /// A whole number has no `.0`, in a sheet or in a stored file.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.fract() == 0.0 {
            true => out.serialize_u64(self.0 as u64),
            false => out.serialize_f64(self.0),
        }
    }
}

impl std::fmt::Display for Seconds {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}", (self.0 * 1000.0).round() / 1000.0)
    }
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
        Self { test_seconds: Seconds(self.test_seconds.0 * 10.0), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: Seconds(10.0),
            wall_seconds: Seconds(20.0),
            test_seconds: Seconds(300.0),
            memory_mb: 512,
            threads: 512,
            disk_mb: 16,
            files: 10_000,
            output_kb: 64,
            compile_seconds: Seconds(30.0),
            compile_memory_mb: 2048,
            source_kb: 512,
            archive_mb: 1024,
            archive_files: 20_000,
            archive_depth: 3,
        }
    }
}
