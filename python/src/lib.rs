//! `fliptile._native`: the library as the Python package calls it.
//!
//! The package checks the types of arguments and builds the results; `fliptile/_native.pyi` is the
//! contract between the two.

mod answer;
mod answers;
mod error;
mod judge;
mod read;
mod reading;
mod search;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{answer::Answer, answers::Answers, read::Reader, reading::Reading, search::Search};

    #[pymodule_export]
    use crate::judge::{judge_input, stress};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
