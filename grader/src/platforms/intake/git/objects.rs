//! A repository's commits, trees and files, loose or packed, within limits.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use flate2::bufread::ZlibDecoder;
use gix_hash::Prefix;
use gix_object::Kind;
use gix_pack::cache::lru::StaticLinkedList;
use gix_pack::data::decode::{entry, header};
use gix_pack::{data, index};
use memmap2::Mmap;

use crate::course::Limits;
use crate::platforms::intake::archive;
use crate::platforms::intake::entry::Entry;

pub use gix_hash::ObjectId;

/// The files of a `.git` folder, by their paths in it.
pub type GitFiles = HashMap<String, Entry>;

/// GitHub takes no file as large.
pub const LARGEST: u64 = 128 << 20;
/// Git stores an object as at most so many changes, one upon another.
const LONGEST_CHAIN: u32 = 4095;
/// Git joins its packs when it has 50.
const MOST_PACKS: usize = 500;
/// A history holds each file many times, so it may unpack to so many times an archive's limit.
const TIMES_AN_ARCHIVE: u64 = 8;
const CACHE_BYTES: usize = 16 << 20;
/// Room for the header of a loose object, such as `commit 241`.
const HEADER_BYTES: u64 = 32;

pub struct Objects {
    files: GitFiles,
    packs: Vec<Pack>,
    inflate: RefCell<gix_zlib::Inflate>,
    cache: RefCell<StaticLinkedList<64>>,
    bytes_left: Cell<u64>,
}

struct Pack {
    index: index::File,
    data: data::File,
}

impl Objects {
    /// A pack that cannot be opened is left out, so its objects are found to be missing.
    pub fn open(files: GitFiles, hash: gix_hash::Kind, limits: &Limits) -> Self {
        let mut names: Vec<&str> = files
            .keys()
            .filter_map(|path| path.strip_prefix("objects/pack/")?.strip_suffix(".idx"))
            .collect();
        names.sort();
        let packs =
            names.into_iter().take(MOST_PACKS).filter_map(|name| Pack::open(&files, name, hash));
        Self {
            packs: packs.collect(),
            files,
            inflate: RefCell::default(),
            cache: RefCell::new(StaticLinkedList::new(CACHE_BYTES)),
            bytes_left: Cell::new(TIMES_AN_ARCHIVE * (u64::from(limits.archive_mb) << 20)),
        }
    }

    pub fn size(&self, id: ObjectId) -> Result<u64> {
        let size = match self.in_a_pack(id) {
            Some((pack, entry)) => self.packed_size(pack, entry),
            None => self.loose(id, 0).map(|(size, _)| size),
        };
        size.with_context(|| damaged(id))
    }

    /// The contents are checked against the hash, so a hash that is shown is that of the work.
    pub fn read(&self, id: ObjectId, kind: Kind) -> Result<Vec<u8>> {
        ensure!(self.bytes_left.get() > 0, "it unpacks to more than the limit, `archive_mb`");
        let bytes = match self.in_a_pack(id) {
            Some((pack, entry)) => self.packed(pack, entry),
            None => self.loose(id, LARGEST).map(|(_, bytes)| bytes),
        };
        let is_sound = |bytes: &Vec<u8>| {
            gix_object::compute_hash(id.kind(), kind, bytes).is_ok_and(|own| own == id)
        };
        bytes.filter(is_sound).with_context(|| damaged(id))
    }

    /// The objects whose hashes begin so.
    pub fn beginning(&self, start: &str) -> BTreeSet<ObjectId> {
        let Ok(start) = Prefix::from_hex(start) else { return BTreeSet::new() };
        let loose = self.files.keys().filter_map(|path| {
            ObjectId::from_hex(path.strip_prefix("objects/")?.replace('/', "").as_bytes()).ok()
        });
        let is_long_enough = |hash: gix_hash::Kind| hash.len_in_hex() >= start.hex_len();
        let indexes = self.packs.iter().map(|pack| &pack.index);
        let packed = indexes.filter(|it| is_long_enough(it.object_hash())).filter_map(|index| {
            Some(index.oid_at_index(index.lookup_prefix(start, None)?.ok()?).to_owned())
        });
        let begins_so = |id: &ObjectId| is_long_enough(id.kind()) && start.cmp_oid(id).is_eq();
        loose.filter(begins_so).chain(packed).collect()
    }

    fn in_a_pack(&self, id: ObjectId) -> Option<(&Pack, data::Entry)> {
        self.packs.iter().find_map(|pack| Some((pack, pack.entry(&id)?)))
    }

    fn packed_size(&self, pack: &Pack, entry: data::Entry) -> Option<u64> {
        let base = |id: &gix_hash::oid| Ok(pack.entry(id).map(header::ResolvedBase::InPack));
        let header = pack.data.decode_header(entry, &mut self.inflate.borrow_mut(), &base).ok()?;
        (header.num_deltas <= LONGEST_CHAIN).then_some(header.object_size)
    }

    fn packed(&self, pack: &Pack, entry: data::Entry) -> Option<Vec<u8>> {
        self.packed_size(pack, entry.clone())?;
        let base = |id: &gix_hash::oid, _: &mut Vec<u8>| {
            Ok(pack.entry(id).map(entry::ResolvedBase::InPack))
        };
        let (inflate, cache) = (&mut self.inflate.borrow_mut(), &mut *self.cache.borrow_mut());
        let mut bytes = Vec::new();
        let outcome = pack.data.decode_entry(entry, &mut bytes, inflate, &base, cache);
        let steps = outcome.as_ref().map_or(LONGEST_CHAIN, |outcome| outcome.num_deltas);
        self.spend(bytes.capacity() as u64 * u64::from(steps + 1));
        outcome.ok().map(|_| bytes)
    }

    /// Its size, and at least the first `most` of its bytes.
    fn loose(&self, id: ObjectId, most: u64) -> Option<(u64, Vec<u8>)> {
        let hash = id.to_string();
        let file = self.files.get(&format!("objects/{}/{}", &hash[..2], &hash[2..]))?;
        // The tables that zlib begins with take less than this.
        let packed = file.read(most + (4 << 10)).ok()?;
        let mut bytes = Vec::new();
        let read = ZlibDecoder::new(&packed[..]).take(most + HEADER_BYTES).read_to_end(&mut bytes);
        self.spend(packed.len().max(bytes.len()) as u64);
        let (_, size, start) = read.ok().and(gix_object::decode::loose_header(&bytes).ok())?;
        Some((size, bytes.split_off(start)))
    }

    fn spend(&self, bytes: u64) {
        self.bytes_left.set(self.bytes_left.get().saturating_sub(bytes));
    }
}

impl Pack {
    fn open(files: &GitFiles, name: &str, hash: gix_hash::Kind) -> Option<Self> {
        let map = |ending: &str| {
            let entry = files.get(&format!("objects/pack/{name}.{ending}"))?;
            let file = entry.is_file().then(|| archive::open(entry).ok())??;
            // SAFETY: git never changes a pack that it has written, and a copy is ours alone.
            unsafe { Mmap::map(&file) }.ok()
        };
        let data = data::File::from_data(map("pack")?, name.into(), hash).ok()?;
        Some(Self {
            index: index::File::from_data(map("idx")?, name.into(), hash).ok()?,
            data: data.with_alloc_limit_bytes(Some(LARGEST as usize)),
        })
    }

    fn entry(&self, id: &gix_hash::oid) -> Option<data::Entry> {
        self.data.entry(self.index.pack_offset_at_index(self.index.lookup(id)?)).ok()
    }
}

pub fn damaged(id: ObjectId) -> anyhow::Error {
    anyhow!("its object {} is missing or damaged", id.to_hex_with_len(7))
}
