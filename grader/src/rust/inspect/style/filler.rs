//! Tells the comments that say something from those that only fill a line.

use std::collections::{BTreeMap, BTreeSet};

use whatlang::Lang;

use super::nonsense::{Sense, sense_of};
use super::starter_comments::StarterComments;
use super::vocabulary::{self, Vocabulary, comment_words, is_common, is_everyday, is_in};
use crate::common::sources::Sources;
use crate::source::{self, TokenKind};

/// Words about the comment itself or its marks, and words that would suit any code at all.
const EMPTY: &str = "comment comments commented commenting comentario comentário commento \
    commentaire kommentar комментарий 注释 コメント filler placeholder stuff marks grader grade \
    autograder documentation docs doc description explanation thing things something anything \
    everything nothing code function method fn logic magic work works working happens happen job \
    important good nice great cool fine useful meaningful hello hi world supposed says obvious self \
    explanatory explains explain hope hopefully sure please sorry idk dunno somehow";

/// Words that would suit nearly any code. A comment of only these may yet be an honest one.
const GENERAL: &str = "line lines part bit block section text random test testing insert write \
    written add added adding get give make makes required requirement style full extra see above \
    below etc number step handle handles process processes data perform performs operation main \
    functionality implementation implement implements run runs program assignment solution task \
    helper next first last final finally done start begin end finish finished";

/// Small words of languages that are written in plain Latin letters. None is English.
const NOT_ENGLISH: &str = "de la el que los las cada para por con del una si le les des du une \
    pour dans chaque der das und nicht ist ein eine mit zu het een van niet di dan yang dari untuk \
    dos uma com che il della och att det og som jest czy na nie ve bir ki ka ko ke hai se";

/// The words of printers' dummy text that no living language has too.
const DUMMY_TEXT: &str = "lorem ipsum dolor amet consectetur adipiscing elit eiusmod tempor \
    incididunt labore dolore magna aliqua enim minim veniam quis nostrud exercitation ullamco \
    laboris nisi aliquip commodo consequat duis aute irure reprehenderit voluptate velit cillum \
    fugiat pariatur excepteur sint occaecat cupidatat proident officia deserunt mollit laborum \
    pellentesque vestibulum curabitur maecenas phasellus suspendisse praesent vivamus mauris \
    aliquam nullam donec fusce morbi etiam nunc euismod tincidunt malesuada faucibus sagittis";

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";

/// Fewer comments than this show no habit, of pasting or of writing about other things.
const A_HABIT: usize = 3;

/// The comments of one function.
pub struct Comments<'a> {
    pub function: &'a str,
    pub lines: &'a [String],
}

/// What a function's comments come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    /// It has no comment, or only the starter's, single words and disabled code.
    Nothing,
    Filler,
    /// It may be filler. Only a person can tell.
    Doubtful,
    Explains,
}

/// A line that is a phrase, and the student's own.
struct Phrase {
    /// The place of its function in the list.
    function: usize,
    words: Vec<String>,
    worth: Worth,
}

/// The worth of each function's comments. Habits show only over a whole submission.
pub fn weigh(starter: &Sources, sources: &Sources, functions: &[Comments]) -> Vec<Worth> {
    let given = StarterComments::of(starter);
    let of_the_assignment = Vocabulary::new(starter, []);
    let [given_names, own_names] = [starter, sources].map(|files| {
        let mut names = vocabulary::words_in(files, TokenKind::Word);
        names.retain(|word| !source::is_keyword(word) && !is_everyday(word));
        names
    });
    let mut phrases = Vec::new();
    for (function, comments) in functions.iter().enumerate() {
        for words in own_phrases(comments.lines, &given) {
            let worth = worth_of_words(&words, comments.function, &given_names, &own_names)
                .min(worth_of_letters(&words, &of_the_assignment));
            phrases.push(Phrase { function, words, worth });
        }
    }
    mark_pasted(&mut phrases, functions);
    mark_unrelated(&mut phrases, &Vocabulary::new(starter, own_names));

    let mut worths = vec![Worth::Nothing; functions.len()];
    for phrase in phrases {
        worths[phrase.function] = phrase.worth.max(worths[phrase.function]);
    }
    worths
}

/// The words of each line that is prose, and is not the starter's.
fn own_phrases(lines: &[String], given: &StarterComments) -> Vec<Vec<String>> {
    let words: Vec<Vec<String>> = lines.iter().map(|line| comment_words(line)).collect();
    let (mut phrases, mut is_in_code) = (Vec::new(), false);
    for (index, line) in lines.iter().enumerate() {
        let text = line.trim_matches(|mark: char| "/*! \t".contains(mark));
        is_in_code = is_code(text, is_in_code);
        // A line that was wrapped anew is too short to know without its neighbour.
        let with_neighbours =
            [index..index + 1, index.saturating_sub(1)..index + 1, index..index + 2];
        let mut passages = with_neighbours.into_iter().filter_map(|lines| words.get(lines));
        if !is_in_code
            && is_a_phrase(text, &words[index])
            && !given.has(&words[index])
            && !passages.any(|passage| given.has_in_pieces(&passage.concat()))
        {
            phrases.push(words[index].clone());
        }
    }
    phrases
}

fn is_a_phrase(text: &str, words: &[String]) -> bool {
    let is_a_reminder = words.first().is_some_and(|first| is_in("todo fixme", first));
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    // Some scripts put no spaces between words.
    let is_long_enough = match text.is_ascii() {
        true => words.iter().collect::<BTreeSet<_>>().len() >= 2 && letters >= 6,
        false => letters >= 3,
    };
    is_long_enough && !is_a_reminder
}

/// Prose has words side by side, and code has punctuation between all but its keywords.
fn is_code(text: &str, follows_code: bool) -> bool {
    let tokens = source::code(text);
    let is_plain =
        |token: &source::Token| token.kind == TokenKind::Word && !source::is_keyword(token.text);
    let has_prose = !text.is_ascii()
        || text.contains('`')
        || tokens
            .windows(2)
            .any(|pair| (is_plain(&pair[0]) || pair[0].closes()) && is_plain(&pair[1]));
    let calls_a_method = tokens
        .windows(3)
        .any(|three| three[0].text == "." && is_plain(&three[1]) && three[2].text == "(");
    let has_rusts_marks = calls_a_method
        || text.ends_with([';', '{', '}'])
        || ["::", "!(", "![", "self.", "=>"].iter().any(|mark| text.contains(mark))
        || ["let ", "fn ", "pub fn ", "#["].iter().any(|start| text.starts_with(start));
    let is_a_statement = text.ends_with([';', '{', '}']) && text.contains(['(', '=', '{', '}']);
    let goes_on = follows_code && text.contains(['(', ')', '=', '[', '<', '>']);
    is_a_statement || (!has_prose && (has_rusts_marks || goes_on))
}

/// "This is a comment" and "does the thing" are filler, and "process the data" may be.
/// A word that the code uses as a name says something, whatever it is.
fn worth_of_words(
    words: &[String],
    function: &str,
    given_names: &BTreeSet<String>,
    own_names: &BTreeSet<String>,
) -> Worth {
    let is_empty = |word: &&String| is_in(EMPTY, word) && !given_names.contains(*word);
    let is_general = |word: &&String| is_in(GENERAL, word) && !own_names.contains(*word);
    let own_name = vocabulary::name_words(function);
    let rest = words.iter().filter(|word| !is_common(word) && !is_a_number(word));
    let (empty, general) =
        (rest.clone().any(|it| is_empty(&it)), rest.clone().any(|it| is_general(&it)));
    let mut telling = rest.filter(|word| !is_empty(word) && !is_general(word));
    match telling.clone().next() {
        None if empty => Worth::Filler,
        None if general => Worth::Doubtful,
        // "The score function" says no more than the line below it.
        Some(_) if empty && telling.all(|word| own_name.contains(word)) => {
            if general {
                Worth::Doubtful
            } else {
                Worth::Filler
            }
        }
        _ => Worth::Explains,
    }
}

/// Dummy text and runs of keys are filler. Words that nobody could say may be.
fn worth_of_letters(words: &[String], vocabulary: &Vocabulary) -> Worth {
    let dummy = words.iter().filter(|word| is_in(DUMMY_TEXT, word)).count();
    let senses: Vec<Sense> = words.iter().map(|word| sense_of(word, vocabulary)).collect();
    let related = words.iter().filter(|word| vocabulary.has(word)).count();
    let others = words.iter().filter(|word| !is_common(word) && !is_in(EMPTY, word)).count();
    let made_up = senses.iter().filter(|sense| **sense != Sense::Plain).count();
    match made_up > related && 2 * made_up >= others {
        _ if dummy >= 2 && 4 * dummy >= words.len() => Worth::Filler,
        true if made_up > 1 || senses.contains(&Sense::Nonsense) => Worth::Filler,
        true => Worth::Doubtful,
        false => Worth::Explains,
    }
}

fn is_a_number(word: &str) -> bool {
    word.chars().all(char::is_numeric) || is_in(NUMBERS, word)
}

/// One comment may suit two functions. But when half of them only repeat what was said before, a
/// person must judge the comments that are repeated.
fn mark_pasted(phrases: &mut [Phrase], functions: &[Comments]) {
    let without_numbers = |phrase: &Phrase| -> String {
        // The comments on `part1`, `part2` and `part3` have a reason to differ only in a number.
        if functions[phrase.function].function.contains(char::is_numeric) {
            return phrase.words.concat();
        }
        let words = phrase.words.iter().filter(|word| !is_a_number(word));
        words.flat_map(|word| word.chars()).filter(|letter| !letter.is_numeric()).collect()
    };
    let mut places: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for phrase in phrases.iter() {
        places.entry(without_numbers(phrase)).or_default().insert(phrase.function);
    }
    let commented = places.values().flatten().collect::<BTreeSet<_>>().len();
    let saying_more: BTreeSet<_> = places.values().filter_map(BTreeSet::first).collect();
    if commented < A_HABIT || 2 * saying_more.len() > commented {
        return;
    }
    for phrase in phrases.iter_mut().filter(|phrase| places[&without_numbers(phrase)].len() > 1) {
        phrase.worth = phrase.worth.min(Worth::Doubtful);
    }
}

/// One comment that shares no word with the code proves nothing. When half of them do not, they are
/// in doubt, unless they are in another language. When none does, English ones are filler.
fn mark_unrelated(phrases: &mut [Phrase], vocabulary: &Vocabulary) {
    let earning = phrases.iter_mut().filter(|phrase| phrase.worth == Worth::Explains);
    let (related, unrelated): (Vec<_>, Vec<_>) =
        earning.partition(|phrase| phrase.words.iter().any(|word| vocabulary.has_one_like(word)));
    let words: Vec<&str> =
        unrelated.iter().flat_map(|phrase| &phrase.words).map(String::as_str).collect();
    if unrelated.len() < related.len().max(2) || is_foreign(&words.join(" ")) {
        return;
    }
    let english = words.iter().filter(|word| is_common(word) || is_everyday(word)).count();
    // "One by one" and "cross it off" are too short to be about anything else.
    let is_about_something =
        |words: &&Vec<String>| words.iter().filter(|it| !is_common(it)).count() > 1;
    let subjects: BTreeSet<_> =
        unrelated.iter().map(|it| &it.words).filter(is_about_something).collect();
    let is_sure = related.is_empty() && subjects.len() >= A_HABIT && 5 * english >= 2 * words.len();
    let worth = if is_sure { Worth::Filler } else { Worth::Doubtful };
    unrelated.into_iter().for_each(|phrase| phrase.worth = worth);
}

/// Whether a text is surely in a living language other than English.
pub fn is_foreign(text: &str) -> bool {
    let is_another = |found: whatlang::Info| {
        found.is_reliable() && ![Lang::Eng, Lang::Lat].contains(&found.lang())
    };
    let words = comment_words(text);
    let small = words.iter().filter(|word| !word.is_ascii() || is_in(NOT_ENGLISH, word)).count();
    10 * small > words.len() || whatlang::detect(text).is_some_and(is_another)
}
