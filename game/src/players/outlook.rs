//! How the tiles that are still to come change the value of a leave.
//! Each constant is the best that was found in thousands of paired games of `strong` against itself.

use super::leaves::Leaves;
use crate::engine::{LeaveValues, POINT, RACK_SIZE, Rack, View};

/// Of every hundred tiles in a full set.
const VOWELS: i32 = 42;
/// For each tile drawn, in thousandths: what a vowel too many costs if one in a hundred more is unseen.
const BALANCE: i32 = 55;
/// For each tile drawn, in hundredths: how much the mean leave value of an unseen tile counts.
const QUALITY: i32 = 80;

/// Whoever empties the bag shows the other player their rack, and may be left with what they keep.
const FOR_EMPTYING: i32 = -7 * POINT;
const FOR_EACH_POINT_KEPT: i32 = -POINT / 2;
/// To leave up to three tiles makes the other player empty it.
const FOR_LEAVING_A_FEW: i32 = 2 * POINT;

/// `leave_values` is for the parts of `rack`, which is the rack in `view` or a part of it.
pub fn adjust(leave_values: &mut LeaveValues, rack: &Rack, view: &View, leaves: &Leaves) {
    let mean = |sum: i32| sum / view.unseen.len().max(1) as i32;
    let values = view.unseen.iter().map(|tile| leaves.0[usize::from(tile.letter())]);
    let quality = mean(values.sum()) * QUALITY / 100;
    let extra_vowels =
        mean(view.unseen.iter().map(|tile| 100 * i32::from(tile.is_vowel())).sum()) - VOWELS;

    // For each part: its size, its vowels beyond the usual share in hundredths, and its value.
    let mut parts = [(0, 0, 0); 1 << RACK_SIZE];
    for (place, tile) in rack.tiles().iter().enumerate() {
        let lean = if tile.is_blank() { 0 } else { 100 * i32::from(tile.is_vowel()) - VOWELS };
        for without in 0..1 << place {
            let (size, vowels, value) = parts[without];
            parts[without | 1 << place] = (size + 1, vowels + lean, value + tile.value());
        }
    }
    for (leave_value, &(size, vowels, value)) in
        leave_values.0.iter_mut().zip(&parts[..1 << rack.len()])
    {
        let drawn = view.rack.len().saturating_sub(size).min(view.in_bag);
        *leave_value += match view.in_bag - drawn {
            0 => FOR_EMPTYING + FOR_EACH_POINT_KEPT * value - *leave_value / 4,
            1..=3 => FOR_LEAVING_A_FEW,
            _ => 0,
        };
        *leave_value += drawn as i32 * (quality - extra_vowels * vowels * BALANCE / 1000);
    }
}
