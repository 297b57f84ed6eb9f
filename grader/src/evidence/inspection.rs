//! What was found by reading a submission's text.

use serde::{Deserialize, Serialize};

use super::Finding;

/// A style mark falls in so many equal steps.
pub const STEPS: u32 = 5;

/// More findings of one kind teach nothing more.
const MOST_FINDINGS: usize = 12;
const MOST_ABOUT_THE_INTERFACE: usize = 20;

/// Empty where the assignment asks for no style marks and has no rules.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Inspection {
    pub interface: Vec<Finding>,
    /// Comments, names, formatting and conventions.
    pub style: [Judgement; 4],
    /// How much is still unwritten, which scales all four.
    pub effort: Judgement,
}

/// The verdict on one style mark.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Judgement {
    /// In steps of the mark.
    pub lost: u32,
    /// Empty if nothing was lost: what costs nothing is not held against anyone.
    pub findings: Vec<Finding>,
}

impl Judgement {
    pub fn new(lost: usize, mut findings: Vec<Finding>) -> Self {
        findings.truncate(if lost == 0 { 0 } else { MOST_FINDINGS });
        Self { lost: lost.min(STEPS as usize) as u32, findings }
    }
}

impl Inspection {
    /// Those about the interface, and about each style mark that `is_judged`, in no order.
    pub fn findings(&self, is_judged: [bool; 4]) -> Vec<Finding> {
        let areas = self.style.iter().zip(is_judged).filter(|(_, is_judged)| *is_judged);
        let effort = is_judged.contains(&true).then_some(&self.effort);
        let of_style = areas.map(|(area, _)| area).chain(effort).flat_map(|area| &area.findings);
        self.interface.iter().take(MOST_ABOUT_THE_INTERFACE).chain(of_style).cloned().collect()
    }
}
