//! One game: the bag, the racks, whose turn it is, and how it ends.

use super::rules::{self, Refusal, Scored};
use super::{Board, Layout, Lexicon, Placed, RACK_SIZE, Rack, Random, Tile};

const SCORELESS_TURNS_EACH: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Play(Vec<Placed>),
    Exchange(Rack),
    Pass,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Played {
        tiles: Vec<Placed>,
        scored: Scored,
    },
    Exchanged(Rack),
    Passed,
    /// At the end: points for the tiles that the others are left with.
    WentOut(Vec<Tile>),
    /// At the end: points off for the player's own tiles.
    LeftWith(Rack),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub seat: usize,
    /// As it was before the turn.
    pub rack: Rack,
    pub event: Event,
    pub points: i32,
    pub total: i32,
}

/// All that the player on turn may know. Computer players are given this, and never the game.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    pub board: Board,
    pub rack: Rack,
    /// The bag and the other racks together, in alphabetical order.
    pub unseen: Vec<Tile>,
    pub in_bag: usize,
    pub players: usize,
    /// Over the best of the others.
    pub lead: i32,
    /// How many more scoreless turns would end the game.
    pub scoreless_left: usize,
    /// The tiles that the last turn laid, if any.
    pub last_play: Vec<Placed>,
}

impl View {
    pub fn unseen_value(&self) -> i32 {
        self.unseen.iter().map(|tile| tile.value()).sum()
    }
}

/// A player in a game that is taken up part of the way through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Seated {
    pub score: i32,
    /// How many tiles are on the rack.
    pub holds: usize,
    /// Those of them that are known.
    pub known: Rack,
}

#[derive(Debug, Clone)]
pub struct Game {
    layout: Layout,
    board: Board,
    bag: Vec<Tile>,
    racks: Vec<Rack>,
    scores: Vec<i32>,
    /// `None` once the game is over.
    on_turn: Option<usize>,
    scoreless: usize,
    history: Vec<Turn>,
    random: Random,
}

impl Game {
    /// `None` unless there are two to four players. The first seat starts.
    pub fn new(layout: Layout, players: usize, seed: u64) -> Option<Self> {
        let mut random = Random::new(seed);
        let mut bag = Tile::full_set();
        random.shuffle(&mut bag);
        Self::with_bag(layout, players, bag, random)
    }

    /// Tiles are drawn from the end of `bag`, seven for each seat in turn.
    pub fn with_bag(
        layout: Layout,
        players: usize,
        mut bag: Vec<Tile>,
        random: Random,
    ) -> Option<Self> {
        (2..=4).contains(&players).then(|| Self {
            board: Board::new(&layout),
            layout,
            racks: (0..players).map(|_| Rack::EMPTY.refilled(&mut bag)).collect(),
            bag,
            scores: vec![0; players],
            on_turn: Some(0),
            scoreless: 0,
            history: Vec::new(),
            random,
        })
    }

    /// A game that goes on from `board`, with an empty history. What is not known of each rack is
    /// drawn from the tiles that are left, and the rest of those are the bag. However many
    /// `scoreless` turns there have just been, there is at least one more turn.
    ///
    /// `None` unless two to four players each hold one to seven tiles, and one set has them all.
    pub fn resume(
        layout: Layout,
        board: Board,
        seats: &[Seated],
        on_turn: usize,
        scoreless: usize,
        seed: u64,
    ) -> Option<Self> {
        if !(2..=4).contains(&seats.len())
            || on_turn >= seats.len()
            || board.size() != layout.size()
        {
            return None;
        }
        let mut bag = Tile::full_set();
        let known = seats.iter().flat_map(|seat| seat.known.tiles()).copied();
        for tile in board.tiles().map(Tile::unplayed).chain(known) {
            bag.remove(bag.iter().position(|&left| left == tile)?);
        }
        let mut random = Random::new(seed);
        random.shuffle(&mut bag);
        let deal = |seat: &Seated| {
            let drawn =
                bag.drain(bag.len().checked_sub(seat.holds.checked_sub(seat.known.len())?)?..);
            Rack::of(seat.known.tiles().iter().copied().chain(drawn))
                .filter(|rack| !rack.is_empty())
        };
        let racks = seats.iter().map(deal).collect::<Option<_>>()?;
        Some(Self {
            layout,
            board,
            bag,
            racks,
            scores: seats.iter().map(|seat| seat.score).collect(),
            on_turn: Some(on_turn),
            scoreless: scoreless.min(SCORELESS_TURNS_EACH * seats.len() - 1),
            history: Vec::new(),
            random,
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn rack(&self, seat: usize) -> Rack {
        self.racks[seat]
    }

    pub fn scores(&self) -> &[i32] {
        &self.scores
    }

    pub fn in_bag(&self) -> usize {
        self.bag.len()
    }

    /// `None` once the game is over.
    pub fn on_turn(&self) -> Option<usize> {
        self.on_turn
    }

    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    pub fn view(&self, seat: usize) -> View {
        let others = || (0..self.racks.len()).filter(|&other| other != seat);
        let mut unseen: Vec<Tile> = others()
            .flat_map(|other| self.racks[other].tiles())
            .chain(&self.bag)
            .copied()
            .collect();
        unseen.sort_unstable();
        View {
            board: self.board.clone(),
            rack: self.racks[seat],
            unseen,
            in_bag: self.bag.len(),
            players: self.racks.len(),
            lead: self.scores[seat] - others().map(|other| self.scores[other]).max().unwrap_or(0),
            scoreless_left: SCORELESS_TURNS_EACH * self.racks.len() - self.scoreless,
            last_play: match self.history.last().map(|turn| &turn.event) {
                Some(Event::Played { tiles, .. }) => tiles.clone(),
                _ => Vec::new(),
            },
        }
    }

    /// Takes the turn of whoever is on turn. A refused action changes nothing.
    pub fn act(&mut self, lexicon: &Lexicon, action: &Action) -> Result<(), Refusal> {
        self.take(action, |scored| scored.check_words(lexicon))
    }

    /// What the player on turn would score with these tiles, whatever they spell.
    pub fn try_out(&self, tiles: &[Placed]) -> Result<Scored, Refusal> {
        let seat = self.on_turn.ok_or(Refusal::GameOver)?;
        self.racks[seat]
            .without(tiles.iter().map(|placed| placed.tile))
            .map_err(Refusal::NotOnRack)?;
        rules::score(&self.layout, &self.board, tiles)
    }

    /// Like [`Self::act`], for a turn whose words were accepted when it was first taken.
    pub fn repeat(&mut self, action: &Action) -> Result<(), Refusal> {
        self.take(action, |_| Ok(()))
    }

    fn take(
        &mut self,
        action: &Action,
        check: impl Fn(&Scored) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let seat = self.on_turn.ok_or(Refusal::GameOver)?;
        let rack = self.racks[seat];
        let (event, points) = match action {
            Action::Pass => (Event::Passed, 0),
            Action::Exchange(tiles) => {
                self.exchange(seat, tiles)?;
                (Event::Exchanged(*tiles), 0)
            }
            Action::Play(tiles) => {
                let scored = self.try_out(tiles)?;
                check(&scored)?;
                let kept = rack
                    .without(tiles.iter().map(|placed| placed.tile))
                    .map_err(Refusal::NotOnRack)?;
                self.board.lay(tiles.iter().copied());
                self.racks[seat] = kept.refilled(&mut self.bag);
                let points = scored.score;
                (Event::Played { tiles: tiles.clone(), scored }, points)
            }
        };
        self.record(seat, rack, event, points);

        self.scoreless = if points == 0 { self.scoreless + 1 } else { 0 };
        self.on_turn = Some((seat + 1) % self.racks.len());
        if self.racks[seat].is_empty() {
            self.settle(Some(seat));
        } else if self.scoreless == SCORELESS_TURNS_EACH * self.racks.len() {
            self.settle(None);
        }
        Ok(())
    }

    fn exchange(&mut self, seat: usize, tiles: &Rack) -> Result<(), Refusal> {
        if self.bag.len() < RACK_SIZE {
            return Err(Refusal::BagTooSmall(self.bag.len()));
        } else if tiles.is_empty() {
            return Err(Refusal::NoTiles);
        }
        let kept =
            self.racks[seat].without(tiles.tiles().iter().copied()).map_err(Refusal::NotOnRack)?;
        // The new tiles are drawn before the old go back.
        self.racks[seat] = kept.refilled(&mut self.bag);
        self.bag.extend(tiles.tiles());
        self.random.shuffle(&mut self.bag);
        Ok(())
    }

    /// Everyone loses the value of their own tiles, and whoever went out gains it all.
    fn settle(&mut self, went_out: Option<usize>) {
        self.on_turn = None;
        if let Some(seat) = went_out {
            let left: Vec<Tile> = self.racks.iter().flat_map(Rack::tiles).copied().collect();
            let points = self.racks.iter().map(Rack::value).sum();
            self.record(seat, Rack::EMPTY, Event::WentOut(left), points);
        }
        for seat in (0..self.racks.len()).filter(|&seat| Some(seat) != went_out) {
            let rack = self.racks[seat];
            self.record(seat, rack, Event::LeftWith(rack), -rack.value());
        }
    }

    fn record(&mut self, seat: usize, rack: Rack, event: Event, points: i32) {
        self.scores[seat] += points;
        self.history.push(Turn { seat, rack, event, points, total: self.scores[seat] });
    }
}
