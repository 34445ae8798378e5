//! A checkpoint's contents, as JSON. `docs/checkpoints.md` describes the format; every version
//! that was ever released must keep opening.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use nqueens::checkpoint::{Checkpoint, SavedSeries, Shard, Version};
use nqueens::engine::Question;
use nqueens::{Board, Size, Solver};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "nqueens checkpoint";
const NEWEST: u64 = Version::Two as u64;
const BITS: [u32; 4] = [8, 4, 2, 1];
const NO_SUCH_COUNT: &str = "it is damaged (no count has that version, board or shard)";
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
    series: Vec<SeriesRecord>,
    /// Taken over the rest, so it is left out while empty.
    #[serde(skip_serializing_if = "String::is_empty")]
    checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeriesRecord {
    name: String,
    start: u32,
    end: u32,
    next: u32,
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
        let drawn = (!board.is_empty()).then(|| board.to_string().replace('\n', "/"));
        Self { size: board.size(), board: drawn, unique, shard }
    }

    /// Whether both are shards of one count.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        (self.size, &self.board, self.unique, self.shard.of())
            == (other.size, &other.board, other.unique, other.shard.of())
    }

    /// `None` if no count has this identity.
    fn to_board(&self) -> Option<Board> {
        let board = match &self.board {
            Some(rows) => rows.replace('/', "\n").parse().ok()?,
            None => Board::new(self.size).ok()?,
        };
        let is_sound = self.solver(&board).plan(Question::Checkpoint).is_ok()
            && board.conflict().is_none()
            && Self::new(&board, self.unique, self.shard) == *self;
        is_sound.then_some(board)
    }

    fn solver(&self, board: &Board) -> Solver<'static> {
        if self.unique { Solver::new(board).unique() } else { Solver::new(board) }
    }

    /// The text of the checkpoint file for that state of this count.
    pub fn to_json(&self, version: Version, state: &Checkpoint) -> String {
        let mut record = Record {
            format: FORMAT.into(),
            version: version as u64,
            size: self.size,
            board: self.board.clone(),
            unique: self.unique,
            shard: self.shard.to_string(),
            series: state.series().into_iter().map(SeriesRecord::new).collect(),
            checksum: String::new(),
        };
        record.checksum = checksum(&record);
        serde_json::to_string_pretty(&record).expect("a record is plain data")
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
        match &self.board {
            Some(rows) => write!(f, " on the board {rows}"),
            None => Ok(()),
        }
    }
}

/// A checkpoint that is whole, and of a version that we know.
pub struct Saved {
    pub identity: Identity,
    pub version: Version,
    pub board: Board,
    series: Vec<SeriesRecord>,
}

fn checksum(record: &Record) -> String {
    format!("{:08x}", crc32fast::hash(&serde_json::to_vec(record).expect("a record is plain data")))
}

impl Saved {
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let value: serde_json::Value = match serde_json::from_slice(bytes) {
            Ok(value) => value,
            Err(_) if bytes.is_empty() => bail!("it is empty"),
            Err(error) if error.is_eof() && bytes.starts_with(b"{") => bail!("it is cut short"),
            Err(error) if String::from_utf8_lossy(bytes).contains(FORMAT) => {
                bail!("it is damaged ({error})")
            }
            Err(_) => bail!(FOREIGN),
        };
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
        let identity =
            Identity { size, board, unique, shard: Shard::parse(&shard).context(NO_SUCH_COUNT)? };
        let version = Version::numbered(version).context(NO_SUCH_COUNT)?;
        let board = identity.to_board().context(NO_SUCH_COUNT)?;
        Ok(Self { identity, version, board, series })
    }

    /// A fresh checkpoint of the whole count that this is a shard of.
    pub fn whole(&self) -> Result<Checkpoint> {
        self.identity.solver(&self.board).checkpoint(self.version).ok().context(NO_SUCH_COUNT)
    }

    /// The state that was saved. `whole` must be of the count that its identity and version name.
    pub fn restore(&self, whole: &Checkpoint) -> Result<Checkpoint> {
        let mut state = whole.shard(self.identity.shard);
        let series: Option<Vec<SavedSeries>> = self.series.iter().map(SeriesRecord::read).collect();
        let fits = series.is_some_and(|series| state.restore(&series).is_ok());
        ensure!(fits, "it is damaged (its units are not those of its count)");
        Ok(state)
    }
}

impl SeriesRecord {
    fn new(SavedSeries { name, units, next, window, sum }: SavedSeries) -> Self {
        // Four units make a digit, with the first of them in its highest bit.
        let mut hex = String::new();
        for four in window.chunks(4) {
            let bits = four.iter().zip(BITS).map(|(&finished, bit)| u32::from(finished) * bit);
            hex.extend(char::from_digit(bits.sum(), 16));
        }
        Self { name, start: units.start, end: units.end, next, window: hex, sum: sum.to_string() }
    }

    fn read(&self) -> Option<SavedSeries> {
        let mut window = Vec::new();
        for digit in self.window.chars() {
            let digit = digit.to_digit(16)?;
            window.extend(BITS.map(|bit| digit & bit != 0));
        }
        let (name, units) = (self.name.clone(), self.start..self.end);
        Some(SavedSeries { name, units, next: self.next, window, sum: self.sum.parse().ok()? })
    }
}
