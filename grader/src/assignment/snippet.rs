//! A question as a `#[test]` that a student can paste into their own crate.

use super::Rack;
use super::question::{Answer, Question};
use super::randomness::Flaw;

/// `flaw` is what was wrong, if the question was about random draws.
pub fn test_for(
    number: usize,
    question: Question,
    expected: Option<&Answer>,
    flaw: Option<Flaw>,
) -> String {
    let rack = |name: &str, rack: Rack| {
        format!(
            "let tiles: Vec<Tile> = \"{rack}\".chars().map(Tile::with_letter).collect();\nlet {name} = Scrabble::with_tiles(&tiles).expect(\"seven tiles\");\n"
        )
    };
    let pair = |first, second| rack("first", first) + &rack("second", second);
    let body = match (question, expected) {
        (Question::Tile(letter), _) => {
            format!("assert_eq!(Tile::with_letter({letter:?}).letter(), {letter:?});")
        }
        (Question::Letters(letters), _) => {
            format!("{}assert_eq!(rack.letters(), \"{letters}\");", rack("rack", letters))
        }
        (Question::Count { count, distinct }, _) => format!(
            "let letters = ('A'..='{}').cycle().take({count});\nlet tiles: Vec<Tile> = letters.map(Tile::with_letter).collect();\n\
             let found = Scrabble::with_tiles(&tiles).err().map(|error| error.found);\nassert_eq!(found, {:?});",
            char::from(b'A' + distinct as u8 - 1),
            (count != 7).then_some(count),
        ),
        (Question::Compare(first, second), _) if first.sorted() == second.sorted() => {
            let itself = if first == second { "\nassert!(first.eq(&first));" } else { "" };
            pair(first, second)
                + "assert!(first == second && second == first);\nassert!(!(first != second));"
                + itself
        }
        (Question::Compare(first, second), _) => {
            pair(first, second)
                + "assert!(!(first == second) && !(second == first));\nassert!(first != second);"
        }
        (Question::Undisturbed(first, second), _) => {
            format!(
                "{}let _ = first == second;\nassert_eq!([first.letters(), second.letters()], [\"{first}\", \"{second}\"]);",
                pair(first, second)
            )
        }
        (Question::Words(letters), Some(Answer::Texts(words))) => {
            format!(
                "{}let expected: Vec<&str> = vec!{words:?};\nassert_eq!(rack.words(), expected);",
                rack("rack", letters)
            )
        }
        (Question::Scores(letters), Some(Answer::Numbers(scores))) => {
            format!(
                "{}let expected: Vec<u32> = vec!{scores:?};\nassert_eq!(rack.scores(), expected);",
                rack("rack", letters)
            )
        }
        (Question::DrawTiles(_), _) => draws("Tile::new().letter().to_string()", flaw),
        _ => draws("Scrabble::new().letters()", flaw),
    };
    let types: Vec<&str> = ["Scrabble", "Tile"]
        .into_iter()
        .filter(|name| body.contains(&format!("{name}::")))
        .collect();
    let import =
        if let [only] = types[..] { only.to_string() } else { format!("{{{}}}", types.join(", ")) };
    format!(
        "#[test]\nfn like_hidden_test_{number}() {{\n    use scrabble::{import};\n    {}\n}}",
        body.replace('\n', "\n    ")
    )
}

/// For a `new` that draws the same tiles in every run of the program.
pub fn test_of_two_runs(number: usize, function: &str) -> String {
    format!(
        r#"#[test]
fn like_hidden_test_{number}() {{
    // This test starts itself twice more, and compares what those two runs draw.
    if std::env::var("JUST_DRAW").is_ok() {{
        return eprintln!("{{:?}}", [(); 20].map(|_| scrabble::{function}()));
    }}
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    again.args(["like_hidden_test_{number}", "--nocapture"]).env("JUST_DRAW", "yes");
    let mut draws = || again.output().unwrap().stderr;
    assert!(draws() != draws(), "both runs drew the same tiles");
}}"#
    )
}

/// The bounds are more than six standard deviations from what a right solution gives.
fn draws(draw: &str, flaw: Option<Flaw>) -> String {
    let check = match flaw {
        Some(Flaw::NotSeven) => "assert!(draws.iter().all(|rack| rack.chars().count() == 7));",
        Some(Flaw::NotLetters) => {
            "assert!(draws.concat().chars().all(|letter| letter.is_ascii_uppercase()));"
        }
        Some(Flaw::OneTileCopied | Flaw::NeverRepeats | Flaw::Dependent) => {
            "// By chance, 59 racks in 100 have some letter more than once.\n\
             let repeats = |rack: &&String| rack.chars().any(|letter| rack.matches(letter).count() > 1);\n\
             let count = draws.iter().filter(repeats).count();\n\
             assert!((14_700..15_850).contains(&count), \"{count} of 26,000 racks repeat a letter\");"
        }
        Some(Flaw::FewRacks) => {
            "let different: std::collections::HashSet<_> = draws.iter().collect();\nassert!(different.len() > 25_000);"
        }
        Some(Flaw::FollowsAPattern) => {
            "let letters = draws.concat().into_bytes();\nfor step in 0..26 {\n    \
             let count = letters.windows(2).filter(|pair| (26 + pair[1] - pair[0]) % 26 == step).count();\n    \
             assert!((790..1210).contains(&count), \"a step of {step} letters came {count} times\");\n}"
        }
        _ => {
            "let letters = draws.concat();\nfor letter in 'A'..='Z' {\n    \
             let share = 26.0 * letters.matches(letter).count() as f64 / letters.len() as f64;\n    \
             assert!((share - 1.0).abs() < 0.21, \"{letter} comes {share} times as often as it should\");\n}"
        }
    };
    format!("let draws: Vec<String> = (0..26_000).map(|_| {draw}).collect();\n{check}")
}
