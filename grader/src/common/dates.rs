//! A day of the calendar, written in numbers or with a month's name in one of several languages.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

/// How to read a date such as 03/06/2027.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// English, German, Dutch, Scandinavian, French, Spanish, Catalan, Portuguese and Italian, without
/// accents. Any of these may be cut short, to three letters or more.
const MONTHS: [&str; 12] = [
    "january januari janner janvier enero gener janeiro gennaio",
    "february februari fevrier febrero fevereiro febbraio",
    "march marz maerz mrz maart mrt mars marts marzo marco",
    "april avril abril aprile",
    "may mai mei maj mayo maig maio maggio",
    "june juni juin junio juny junho giugno",
    "july juli juillet julio juliol julho luglio",
    "august augustus augusti aout agosto",
    "september septembre septiembre setiembre setembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember desember decembre diciembre desembre dezembro dicembre",
];

/// Finnish, Polish and Turkish. These count only whole: Finnish `marraskuuta` is November.
const WHOLE_MONTHS: [&str; 12] = [
    "tammikuuta tammikuu stycznia styczen ocak",
    "helmikuuta helmikuu lutego luty subat",
    "maaliskuuta maaliskuu marca marzec mart",
    "huhtikuuta huhtikuu kwietnia kwiecien nisan",
    "toukokuuta toukokuu maja mayıs",
    "kesakuuta kesakuu czerwca czerwiec haziran",
    "heinakuuta heinakuu lipca lipiec temmuz",
    "elokuuta elokuu sierpnia sierpien agustos",
    "syyskuuta syyskuu wrzesnia wrzesien eylul",
    "lokakuuta lokakuu pazdziernika pazdziernik ekim",
    "marraskuuta marraskuu listopada listopad kasım",
    "joulukuuta joulukuu grudnia grudzien aralık",
];

/// Words that stand between the parts of a date, or before its time, and say nothing.
const FILLERS: &str =
    "of de del d st nd rd th er º at um a la las les as alle ore om kl klo 年 月 日 년 월 일";

/// The numbers of a date, and the words round them that are not fillers.
struct Parts {
    numbers: Vec<String>,
    /// Those before each number, and then those after the last.
    words: Vec<Vec<String>>,
}

impl Parts {
    fn of(text: &str) -> Self {
        static PART: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"[0-9]+|\p{L}+").expect("a valid pattern"));
        let is_an_accent = |mark: &char| ('\u{300}'..='\u{36f}').contains(mark);
        let plain: String = text.to_lowercase().nfd().filter(|c| !is_an_accent(c)).nfc().collect();
        let mut parts = Self { numbers: Vec::new(), words: vec![Vec::new()] };
        for part in PART.find_iter(&plain).map(|part| part.as_str()) {
            if part.as_bytes()[0].is_ascii_digit() {
                parts.numbers.push(part.to_string());
                parts.words.push(Vec::new());
            } else if !FILLERS.split(' ').any(|filler| filler == part) {
                parts.words[parts.numbers.len()].push(part.to_string());
            }
        }
        parts
    }
}

/// A month's name counts only in the month's own place. So a weekday, such as the Spanish
/// `martes` or its short form `mar`, is never taken for one.
pub fn parse(text: &str, order: DateOrder) -> Option<Date> {
    let Parts { numbers, words } = Parts::of(text);
    // `listopad` is November in Poland. In Croatia, where a dot follows the day, it is October.
    if text.to_lowercase().contains(". listopad") {
        return None;
    }
    let number = |text: &String| text.parse::<i8>().ok();
    let (year, month, day) = match (&numbers[..], &words[1..]) {
        ([first, second], [between, _]) => match &between[..] {
            [] => (second, month(words[0].last()?)?, first),
            [name] if first.len() == 4 => (first, month(name)?, second),
            [name] => (second, month(name)?, first),
            _ => return None,
        },
        ([first, second, third], [one, other, _]) if one.is_empty() && other.is_empty() => {
            // With dots, the day comes first wherever this form is used.
            let has_dots = text.contains(&format!("{first}."));
            match order {
                _ if first.len() == 4 => (first, number(second)?, third),
                DateOrder::MonthFirst if !has_dots => (third, number(first)?, second),
                _ => (third, number(second)?, first),
            }
        }
        _ => return None,
    };
    let century = match year.len() {
        4 => 0,
        2 => 2000,
        _ => return None,
    };
    Date::new(century + year.parse::<i16>().ok()?, month, number(day)?).ok()
}

/// Whether a word that is not known follows the date.
pub fn ends_in_a_word(text: &str) -> bool {
    Parts::of(text).words.last().is_some_and(|words| !words.is_empty())
}

/// The one month that a word can stand for.
fn month(word: &str) -> Option<i8> {
    let fits = |month: &usize| {
        WHOLE_MONTHS[*month].split(' ').any(|name| name == word)
            || (word.len() >= 3 && MONTHS[*month].split(' ').any(|name| name.starts_with(word)))
    };
    match (0..12).filter(fits).collect::<Vec<_>>()[..] {
        [only] => Some(only as i8 + 1),
        _ => None,
    }
}
