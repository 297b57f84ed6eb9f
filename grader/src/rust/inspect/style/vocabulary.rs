//! The words that a comment or a name can be expected to have: the assignment's, and any program's.

use std::collections::BTreeSet;

use crate::common::sources::Sources;
use crate::source::{self, TokenKind};

/// English words that are about nothing in particular.
const COMMON: &str = "a about after again all also always am an and another any are as at be \
    because been before being but by can cant could d did do does doesnt doing done dont for from \
    go goes going got had has have he her here him his how i if im in into is it its just like \
    likes ll m may me more most much must my need needed needs never no not now of off ok okay on \
    one only or other our out over please put re really s she should so some still such t than \
    that the their them then there these they this those though through to too two under up us ve \
    very was we well were what when where which while who why will with would yes yet you your";

/// What people say of code, whatever it is for.
const PROGRAMMING: &str = "accept accumulate add algorithm allocate allow alphabet amount answer \
    append argument array ascending assume available avoid backtrack backward base begin bigger \
    binary bit bool borrow both bound branch break bucket buffer build byte cache calculate call \
    candidate capacity case cell character check child choose clear clone collect column combine \
    compare compute condition config constant construct contain context convert copy correct count \
    create current cursor data decrement default delete depth descending destination difference \
    digit direction divide duplicate each early edge element else empty end enough entry equal \
    error every exact exist expect fail false fast few field file fill filter find first flag fold \
    format found frequency function generate getter given graph greater guard handle hash head \
    height helper highest histogram increment index initial input insert instead integer invalid \
    item iterate join keep key largest last left length less letter limit line list lookup loop \
    lower lowest many map mask match maximum merge message method middle minimum missing multiply \
    negative new next node none number object occurrence offset option order otherwise output \
    overflow own pair panic parameter parent parse pass permutation point pointer pop position \
    positive possible prefix previous print product push quantity queue random range read record \
    recursion reference remain remove repeat replace reset rest result return reverse right root \
    round row rule same scan search second seen self set shift size skip slice slot smaller sort \
    source spare split stack start state step stop store string struct subset subtract suffix sum \
    swap table tail tally target text theirs ours total track true tuple twice type unique unused \
    unwrap update upper used valid value variable vector verify visit walk width word wrap wrong \
    zero";

/// English words that people reach for when any word will do.
const EVERYDAY: &str = "apple autumn banana beach bear beer bicycle bird blue bored bread \
    breakfast brown burger butter cake candy carrot cat cheese chicken chocolate cloud coffee \
    cookie cow dance dinner dinosaur dog donkey dragon duck elephant favorite favourite fish \
    flower football forest fox frog garden giraffe grape green guitar happy hate holiday homework \
    horse hungry jump kitten lazy lemon lion love lunch mango milk monday monkey moon morning \
    mountain movie music noodle ocean orange pancake panda pasta penguin piano pickle pineapple \
    pizza potato puppy purple rabbit rain rainbow river sandwich sky sleep snow soup summer sun \
    sunny taco tea tiger tired today tomato tomorrow turtle umbrella unicorn waffle weather \
    weekend window winter yellow yesterday zebra";

/// Honest code comes near neither of these. They keep any other from taking long to read.
const MOST_LETTERS: usize = 20;
const MOST_FOR_A_LETTER: usize = 500;

/// Whether `word` is in a list that is parted by spaces.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn is_common(word: &str) -> bool {
    is_in(COMMON, word)
}

pub fn is_everyday(word: &str) -> bool {
    is_in(EVERYDAY, word) || word.strip_suffix('s').is_some_and(|one| is_in(EVERYDAY, one))
}

/// The words of a comment, in lower case.
pub fn comment_words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The words of a name in any letter case, in lower case.
pub fn name_words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), '_');
    for letter in name.trim_start_matches("r#").chars() {
        spaced.extend((letter.is_uppercase() && previous.is_lowercase()).then_some('_'));
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    spaced.split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The words of all the names in some files, or of all their comments.
pub fn words_in(sources: &Sources, kind: TokenKind) -> BTreeSet<String> {
    let tokens = sources.rust().flat_map(|(_, text)| source::tokens(text));
    let split = if kind == TokenKind::Comment { comment_words } else { name_words };
    // The name of a lint is no word of the assignment.
    let tokens = tokens.filter(|token| token.kind == kind && token.text != "dead_code");
    tokens.flat_map(|token| split(token.text)).collect()
}

/// Words that have to do with one assignment.
pub struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    /// Those of the starter, of programming, and `more`.
    pub fn new(starter: &Sources, more: impl IntoIterator<Item = String>) -> Self {
        let given = [TokenKind::Word, TokenKind::Comment].map(|kind| words_in(starter, kind));
        let all = given.into_iter().flatten().chain(more);
        let all = all.chain(PROGRAMMING.split(' ').map(String::from));
        Self(all.filter(|word| word.len() > 2 && !is_common(word)).collect())
    }

    /// Whether it has this word, in any of its forms: `sorted` and `sorting` are both `sort`.
    pub fn has(&self, word: &str) -> bool {
        let is_a_form = |known: &String| stem(known) == stem(word);
        !is_common(word) && self.beginning_like(word).any(is_a_form)
    }

    /// Whether it has a word that begins as this one does, as a badly spelt word mostly will.
    pub fn has_one_like(&self, word: &str) -> bool {
        let is_alike = |known: &String| {
            let shortest = if known.len() > word.len() { 4 } else { 5 };
            let is_close = (shortest..=MOST_LETTERS).contains(&word.len())
                && known.len().abs_diff(word.len()) <= 1
                && strsim::osa_distance(known, word) <= 1;
            is_close || known.get(..5).is_some_and(|start| word.starts_with(start))
        };
        self.has(word) || (!is_everyday(word) && self.beginning_like(word).any(is_alike))
    }

    /// Whether `short` is one of its words with letters left out, as `cnt` and `ltrs` are.
    pub fn has_one_shortened_to(&self, short: &str) -> bool {
        let short = short.strip_suffix('s').unwrap_or(short);
        self.beginning_like(short).any(|known| {
            let mut letters = known.chars();
            short.chars().all(|wanted| letters.any(|letter| letter == wanted))
        })
    }

    fn beginning_like(&self, word: &str) -> impl Iterator<Item = &String> {
        let first: String = word.chars().take(1).collect();
        self.0
            .range(first.clone()..)
            .take_while(move |known| known.starts_with(&first))
            .take(MOST_FOR_A_LETTER)
    }
}

fn stem(word: &str) -> &str {
    let endings = ["ing", "est", "ers", "ies", "ed", "er", "es", "ly", "e", "s", "y"];
    let stems = endings.iter().filter_map(|ending| word.strip_suffix(ending));
    stems.into_iter().find(|stem| stem.len() >= 3).unwrap_or(word)
}
