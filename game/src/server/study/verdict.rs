//! One turn of a record beside the best plays that there were, or the reason why it cannot be judged.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;

use super::course::{Position, Step};
use super::racks;
use crate::engine::rules::Refusal;
use crate::engine::{Layout, Lexicon, POINT, Rack, Tile, View};
use crate::notation::gcg::Event;
use crate::players::{Bot, Candidate};
use crate::server::advice;

const SHOWN: usize = 8;

#[derive(Default, Serialize)]
pub struct Verdict {
    /// Best first, each with how far it is `behind` the first.
    best: Vec<Value>,
    /// `None` if it cannot be told. One of the remarks then says why.
    lost: Option<i64>,
    pub remarks: Vec<String>,
}

pub struct Judge<'a> {
    pub lexicon: &'a Lexicon,
    pub layout: &'a Layout,
    pub bot: Bot<'a>,
}

/// What the rack offered, and the worth of the best of it.
struct Offer {
    view: View,
    best: i64,
}

impl Judge<'_> {
    pub fn turn(&mut self, step: &Step) -> Verdict {
        let mut verdict = Verdict::default();
        let (seat, written) = (step.turn.seat, racks::written(step));
        let offer = if step.before.allows(seat, &written) {
            self.rank(&step.before, &mut verdict)
        } else {
            let rack: String = written.iter().copied().map(Tile::to_char).collect();
            let why = format!("Not judged: the tiles that were left cannot make the rack {rack}.");
            verdict.remarks.push(why);
            None
        };
        if offer.as_ref().is_some_and(|offer| offer.view.rack.len() > written.len()) {
            verdict.remarks.push("The rack is worked out from the rest of the record.".into());
        }
        let outcome = self.outcome(step, &mut verdict.remarks);
        if let (Some(Offer { view, best }), Some((score, used))) = (offer, outcome) {
            let worth = view.rack.without(used).map(|kept| self.bot.worth(&view, score, &kept));
            verdict.lost = worth.ok().map(|worth| in_points(best - worth));
        }
        verdict
    }

    /// For the position in which an unfinished record stops.
    pub fn position(&mut self, position: &Position) -> Verdict {
        let mut verdict = Verdict::default();
        self.rank(position, &mut verdict);
        verdict
    }

    fn rank(&mut self, position: &Position, verdict: &mut Verdict) -> Option<Offer> {
        // A view shows nothing that the seed decides, so long as its own rack is known.
        let seat = position.seats[position.on_turn];
        let game = match position.game(self.layout, 0) {
            None => Err("one set of 100 tiles cannot make this position".to_string()),
            Some(_) if seat.known == Rack::EMPTY => Err("the record does not give the rack".into()),
            Some(_) if seat.known.len() < seat.holds => Err(format!(
                "the record gives only {} of the {} tiles on the rack",
                seat.known.len(),
                seat.holds
            )),
            Some(game) => Ok(game),
        };
        let game = game.map_err(|why| verdict.remarks.push(format!("Not judged: {why}."))).ok()?;
        let view = game.view(position.on_turn);
        let candidates = self.bot.candidates(&view, 3 * SHOWN);
        let best = candidates[0].worth;
        let described = |candidate: &Candidate| {
            let mut play = advice::described(&game, &view, candidate);
            play["behind"] = in_points(best - candidate.worth).into();
            play
        };
        // The same word for the same points, such as an opening's mirror image, teaches nothing more.
        let mut seen = HashSet::new();
        let is_new = |play: &Value| {
            let word = play["text"].as_str().and_then(|text| text.rsplit(' ').next());
            seen.insert((
                word.map(str::to_uppercase),
                play["keeps"].to_string(),
                play["points"].as_i64(),
            ))
        };
        verdict.best = candidates.iter().map(described).filter(is_new).take(SHOWN).collect();
        if view.in_bag == 0 {
            verdict
                .remarks
                .push("The bag is empty, and this ranking does not search the endgame.".into());
        }
        Some(Offer { view, best })
    }

    /// The score that the turn came to and the tiles that it cost, if they can be weighed.
    fn outcome(&self, step: &Step, remarks: &mut Vec<String>) -> Option<(i32, Vec<Tile>)> {
        let doubt: Option<Refusal> =
            step.scored.as_ref().and_then(|scored| scored.check_words(self.lexicon).err());
        let (remark, outcome) = match (&step.turn.event, doubt) {
            (_, Some(doubt)) if step.is_withdrawn => (
                format!("{doubt} The play was withdrawn, and counts as a pass."),
                Some((0, Vec::new())),
            ),
            (_, None) if step.is_withdrawn => (
                "Not judged: the play was withdrawn, though the word list in use here allows it."
                    .into(),
                None,
            ),
            (_, Some(doubt)) => {
                (format!("Not judged: {doubt} The play stayed on the board."), None)
            }
            (Event::ExchangedUnseen(_), _) => {
                ("Not judged: the record does not say which tiles were exchanged.".into(), None)
            }
            (Event::Passed, _) => (
                "A record also shows a turn that was lost to a challenge as a pass.".into(),
                Some((0, Vec::new())),
            ),
            _ => return Some((step.turn.points, step.used())),
        };
        remarks.push(remark);
        outcome
    }
}

fn in_points(hundredths: i64) -> i64 {
    (hundredths.max(0) + i64::from(POINT) / 2) / i64::from(POINT)
}
