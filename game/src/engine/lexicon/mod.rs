//! The word list as a minimal GADDAG, and as a map from letters to words.
//!
//! For each letter of each word there is a path that starts at that letter, runs back to the word's
//! start, takes a turn, and runs on to its end. A word can so be grown outwards from any tile.
//! A node has a bit for each letter that leaves it, so that it is matched against a rack and a
//! square in one operation, and its children lie side by side.

mod building;
mod stored;
mod word_map;

use std::io::Read;

use bytemuck::{Pod, Zeroable};

use stored::{Reader, Writer};
pub(super) use word_map::{Handle, LETTER_BITS, LETTER_KEYS, MOST_BLANKS, Spelling, WordMap};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// Bit 0 is the turn, bits 1 to 26 are the letters, and the top bit says that a word is complete.
    pub arcs: u32,
    first_child: u32,
}

impl Node {
    pub const TURN: u8 = 0;
    pub const LETTERS: u32 = 0x07ff_fffe;
    const COMPLETE: u32 = 1 << 31;

    #[inline(always)]
    pub fn is_complete(self) -> bool {
        self.arcs & Self::COMPLETE != 0
    }
}

pub struct Lexicon {
    /// The root is last.
    nodes: Vec<Node>,
    pub(super) map: WordMap,
}

impl Lexicon {
    pub const LONGEST_WORD: usize = 25;

    /// Words may be in either case. Any that has other characters, or cannot fit a board, is left out.
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let is_usable = |word: &&str| {
            (2..=Self::LONGEST_WORD).contains(&word.len())
                && word.bytes().all(|letter| letter.is_ascii_alphabetic())
        };
        let words: Vec<&str> = words.into_iter().filter(is_usable).collect();
        Self { nodes: building::nodes(&words), map: WordMap::of(&words) }
    }

    pub fn contains(&self, word: &str) -> bool {
        let letters = word.bytes().rev().map(|letter| letter & 0x1f);
        word.bytes().all(|letter| letter.is_ascii_alphabetic())
            && self.walk(self.root(), letters).is_some_and(Node::is_complete)
    }

    pub(super) fn root(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    /// `node` must have this arc.
    #[inline(always)]
    pub(super) fn child(&self, node: Node, arc: u8) -> Node {
        self.nodes[(node.first_child + (node.arcs & ((1 << arc) - 1)).count_ones()) as usize]
    }

    /// Each arc with its child. They lie side by side, so none has to be counted to.
    #[inline(always)]
    pub(super) fn children(&self, node: Node) -> impl Iterator<Item = (u32, Node)> {
        let (mut arcs, mut children) =
            (node.arcs & !Node::COMPLETE, self.nodes[node.first_child as usize..].iter());
        std::iter::from_fn(move || {
            let arc = (arcs != 0).then(|| arcs.trailing_zeros())?;
            arcs &= arcs - 1;
            Some((arc, *children.next()?))
        })
    }

    #[inline(always)]
    pub(super) fn step(&self, node: Node, arc: u8) -> Option<Node> {
        (node.arcs >> arc & 1 == 1).then(|| self.child(node, arc))
    }

    #[inline(always)]
    pub(super) fn walk(&self, from: Node, arcs: impl IntoIterator<Item = u8>) -> Option<Node> {
        arcs.into_iter().try_fold(from, |node, arc| self.step(node, arc))
    }

    /// A form for this computer to keep.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::new();
        out.list(&self.nodes);
        self.map.write(&mut out);
        out.finish()
    }

    /// `None` if the bytes are damaged, or are of another version.
    pub fn read(bytes: impl Read) -> Option<Self> {
        let mut input = Reader::new(bytes)?;
        let lexicon = Self { nodes: input.list()?, map: WordMap::read(&mut input)? };
        input.is_sound().then_some(lexicon)
    }
}
