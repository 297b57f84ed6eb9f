//! One turn of a record beside the best plays that there were, or the reason why it cannot be judged.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;

use crate::engine::rules::Refusal;
use crate::engine::{Layout, Lexicon, POINT, Play, Tile, View};
use crate::notation::gcg::Event;
use crate::players::{Bot, Candidate, Choice};
use crate::server::record::course::{Position, Step};
use crate::server::record::racks;
use crate::server::shown;

const SHOWN: usize = 8;

#[derive(Default, Serialize)]
pub struct Verdict {
    /// Best first, each with how far it is `behind` the first.
    best: Vec<Value>,
    /// `None` if it cannot be told. One of the remarks then says why.
    lost: Option<i64>,
    pub remarks: Vec<String>,
    /// Of the player on turn, with the best play.
    #[serde(skip)]
    pub chance: Option<f64>,
    /// What `best` shows, for an analysis to go on from.
    #[serde(skip)]
    pub offer: Option<Offer>,
}

/// What a rack offered.
pub struct Offer {
    pub view: View,
    pub best: Vec<Candidate>,
    /// `None` if the turn cannot be judged.
    pub played: Option<Candidate>,
}

pub struct Judge<'a> {
    pub lexicon: &'a Lexicon,
    pub layout: &'a Layout,
    pub bot: Bot<'a>,
}

impl Judge<'_> {
    pub fn turn(&mut self, step: &Step) -> Verdict {
        let mut verdict = Verdict::default();
        let (seat, written) = (step.turn.seat, racks::written(step));
        if step.before.allows(seat, &written) {
            verdict = self.position(&step.before);
        } else {
            let rack: String = written.iter().copied().map(Tile::to_char).collect();
            verdict
                .remarks
                .push(format!("Not judged: the tiles that were left cannot make the rack {rack}."));
        }
        if verdict.offer.as_ref().is_some_and(|offer| offer.view.rack.len() > written.len()) {
            verdict.remarks.push("The rack is worked out from the rest of the record.".into());
        }
        let can_be_judged = self.can_be_judged(step, &mut verdict.remarks);
        if let Some(Offer { view, best, played }) = verdict.offer.as_mut().filter(|_| can_be_judged)
        {
            *played = choice_of(step, view).map(|choice| Candidate {
                choice,
                equity: self.bot.equity(view, choice.score(), &choice.leave(&view.rack)),
            });
            verdict.lost = played.map(|played| in_points(best[0].equity - played.equity));
        }
        verdict
    }

    /// The best plays alone.
    pub fn position(&mut self, position: &Position) -> Verdict {
        let view = match self.view(position) {
            Ok(view) => view,
            Err(why) => {
                return Verdict {
                    remarks: vec![format!("Not judged: {why}.")],
                    ..Verdict::default()
                };
            }
        };
        let candidates = self.bot.candidates(&view, 3 * SHOWN);
        let described = |&candidate: &Candidate| {
            let mut play = shown::choice(self.layout, &view.board, &view.rack, candidate.choice);
            play["behind"] = in_points(candidates[0].equity - candidate.equity).into();
            (candidate, play)
        };
        // The same word for the same points, such as an opening's mirror image, teaches nothing more.
        let mut seen = HashSet::new();
        let is_new = |(candidate, play): &(Candidate, Value)| {
            seen.insert((shown::word_and_leave(play), candidate.equity))
        };
        let (best, shown): (Vec<_>, _) =
            candidates.iter().map(described).filter(is_new).take(SHOWN).unzip();
        let chance = Some(self.bot.chance(&view, best[0].choice));
        Verdict {
            best: shown,
            chance,
            offer: Some(Offer { view, best, played: None }),
            ..Verdict::default()
        }
    }

    /// A view shows nothing that the seed decides, so long as its own rack is known.
    fn view(&self, position: &Position) -> Result<View, String> {
        let seat = position.seats[position.on_turn];
        let game = position
            .game(self.layout, 0)
            .ok_or("one set of 100 tiles cannot make this position")?;
        match seat.known.len() {
            0 => Err("the record does not give the rack".into()),
            known if known < seat.holds => Err(format!(
                "the record gives only {known} of the {} tiles on the rack",
                seat.holds
            )),
            _ => Ok(game.view(position.on_turn)),
        }
    }

    fn can_be_judged(&self, step: &Step, remarks: &mut Vec<String>) -> bool {
        let doubt: Option<Refusal> =
            step.scored.as_ref().and_then(|scored| scored.check_words(self.lexicon).err());
        let (remark, can_be) = match (&step.turn.event, doubt) {
            (_, Some(doubt)) if step.is_withdrawn => {
                (format!("{doubt} The play was withdrawn, and counts as a pass."), true)
            }
            (_, None) if step.is_withdrawn => (
                "Not judged: the play was withdrawn, though the word list in use here allows it."
                    .into(),
                false,
            ),
            (_, Some(doubt)) => {
                (format!("Not judged: {doubt} The play stayed on the board."), false)
            }
            (Event::ExchangedUnseen(_), _) => {
                ("Not judged: the record does not say which tiles were exchanged.".into(), false)
            }
            (Event::Passed, _) => {
                ("A record also shows a turn that was lost to a challenge as a pass.".into(), true)
            }
            _ => return true,
        };
        remarks.push(remark);
        can_be
    }
}

/// A play that was withdrawn comes to a pass.
fn choice_of(step: &Step, view: &View) -> Option<Choice> {
    match (&step.turn.event, &step.scored) {
        (Event::Exchanged(_), _) => {
            view.rack.places_without(step.used()).ok().map(Choice::Exchange)
        }
        (_, Some(scored)) if !step.is_withdrawn => {
            Play::of(&step.tiles, scored, &view.rack).map(Choice::Play)
        }
        _ => Some(Choice::Pass),
    }
}

fn in_points(hundredths: i64) -> i64 {
    (hundredths.max(0) + i64::from(POINT) / 2) / i64::from(POINT)
}
