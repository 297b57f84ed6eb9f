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
const BETWEEN_WORDS = /[\s,;"“”()，、\p{Dash}]+|\.(?![\p{Letter}\p{Number}])/u;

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
 * @returns {string}
 */
export function searchable(text) {
  return [...new Set(spellings(text))].join("\n");
}

/**
 * Makes a test of whether a `searchable` text has every word of `query`, in any order.
 * @param {string} query
 * @returns {(text: string) => boolean}
 */
export function matcher(query) {
  const words = query.split(BETWEEN_WORDS).map(spellings);
  return (text) => words.every((word) => word.some((spelling) => text.includes(spelling)));
}

/**
 * Makes a measure of how loosely a `searchable` text matches `query`: 0 if by whole words, 1 if by
 * the starts of words, and 2 otherwise.
 * @param {string} query
 * @returns {(text: string) => number}
 */
export function looseness(query) {
  const words = query.split(BETWEEN_WORDS).filter(Boolean).map(spellings);
  return (text) => {
    const own = text.split(BETWEEN_WORDS);
    const hasAll = (/** @type {(one: string, spelling: string) => boolean} */ fits) =>
      words.every((word) => word.some((spelling) => own.some((one) => fits(one, spelling))));
    if (hasAll((one, spelling) => one === spelling)) return 0;
    return hasAll((one, spelling) => one.startsWith(spelling)) ? 1 : 2;
  };
}
