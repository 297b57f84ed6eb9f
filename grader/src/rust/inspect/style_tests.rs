//! Filler, made-up names and placeholders, beside the honest work that looks most like them.

use rstest::rstest;

use super::reading;
use super::style::formatting::{self, Formatted};
use super::style::{comments, effort};
use crate::assignment::Interface;
use crate::common::sources::Sources;
use crate::evidence::Judgement;

const LIB: &str = "src/lib.rs";

/// Each `// NOTE` is a place for a comment.
const MODEL: &str = "
pub struct Basket(Vec<u32>);

impl Basket {
    pub fn new() -> Self {
        Self(Vec::with_capacity(usual_size()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub fn currency(&self) -> &str {
        \"EUR\"
    }

    /// Adds up the prices of everything that is in the basket,
    /// but for the cheapest, which the shop gives away.
    pub fn total(&self) -> u32 {
        // NOTE
        let cheapest = self.0.iter().min().unwrap_or(&0);
        let paid = self.0.iter().sum::<u32>();
        paid - cheapest
    }

    pub fn dearest(&self, wanted: usize) -> Vec<u32> {
        // NOTE
        let mut ranked = self.0.clone();
        ranked.sort();
        ranked.into_iter().rev().take(wanted).collect()
    }

    pub fn has_twins(&self) -> bool {
        // NOTE
        let mut seen = HashSet::new();
        let repeated = self.0.iter().find(|price| !seen.insert(**price));
        repeated.is_some()
    }
}
";

fn sources(text: &str) -> Sources {
    [(LIB, text)].into_iter().collect()
}

fn interface() -> Interface {
    Interface::of_model(&sources(MODEL), &[])
}

/// The steps lost, and whether a person is asked to look.
fn outcome(judgement: &Judgement) -> (u32, bool) {
    (judgement.lost, !judgement.doubts.is_empty())
}

/// `notes` are parted by `|`.
fn with_comments(notes: &str) -> (u32, bool) {
    let fill = |text: String, note: &str| text.replacen("NOTE", note, 1);
    let text = notes.split('|').fold(MODEL.to_string(), fill);
    outcome(&comments::judge(&interface(), &sources(&text)))
}

#[rstest]
#[case::dummy_text("Lorem ipsum dolor sit amet|sed do eiusmod tempor|ut enim ad minim veniam")]
#[case::about_itself("comment|This is a comment.|comment for has_twins")]
#[case::vague("does stuff|the code works|magic happens here")]
#[case::pleading("I hope this works|not sure why this works|please give me full marks")]
#[case::the_name_again("the total function|dearest function|has_twins method")]
#[case::mashing("asdf jkl|sdkfjh qwe zxc|фыва олдж")]
#[case::pasted_filler("does the thing|does the thing|does the thing")]
#[case::unsayable("xqz qzvtex|xkcd jqzx|qzvtex xqz xqz")]
#[case::any_words("purple monkey pizza|banana rain dog|happy blue taco")]
#[case::any_sentences("My aunt lives in Peru|The bus was late again|Rome is a lovely city")]
#[case::disabled_code("return false;|ranked.reverse()|let mut seen = 0")]
#[case::the_starters_wrapped_anew(
    "but for the cheapest, which|Adds up the prices of\n// everything that|\
     that is in the basket, but for the cheapest"
)]
fn filler_earns_nothing(#[case] notes: &str) {
    assert_eq!(with_comments(notes), (5, false));
}

#[rstest]
#[case::plain("The cheapest is free.|Sort, then take from the top.|A set refuses a repeat.")]
#[case::terse("minus min|high to low|any dups?")]
#[case::badly_spelt("cheepest is fre|sort then revers|chek for duplicats")]
#[case::with_code("sum() less `min()`|like sorted(xs)[:n]|insert() is false the second time")]
#[case::one_aside("subtract the smallest|my tutor showed me this trick|remember each price")]
#[case::said_twice("go over the prices|go over the prices|A set refuses a repeat.")]
#[case::spanish("quita el precio menor|ordena de mayor a menor|busca los repetidos")]
#[case::dutch("de goedkoopste is gratis|van hoog naar laag|is het er al")]
#[case::russian("вычитаем минимум|по убыванию|ищем повторы")]
#[case::chinese("减去最小值|从大到小|查找重复")]
fn honest_comments_lose_nothing_and_raise_no_flag(#[case] notes: &str) {
    assert_eq!(with_comments(notes), (0, false));
}

#[rstest]
#[case::words_of_no_known_language("velvet cactus harbor|saddle quartz violin|marble spoon comet")]
#[case::general("process the data|perform the operation|main functionality")]
#[case::pasted("go over the prices|go over the prices|Go over the prices.")]
#[case::numbered("price loop 1|price loop 2|price loop three")]
#[case::initials("as in NFKD|then to NFKD|is it NFKD too")]
fn comments_that_may_be_filler_are_held_and_cost_nothing(#[case] notes: &str) {
    assert_eq!(with_comments(notes), (0, true));
}

#[rstest]
#[case::mashing("asdf qwe xkcd7 zzz jfkdls", (5, false))]
#[case::counted("var1 thing2 foo aaa my_blah", (5, false))]
#[case::two_of_them("asdf qwe ranked seen repeated", (1, false))]
#[case::one_of_them("foo paid ranked seen repeated", (0, false))]
#[case::one_odd_one("nfkd paid ranked seen repeated", (0, false))]
#[case::two_odd_ones("nfkd xkcd ranked seen repeated", (0, true))]
#[case::odd_throughout("nfkd xqz qzvtex xkcd jqzx", (5, false))]
#[case::abbreviations("lhs cnt buf dst idx", (0, false))]
#[case::other_scripts("минимум сумма список 見た größe", (0, false))]
#[case::may_be_words("blorp wuggle snarf plonk zib", (0, true))]
fn made_up_names_cost_marks_only_when_that_is_sure(
    #[case] names: &str,
    #[case] expected: (u32, bool),
) {
    let old = ["cheapest", "paid", "ranked", "seen", "repeated"];
    let rename = |text: String, (old, new)| text.replace::<&str>(old, new);
    let text = old.into_iter().zip(names.split(' ')).fold(MODEL.to_string(), rename);
    assert_eq!(outcome(&reading::read(&interface(), &sources(&text)).names), expected);
}

#[rstest]
#[case("let [a, b, c, d, e, f, g] = week;", 0)]
#[case("let &[a, b, c, d, e] = week else { return };", 0)]
#[case("let (a, (b, c), Point(d, e)) = shape;", 0)]
#[case("week.map(|[a, b, c, d, e]| 0);", 0)]
#[case("fn area([a, b, c, d, e]: Sides) {}", 0)]
#[case("let a = 1; let b = 2; let c = 3; let d = 4; let e = 5;", 2)]
#[case("for (asdf, qwer) in week {}", 1)]
fn a_pattern_may_bind_single_letters(#[case] code: &str, #[case] lost: u32) {
    let text = format!("fn take_apart() {{ {code} }}");
    assert_eq!(reading::read(&interface(), &sources(&text)).names.lost, lost);
}

#[rstest]
#[case::none(&[], 0)]
#[case::the_three_that_take_thought(&["total", "dearest", "has_twins"], 2)]
#[case::two_of_those(&["total", "dearest"], 0)]
#[case::all_that_can_be(&["count", "is_empty", "total", "dearest", "has_twins"], 3)]
#[case::those_that_may_be_fixed(&["new", "currency", "total", "dearest"], 0)]
fn a_fixed_answer_is_not_written_work(#[case] names: &[&str], #[case] lost: u32) {
    let outline = crate::source::Outline::of(MODEL);
    let body = |name: &&str| outline.function("Basket", name).unwrap().body.clone().unwrap();
    let edits = names.iter().map(|name| (body(name), "{ Default::default() }".to_string()));
    let text = crate::source::edit_in_place(MODEL, edits.collect());
    assert_eq!(effort::judge(&interface(), &sources(&text)).lost, lost);
}

#[rstest]
#[case("  run();", "run();", "Start this line at the left edge")]
#[case("run();", "    run();", "Start this line with 4 spaces.")]
#[case("  run();", "    run();", "Start this line with 4 spaces, not 2.")]
#[case("\trun();", "    run();", "Start this line with 4 spaces, and no tabs.")]
#[case("run(); ", "run();", "Remove the white space at the end")]
#[case("a=1;", "a = 1;", "Space this line as `a = 1;`")]
#[case("a(); b();", "a();\nb();", "Break this into more lines, so that the first is `a();`")]
#[case("if a\n{", "if a {", "Join this into fewer lines, so that the first is `if a {`")]
fn formatting_advice_says_what_to_do(#[case] was: &str, #[case] tidy: &str, #[case] advice: &str) {
    let repeated = |line: &str| (0..6).map(|n| format!("{line}\nstep{n}();\n")).collect::<String>();
    let file =
        Formatted { path: LIB, text: &repeated(was), tidied: repeated(tidy), is_as_written: true };
    let findings = formatting::judge(&Sources::default(), &[file]).findings;
    assert!(findings[0].message.starts_with(advice), "{}", findings[0].message);
}

#[test]
fn numbered_functions_may_have_numbered_comments() {
    let body = "{ days.iter().map(|day| day * 2).filter(|day| day % 3 == 0).sum() }";
    let part =
        |n| format!("// Sums the days for part {n}.\nfn part{n}(days: &[u8]) -> u8 {body}\n");
    let text: String = (1..=3).map(part).collect();
    assert_eq!(outcome(&comments::judge(&interface(), &sources(&text))), (0, false));
}
