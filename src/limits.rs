//! Every stated limit. docs/limits.md lists the same figures for users.

/// Rows or columns of any grid.
pub(crate) const SIDE: usize = 10_000_000;
/// Cells of a plain rectangle, which is worked on a row at a time.
pub(crate) const PLAIN_CELLS: u64 = 100_000_000_000;
/// Cells of any other grid.
pub(crate) const CELLS: usize = 4_000_000;
/// Lights, and buttons, of a wiring.
pub(crate) const WIRING: usize = 100_000;
/// Pairs of a button and a light that it reaches.
pub(crate) const LINKS: usize = 40_000_000;
/// Rows or columns of a stencil.
pub(crate) const STENCIL_SIDE: usize = 31;
/// Bytes of the dense system that is left after chasing.
pub(crate) const DENSE_BYTES: u64 = 512 << 20;
/// Bytes of quiet patterns that a search may hold.
pub(crate) const QUIET_BYTES: u64 = 256 << 20;
/// Shares of one search.
pub(crate) const SHARDS: u32 = 1_000_000;
/// Bytes of one shard file.
pub(crate) const SHARD_BYTES: u64 = 256 << 20;
/// Cells of an SVG drawing. A wiring has one for each pair of a button and a light.
pub(crate) const SVG_CELLS: u64 = 65_536;
/// Pixels of a PNG picture of any grid but a plain rectangle.
pub(crate) const PNG_PIXELS: u64 = 100_000_000;
/// Threads.
pub(crate) const THREADS: usize = 1024;
/// Bytes of one puzzle's text, of one line of it, or of a judge's input. Pictures are not text.
pub(crate) const TEXT_BYTES: usize = 128 << 20;
/// Rows of one puzzle's text.
pub(crate) const TEXT_ROWS: usize = 4_000_000;
/// Values in one JSON text, or pairs of a button and a light in one written wiring.
pub(crate) const TEXT_ITEMS: usize = 10_000_000;
/// Cells of a board whose presses are read as a list.
pub(crate) const LISTED_CELLS: usize = 1 << 27;
/// Cells of a Flip ID, whose matrix has their square in bits.
pub(crate) const FLIP_CELLS: usize = 2_500;
/// Numbers in the quiet patterns that an analysis lists.
pub(crate) const LISTED_QUIET: usize = 1 << 18;
/// Digits of a distribution of par, with every count taken as long as the number of boards.
pub(crate) const DISTRIBUTION_DIGITS: u64 = 1 << 25;
/// Lights, or buttons, of a puzzle whose explanation is drawn.
pub(crate) const EXPLAINED_CELLS: usize = 10_000;
/// Rows or columns of a board with a chase table.
pub(crate) const TABLE_SIDE: usize = 128;
/// Puzzles of one run of generate.
pub(crate) const GENERATED: usize = 10_000_000;
