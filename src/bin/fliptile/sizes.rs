//! The values of `--size` and `--par`, which may be ranges.

use std::ops::RangeInclusive;
use std::str::FromStr;

use fliptile::Size;

/// The most sizes of one range.
const MAX_SIZES: usize = 1_000_000;

#[derive(Clone, PartialEq)]
pub enum Sizes {
    One(Size),
    /// Without columns, the sizes are squares.
    Range {
        rows: RangeInclusive<usize>,
        cols: Option<RangeInclusive<usize>>,
    },
}

impl Sizes {
    pub fn one(&self) -> Option<Size> {
        if let Self::One(size) = self { Some(*size) } else { None }
    }

    /// Row by row.
    pub fn all(&self) -> Vec<Size> {
        match self {
            Self::One(size) => vec![*size],
            Self::Range { rows, cols } => {
                let row = |rows| cols.clone().unwrap_or(rows..=rows).map(move |cols| Size::new(rows, cols));
                rows.clone().flat_map(row).take(MAX_SIZES + 1).collect()
            }
        }
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !text.contains("..") {
            return text.parse().map(Self::One).map_err(|error: fliptile::Error| error.to_string());
        }
        let sides = text.split(['x', 'X', '×']).map(|side| range(side).filter(|range| *range.start() > 0));
        let sizes = match sides.collect::<Option<Vec<_>>>().as_deref() {
            Some([side]) => Self::Range { rows: side.clone(), cols: None },
            Some([rows, cols]) => Self::Range { rows: rows.clone(), cols: Some(cols.clone()) },
            _ => return Err("write a range of sizes from 1, the lower first, like 1..50 or 5x1..20".into()),
        };
        if sizes.all().len() > MAX_SIZES {
            return Err(format!("the range has over {MAX_SIZES} sizes, the limit"));
        }
        Ok(sizes)
    }
}

/// One par, or the two ends of a range.
pub fn pars(text: &str) -> Result<(u64, Option<u64>), &'static str> {
    let range = range(text).ok_or("give a number, or a range with the lower first, like 3..15")?;
    Ok((*range.start(), text.contains("..").then_some(*range.end())))
}

/// `LOW..HIGH` with both ends, or one number.
fn range<T: FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    Some(low.trim().parse().ok()?..=high.trim().parse().ok()?).filter(|range| !range.is_empty())
}
