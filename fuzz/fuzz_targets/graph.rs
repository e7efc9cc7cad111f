//! Edge lists and graph6.

#![no_main]

use fliptile::InputFormat;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    fliptile_fuzz::read_as(InputFormat::Edges, data);
    fliptile_fuzz::read_as(InputFormat::Graph6, data);
});
