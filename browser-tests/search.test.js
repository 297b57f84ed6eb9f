// The matching of names, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { looseness, matcher, searchable } from "../grader/assets/pages/search.js";

const finds = (query, name) => matcher(query)(searchable(name));

for (const [name, ...queries] of [
  ["Siobhán O’Brien", "O'Brien", "obrien", "O´Brien", "O’Brien, Siobhan", "o brien"],
  ["O'Brien, Pat", "O’Brien", "Pat O'Brien", "obrien,pat", '"O\'Brien, P."'],
  ["Łukasz Żółć", "Lukasz", "ŁUKASZ", "zolc, lukasz"],
  ["Søren Ærø", "soren aero", "Soeren"],
  ["Đặng Đorđe", "dang", "Djordje", "dorde"],
  ["Jörg Straße", "strasse", "joerg", "jorg"],
  ["Mueller", "Müller"],
  ["Işıl İnce", "isil ince", "IŞIL"],
  ["Þóra Guðrún", "thora gudrun"],
  ["Ann Smith‑Jones", "smith-jones", "Jones Smith"],
  ["Ann Smith Jones", "Smith-Jones, Ann"],
  ["Kaʻiulani", "Ka'iulani", "kaiulani"],
  ["Οδυσσέας", "ΟΔΥΣ", "οδυσσεας"],
  ["王小明 ｗａｎｇ", "小明", "wang"],
  ["a.ash@example.edu", "A.Ash@example.edu", "", " , "],
]) {
  test(`${name} is found as people would type it`, () => {
    assert.deepEqual(queries.filter((query) => !finds(query, name)), []);
  });
}

test("every word of a search must be there", () => {
  assert.equal(finds("O'Brien, Pat", "Siobhán O’Brien"), false);
  assert.equal(finds("a.ash", "Ada Ash"), false);
  assert.equal(finds(".*", "Ada Ash"), false);
});

test("a whole word is closer than the start of one, and that than its middle", () => {
  const texts = ["Ed Stone (es1)", "Edna Vale (ev1)", "Ada Quill ada@example.edu"];
  assert.deepEqual(texts.map(searchable).map(looseness("Ed ")), [0, 1, 2]);
});
