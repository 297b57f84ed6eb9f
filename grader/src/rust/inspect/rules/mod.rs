//! The rules that an assignment may set. A false accusation is worse than a missed fault,
//! so whatever is in doubt is not reported.

mod calls;
mod items;
mod members;
mod paths;
mod types;

use super::parsed::Parsed;
use crate::assignment::{Interface, Rules};
use crate::evidence::Finding;

/// Whether [`findings`] has anything to look for.
pub fn any_apply(rules: &Rules) -> bool {
    rules.interface || rules.paths || !rules.calls.is_empty()
}

pub fn findings(interface: &Interface, starter: &[Parsed], files: &[Parsed]) -> Vec<Finding> {
    let rules = &interface.rules;
    let mut findings = calls::missing(&rules.calls, starter, files);
    if rules.interface {
        findings.extend(files.iter().flat_map(|parsed| items::changes(starter, files, parsed)));
    }
    if rules.paths {
        findings.extend(paths::hard_coded(&interface.paths, starter, files));
    }
    findings
}
