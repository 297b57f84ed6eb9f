//! Marks for what works: code that does not compile is replaced by stubs, piece by piece.
//! Every line keeps its number, so rustc's messages stay true to the student's own file.

mod brackets;
mod plan;

use std::ops::Range;

use plan::{Remedy, Stage};

use super::diagnostics::{Error, Message, Place};
use crate::assignment::glue;
use crate::assignment::interface::{ByFile, File, Function};
use crate::source::{Item, Kind, Outline, edit_in_place, line_of, without_headers};

pub struct Salvage {
    pub sources: ByFile<String>,
    pub uses_stand_in: bool,
    /// The names of the functions that now only report being called.
    pub stubs: Vec<String>,
    pub messages: Vec<Message>,
    /// Functions that were put back with the assignment's signature. There is no further remedy.
    rewritten: Vec<&'static Function>,
    rewrote_struct: bool,
}

impl Salvage {
    pub fn new(sources: ByFile<String>) -> Self {
        let (stubs, messages, rewritten) = Default::default();
        Self { sources, uses_stand_in: false, stubs, messages, rewritten, rewrote_struct: false }
    }

    pub fn use_stand_in(&mut self) {
        self.sources[File::Tile] = glue::STAND_IN_TILE.to_string();
        self.uses_stand_in = true;
    }

    /// Notes errors for the student, each once.
    pub fn report<'a>(&mut self, errors: impl IntoIterator<Item = &'a Error>) {
        const MOST_SHOWN: usize = 10;
        for error in errors {
            let message = match error.place {
                // What rustc says of our own text would only puzzle.
                Place::Student { .. } if error.rendered.contains("::harness::") => continue,
                Place::Student { file, line, .. } => {
                    Message::new(Some(file), Some(line), &error.rendered)
                }
                Place::Call(function) => self.uncallable(function, error),
                Place::Elsewhere => Message::new(None, None, &format!("error: {}", error.message)),
            };
            let is_repeated = |old: &Message| {
                old.text.lines().next() == message.text.lines().next() && old.line == message.line
            };
            if self.messages.len() < MOST_SHOWN && !self.messages.iter().any(is_repeated) {
                self.messages.push(message);
            }
        }
    }

    fn uncallable(&self, function: &Function, error: &Error) -> Message {
        let (file, text) = (function.file, &self.sources[function.file]);
        let line = Outline::of(text)
            .method(file.owner(), function.name)
            .map(|item| line_of(text, item.head));
        let fault =
            if line.is_some() { "cannot be called as the assignment says" } else { "is missing" };
        let text = format!(
            "error: `{}` {fault}\n --> src/{}{}\n  = it must be `{}`{}\n  = rustc: {}",
            function.path(),
            file.name(),
            line.map(|line| format!(":{line}")).unwrap_or_default(),
            function.signature.replace("crate::", ""),
            function
                .in_trait
                .map(|name| format!(", in `impl {name} for Scrabble`"))
                .unwrap_or_default(),
            error.message
        );
        Message::new(Some(file), line, &text)
    }

    /// Changes the sources so that some of these errors go. False if none can be helped.
    pub fn mend(&mut self, errors: &[Error], tile_parses: bool) -> bool {
        let outlines = ByFile::from_fn(|file| Outline::of(&self.sources[file]));
        let is_in = |error: &&Error, wanted| matches!(error.place, Place::Student { file, .. } if file == wanted);
        let has_errors = |file| errors.iter().any(|error| is_in(&error, file));

        if self.restore_given_code(errors) {
            return true;
        }
        let is_about_tile =
            |error: &&Error| is_in(error, File::Tile) || error.rendered.contains("Tile");
        let lacks_a_trait = ["Debug", "Clone", "Copy", "PartialEq"]
            .iter()
            .any(|name| !self.sources[File::Tile].contains(name));
        let tile_is_unfit = (!tile_parses && has_errors(File::Tile))
            || (lacks_a_trait && errors.iter().any(|error| is_about_tile(&error)));
        let needs_stand_in =
            |error: &&Error| matches!(self.plan(error, &outlines), Some((_, Remedy::StandIn)));
        // Whatever else is wrong may be only for want of a `Tile`, so this is tried alone.
        if !self.uses_stand_in
            && (tile_is_unfit || errors.iter().any(|error| needs_stand_in(&error)))
        {
            let is_the_cause = |error: &&Error| {
                is_in(error, File::Tile)
                    || needs_stand_in(error)
                    || (lacks_a_trait && is_about_tile(error))
            };
            let causes: Vec<&Error> = errors.iter().filter(is_the_cause).collect();
            self.report(causes);
            self.use_stand_in();
            return true;
        }
        if !outlines[File::Scrabble].is_balanced && has_errors(File::Scrabble) {
            self.report(errors.iter().filter(|error| is_in(error, File::Scrabble)));
            return self.balance(&outlines[File::Scrabble]);
        }

        let planned: Vec<(&Error, Stage, Remedy)> = errors
            .iter()
            .filter_map(|error| {
                self.plan(error, &outlines).map(|(stage, remedy)| (error, stage, remedy))
            })
            .collect();
        let Some(first) = planned.iter().map(|&(_, stage, _)| stage).min() else { return false };
        // After an error of syntax, rustc's view of the rest of the file is not to be trusted.
        let most = if first == Stage::Syntax { 1 } else { usize::MAX };
        let chosen: Vec<_> =
            planned.into_iter().filter(|&(_, stage, _)| stage == first).take(most).collect();
        self.report(chosen.iter().map(|&(error, ..)| error));
        self.apply(chosen.into_iter().map(|(.., remedy)| remedy), &outlines)
    }

    /// A slip in lines that came with the handout would otherwise cost every test.
    fn restore_given_code(&mut self, errors: &[Error]) -> bool {
        let says = |texts: &[&str]| {
            errors.iter().find(|error| texts.iter().any(|text| error.message.contains(text)))
        };
        let before = self.sources.clone();
        let cause = if let Some(error) =
            says(&["expected outer doc comment", "inner attribute is not permitted"])
        {
            self.sources = ByFile::from_fn(|file| without_headers(&before[file]));
            error
        } else if let Some(error) = says(&["struct `Scrabble` is private"]) {
            self.sources[File::Scrabble] =
                before[File::Scrabble].replacen("\nstruct Scrabble", "\npub struct Scrabble", 1);
            error
        } else if let Some(error) =
            says(&["`Tile` in this scope", "`TileCountError` in this scope"])
        {
            self.import_what_was_given();
            error
        } else {
            return false;
        };
        self.report([cause]);
        self.sources != before
    }

    fn import_what_was_given(&mut self) {
        if !self.sources[File::Scrabble].contains(glue::GIVEN_IMPORTS) {
            self.sources[File::Scrabble] += glue::GIVEN_IMPORTS;
        }
    }

    fn apply(
        &mut self,
        remedies: impl Iterator<Item = Remedy>,
        outlines: &ByFile<Outline>,
    ) -> bool {
        let before = self.sources.clone();
        let mut edits: ByFile<Vec<(Range<usize>, String)>> = ByFile::default();
        let mut stand_in = false;
        for remedy in remedies {
            match remedy {
                Remedy::StandIn => stand_in = true,
                Remedy::Remove(file, range) => edits[file].push((range, String::new())),
                Remedy::StubBody(file, body, name) => edits[file].push((body, self.stub(name))),
                Remedy::RewriteStruct(range) => {
                    self.rewrote_struct = true;
                    edits[File::Scrabble].push((range, glue::SCRABBLE_STRUCT.to_string()));
                }
                Remedy::Rewrite(function) if self.rewritten.contains(&function) => {}
                Remedy::Rewrite(function) => {
                    let (file, end) = (function.file, before[function.file].len());
                    let old =
                        definitions(&outlines[file], function).map(|range| (range, String::new()));
                    edits[file].extend(
                        old.chain([(end..end, format!("\n{}\n", glue::stub_function(function)))]),
                    );
                    self.rewritten.push(function);
                    self.stub(function.path());
                }
            }
        }
        self.sources =
            ByFile::from_fn(|file| edit_in_place(&before[file], std::mem::take(&mut edits[file])));
        let names_tile = |text: &str| {
            text.lines().filter(|line| line.starts_with("use ") && line.contains("Tile")).count()
        };
        if names_tile(&self.sources[File::Scrabble]) < names_tile(&before[File::Scrabble]) {
            self.import_what_was_given();
        }
        if stand_in {
            self.use_stand_in();
        }
        self.sources != before
    }

    fn stub(&mut self, name: String) -> String {
        let body = glue::stub_body(&name);
        if !self.stubs.contains(&name) {
            self.stubs.push(name);
        }
        body
    }
}

fn path(parent: Option<&Item>, item: &Item) -> String {
    parent.map_or(item.name.clone(), |parent| format!("{}::{}", parent.name, item.name))
}

/// All that would clash with a new definition of `function`.
fn definitions<'a>(
    outline: &'a Outline,
    function: &'a Function,
) -> impl Iterator<Item = Range<usize>> {
    let blocks = outline.items.iter().filter(|item| item.kind == Kind::Impl);
    let blocks = blocks.filter(|block| {
        block.name == function.file.owner() && block.in_trait.as_deref() == function.in_trait
    });
    blocks.flat_map(|block| match function.in_trait {
        Some(_) => vec![block.whole.clone()],
        None => {
            let named = block.members.iter().filter(|item| item.name == function.name);
            named.map(|item| item.whole.clone()).collect()
        }
    })
}
