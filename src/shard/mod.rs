//! Shard files, and joining them into one answer.
//!
//! A shard file is the JSON result of one share, with what ties it to its search: the puzzle and its
//! fingerprint, the name of the partition, `I/N`, and whether the share was searched to its end.

use std::collections::HashMap;
use std::io::{BufRead, Write};
use std::{fmt, str::FromStr};

use num_bigint::BigUint;
use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::algebra::count::{Count, prime_powers};
use crate::answer::{Answer, Share, Status};
use crate::error::{Error, Result};
use crate::options::Shard;
use crate::puzzle::{Pattern, Puzzle};
use crate::write::{buffered, json};
use crate::{limits, verify};

impl Share {
    /// Writes the share as one line of JSON, which [`read`](Self::read) takes back.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        #[derive(serde::Serialize)]
        struct File<'a> {
            shard: String,
            complete: bool,
            partition: &'a str,
            fingerprint: String,
            #[serde(flatten)]
            answer: json::AnswerKeys<'a>,
            puzzle: Box<RawValue>,
        }
        let puzzle = self.puzzle.to_json();
        let file = File {
            shard: self.shard.to_string(),
            complete: self.complete,
            partition: &self.partition,
            fingerprint: fingerprint(&puzzle),
            answer: json::AnswerKeys::new(&self.puzzle, &self.answer),
            puzzle: RawValue::from_string(puzzle)
                .map_err(|_| Error::internal("a puzzle's JSON is broken"))?,
        };
        buffered(&mut out, |out| json::write_line(out, file))
    }

    /// Reads one share, and nothing after its closing brace. Its presses are replayed, or its
    /// certificate is checked, so a `Share` holds a true result wherever it came from.
    pub fn read(input: impl BufRead) -> Result<Self> {
        let file = Keys::read(input)?;
        let puzzle: Puzzle = (file.raw("puzzle")?.parse())
            .map_err(|error: Error| damaged(&format!("its puzzle cannot be read ({})", error.message())))?;
        if file.text("fingerprint")? != fingerprint(&puzzle.to_json()) {
            return Err(damaged("its puzzle does not match its fingerprint"));
        }
        let shard = file.text("shard")?.parse().map_err(|_| bad_key("shard"))?;
        let complete = file.plain("complete")?;
        Ok(Self {
            answer: file.answer(&puzzle)?,
            partition: file.text("partition")?,
            puzzle,
            shard,
            complete,
        })
    }
}

/// What [`merge`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The puzzle that the shares were of.
    pub puzzle: Puzzle,
    /// The best presses of any share. They are `Optimal` only if every share is there and complete.
    pub answer: Answer,
    /// The shares that the proof still needs and that were not given, rising.
    pub missing: Vec<Shard>,
    /// Those that were given, but stopped before their end, rising.
    pub unfinished: Vec<Shard>,
}

/// Joins the shares of one search. Their order does not matter, nor does a share given twice.
///
/// It holds one share at a time, and fails as soon as it draws one that is not of the same puzzle,
/// partition and number of shards as the first.
///
/// ```
/// use fliptile::{Puzzle, Shape, Shard, Share, Solver, merge, solve};
/// let puzzle = Puzzle::all_on(Shape::grid(9, 9)?);
/// let mut shares = Vec::new();
/// for number in 1..=3 {
///     let mut file = Vec::new();
///     Solver::default().solve_shard(&puzzle, Shard::new(number, 3)?)?.write(&mut file)?;
///     shares.push(Share::read(&file[..])?);
/// }
/// assert_eq!(merge(shares)?.answer, solve(&puzzle)?);
/// # Ok::<(), fliptile::Error>(())
/// ```
pub fn merge(shares: impl IntoIterator<Item = Share>) -> Result<Merged> {
    let mut shares = shares.into_iter();
    let first = shares.next().ok_or_else(|| Error::input("there are no shares to merge"))?;
    let (puzzle, mut best, of) = (first.puzzle.clone(), first.answer.clone(), first.shard.of());
    let partition = first.partition.clone();
    // For each share, whether any run of it was complete, and the greatest bound that any run proved.
    let mut reached = vec![None; of as usize];
    for share in std::iter::once(first).chain(shares) {
        let Share { shard, answer, complete, .. } = &share;
        let fault = match () {
            () if share.puzzle != puzzle => Some("is of another puzzle than the first".into()),
            () if share.partition != partition => {
                Some("is of another partition than the first, so of another release".into())
            }
            () if shard.of() != of => Some(format!("does not go with the first, which is one of {of}")),
            () if answer.solutions != best.solutions => Some("counts the solutions differently".into()),
            () => None,
        };
        if let Some(fault) = fault {
            return Err(Error::input(format!("shard {shard} {fault}; merge only the shards of one search")));
        }
        let slot = &mut reached[shard.number() as usize - 1];
        *slot = Some((*complete, answer.lower_bound)).max(*slot);
        if answer.count.cmp(&best.count).then_with(|| answer.pattern.iter().cmp(best.pattern.iter())).is_lt()
        {
            best = share.answer;
        }
    }

    let (mut missing, mut unfinished) = (Vec::new(), Vec::new());
    // One certificate settles the matter. Otherwise a complete share holds nothing below the best.
    if best.status != Status::Impossible {
        let trivial = u64::from(!puzzle.is_solved());
        best.lower_bound = best.count;
        for (number, reached) in (1..).zip(reached) {
            let (list, bound) = match reached {
                Some((true, _)) => continue,
                Some((false, bound)) => (&mut unfinished, bound.max(trivial)),
                None => (&mut missing, trivial),
            };
            list.push(Shard::new(number, of)?);
            best.lower_bound = best.lower_bound.min(bound);
        }
        best.status =
            if missing.is_empty() && unfinished.is_empty() { Status::Optimal } else { Status::Feasible };
    }
    Ok(Merged { puzzle, answer: best, missing, unfinished })
}

/// The 64-bit FNV-1a hash of a puzzle's canonical JSON. It shows up accidents; merging compares the
/// puzzles themselves.
fn fingerprint(json: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", json.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

fn damaged(fault: &str) -> Error {
    Error::input(format!("the shard file is damaged: {fault}; run that shard again"))
}

fn bad_key(key: &str) -> Error {
    damaged(&format!("{key:?} is missing or wrong"))
}

/// The keys of a shard file of this version, each still as JSON.
#[derive(Default)]
struct Keys(HashMap<String, Box<RawValue>>);

impl<'de> Visitor<'de> for Keys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a shard file")
    }

    /// No shard file has a hundred keys, and an endless object must not fill the memory.
    fn visit_map<A: MapAccess<'de>>(mut self, mut pairs: A) -> Result<Self, A::Error> {
        for _ in 0..100 {
            let Some((key, json)) = pairs.next_entry()? else { return Ok(self) };
            self.0.insert(key, json);
        }
        Err(A::Error::custom("too many keys"))
    }
}

impl Keys {
    fn read(input: impl BufRead) -> Result<Self> {
        let foreign = || Error::input("this is no shard file; make one with --shard I/N");
        let mut input = input.take(limits::MAX_SHARD_BYTES);
        match input.fill_buf()? {
            [0xef, 0xbb, 0xbf, ..] => input.consume(3),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                return Err(Error::input("the shard file is UTF-16; save it as UTF-8, or write it with -o"));
            }
            _ => {}
        }
        let file = match serde_json::Deserializer::from_reader(&mut input).deserialize_map(Self::default()) {
            Ok(file) => file,
            _ if input.limit() == 0 => {
                let most = limits::MAX_SHARD_BYTES >> 20;
                return Err(Error::limit(format!("the shard file is over {most} MiB, the limit")));
            }
            Err(error) if error.is_io() => return Err(std::io::Error::from(error).into()),
            Err(error) if error.is_eof() => {
                return Err(Error::input("the shard file is empty or cut off; run that shard again"));
            }
            Err(_) => return Err(foreign()),
        };
        if !file.0.contains_key("shard") {
            return Err(foreign());
        }
        let version: u64 = file.plain("version")?;
        if version != json::VERSION {
            return Err(Error::input(format!("the shard file has version {version}; use a newer fliptile")));
        }
        Ok(file)
    }

    fn raw(&self, key: &str) -> Result<&str> {
        self.0.get(key).map(|json| json.get()).ok_or_else(|| bad_key(key))
    }

    fn text(&self, key: &str) -> Result<String> {
        serde_json::from_str(self.raw(key)?).map_err(|_| bad_key(key))
    }

    /// A number, or `true` or `false`.
    fn plain<T: FromStr>(&self, key: &str) -> Result<T> {
        self.raw(key)?.parse().map_err(|_| bad_key(key))
    }

    /// Rows of numbers or, where there are names, a number for each.
    fn pattern(&self, key: &str, names: Option<&[String]>) -> Result<Pattern> {
        let json = self.raw(key)?;
        // Besides the commas between numbers, there are only those in names, which the puzzle holds too.
        if json.matches(',').count() > limits::MAX_GRID_CELLS + self.raw("puzzle")?.matches(',').count() {
            return Err(bad_key(key));
        }
        let numbers: Option<Vec<u8>> = match names {
            Some(names) => serde_json::from_str::<HashMap<String, u8>>(json)
                .ok()
                .and_then(|numbers| names.iter().map(|name| numbers.get(name).copied()).collect()),
            None => serde_json::from_str::<Vec<Vec<Option<u8>>>>(json)
                .ok()
                .map(|rows| rows.into_iter().flatten().map(Option::unwrap_or_default).collect()),
        };
        numbers.map(Pattern::from).ok_or_else(|| bad_key(key))
    }

    fn answer(&self, puzzle: &Puzzle) -> Result<Answer> {
        let wiring = puzzle.shape().as_named();
        if self.text("status")? == "impossible" {
            let pattern = self.pattern("certificate", wiring.map(|wiring| &wiring.lights[..]))?;
            if !verify::certifies(puzzle, &pattern) {
                return Err(damaged("its certificate does not hold"));
            }
            let (status, solutions) = (Status::Impossible, Count::ZERO);
            return Ok(Answer { status, pattern, count: 0, lower_bound: 0, solutions });
        }
        let pattern = self.pattern("presses", wiring.map(|wiring| &wiring.buttons[..]))?;
        let count =
            verify::replay(puzzle, &pattern).ok_or_else(|| damaged("its presses do not solve its puzzle"))?;
        if count != self.plain::<u64>("count")? {
            return Err(bad_key("count"));
        }
        let solutions = solutions(&self.text("solutions")?, puzzle).ok_or_else(|| bad_key("solutions"))?;
        let lower_bound = self.plain("lower_bound")?;
        Ok(Answer { status: Status::Feasible, pattern, count, lower_bound, solutions })
    }
}

/// A number of solutions from its decimal digits. All its primes divide the number of states.
fn solutions(digits: &str, puzzle: &Puzzle) -> Option<Count> {
    // A button has under 1,000 counts, which bounds the digits and so the work.
    let mut rest: BigUint =
        (digits.len() <= 3 * puzzle.shape().button_slots()).then(|| digits.parse().ok())??;
    let mut count = Count::ONE;
    for (prime, _) in prime_powers(puzzle.shape().states()) {
        let squares = std::iter::successors(Some(BigUint::from(prime)), |power| Some(power * power));
        let squares: Vec<BigUint> = squares.take_while(|power| *power <= rest).collect();
        for (doublings, power) in squares.iter().enumerate().rev() {
            if &rest % power == BigUint::ZERO {
                rest /= power;
                count = count.times(prime, 1 << doublings);
            }
        }
    }
    (rest == BigUint::from(1u8)).then_some(count)
}
