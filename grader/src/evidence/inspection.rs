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
    /// Rules that may have been broken. Only a person can tell, and they cost nothing meanwhile.
    #[serde(default)]
    pub interface_doubts: Vec<String>,
    /// Whether the parser or rustfmt could not cope with some of the text.
    #[serde(default)]
    pub is_partly_unread: bool,
}

/// The verdict on one style mark.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Judgement {
    /// In steps of the mark.
    pub lost: u32,
    /// Empty if nothing was lost: what costs nothing is not held against anyone.
    pub findings: Vec<Finding>,
    /// What a person must judge, because the mark depends on it. It costs nothing meanwhile.
    pub doubts: Vec<String>,
}

impl Judgement {
    pub fn new(lost: usize, mut findings: Vec<Finding>) -> Self {
        findings.truncate(if lost == 0 { 0 } else { MOST_FINDINGS });
        Self { lost: lost.min(STEPS as usize) as u32, findings, doubts: Vec::new() }
    }
}

impl Inspection {
    /// Those about the interface, and about each style mark that `is_judged`, in no order.
    pub fn findings(&self, is_judged: [bool; 4]) -> Vec<Finding> {
        let of_style = self.judgements(is_judged).flat_map(|area| &area.findings);
        self.interface.iter().take(MOST_ABOUT_THE_INTERFACE).chain(of_style).cloned().collect()
    }

    /// Those about the interface, and about each style mark that `is_judged`. Each holds the mark.
    pub fn doubts(&self, is_judged: [bool; 4]) -> impl Iterator<Item = &String> {
        let has_marks_to_lose = self.effort.lost < STEPS;
        let of_style = self.judgements(is_judged.map(|is_judged| is_judged && has_marks_to_lose));
        self.interface_doubts.iter().chain(of_style.flat_map(|area| &area.doubts))
    }

    /// For work that compiles as it is, whose text is therefore Rust, whatever was made of it here.
    pub fn hold_if_unread(&self) -> Option<String> {
        let hold = "It compiles, but the grader could not read all of it for style and rules. \
                    Judge those yourself.";
        self.is_partly_unread.then(|| hold.to_string())
    }

    fn judgements(&self, is_judged: [bool; 4]) -> impl Iterator<Item = &Judgement> {
        let areas = self.style.iter().zip(is_judged).filter(|(_, is_judged)| *is_judged);
        areas.map(|(area, _)| area).chain(is_judged.contains(&true).then_some(&self.effort))
    }
}
