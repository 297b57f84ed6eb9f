//! `strong`: the greatest equity, which is the score plus the value of the leave.

use super::bot::Bot;
use super::choice::{Candidate, Choice};
use super::ending::at_the_end;
use super::outlook;
use crate::engine::{Board, LeaveValues, POINT, RACK_SIZE, Rack, View};

impl Bot<'_> {
    /// Up to `wanted` choices by `strong`'s reckoning, best first. There is always at least one.
    pub fn candidates(&mut self, view: &View, wanted: usize) -> Vec<Candidate> {
        // An exchange that would end the game is no way to a better rack.
        let may_exchange = view.scoreless_left > view.players;
        let leave_values = self.leave_values_in_view(&view.rack, view);
        self.rank(&view.board, &view.rack, &leave_values, view.in_bag, may_exchange, wanted)
    }

    /// The best choice while the bag has tiles, with no regard to which they are.
    pub(crate) fn plain_best(&mut self, board: &Board, rack: &Rack, in_bag: usize) -> Candidate {
        self.rank(board, rack, &self.leaves.leave_values(rack), in_bag, true, 1)[0]
    }

    /// The equity of any turn, by the same reckoning.
    pub fn equity(&self, view: &View, score: i32, leave: &Rack) -> i64 {
        let leave_values = self.leave_values_in_view(leave, view);
        i64::from(score) * i64::from(POINT) + i64::from(leave_values.0[(1 << leave.len()) - 1])
    }

    fn rank(
        &mut self,
        board: &Board,
        rack: &Rack,
        leave_values: &LeaveValues,
        in_bag: usize,
        may_exchange: bool,
        wanted: usize,
    ) -> Vec<Candidate> {
        let plays = self.best(board, rack, leave_values, wanted);
        let mut found: Vec<Candidate> = plays
            .iter()
            .map(|play| Candidate {
                choice: Choice::Play(*play),
                equity: leave_values.equity(play),
            })
            .collect();

        let all = (1_usize << rack.len()) - 1;
        if in_bag >= RACK_SIZE && (may_exchange || found.is_empty()) {
            let leave = (0..all).max_by_key(|&leave| leave_values.0[leave]).unwrap_or(0);
            found.push(Candidate {
                choice: Choice::Exchange(leave as u8),
                equity: leave_values.0[leave].into(),
            });
            found.sort_by_key(|candidate| -candidate.equity);
            found.truncate(wanted.max(1));
        } else if found.is_empty() {
            found.push(Candidate { choice: Choice::Pass, equity: leave_values.0[all].into() });
        }
        found
    }

    fn leave_values_in_view(&self, rack: &Rack, view: &View) -> LeaveValues {
        if view.in_bag == 0 {
            return at_the_end(rack, view.unseen_value());
        }
        let mut leave_values = self.leaves.leave_values(rack);
        outlook::adjust(&mut leave_values, rack, view, self.leaves);
        leave_values
    }
}
