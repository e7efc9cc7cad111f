//! The checkpoint file: one line of JSON, which is replaced whole or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::value::RawValue;
use web_time::Instant;

use super::{Done, Record, StoredLists, hash};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::search::Bound;
use crate::search::sink::Candidate;

const VERSION: u64 = 1;
/// With the time that the longest save takes, this is under a minute.
const SAVE_EVERY_MS: u64 = 50_000;

pub(crate) struct Checkpoint {
    path: PathBuf,
    fingerprint: String,
    /// What is asked of the puzzle, in words that follow "it is of".
    task: String,
    started: Instant,
    next_save_ms: AtomicU64,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    /// The version. Its key tells this from other JSON.
    fliptile_checkpoint: u64,
    fingerprint: String,
    task: String,
    /// Of the fingerprint, the task and the searches.
    checksum: String,
    searches: Box<RawValue>,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct StoredSearch {
    label: usize,
    plan: String,
    cost: u64,
    choice: Vec<u8>,
    /// None once it is proved.
    lower_bound: Option<u64>,
    /// Each stage's number, how many shards share it, and how many of this shard's pieces are done.
    stages: Vec<(u64, u32, u64)>,
    shortlists: StoredLists,
}

impl Checkpoint {
    pub(crate) fn new(path: &Path, puzzle: &Puzzle, task: String) -> Result<Self> {
        let (cells, most) = (puzzle.shape().light_slots(), limits::MAX_GRID_CELLS);
        if cells > most {
            return Err(Error::limit(format!(
                "the board has {cells} cells; the limit for a checkpoint is {most}"
            )));
        }
        Ok(Self {
            path: path.into(),
            fingerprint: hash(&puzzle.canonical_json()),
            task,
            started: Instant::now(),
            next_save_ms: SAVE_EVERY_MS.into(),
        })
    }

    pub(super) fn refused(&self, fault: &str) -> Error {
        Error::input(format!("the checkpoint {:?} {fault}; name another file, or delete it", self.path))
    }

    fn failed(&self, verb: &str, error: &io::Error) -> Error {
        Error::new(
            ErrorKind::Io(error.kind()),
            format!("cannot {verb} the checkpoint {:?}: {error}", self.path),
        )
    }

    /// The records in the file. Where there is none yet, one is made, so that a bad path shows at once.
    pub(super) fn open(&self) -> Result<BTreeMap<usize, Record>> {
        match fs::metadata(&self.path) {
            Ok(file) if !file.is_file() => Err(self.refused("is no regular file")),
            Ok(file) if file.len() > 0 => self.read(),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.failed("read", &error)),
            _ => self.save(&BTreeMap::new()).map(|()| BTreeMap::new()),
        }
    }

    fn read(&self) -> Result<BTreeMap<usize, Record>> {
        let file = File::open(&self.path).map_err(|error| self.failed("read", &error))?;
        let stored: Stored = serde_json::from_reader(BufReader::new(file.take(limits::MAX_CHECKPOINT_BYTES)))
            .map_err(|_| self.refused("holds something else, or is damaged"))?;
        let Stored { fliptile_checkpoint: version, fingerprint, task, checksum, searches } = stored;
        if version != VERSION {
            return Err(self.refused(&format!("has version {version}, which needs a newer fliptile")));
        } else if fingerprint != self.fingerprint {
            return Err(self.refused("is of another puzzle"));
        } else if task != self.task {
            return Err(self.refused(&format!("is of {task:?}, not {:?}", self.task)));
        }
        let record = |search: StoredSearch| {
            let done =
                |(number, shards, all_before)| ((number, shards), Done { all_before, ..Done::default() });
            let record = Record {
                plan: search.plan,
                best: Some(Candidate { cost: search.cost, choice: search.choice }),
                bound: Some(search.lower_bound.map_or(Bound::Proved, Bound::AtLeast)),
                stages: search.stages.into_iter().map(done).collect(),
                shortlists: Arc::new(search.shortlists.read()?.into()),
            };
            Some((search.label, record))
        };
        let all = serde_json::from_str::<Vec<_>>(searches.get())
            .ok()
            .filter(|_| checksum == self.checksum(&searches));
        all.and_then(|all| all.into_iter().map(record).collect()).ok_or_else(|| self.refused("is damaged"))
    }

    fn checksum(&self, searches: &RawValue) -> String {
        hash(&format!("{} {} {}", self.fingerprint, self.task, hash(searches.get())))
    }

    /// Whether a save is due. Only one of the threads that ask is told so.
    pub(super) fn take_turn(&self) -> bool {
        let (now_ms, due_ms) = (self.started.elapsed().as_millis() as u64, self.next_save_ms.load(Relaxed));
        now_ms >= due_ms
            && self.next_save_ms.compare_exchange(due_ms, now_ms + SAVE_EVERY_MS, Relaxed, Relaxed).is_ok()
    }

    pub(super) fn save(&self, records: &BTreeMap<usize, Record>) -> Result<()> {
        let search = |(&label, record): (&usize, &Record)| {
            let Candidate { cost, choice } = record.best.clone()?;
            Some(StoredSearch {
                label,
                plan: record.plan.clone(),
                cost,
                choice,
                lower_bound: match record.bound.unwrap_or(Bound::NOTHING) {
                    Bound::AtLeast(cost) => Some(cost),
                    Bound::Proved => None,
                },
                stages: record
                    .stages
                    .iter()
                    .map(|(&(number, of), done)| (number, of, done.all_before))
                    .collect(),
                shortlists: StoredLists::new(&record.shortlists.read()),
            })
        };
        let write = || {
            let searches =
                serde_json::value::to_raw_value(&Vec::from_iter(records.iter().filter_map(search)))?;
            let (fingerprint, task, checksum) =
                (self.fingerprint.clone(), self.task.clone(), self.checksum(&searches));
            self.replace(&Stored { fliptile_checkpoint: VERSION, fingerprint, task, checksum, searches })
        };
        write().map_err(|error| self.failed("write", &error))
    }

    /// The temporary file always has the same name, so that the next run removes what a kill has left.
    fn replace(&self, stored: &Stored) -> io::Result<()> {
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let mut name = std::ffi::OsString::from(".");
        name.extend([path.file_name().unwrap_or_default(), ".part".as_ref()]);
        let temporary = path.with_file_name(name);
        let _ = fs::remove_file(&temporary);
        let write = |file: File| {
            let mut out = BufWriter::new(&file);
            serde_json::to_writer(&mut out, stored)?;
            out.write_all(b"\n")?;
            out.flush()?;
            file.sync_all()
        };
        let written =
            File::create_new(&temporary).and_then(write).and_then(|()| fs::rename(&temporary, path));
        written.inspect_err(|_| drop(fs::remove_file(&temporary)))
    }
}
