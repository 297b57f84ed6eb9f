//! Finds the course's secret, the solution and the hidden tests in a file, whatever it is called.

use std::cell::LazyCell;
use std::fs;
use std::io::{Cursor, Read};

use anyhow::Result;

use super::loaded::Assignment;
use super::owners::Owners;
use super::starter::is_in_tests;
use crate::common::text;
use crate::course::{self, secret_in};
use crate::source::{self, Outline};

/// A shorter body, such as `self.length`, may stand anywhere by chance.
const SHORTEST_TELLING: usize = 40;

/// A shorter secret could be any word, and so could one of letters alone that is up to twice as long.
const SHORTEST_SECRET: usize = 8;

/// How much of an archive is unpacked to be searched. One that holds more does not go out.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;

/// What a file is for, which decides how much likeness is too much.
#[derive(Clone, Copy, PartialEq)]
pub enum FileRole {
    /// The crate's code or tests. They may well have a short function that the solution has too,
    /// or share a few with the hidden tests.
    Code,
    /// Data that the model or a public test reads, of which a hidden test may have a copy.
    Data,
    Other,
}

pub struct Leaks {
    secrets: Vec<String>,
    pieces: Vec<Piece>,
    /// Hidden data, and students' files that are not Rust: the names, and the contents as compared.
    wholes: Vec<(String, String)>,
}

/// A function, as it is compared.
struct Piece {
    text: String,
    file: String,
    /// The path of a function of the solution. A hidden test has none.
    function: Option<String>,
    is_short: bool,
}

impl Leaks {
    pub fn of(assignment: &Assignment, owners: &Owners, secret: &str) -> Self {
        let mut pieces = solution(assignment);
        let public: String = owners.code.texts.iter().map(|(_, text)| squeezed(text)).collect();
        // A test may hand Rust to the compiler while it runs.
        let loose = assignment.files.0.keys().filter(|path| {
            path.ends_with(".rs")
                && assignment.is_hidden(path)
                && !owners.code.compiled.contains(*path)
        });
        let loose = loose.filter_map(|path| Some((path.clone(), assignment.files.text(path)?)));
        for (file, text) in &Vec::from_iter(loose.chain(owners.code.hidden_tests.clone())) {
            for function in source::written_functions(text) {
                let (whole, body) = (&text[function.keyword..function.whole.end], function.body);
                let own = Piece::of(file, None, whole, &text[body]);
                // A helper that the public tests have too is no secret.
                let is_a_test = source::has_a_test(&text[function.whole]);
                pieces.extend(own.filter(|own| is_a_test || !public.contains(&own.text)));
            }
        }
        let is_kept_whole = |path: &str| {
            let is_unstarted =
                assignment.interface.starter.bytes(path) != assignment.model.bytes(path);
            !path.ends_with(".rs") && (assignment.is_hidden(path) || is_unstarted)
        };
        let wholes = assignment.files.iter().filter(|(path, _)| is_kept_whole(path));
        let wholes = wholes.map(|(path, bytes)| (path.into(), plain(&searchable(bytes))));
        // The folder may hold the files of other courses, whose secrets are as private.
        let beside = fs::read(assignment.folder.join(course::FILE_NAME)).unwrap_or_default();
        let courses = assignment.files.iter().filter(|(path, _)| path.contains(".toml"));
        let courses: Vec<String> =
            courses.map(|(_, bytes)| bytes).chain([&beside[..]]).map(text::decode_lines).collect();
        let secrets = courses.iter().filter_map(|text| secret_in(text)).chain([secret]);
        let is_telling = |secret: &str| {
            secret.len() >= SHORTEST_SECRET << usize::from(secret.chars().all(char::is_alphabetic))
        };
        let secrets = secrets.map(|secret| plain(secret).to_ascii_lowercase());
        Self {
            secrets: secrets.filter(|secret| is_telling(secret)).collect(),
            wholes: wholes.filter(|(_, text)| text.len() >= SHORTEST_TELLING).collect(),
            pieces,
        }
    }

    /// What these contents give away, in words that follow the file's name.
    pub fn find(&self, bytes: &[u8], role: FileRole) -> Option<String> {
        match unpacked(bytes) {
            Some(Ok(entries)) => entries.iter().find_map(|entry| self.find_in_text(entry, role)),
            Some(Err(_)) if role != FileRole::Data => {
                Some("is an archive that cannot be searched".into())
            }
            _ => self.find_in_text(bytes, role),
        }
    }

    fn find_in_text(&self, bytes: &[u8], role: FileRole) -> Option<String> {
        let text = searchable(bytes);
        let plain = plain(&text);
        let lowered = plain.to_ascii_lowercase();
        if self.secrets.iter().any(|secret| lowered.contains(secret)) || secret_in(&text).is_some()
        {
            return Some("has a course's secret".into());
        }
        let copied = self.wholes.iter().find(|(_, whole)| plain.contains(whole));
        if let Some((path, _)) = copied.filter(|_| role == FileRole::Other) {
            return Some(format!("has what is in {path}"));
        } else if !text.contains(['(', '{', ';', '.']) {
            return None;
        }
        // Code may stand in a comment, or have comments of its own.
        let views = [squeezed(&text), squeezed(&unquoted(&text))];
        let is_there = |piece: &&Piece| views.iter().any(|view| view.contains(&piece.text));
        let found: Vec<&Piece> = self.pieces.iter().filter(is_there).collect();
        let is_telling = |piece: &&&Piece| {
            let of_its_file = |other: &Piece| {
                other.file == piece.file && other.function.is_some() == piece.function.is_some()
            };
            let shared = found.iter().filter(|other| of_its_file(other)).count();
            let all = self.pieces.iter().filter(|other| of_its_file(other)).count();
            match (role, &piece.function) {
                (FileRole::Code, Some(_)) => !piece.is_short || shared == all,
                (FileRole::Code, None) => shared == all || 2 * shared > all + 1,
                (FileRole::Data | FileRole::Other, _) => true,
            }
        };
        found.iter().find(is_telling).map(|piece| match &piece.function {
            Some(path) => {
                format!("has the body of `{path}`. If that is meant, list it under `provided`")
            }
            None => format!("has what is in the hidden {}", piece.file),
        })
    }
}

/// Those files among `code` that have the solution in them.
pub fn copies<'a>(assignment: &Assignment, code: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let leaks = LazyCell::new(|| Leaks {
        secrets: Vec::new(),
        pieces: solution(assignment),
        wholes: Vec::new(),
    });
    let is_one = |path: &&String| {
        assignment
            .files
            .0
            .get(*path)
            .is_some_and(|bytes| leaks.find_in_text(bytes, FileRole::Code).is_some())
    };
    code.filter(is_one).map(String::as_str).collect()
}

impl Piece {
    /// A short body tells only with its signature. `whole` starts at `fn`.
    fn of(file: &str, function: Option<String>, whole: &str, body: &str) -> Option<Self> {
        let inside = squeezed(body.get(1..body.len().saturating_sub(1))?);
        let is_unwritten =
            ["todo!(", "unimplemented!("].iter().any(|call| inside.starts_with(call));
        let is_short = inside.len() < SHORTEST_TELLING;
        (!inside.is_empty() && !is_unwritten).then(|| Self {
            text: if is_short { squeezed(whole) } else { inside },
            file: file.to_string(),
            function,
            is_short,
        })
    }
}

/// The functions that students are to write, with their helpers.
fn solution(assignment: &Assignment) -> Vec<Piece> {
    let mut pieces = Vec::new();
    // Besides what is provided, a starter that is made keeps what that needs.
    let made = assignment.made_starter(&assignment.model, false);
    for (file, text) in assignment.model.rust() {
        let kept = squeezed(made.get(file).unwrap_or_default());
        let is_a_build_script = assignment.goes_out_as_the_models(file);
        let starter = squeezed(assignment.interface.starter.get(file).unwrap_or_default());
        let outline = Outline::of(text);
        for placed in outline.functions().filter(|placed| !is_in_tests(text, placed)) {
            let (item, body) = (placed.item, placed.item.body.clone().unwrap_or_default());
            let whole = &text[item.head..item.whole.end];
            let whole = &whole[whole.find("fn").unwrap_or(0)..];
            // A starter gives a body on purpose where what has to be mended lies outside it.
            let is_given = starter.contains(&squeezed(&text[body.clone()]))
                && (assignment.starter_is_broken || !starter.contains(&squeezed(whole)));
            let is_known = is_a_build_script || is_given || kept.contains(&squeezed(whole));
            pieces.extend(
                Piece::of(file, Some(placed.path()), whole, &text[body]).filter(|_| !is_known),
            );
        }
    }
    pieces
}

/// A program or a picture may hold text too, and so may UTF-16 that nothing marks as such.
fn searchable(bytes: &[u8]) -> String {
    match bytes.contains(&0) {
        true => encoding_rs::UTF_8.decode(bytes).0.replace('\0', ""),
        false => text::decode_lines(bytes),
    }
}

fn plain(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Code less its comments and layout, and less the marks that quoting it or a patch would add.
fn squeezed(text: &str) -> String {
    let lines = text.lines().map(|line| line.split("//").next().unwrap_or_default());
    lines
        .flat_map(str::chars)
        .filter(|mark| !mark.is_whitespace() && !",>+".contains(*mark))
        .collect()
}

/// Code as it was before it was put in a comment, a web page or a string.
fn unquoted(text: &str) -> String {
    let lines = text.lines().map(|line| line.trim_start_matches([' ', '\t', '/', '!', '#']));
    let escapes = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&amp;", "&"),
        ("\\n", "\n"),
        ("\\\"", "\""),
    ];
    let text = lines.collect::<Vec<_>>().join("\n");
    escapes.iter().fold(text, |text, (escape, mark)| text.replace(escape, mark))
}

/// What is in a zip or a gzip file.
fn unpacked(bytes: &[u8]) -> Option<Result<Vec<Vec<u8>>>> {
    let mut left = MOST_UNPACKED_BYTES;
    let mut read = |entry: &mut dyn Read| -> Result<Vec<u8>> {
        let mut contents = Vec::new();
        left -= entry.take(left).read_to_end(&mut contents)? as u64;
        anyhow::ensure!(left > 0, "it is too large");
        Ok(contents)
    };
    if bytes.starts_with(b"PK\x03\x04") {
        let entries = zip::ZipArchive::new(Cursor::new(bytes)).map_err(anyhow::Error::from);
        Some(
            entries.and_then(|mut zip| {
                (0..zip.len()).map(|at| read(&mut zip.by_index(at)?)).collect()
            }),
        )
    } else if bytes.starts_with(b"\x1f\x8b") {
        // The padding of a tar file would pass for UTF-16.
        let contents = read(&mut flate2::read::GzDecoder::new(bytes));
        Some(contents.map(|bytes| vec![bytes.into_iter().filter(|byte| *byte != 0).collect()]))
    } else if bytes.get(257..262) == Some(b"ustar") {
        Some(Ok(vec![bytes.iter().copied().filter(|byte| *byte != 0).collect()]))
    } else {
        None
    }
}
