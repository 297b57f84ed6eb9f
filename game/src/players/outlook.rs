//! How the tiles that are still to come change the worth of those that are kept.

use super::closing::tune;
use super::leaves::Leaves;
use crate::engine::{Keeps, POINT, RACK_SIZE, Rack, View};

/// `keeps` is for the parts of `rack`, which is the rack in `view` or a part of it.
pub fn adjust(keeps: &mut Keeps, rack: &Rack, view: &View, leaves: &Leaves) {
    let unseen = view.unseen.len().max(1) as i32;
    let single = |tile: &crate::engine::Tile| leaves.0[usize::from(tile.letter())];
    let quality = view.unseen.iter().map(single).sum::<i32>() / unseen - tune(13);
    let vowels = view.unseen.iter().filter(|tile| tile.is_vowel()).count() as i32 * 100 / unseen - 42;
    let (mut kept_vowels, mut values) = ([0; 1 << RACK_SIZE], [0; 1 << RACK_SIZE]);
    for (place, tile) in rack.tiles().iter().enumerate() {
        let step = if tile.is_vowel() { 58 } else if tile.is_blank() { 0 } else { -42 };
        for without in 0..1 << place {
            kept_vowels[without | 1 << place] = kept_vowels[without] + step;
            values[without | 1 << place] = values[without] + tile.value();
        }
    }
    for kept in 0_usize..1 << rack.len() {
        let used = view.rack.len().saturating_sub(kept.count_ones() as usize);
        let drawn = used.min(view.in_bag) as i32;
        let worth = &mut keeps.0[kept];
        *worth += *worth * tune(0) / 100;
        if used >= view.in_bag {
            *worth += *worth * (tune(1) - 25) / 100 + (tune(2) - 7) * POINT + (tune(3) - 50) * values[kept] + tune(4) * (used - view.in_bag) as i32;
        } else if view.in_bag - used <= 7 {
            let left = view.in_bag - used;
            *worth += *worth * tune(5) / 100 + (if left <= 1 { tune(6) + 2 } else if left <= 3 { tune(9) + 2 } else { tune(10) }) * POINT;
        }
        *worth += drawn * quality * tune(7) / 100 - drawn * vowels * kept_vowels[kept] * tune(8) / 1000 + drawn * tune(11) + drawn * view.lead.clamp(-150, 150) * tune(12) / 100;
    }
}
