//! Knows the Netpbm formats that are not read, so that none is taken for a grid under a title.

/// How much of a file is looked at.
pub(super) const MAX_SAMPLE_BYTES: u64 = 1 << 16;

/// The format whose files start with `P` and this digit, unless it is PBM.
pub(super) fn name(digit: u8) -> Option<&'static str> {
    match digit {
        b'2' | b'5' => Some("PGM (greyscale)"),
        b'3' | b'6' => Some("PPM (colour)"),
        b'7' => Some("PAM"),
        _ => None,
    }
}

/// Whether a file that starts with `P2` or the like is a picture. It may as well be level P2.
pub(super) fn is_picture(sample: &[u8]) -> bool {
    let text = String::from_utf8_lossy(sample);
    let mut words = text.lines().flat_map(|line| line.split('#').next()).flat_map(str::split_whitespace);
    let magic = words.next().unwrap_or_default();
    if magic == "P7" {
        return words.any(|word| word == "ENDHDR");
    }
    let mut number = || words.next()?.parse::<u32>().ok().filter(|&number| number > 0);
    let (Some(width), Some(height), Some(brightest)) = (number(), number(), number()) else { return false };
    let samples = u128::from(width) * u128::from(height) * if matches!(magic, "P3" | "P6") { 3 } else { 1 };
    let is_binary =
        |mark: char| mark == char::REPLACEMENT_CHARACTER || mark.is_control() && !mark.is_whitespace();
    // Nearly every picture has one of two depths. Any other must show its samples.
    matches!(brightest, 255 | 65_535)
        || if matches!(magic, "P2" | "P3") {
            words.count() as u128 == samples
        } else {
            text.contains(is_binary)
        }
}
