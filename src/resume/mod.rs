//! Searches that one run begins and another finishes: after a kill, or after a first round of shards.

mod checkpoint;
mod shortlists;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use checkpoint::Checkpoint;
pub(crate) use shortlists::StoredLists;

use crate::error::{Error, Result};
use crate::journal::{Journal, Shared, Shortlists, Stage};
use crate::search::Bound;
use crate::search::plan::Notebook;
use crate::search::sink::{Candidate, Sink};

/// What one search has done.
#[derive(Default)]
struct Record {
    /// The planner's name for the strategy and its pieces.
    plan: String,
    best: Option<Candidate>,
    /// As of the end of the last run.
    bound: Option<Bound>,
    stages: BTreeMap<Stage, Done>,
    shortlists: Arc<Shared<Shortlists>>,
}

/// The pieces of a stage that are done. Threads finish them out of order.
#[derive(Default)]
struct Done {
    all_before: u64,
    later: BTreeSet<u64>,
}

/// One shard's part of a search's shortlists, or all shards' together.
#[derive(Clone, Debug)]
pub(crate) struct Handover {
    /// Tells the search from the puzzle's others.
    pub(crate) label: usize,
    pub(crate) plan: String,
    pub(crate) lists: Shortlists,
}

/// The records of all the searches for one puzzle.
#[derive(Default)]
pub(crate) struct Records {
    by_label: Mutex<BTreeMap<usize, Record>>,
    checkpoint: Option<Checkpoint>,
    is_first_round: bool,
    /// Once there is one, nothing more is searched or saved.
    refusal: Mutex<Option<Error>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Records {
    /// Takes up the checkpoint's records, and otherwise starts from the shortlists that were handed over.
    pub(crate) fn new(
        checkpoint: Option<Checkpoint>,
        given: Vec<Handover>,
        is_first_round: bool,
    ) -> Result<Self> {
        let record = |Handover { label, plan, lists }| {
            (label, Record { plan, shortlists: Arc::new(lists.into()), ..Record::default() })
        };
        let mut by_label: BTreeMap<_, _> = given.into_iter().map(record).collect();
        if let Some(checkpoint) = &checkpoint {
            by_label.extend(checkpoint.open()?);
        }
        Ok(Self { by_label: by_label.into(), checkpoint, is_first_round, ..Self::default() })
    }

    /// Saves the checkpoint. A search that has reached its end does not fail for lack of one.
    pub(crate) fn close(&self, is_finished: bool) -> Result<()> {
        locked(&self.refusal).take().map_or(Ok(()), Err)?;
        let saved = self.checkpoint.as_ref().map_or(Ok(()), |file| file.save(&locked(&self.by_label)));
        if is_finished { Ok(()) } else { saved }
    }

    /// Takes the parts of shortlists that a first round has finished.
    pub(crate) fn hand_over(&self) -> Vec<Handover> {
        let part = |(label, record): (usize, Record)| {
            let lists = std::mem::take(&mut *record.shortlists.write());
            (lists.is_part && lists.is_complete).then_some(Handover { label, plan: record.plan, lists })
        };
        std::mem::take(&mut *locked(&self.by_label)).into_iter().filter_map(part).collect()
    }
}

impl Notebook for Records {
    fn search(
        &self,
        label: usize,
        plan: String,
        sink: &Sink,
        search: &dyn Fn(&dyn Journal) -> Bound,
    ) -> Bound {
        let (known, shortlists) = {
            let (mut all, mut refusal) = (locked(&self.by_label), locked(&self.refusal));
            let record =
                all.entry(label).or_insert_with(|| Record { plan: plan.clone(), ..Record::default() });
            if record.plan != plan {
                *refusal = Some(match &self.checkpoint {
                    Some(checkpoint) if record.best.is_some() => {
                        checkpoint.refused("is of another release's plan")
                    }
                    _ => {
                        Error::input("the shards are of another release's plan; merge them with that release")
                    }
                });
            }
            if refusal.is_some() {
                return Bound::NOTHING;
            }
            let best = record.best.get_or_insert_with(|| sink.best());
            sink.offer(best.cost, || best.choice.clone());
            (record.bound.unwrap_or(Bound::NOTHING), record.shortlists.clone())
        };
        let writer = Writer { records: self, label, sink, shortlists };
        let bound = if sink.is_settled(known) { known } else { known.max(search(&writer)) };
        if bound == Bound::Proved && !writer.shortlists.read().is_part {
            *writer.shortlists.write() = Shortlists::default();
        }
        writer.with_record(|record| (record.best, record.bound) = (Some(sink.best()), Some(bound)));
        writer.poll();
        bound
    }

    fn is_saved(&self) -> bool {
        self.checkpoint.is_some()
    }
}

/// The journal of the search that is running.
struct Writer<'a> {
    records: &'a Records,
    label: usize,
    sink: &'a Sink,
    shortlists: Arc<Shared<Shortlists>>,
}

impl Writer<'_> {
    fn with_record<T>(&self, work: impl FnOnce(&mut Record) -> T) -> T {
        work(locked(&self.records.by_label).entry(self.label).or_default())
    }
}

impl Journal for Writer<'_> {
    fn first_undone(&self, stage: Stage) -> u64 {
        self.with_record(|record| record.stages.get(&stage).map_or(0, |done| done.all_before))
    }

    fn note_done(&self, stage: Stage, piece: u64) {
        self.with_record(|record| {
            let done = record.stages.entry(stage).or_default();
            done.later.insert(piece);
            while done.later.remove(&done.all_before) {
                done.all_before += 1;
            }
        });
    }

    fn poll(&self) {
        if let Some(checkpoint) = self.records.checkpoint.as_ref().filter(|file| file.take_turn()) {
            // No piece is counted while the lock is held, so the best and the lists cover all that are.
            let mut all = locked(&self.records.by_label);
            all.entry(self.label).or_default().best = Some(self.sink.best());
            // The search is worth more than its checkpoint. If the disk is still full at the end, that is reported.
            let _ = checkpoint.save(&all);
        }
    }

    fn shortlists(&self) -> &Shared<Shortlists> {
        &self.shortlists
    }

    fn is_first_round(&self) -> bool {
        self.records.is_first_round
    }
}

/// 64-bit FNV-1a, in hex. It shows up accidents, and is no defence against forgery.
pub(crate) fn hash(text: &str) -> String {
    use std::hash::Hasher;
    let mut hash = fnv::FnvHasher::default();
    hash.write(text.as_bytes());
    format!("{:016x}", hash.finish())
}
