//! PNG, JPEG and WebP pictures.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (options, picture) = fliptile_fuzz::options(data);
    fliptile_fuzz::exercise(options.read(picture));
});
