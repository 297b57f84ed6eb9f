//! The word list as a minimal GADDAG, and as a map from letters to words.
//!
//! For each letter of each word there is a path that starts at that letter, runs back to the word's
//! start, takes a turn, and runs on to its end. A word can so be grown outwards from any tile.
//! A node has a bit for each letter that leaves it, so that it is matched against a rack and a
//! square in one operation, and its children lie side by side.

mod building;
mod word_map;

pub(super) use word_map::{LETTER_BITS, LETTER_KEYS, MOST_BLANKS, Spelling, WordMap};

const MAGIC: u64 = u64::from_le_bytes(*b"GADDAG02");

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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

    /// A form to keep: lists of numbers, each after its length, and then a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let nodes =
            self.nodes.iter().map(|node| u64::from(node.arcs) << 32 | u64::from(node.first_child));
        let mut bytes = MAGIC.to_le_bytes().to_vec();
        for section in [nodes.collect()].into_iter().chain(self.map.sections()) {
            bytes.extend(
                [section.len() as u64].into_iter().chain(section).flat_map(u64::to_le_bytes),
            );
        }
        bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// `None` if the bytes are damaged, or are of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (body, checksum) = bytes.split_last_chunk()?;
        let (magic, mut rest) = body.as_chunks::<8>().0.split_first()?;
        let is_sound = u64::from_le_bytes(*magic) == MAGIC
            && xxhash_rust::xxh3::xxh3_64(body) == u64::from_le_bytes(*checksum);
        let mut sections = std::iter::from_fn(|| {
            let (length, after) = rest.split_first().filter(|_| is_sound)?;
            let section;
            (section, rest) = after.split_at_checked(u64::from_le_bytes(*length) as usize)?;
            Some(section.iter().copied().map(u64::from_le_bytes).collect::<Vec<u64>>())
        });
        let node = |number: u64| Node { arcs: (number >> 32) as u32, first_child: number as u32 };
        let nodes =
            sections.next().filter(|nodes| !nodes.is_empty())?.into_iter().map(node).collect();
        Some(Self { nodes, map: WordMap::from_sections(sections)? })
    }
}
