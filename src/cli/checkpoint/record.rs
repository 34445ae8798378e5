//! A checkpoint's contents, as JSON. `docs/checkpoints.md` describes the format; every version
//! that was ever released must keep opening.

use std::collections::VecDeque;
use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::board::{Flaw, Size};
use crate::count::{Job, Ledger, Number, Shard, Tally, Version};
use crate::{Board, limits};

const FORMAT: &str = "nqueens checkpoint";
const NEWEST: u64 = Version::ALL.len() as u64;
const FOREIGN: &str = "it is not an nqueens checkpoint";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: String,
    version: u64,
    size: Size,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    unique: bool,
    shard: String,
    series: Vec<Series>,
    /// Taken over the rest, so it is left out while empty.
    #[serde(skip_serializing_if = "String::is_empty")]
    checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Series {
    name: String,
    start: Number,
    end: Number,
    next: Number,
    window: String,
    /// In a string, because most JSON readers round numbers past 2⁵³.
    sum: String,
}

/// Which count a checkpoint belongs to.
#[derive(Clone, PartialEq, Eq)]
pub struct Identity {
    pub size: Size,
    /// Its rows, with a slash between them. `None` if it is empty.
    board: Option<String>,
    pub unique: bool,
    pub shard: Shard,
}

impl Identity {
    pub fn new(board: &Board, unique: bool, shard: Shard) -> Self {
        let drawn = (!board.0.is_empty()).then(|| board.to_string().replace('\n', "/"));
        Self { size: board.size(), board: drawn, unique, shard }
    }

    /// Whether both are shards of one count.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        *self == Self { shard: Shard { index: self.shard.index, ..other.shard }, ..other.clone() }
    }

    /// `None` if no count has this identity.
    fn to_board(&self) -> Option<Board> {
        let board = match &self.board {
            Some(rows) => rows.replace('/', "\n").parse().ok()?,
            None => Board::new(self.size).ok()?,
        };
        let sound = board.size() <= limits::COUNT
            && Self::new(&board, self.unique && board.0.is_empty(), self.shard) == *self
            && Flaw::among_queens(&board.0).is_none();
        sound.then_some(board)
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`nqueens {} --count", self.size)?;
        if self.unique {
            f.write_str(" --unique")?;
        }
        if self.shard != Shard::WHOLE {
            write!(f, " --shard {}", self.shard)?;
        }
        f.write_str("`")?;
        self.board.iter().try_for_each(|rows| write!(f, " on the board {rows}"))
    }
}

/// What a checkpoint is kept for.
pub struct Subject<'a> {
    pub identity: Identity,
    pub version: Version,
    pub job: &'a Job,
}

impl Subject<'_> {
    pub fn to_json(&self, tally: &Tally) -> String {
        let series = |(name, ledger): (String, &Ledger)| Series {
            name,
            start: ledger.units.start,
            end: ledger.units.end,
            next: ledger.next,
            window: to_hex(&ledger.window),
            sum: ledger.sum.to_string(),
        };
        let mut record = Record {
            format: FORMAT.into(),
            version: self.version as u64,
            size: self.identity.size,
            board: self.identity.board.clone(),
            unique: self.identity.unique,
            shard: self.identity.shard.to_string(),
            series: self.job.series_names().zip(&tally.ledgers).map(series).collect(),
            checksum: String::new(),
        };
        record.checksum = checksum(&record);
        serde_json::to_string_pretty(&record).expect("a record is plain data")
    }
}

/// A checkpoint that is whole, and of a version that we know.
pub struct Saved {
    pub identity: Identity,
    pub version: Version,
    pub board: Board,
    series: Vec<Series>,
}

fn checksum(record: &Record) -> String {
    format!("{:08x}", crc32fast::hash(&serde_json::to_vec(record).expect("a record is plain data")))
}

impl Saved {
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let value: serde_json::Value = serde_json::from_slice(bytes).map_err(|error| {
            let ours = String::from_utf8_lossy(bytes).contains(FORMAT);
            match () {
                () if bytes.is_empty() => anyhow!("it is empty"),
                () if error.is_eof() && bytes.starts_with(b"{") => anyhow!("it is cut short"),
                () if ours => anyhow!("it is damaged ({error})"),
                () => anyhow!(FOREIGN),
            }
        })?;
        ensure!(value["format"] == FORMAT, FOREIGN);
        if let Some(version) = value["version"].as_u64().filter(|&version| version > NEWEST) {
            bail!(
                "it has format version {version}, from a newer nqueens than this one, which reads up to version {NEWEST}"
            );
        }
        let mut record: Record =
            serde_json::from_slice(bytes).map_err(|error| anyhow!("it is damaged ({error})"))?;
        let stated = std::mem::take(&mut record.checksum);
        ensure!(stated == checksum(&record), "its checksum is wrong, so it was edited or damaged");

        let Record { version, size, board, unique, shard, series, .. } = record;
        let saved = || {
            let identity = Identity { size, board, unique, shard: Shard::parse(&shard)? };
            let (version, board) = (Version::numbered(version)?, identity.to_board()?);
            version.holds(&board.0).then_some(Self { identity, version, board, series })
        };
        saved().context("it is damaged (no count has that version, board or shard)")
    }

    /// `job` must be the one that its identity and version name.
    pub fn tally(&self, job: &Job) -> Result<Tally> {
        let mut tally = Tally::new(job, self.identity.shard);
        let restore = |((saved, name), ledger): ((&Series, String), &mut Ledger)| {
            let state = from_hex(&saved.window).zip(saved.sum.parse().ok());
            saved.name == name
                && (saved.start..saved.end) == ledger.units
                && state.is_some_and(|(window, sum)| ledger.restore(saved.next, window, sum))
        };
        let fits = self.series.len() == tally.ledgers.len()
            && self.series.iter().zip(job.series_names()).zip(&mut tally.ledgers).all(restore);
        ensure!(fits, "it is damaged (its units are not those of its count)");
        Ok(tally)
    }
}

/// Four units to a digit, the first of them in its highest bit.
fn to_hex(window: &VecDeque<bool>) -> String {
    let bit = |at: usize| u32::from(window.get(at) == Some(&true)) << (3 - at % 4);
    let digit = |first: usize| char::from_digit((first..first + 4).map(bit).sum(), 16);
    (0..window.len()).step_by(4).filter_map(digit).collect()
}

fn from_hex(text: &str) -> Option<VecDeque<bool>> {
    let digits: Vec<u32> = text.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    Some(digits.into_iter().flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0)).collect())
}
