//! Edits an overrides file, and leaves all that was typed there as it is.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE};
use serde::Serialize;
use toml::Spanned;
use toml_edit::{DocumentMut, Item, Table, Value};

use super::entry::{CommentEntry, Entry, Signature, Signed};
use super::file::{FORMAT, MOST_MEGABYTES, Written};
use crate::common::{files, text, toml_file};

/// What a new file begins with.
const OPENING: &str = "# The decisions that people have made about marks. You can type here too.\n";

/// An overrides file that is open for editing.
pub struct Document {
    path: PathBuf,
    /// The file as it was read, or `None` if there was none.
    bytes: Option<Vec<u8>>,
    toml: DocumentMut,
    /// These two are in step with the arrays of `toml`.
    entries: Vec<Entry>,
    comments: Vec<CommentEntry>,
    /// The ids of the entries that have been added, and withdrawn, since it was read.
    pub added: Vec<String>,
    pub withdrawn: Vec<String>,
}

/// Where a document keeps one kind of entry.
trait Kind: Signed {
    fn of(document: &mut Document) -> &mut Vec<Self>;
}

impl Kind for Entry {
    fn of(document: &mut Document) -> &mut Vec<Self> {
        &mut document.entries
    }
}

impl Kind for CommentEntry {
    fn of(document: &mut Document) -> &mut Vec<Self> {
        &mut document.comments
    }
}

impl Document {
    /// A file that does not exist yet is empty. `title` is the assignment's.
    pub fn open(path: &Path, title: &str) -> Result<Self> {
        let bytes = path.exists().then(|| files::read_limited(path, MOST_MEGABYTES)).transpose()?;
        let text =
            bytes.as_deref().map_or(format!("{OPENING}format = {FORMAT}\n"), text::decode_lines);
        ensure!(!text.contains('\0'), "{} {}", path.display(), text::NOT_TEXT);
        let written: Written =
            toml_file::parse(&text, FORMAT).map_err(|bad| bad.into_error(path, &text))?;
        let mut toml: DocumentMut = text.parse()?;
        toml.entry("assignment").or_insert(toml_edit::value(title));
        Ok(Self {
            path: files::in_full(path),
            bytes,
            toml,
            entries: written.entries.into_iter().map(Spanned::into_inner).collect(),
            comments: written.comments.into_iter().map(Spanned::into_inner).collect(),
            added: Vec::new(),
            withdrawn: Vec::new(),
        })
    }

    pub fn add(&mut self, entry: &Entry, signature: &Signature) -> Result<()> {
        self.append(entry.signed(signature))
    }

    pub fn add_comment(&mut self, comment: &CommentEntry, signature: &Signature) -> Result<()> {
        self.append(comment.signed(signature))
    }

    /// Withdraws each of `ids`, or the entry by which it was restored.
    pub fn withdraw(&mut self, ids: &[String], signature: &Signature) -> Result<()> {
        self.withdraw_of::<Entry>(ids, signature)?;
        self.withdraw_of::<CommentEntry>(ids, signature)
    }

    /// Enters each of `ids` again in its author's name, unless one that says the same stands.
    pub fn restore(&mut self, ids: &[String], signature: &Signature) -> Result<()> {
        self.enter_again::<Entry>(ids, |entry| entry.restored_by(signature))?;
        self.enter_again::<CommentEntry>(ids, |entry| entry.restored_by(signature))
    }

    /// Settles a conflict. The entry that is kept is entered again, as the decision of whoever keeps
    /// it, so two markers who keep different ones make a new conflict and do not withdraw both.
    pub fn keep(&mut self, id: &str, rivals: &[String], signature: &Signature) -> Result<()> {
        let ids = [&[id.to_string()], rivals].concat();
        let standing = [self.standing::<Entry>(&ids), self.standing::<CommentEntry>(&ids)];
        self.withdraw(&standing.concat(), signature)?;
        self.enter_again::<Entry>(&ids[..1], |entry| entry.signed(signature))?;
        self.enter_again::<CommentEntry>(&ids[..1], |entry| entry.signed(signature))
    }

    /// Replaces an entry that was for earlier work by the same for the work with this fingerprint.
    pub fn confirm(&mut self, id: &str, fingerprint: &str, signature: &Signature) -> Result<()> {
        let ids = [id.to_string()];
        let mut found = self.find::<Entry>(&ids).into_iter();
        let Some(found) = found.find(|entry| entry.withdrawn.is_none()) else { return Ok(()) };
        self.withdraw(&ids, signature)?;
        self.add(&Entry { submission: Some(fingerprint.to_string()), ..found }, signature)
    }

    /// Takes in all of `other` that is not here, and withdraws what it has withdrawn. One of the
    /// `known` ids that is not here was changed or deleted by hand. Returns how many those were.
    pub fn merge(&mut self, mut other: Self, known: &HashSet<String>) -> Result<usize> {
        self.merge_of::<CommentEntry>(&mut other, &HashSet::new())?;
        self.merge_of::<Entry>(&mut other, known)
    }

    /// Whether it has entries, and none of the `known` ids.
    pub fn is_all_new(&self, known: &HashSet<String>) -> bool {
        !self.entries.is_empty() && !self.entries.iter().any(|entry| known.contains(&entry.id()))
    }

    /// Takes back the entries of an `earlier` file as they were, but for those that are here in
    /// an edited form. Returns how many stand. One alone is taken to have been deleted on purpose.
    pub fn take_back(&mut self, mut earlier: Self) -> Result<usize> {
        let mut lost = std::mem::take(&mut earlier.entries);
        lost.retain(|old| !self.entries.iter().any(|new| new.may_be_an_edit_of(old)));
        let count = lost.iter().filter(|old| old.withdrawn.is_none()).count();
        if count < 2 {
            return Ok(0);
        }
        earlier.comments.retain(|old| self.comments.iter().all(|new| new.name != old.name));
        earlier.comments.into_iter().try_for_each(|comment| self.append(comment))?;
        lost.into_iter().try_for_each(|entry| self.append(entry))?;
        Ok(count)
    }

    pub fn is_changed(&self) -> bool {
        !(self.added.is_empty() && self.withdrawn.is_empty())
    }

    pub fn text(&self) -> String {
        self.toml.to_string()
    }

    /// Saves it with the line endings and the encoding that it had, if that can hold any text.
    pub fn save(&self) -> Result<()> {
        let shown = self.path.display();
        let old = text::decode(self.bytes.as_deref().unwrap_or_default());
        let text =
            if old.text.contains("\r\n") { self.text().replace('\n', "\r\n") } else { self.text() };
        let has_bom = self.bytes.as_ref().is_some_and(|bytes| bytes.starts_with(b"\xef\xbb\xbf"));
        let bytes = if has_bom || [UTF_16LE, UTF_16BE].contains(&old.encoding) {
            text::encode(&format!("\u{feff}{text}"), old.encoding)
        } else {
            text.into_bytes()
        };
        ensure!(
            bytes.len() as u64 <= MOST_MEGABYTES << 20,
            "{shown} would be larger than the limit of {MOST_MEGABYTES} MB"
        );
        // An editor takes no lock.
        ensure!(fs::read(&self.path).ok() == self.bytes, "{shown} was saved just now. Try again.");
        let permissions = fs::metadata(&self.path).map(|old| old.permissions());
        files::replace(&self.path, bytes)?;
        let _ = permissions.and_then(|old| fs::set_permissions(&self.path, old));
        Ok(())
    }

    /// Markers' files are often all called the same, so the folder is part of it.
    fn short_name(&self) -> String {
        let parts: Vec<_> = self.path.iter().map(|part| part.to_string_lossy()).collect();
        parts[parts.len().saturating_sub(2)..].join("/")
    }

    fn find<K: Kind>(&mut self, ids: &[String]) -> Vec<K> {
        let ids: HashSet<&String> = ids.iter().collect();
        let is_wanted = |entry: &&K| !ids.is_empty() && ids.contains(&entry.id());
        K::of(self).iter().filter(is_wanted).cloned().collect()
    }

    fn standing<K: Kind>(&mut self, ids: &[String]) -> Vec<String> {
        self.find::<K>(ids).iter().filter(|entry| entry.withdrawn().is_none()).map(K::id).collect()
    }

    fn withdraw_of<K: Kind>(&mut self, ids: &[String], signature: &Signature) -> Result<()> {
        let found = self.find::<K>(ids);
        let (gone, standing): (Vec<K>, Vec<K>) =
            found.into_iter().partition(|entry| entry.withdrawn().is_some());
        let standing: HashSet<String> = standing.iter().map(K::id).collect();
        let time =
            |signature: Option<&Signature>| signature.and_then(|signature| signature.at.clone());
        let gone: HashMap<String, _> =
            gone.iter().map(|old| (old.content(), time(old.withdrawn()))).collect();
        for index in (0..K::of(self).len()).filter(|_| !(gone.is_empty() && standing.is_empty())) {
            let entry = &K::of(self)[index];
            let restores =
                gone.get(&entry.content()).is_some_and(|since| entry.entered() >= *since);
            if restores || standing.contains(&entry.id()) {
                self.withdraw_at::<K>(index, signature)?;
            }
        }
        Ok(())
    }

    fn enter_again<K: Kind>(&mut self, ids: &[String], copy: impl Fn(&K) -> K) -> Result<()> {
        let found = self.find::<K>(ids);
        let stands = |entry: &&K| !found.is_empty() && entry.withdrawn().is_none();
        let mut standing: HashSet<String> =
            K::of(self).iter().filter(stands).map(K::content).collect();
        let mut lacking = found.iter().filter(|entry| standing.insert(entry.content()));
        lacking.try_for_each(|entry| self.append(copy(entry)))
    }

    fn merge_of<K: Kind>(&mut self, other: &mut Self, known: &HashSet<String>) -> Result<usize> {
        // An entry that was typed twice counts twice, so each of ours answers for one of theirs.
        let mut places: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, entry) in K::of(self).iter().enumerate().rev() {
            places.entry(entry.id()).or_default().push(index);
        }
        let (source, mut left_out) = (other.short_name(), 0);
        for entry in K::of(other).iter() {
            if known.contains(&entry.id()) && !places.contains_key(&entry.id()) {
                left_out += usize::from(entry.withdrawn().is_none());
                continue;
            }
            let index = match places.get_mut(&entry.id()).and_then(Vec::pop) {
                Some(index) => index,
                None => {
                    self.append(entry.merged_from(&source))?;
                    K::of(self).len() - 1
                }
            };
            entry.withdrawn().map(|by| self.withdraw_at::<K>(index, by)).transpose()?;
        }
        Ok(left_out)
    }

    fn append<K: Kind>(&mut self, entry: K) -> Result<()> {
        let mut table = table_of(&entry)?;
        table.decor_mut().set_prefix("\n");
        match self.toml.entry(K::TABLE).or_insert(toml_edit::array()) {
            Item::ArrayOfTables(tables) => tables.push(table),
            Item::Value(Value::Array(inline)) => inline.push(table.into_inline_table()),
            _ => bail!("{}: `{}` is not a list", self.path.display(), K::TABLE),
        }
        self.added.push(entry.id());
        K::of(self).push(entry);
        Ok(())
    }

    fn withdraw_at<K: Kind>(&mut self, index: usize, signature: &Signature) -> Result<()> {
        let entry = &mut K::of(self)[index];
        if entry.withdrawn().is_some() {
            return Ok(());
        }
        entry.withdraw(signature);
        let id = entry.id();
        self.withdrawn.push(id);
        let mut by = table_of(signature)?.into_inline_table();
        by.fmt();
        self.toml[K::TABLE][index]["withdrawn"] = toml_edit::value(by);
        Ok(())
    }
}

/// Its fields as keys, in their order.
fn table_of(fields: &impl Serialize) -> Result<Table> {
    let mut table = Table::new();
    for (key, item) in toml::to_string(fields)?.parse::<DocumentMut>()?.iter() {
        let mut value = item.clone().into_value().map_err(|_| anyhow!("`{key}` has no value"))?;
        value.as_inline_table_mut().into_iter().for_each(|inner| inner.fmt());
        table.insert(key, Item::Value(value));
    }
    Ok(table)
}
