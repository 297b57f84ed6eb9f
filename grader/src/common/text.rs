//! Text as people really save it, and text that is safe to show.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A file's text, and the encoding that it was found to have.
pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
}

/// Reads UTF-8, UTF-16 (with or without a byte-order mark) or, failing those, Windows-1252.
pub fn decode(bytes: &[u8]) -> Decoded {
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None => guess_encoding(bytes),
    };
    let (text, encoding, _) = encoding.decode(bytes);
    Decoded { text: text.into_owned(), encoding }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Latin text in UTF-16 has a zero in every other byte.
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros_from(1) > bytes.len() / 4 {
        UTF_16LE
    } else if zeros_from(0) > bytes.len() / 4 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else {
        WINDOWS_1252
    }
}

/// The bytes of `text`, with no byte-order mark but one that it begins with.
pub fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // `encoding_rs` reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

/// Decodes, and ends every line with a bare `\n`.
pub fn decode_lines(bytes: &[u8]) -> String {
    let text = decode(bytes).text.replace("\r\n", "\n").replace('\r', "\n");
    // Old Windows tools end a file with Ctrl-Z.
    text.trim_end_matches('\u{1a}').to_string()
}

/// Spells out whatever could move a terminal's cursor or reorder the text around it.
pub fn printable(text: &str) -> String {
    escape_controls(text, &[])
}

/// Like [`printable`], for text whose line breaks and tabs are meant.
pub fn printable_lines(text: &str) -> String {
    escape_controls(text, &['\n', '\t'])
}

fn escape_controls(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() || reorders) && !kept.contains(&character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// At most `most` characters, with a sign that there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_string(),
    }
}

/// The number of the line that holds the byte at `offset`.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// "a", "a and b", "a, b and c".
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[rstest]
    #[case::plain("José\nZoë".into())]
    #[case::bom_and_crlf("\u{feff}José\r\nZoë".into())]
    #[case::old_mac("José\rZoë".into())]
    #[case::windows_1252(b"Jos\xe9\nZo\xeb".to_vec())]
    #[case::utf16_le(utf16("\u{feff}José\r\nZoë", u16::to_le_bytes))]
    #[case::utf16_be(utf16("\u{feff}José\nZoë", u16::to_be_bytes))]
    #[case::utf16_without_bom(utf16("José\nZoë", u16::to_le_bytes))]
    fn every_way_of_saving_reads_alike(#[case] bytes: Vec<u8>) {
        assert_eq!(decode_lines(&bytes), "José\nZoë");
    }

    #[test]
    fn controls_are_spelt_out() {
        assert_eq!(printable("a\u{1b}[2J\n\u{202e}é"), r"a\u{1b}[2J\n\u{202e}é");
        assert_eq!(printable_lines("a\r\n"), "a\\r\n");
    }

    #[test]
    fn shortening_cuts_between_characters() {
        assert_eq!(shorten("ééé", 2), "éé...");
        assert_eq!(shorten("éé", 2), "éé");
    }
}
