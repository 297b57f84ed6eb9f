//! With the bag empty, a leave is worth just what it can score in later turns.

use super::ending::at_the_end;
use crate::engine::{LeaveValues, POINT, Play, RACK_SIZE, Rack};

/// About what the other player's turn scores, and so what each further turn of a plan costs.
const USUAL_REPLY: i32 = 25;

/// The best of `plays` for each leave.
pub fn by_leave(plays: &[Play]) -> [Option<Play>; 1 << RACK_SIZE] {
    let mut by_leave: [Option<Play>; _] = [None; 1 << RACK_SIZE];
    for &play in plays {
        let best = &mut by_leave[usize::from(play.leave) % (1 << RACK_SIZE)];
        if best.is_none_or(|best| play.score > best.score) {
            *best = Some(play);
        }
    }
    by_leave
}

/// Each leave's value, going by what its tiles can score as the board is now.
pub fn leave_values(by_leave: &[Option<Play>], rack: &Rack, others: i32) -> LeaveValues {
    let (all, LeaveValues(mut values)) = ((1_usize << rack.len()) - 1, at_the_end(rack, others));
    let gain = |used: usize| {
        let play = by_leave[all ^ usize::from(rack.first_places(used as u8))]?;
        Some((play.score - USUAL_REPLY) * POINT)
    };
    let gains: Vec<Option<i32>> = (0..=all).map(gain).collect();
    for leave in 1..=all {
        let next_smaller = |used: &usize| Some((used - 1) & leave).filter(|&used| used != 0);
        let parts = std::iter::successors(Some(leave), next_smaller);
        let value = |used: usize| Some(gains[used]? + values[leave ^ used]);
        values[leave] = parts.filter_map(value).fold(values[leave], i32::max);
    }
    LeaveValues(values)
}
