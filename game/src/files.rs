//! Reading what users supply, and keeping the word graph between runs.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use xxhash_rust::xxh3::Xxh3;

use crate::engine::Lexicon;
use crate::notation;

/// Refuses more than `most_megabytes`. `name` is for errors.
pub fn read_limited(input: impl Read, name: &str, most_megabytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input
        .take((most_megabytes << 20) + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= most_megabytes << 20,
        "{name} is larger than the limit of {most_megabytes} MB"
    );
    Ok(bytes)
}

/// Standard input if there is no path, or it is `-`. Returns a name for errors, too.
pub fn read_input(path: Option<&Path>, most_megabytes: u64) -> Result<(String, Vec<u8>)> {
    let (name, input): (String, Box<dyn Read>) = match path.filter(|path| *path != Path::new("-")) {
        Some(path) => (
            path.display().to_string(),
            Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
        ),
        None => ("standard input".to_string(), Box::new(std::io::stdin())),
    };
    let bytes = read_limited(input, &name, most_megabytes)?;
    Ok((name, bytes))
}

/// Like [`read_input`].
pub fn read_text(path: Option<&Path>, most_megabytes: u64) -> Result<(String, String)> {
    let (name, bytes) = read_input(path, most_megabytes)?;
    let text = notation::decode(&bytes).map_err(|error| anyhow!("{name}, {error}"))?;
    Ok((name, text))
}

/// Replaces a file in one step, so that it is always either the old one or the new one.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(contents)?;
        file.as_file().sync_data()?;
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The built-in list, or the one at `path`, with a word on each line.
pub fn lexicon(path: Option<&Path>) -> Result<Lexicon> {
    let Some(path) = path else {
        return Ok(cached(&scrabble::dictionary::words().collect::<Vec<_>>()));
    };
    let (name, text) = read_text(Some(path), 32)?;
    let is_padding = |mark: char| mark.is_whitespace() || "\",;".contains(mark);
    let lines =
        text.lines().map(|line| line.trim_matches(is_padding)).filter(|line| !line.is_empty());
    let (words, others): (Vec<&str>, Vec<&str>) =
        lines.partition(|line| line.bytes().all(|letter| letter.is_ascii_alphabetic()));
    ensure!(
        words.len() > others.len(),
        "{name} is no word list: it should have one word of A to Z on each line"
    );
    Ok(cached(&words))
}

/// A cache that is damaged, or cannot be written, only costs the time to build the graph.
fn cached(words: &[&str]) -> Lexicon {
    let mut hasher = Xxh3::new();
    hasher.update(words.join("\n").as_bytes());
    let chosen = std::env::var_os("SCRABBLE_GAME_CACHE").map(PathBuf::from);
    let Some(folder) = chosen.or_else(|| Some(dirs::cache_dir()?.join("scrabble-game"))) else {
        return Lexicon::new(words.iter().copied());
    };
    let path = folder.join(format!("{:032x}.lexicon", hasher.digest128()));
    let load = || Lexicon::read(File::open(&path).ok()?);
    load().unwrap_or_else(|| {
        // Of several programs that start at once, one builds and the others wait for it.
        let lock =
            fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("building.lock")));
        let _ = lock.as_ref().map(File::lock);
        load().unwrap_or_else(|| {
            let lexicon = Lexicon::new(words.iter().copied());
            let _ = replace(&path, &lexicon.to_bytes());
            lexicon
        })
    })
}
