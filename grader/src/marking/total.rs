//! The total: what was earned, less penalties, less deductions, never below 0, and then the cap.

use rust_decimal::{Decimal, RoundingStrategy};
use serde::Serialize;

use super::marked::{Marked, Status};

/// One line of the arithmetic. The lines add up to the total exactly.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Step {
    /// Such as "for tests" or "in penalties": it follows the number.
    pub label: String,
    /// Negative for what comes off.
    pub marks: Decimal,
    /// `None` for what was earned or taken off.
    pub adjustment: Option<Adjustment>,
}

impl Step {
    fn of(label: &str, marks: Decimal) -> Self {
        Self { label: label.into(), marks: marks.normalize(), adjustment: None }
    }
}

/// A reason why the total is not simply what was earned, less what was taken off.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Adjustment {
    Floor,
    Cap,
    Rounding,
    SetTotal,
}

/// The only place where a mark is rounded. A total that was set is taken as it is.
pub fn add_up(marked: &mut Marked, decimals: u32) {
    let worked_out = || {
        let total = rounded(marked.within_bounds(), decimals);
        (marked.status != Status::GraderError)
            .then(|| marked.cap.map_or(total, |cap| total.min(cap)))
    };
    marked.total = marked.set_total.or_else(worked_out).map(|total| total.normalize());
}

/// A half goes up.
pub fn rounded(number: Decimal, decimals: u32) -> Decimal {
    number.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero).normalize()
}

impl Marked {
    pub fn for_tests(&self) -> Decimal {
        self.tests.iter().map(|test| test.marks).sum::<Decimal>().normalize()
    }

    /// A criterion that is not marked yet adds nothing.
    pub fn for_criteria(&self) -> Decimal {
        self.criteria.iter().filter_map(|criterion| criterion.marks).sum::<Decimal>().normalize()
    }

    pub fn for_penalties(&self) -> Decimal {
        self.penalties.iter().map(|penalty| penalty.marks).sum::<Decimal>().normalize()
    }

    pub fn for_deductions(&self) -> Decimal {
        self.deductions.iter().map(|deduction| deduction.marks).sum::<Decimal>().normalize()
    }

    /// What a cap, a set total, the floor of 0 and rounding come to together.
    pub fn for_adjustments(&self) -> Decimal {
        self.total.map_or(Decimal::ZERO, |total| (total - self.exact()).normalize())
    }

    /// How the total comes about. Empty if there is none.
    pub fn arithmetic(&self) -> Vec<Step> {
        let Some(total) = self.total else { return Vec::new() };
        let adjust =
            |kind, label: &str, marks| Step { adjustment: Some(kind), ..Step::of(label, marks) };
        let (exact, bounded) = (self.exact(), self.within_bounds());
        let floored = exact.max(Decimal::ZERO);
        let adjustments = if self.set_total.is_some() {
            let label = "to reach the total that your instructor set";
            vec![adjust(Adjustment::SetTotal, label, total - exact)]
        } else {
            let above_cap = format!("above the cap of {}", self.cap.unwrap_or_default());
            vec![
                adjust(Adjustment::Floor, "because no total is below 0", floored - exact),
                adjust(Adjustment::Cap, &above_cap, bounded - floored),
                adjust(Adjustment::Rounding, "in rounding", total - bounded),
            ]
        };
        let mut steps = self.terms();
        steps.extend(adjustments.into_iter().filter(|step| !step.marks.is_zero()));
        steps
    }

    /// What was earned and what was taken off, beginning with the tests.
    fn terms(&self) -> Vec<Step> {
        let mut steps = vec![Step::of("for tests", self.for_tests())];
        steps.extend((!self.style.max.is_zero()).then(|| Step::of("for style", self.style.marks)));
        for criterion in &self.criteria {
            let label = format!("for {}", criterion.name);
            steps.extend(criterion.marks.map(|marks| Step::of(&label, marks)));
        }
        let taken_off = [
            Step::of("in penalties", -self.for_penalties()),
            Step::of("in deductions", -self.for_deductions()),
        ];
        steps.extend(taken_off.into_iter().filter(|step| !step.marks.is_zero()));
        steps
    }

    /// How the total comes about, in a line.
    pub fn sum(&self) -> String {
        let Some(total) = self.total else {
            return "Not marked, through a fault of the grader's.".to_string();
        };
        let mut line = String::new();
        for Step { label, marks, .. } in self.terms() {
            if !line.is_empty() {
                line += if marks < Decimal::ZERO { " - " } else { " + " };
            }
            line += &format!("{} {label}", marks.abs());
        }
        let exact = self.exact();
        let then = match exact {
            _ if exact == total => String::new(),
            _ if self.set_total.is_some() => format!("{exact}, which your instructor has set to "),
            _ if exact.is_sign_negative() => format!("{exact}, which counts as "),
            _ if self.cap == Some(total) && exact > total => format!("{exact}, capped at "),
            _ if self.cap.is_some_and(|cap| exact > cap) => {
                format!("{exact}, capped and rounded to ")
            }
            _ => format!("{exact}, rounded to "),
        };
        format!("{line} = {then}{total} out of {}", self.max)
    }

    /// What was earned, less what comes off.
    pub(super) fn exact(&self) -> Decimal {
        let earned = self.for_tests() + self.style.marks + self.for_criteria();
        (earned - self.for_penalties() - self.for_deductions()).normalize()
    }

    /// The total before it is rounded or set.
    pub(super) fn within_bounds(&self) -> Decimal {
        let floored = self.exact().max(Decimal::ZERO);
        self.cap.map_or(floored, |cap| floored.min(cap))
    }
}
