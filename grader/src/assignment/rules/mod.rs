//! The rules about the interface. A false accusation is the worse fault, so doubt acquits.

mod calls;
mod items;
mod paths;
mod types;

use crate::inspect::{Finding, Parsed};

pub fn findings(files: &[Parsed]) -> Vec<Finding> {
    let mut findings = calls::missing(files);
    for parsed in files {
        findings.extend(items::changes(parsed, &types::Types::new(parsed, files)));
        findings.extend(paths::hard_coded(parsed));
    }
    findings
}
