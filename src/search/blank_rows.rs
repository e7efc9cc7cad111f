//! Lightly scrambled plain rectangles of any size.
//!
//! Two neighbouring rows of presses decide the rest, by chasing up and down from them. So one solution
//! at most leaves a given pair of rows blank, and a solution that leaves none of p disjoint pairs
//! blank has at least p presses. This is the information-set method with no signatures to hold.

use crate::algebra::bits;
use crate::control::{Control, Stopped};
use crate::puzzle::Pattern;
use crate::puzzle::chase::{Chase, Need};

/// The count and first row of the answer, if it has fewer presses than there are pairs of rows.
pub(crate) fn search(need: &Need, control: &Control) -> Result<Option<(u64, Vec<u64>)>, Stopped> {
    let pairs = need.rows / 2;
    if need.fewest_possible() >= pairs as u64 {
        return Ok(None);
    }
    let (mut most, mut best) = (pairs as u64 - 1, None::<(u64, Vec<u64>)>);
    let rank = |(count, first): &(u64, Vec<u64>)| {
        (*count, first.iter().map(|word| word.reverse_bits()).collect::<Vec<_>>())
    };
    // The pairs that a solution already found leaves blank could only give it again.
    let mut settled = vec![false; pairs];
    for pair in 0..pairs {
        if pair as u64 > most {
            break;
        } else if settled[pair] {
            continue;
        }
        control.poll("searching", pair as f64 / pairs as f64)?;
        let Some((below, _)) = outwards(need, 2 * pair + 1..need.rows, most) else { continue };
        let Some((above, first)) = outwards(need, (0..=2 * pair).rev(), most - below) else { continue };
        let presses = Pattern::chased(need.clone(), first.clone());
        let mut rows = presses.packed_rows(need.cols);
        settled
            .iter_mut()
            .for_each(|settled| *settled |= bits::count(rows.next_row()) + bits::count(rows.next_row()) == 0);
        most = above + below;
        best = best.into_iter().chain([(most, first)]).min_by_key(rank);
    }
    Ok(best)
}

/// Chases from a blank pair to an edge. Gives the presses and the edge's row of them, if they are at
/// most `most` and leave the edge clear.
fn outwards(
    need: &Need,
    mut rows: impl DoubleEndedIterator<Item = usize>,
    most: u64,
) -> Option<(u64, Vec<u64>)> {
    let (mut chase, mut count, edge) = (Chase::new(need, &[]), 0, rows.next_back()?);
    for row in rows {
        chase.clear(row);
        count += bits::count(chase.presses());
        if count > most {
            return None;
        }
    }
    let presses = chase.presses().to_vec();
    chase.clear(edge);
    (bits::count(chase.presses()) == 0).then_some((count, presses))
}
