//! The input of each online judge; the first byte picks the problem.

#![no_main]

use fliptile::{Problem, judge};
use fliptile_fuzz::{hurried, sound};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, input)) = data.split_first() else { return };
    let problem = Problem::all()[usize::from(first) % Problem::all().len()];
    if let Some(output) = sound(judge(problem, input, &hurried())) {
        assert!(output.is_empty() || output.ends_with('\n'), "{output:?}");
    }
});
