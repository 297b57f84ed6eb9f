//! The course file: secret, marks, penalties, dates and limits. It knows nothing of submissions.

mod categories;
mod criteria;
mod file;
mod identity;
mod late;
mod limits;
mod scheme;
mod sidecar;
mod submissions;
mod upgrade;
mod weights;

pub use categories::{Penalty, StyleArea};
pub use criteria::Criterion;
pub use file::{Course, CourseFile, FILE_NAME, new_secret, secret_in};
pub use identity::AssignmentIdentity;
pub use late::{DATE_ORDER_ADVICE, Late};
pub use limits::{Limits, Seconds};
pub use scheme::{Marks, Penalties, Scheme};
pub use sidecar::Sidecar;
pub use submissions::{Attempt, OVERRIDES, Submissions};
