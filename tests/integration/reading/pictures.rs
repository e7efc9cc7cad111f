//! What may follow a PBM picture, and the Netpbm formats that are no PBM.

use super::*;

fn batch(bytes: &[u8]) -> Vec<Option<String>> {
    options("").read_batch(bytes).map(|reading| reading.ok().map(|reading| drawn(&reading.puzzle))).collect()
}

#[test]
fn any_byte_after_a_raw_picture_is_left_over() {
    for byte in 0..=u8::MAX {
        let bytes = [b"P4\n3 2\n\xc0\x20", &[byte][..]].concat();
        assert!(options("").read(&bytes[..]).unwrap_err().message().contains("left after"), "{byte}");
        assert_eq!(batch(&bytes), [Some("110/001".into()), None], "{byte}");
    }
}

#[test]
fn a_raw_header_in_crlf_gives_no_board() {
    for last in [b' ', b'#', b'\n', b'P', 0xc0] {
        let bytes = [b"P4\r\n8 2\r\n\xc0", &[last][..]].concat();
        assert!(options("").read(&bytes[..]).unwrap_err().message().contains("CRLF"));
        assert_eq!(batch(&bytes), [None], "{last}");
    }
    assert_eq!(batch(b"P4\r8 1\r\n"), [Some("00001010".into())]);
}

#[test]
fn text_may_follow_a_plain_picture() {
    for text in ["Puzzle by Ann", "P.S.", "2nd level"] {
        notes("", &format!("P1 2 1 10\n{text}"), "skipped the text");
    }
}

#[test]
fn other_netpbm_formats_are_named() {
    refuses(&[
        ("", "P2\n# grey\n2 2\n1\n0 1\n1 0\n", "PGM"),
        ("", "P2 2 2 255 0 255", "PGM"),
        ("", "P5\n2 1\n15\n\x01\x0f", "PGM"),
        ("", "P3\n1 1\n1\n1 0 1\n", "PPM"),
        ("", "P6\r\n1 1\r\n255\nabc", "PPM"),
        ("", "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 1\nENDHDR\n\0", "PAM"),
    ]);
    reads_as(&[("", "P2\n110\n011\n101", "110/011/101"), ("", "P5\n2 3\n110\n011", "110/011")]);
    assert_eq!(read("", "P2 -> 1 2 3").puzzle.shape().button_name(0), "P2");
}
