//! Text as people really save it, and text that is safe to show.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// What to say of a file whose text has a zero in it, as UTF-16 has when it is read as bytes.
pub const NOT_TEXT: &str = "is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.";

/// A file's text, and the encoding that it was found to have.
pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
}

/// Reads UTF-8, UTF-16 with its byte-order mark, or one of Windows' code pages.
pub fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // With a Western country for a hint, a few accents are taken for Windows-1252.
    let (text, encoding, _) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    Decoded { text: text.into_owned(), encoding }
}

impl Decoded {
    /// The text, with every line ending in a bare `\n`.
    pub fn lines(&self) -> String {
        let text = self.text.replace("\r\n", "\n").replace('\r', "\n");
        // Old Windows tools end a file with Ctrl-Z.
        text.trim_end_matches('\u{1a}').to_string()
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
    decode(bytes).lines()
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
    fn every_way_of_saving_reads_alike(#[case] bytes: Vec<u8>) {
        assert_eq!(decode_lines(&bytes), "José\nZoë");
    }

    #[test]
    fn one_western_name_is_enough() {
        let names = "Núñez Søren Müller Åsa Çelik Ægir Þór Françoise João Œuvre O’Brien Straße Ñ é \
                     Niccolò Noël Šimon Guðrún Ärzte Peña Loïc Ramírez Benoît Zoë €5 “quoted” 5°C";
        for name in names.split(' ') {
            let text = format!("ID,Name\n1,{name}\n");
            assert_eq!(decode_lines(&encode(&text, encoding_rs::WINDOWS_1252)), text);
        }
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
