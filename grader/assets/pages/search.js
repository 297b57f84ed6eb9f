// Finding a person by what can be typed on any keyboard: "obrien, lukasz" finds "Łukasz O’Brien".

/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN = new Map(Object.entries({
  æ: "ae", œ: "oe", ß: "ss", þ: "th", ð: "d", đ: "d", ɖ: "d", ɗ: "d", ħ: "h", ı: "i", ɨ: "i", ĸ: "k", ƙ: "k",
  ł: "l", ŋ: "n", ɲ: "n", ø: "o", ɔ: "o", ŧ: "t", ə: "e", ǝ: "e", ɛ: "e", ɓ: "b", ƴ: "y", ς: "σ",
}));

/** Letters that passports and email addresses spell with two, as in "Mueller" and "Djokovic". */
const SPELT_OUT = new Map(Object.entries({ ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" }));

/** Apostrophes and what is typed for them, and characters that take no room. */
const IGNORED = /['‘’‛′`´ʹʻʼʽʾʿ\p{Format}]/gu;

/** What parts the words of a search. A full stop does only at a word's end, so an address stays whole. */
const BETWEEN_WORDS = /[\s,;_/"“”()，、\p{Dash}]+|\.(?![\p{Letter}\p{Number}])/u;

/**
 * @param {string} text
 * @param {Map<string, string>} letters
 * @returns {string}
 */
function respell(text, letters) {
  return text.replace(/\P{ASCII}/gu, (letter) => letters.get(letter) ?? letter);
}

/**
 * The two ways to write `text` without capitals, accents or apostrophes: "muller" and "mueller".
 * @param {string} text
 * @returns {string[]}
 */
function spellings(text) {
  const lower = text.replace(IGNORED, "").normalize("NFKC").toLowerCase();
  return [lower, respell(lower, SPELT_OUT)].map((one) => respell(one.normalize("NFD").replace(/\p{Mark}/gu, ""), PLAIN));
}

/**
 * Prepares all that someone can be found by. Do it once for each, and not at each key.
 * @param {string} text
 * @returns {string[]} Its words.
 */
export function searchable(text) {
  return [...new Set(spellings(text))].flatMap((spelling) => spelling.split(BETWEEN_WORDS));
}

/**
 * One who can be found: by `searchable` names and ids, and by labels such as a status.
 * @typedef {{names: string[], labels?: string[]}} Findable
 */

/** A shorter word is not taken for the start of a label: "Ed" does not mean "edges". */
const SHORTEST_START = 3;

/**
 * Those who have every word of `query`, in any order, with whole names first. A word is the start of
 * a name or a whole label. Only if that finds nobody may it begin a label, or lie inside a name.
 * @template {Findable} One
 * @param {One[]} all
 * @param {string} query
 * @returns {One[]}
 */
export function find(all, query) {
  const words = query.split(BETWEEN_WORDS).filter(Boolean).map(spellings);
  const having = (/** @type {(one: One, word: string) => boolean} */ fits) =>
    all.filter((one) => words.every((word) => word.some((spelling) => fits(one, spelling))));
  const fitsWell = (/** @type {One} */ { names, labels = [] }, /** @type {string} */ word) =>
    names.some((name) => name.startsWith(word)) || labels.includes(word);
  const close = new Set([...having(({ names }, word) => names.includes(word)), ...having(fitsWell)]);
  return close.size ? [...close] : having((one, word) => fitsWell(one, word)
    || (word.length >= SHORTEST_START && (one.labels ?? []).some((label) => label.startsWith(word)))
    // Everyone's address ends in the same way.
    || one.names.some((name) => (word.includes("@") ? name : name.split("@")[0]).includes(word)));
}
