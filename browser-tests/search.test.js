// The matching of names, which needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { find, searchable } from "../grader/assets/pages/search.js";

const finds = (query, name) => find([{ names: searchable(name) }], query).length === 1;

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

const CLASS = [
  ["Edna Vale", "graded"],
  ["Ed Stone", "graded"],
  ["Fred Long fl@example.edu", "partly-compiled"],
  ["Ada Quill ada@example.edu", "graded, Long words at the edges"],
].map(([name, labels]) => ({ name: name.split(" ")[0], names: searchable(name), labels: searchable(labels) }));

for (const [query, expected, among = CLASS] of [
  ["Ed ", ["Ed", "Edna"]],
  ["Ed", ["Fred"], CLASS.slice(2)],
  ["graded sto", ["Ed"]],
  ["long", ["Fred", "Ada"]],
  ["part", ["Fred"]],
  ["aded", []],
  ["@example.edu", ["Fred", "Ada"]],
]) {
  test(`"${query}" finds ${expected.join(" and then ") || "nobody"}`, () => {
    assert.deepEqual(find(among, query).map(({ name }) => name), expected);
  });
}
