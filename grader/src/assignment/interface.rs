//! The two files that students write, and the functions that must be in them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum File {
    #[serde(rename = "tile.rs")]
    Tile,
    #[serde(rename = "scrabble.rs")]
    Scrabble,
}

impl File {
    pub const BOTH: [Self; 2] = [Self::Tile, Self::Scrabble];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tile => "tile.rs",
            Self::Scrabble => "scrabble.rs",
        }
    }

    pub fn module(self) -> &'static str {
        self.name().trim_end_matches(".rs")
    }

    /// The type that the file defines.
    pub fn owner(self) -> &'static str {
        match self {
            Self::Tile => "Tile",
            Self::Scrabble => "Scrabble",
        }
    }

    pub fn model(self) -> &'static str {
        match self {
            Self::Tile => super::kit::TILE,
            Self::Scrabble => super::kit::SCRABBLE,
        }
    }
}

/// One `T` for each of the two files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ByFile<T>([T; 2]);

impl<T> ByFile<T> {
    pub fn from_fn(make: impl FnMut(File) -> T) -> Self {
        Self(File::BOTH.map(make))
    }

    pub fn iter(&self) -> impl Iterator<Item = (File, &T)> {
        File::BOTH.into_iter().zip(&self.0)
    }
}

impl<T> Index<File> for ByFile<T> {
    type Output = T;

    fn index(&self, file: File) -> &T {
        &self.0[file as usize]
    }
}

impl<T> IndexMut<File> for ByFile<T> {
    fn index_mut(&mut self, file: File) -> &mut T {
        &mut self.0[file as usize]
    }
}

/// A submission's text. A file that was not handed in is `None`.
pub type Sources = ByFile<Option<String>>;

impl Sources {
    pub fn present(&self) -> impl Iterator<Item = (File, &str)> {
        self.iter().filter_map(|(file, text)| Some((file, text.as_deref()?)))
    }

    /// Changes whenever the text does.
    pub fn fingerprint(&self) -> String {
        let parts = self.present().flat_map(|(file, text)| [file.name(), text]).map(str::as_bytes);
        crate::digest::name(&parts.collect::<Vec<_>>())
    }
}

/// A function that students write.
#[derive(Debug, PartialEq)]
pub struct Function {
    pub file: File,
    pub name: &'static str,
    pub signature: &'static str,
    /// The trait that it belongs to, if any.
    pub in_trait: Option<&'static str>,
    /// What the handout says inside the empty function.
    pub hint: &'static str,
}

impl Function {
    pub fn path(&self) -> String {
        format!("{}::{}", self.file.owner(), self.name)
    }

    pub fn find(owner: &str, name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.file.owner() == owner && function.name == name)
    }
}

/// The private functions that come written in the handout.
pub const PROVIDED: [&str; 2] = ["generate_letter", "letter_value"];

pub static FUNCTIONS: [Function; 9] = [
    Function {
        file: File::Tile,
        name: "new",
        signature: "pub fn new() -> Self",
        in_trait: None,
        hint: "You must get the letter from `Self::generate_letter()`.",
    },
    Function {
        file: File::Tile,
        name: "with_letter",
        signature: "pub fn with_letter(letter: char) -> Self",
        in_trait: None,
        hint: "Start here. A struct is made by giving each of its fields a value.",
    },
    Function {
        file: File::Tile,
        name: "letter",
        signature: "pub fn letter(&self) -> char",
        in_trait: None,
        hint: "A method reaches the fields of its struct through `self`.",
    },
    Function {
        file: File::Scrabble,
        name: "new",
        signature: "pub fn new() -> Self",
        in_trait: None,
        hint: "Each of the seven tiles needs its own draw from the bag.",
    },
    Function {
        file: File::Scrabble,
        name: "with_tiles",
        signature: "pub fn with_tiles(tiles: &[crate::Tile]) -> Result<Self, crate::TileCountError>",
        in_trait: None,
        hint: "A slice can be of any length. Think of too many tiles as well as too few.",
    },
    Function {
        file: File::Scrabble,
        name: "letters",
        signature: "pub fn letters(&self) -> String",
        in_trait: None,
        hint: "A `String` can be built up one `char` at a time.",
    },
    Function {
        file: File::Scrabble,
        name: "words",
        signature: "pub fn words(&self) -> Vec<String>",
        in_trait: None,
        hint: "`dictionary::words()` goes through the list. A tile can be used only once in a word.",
    },
    Function {
        file: File::Scrabble,
        name: "scores",
        signature: "pub fn scores(&self) -> Vec<u32>",
        in_trait: None,
        hint: "You must call `self.words()`. `Self::letter_value` knows what a letter is worth.",
    },
    Function {
        file: File::Scrabble,
        name: "eq",
        signature: "fn eq(&self, other: &Self) -> bool",
        in_trait: Some("PartialEq"),
        hint: "AAAAAAB equals BAAAAAA, but it does not equal ABBBBBB.",
    },
];
