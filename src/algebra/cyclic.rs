//! The group that a matrix's columns generate over Z/K, as a product of cycles.
//!
//! Modulo a prime power, an entry with the fewest factors of the prime divides every other entry.
//! Pivoting on such entries leaves rows that are independent of each other.

use super::count::prime_powers;
use super::ring::Ring;

/// One factor Z/`length`, and where each column falls in it.
#[derive(Debug)]
pub(crate) struct Cycle {
    pub(crate) length: u8,
    pub(crate) steps: Vec<u8>,
}

/// Two sums of columns are equal iff they agree in every cycle, and every place in the cycles is reached.
pub(crate) fn cycles(modulus: u8, rows: &[Vec<u8>]) -> Vec<Cycle> {
    let mut cycles = Vec::new();
    for (prime, power) in prime_powers(modulus) {
        let ring = Ring::new(prime.pow(power));
        let mut rows: Vec<Vec<u8>> = rows.iter().map(|row| ring.scaled(row, 1)).collect();
        for divisor in (0..power).map(|power| prime.pow(power)) {
            let mut at = 0;
            while at < rows.len() {
                let Some(column) = rows[at].iter().position(|&value| value % (divisor * prime) != 0) else {
                    at += 1;
                    continue;
                };
                let row = rows.swap_remove(at);
                let row = ring.scaled(&row, ring.normaliser(row[column]));
                for other in &mut rows {
                    let times = ring.negative(other[column] / divisor);
                    ring.add_row(other, &row, times);
                }
                cycles.push(Cycle {
                    length: ring.modulus / divisor,
                    steps: row.iter().map(|value| value / divisor).collect(),
                });
            }
        }
    }
    cycles
}
