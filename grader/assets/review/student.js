// One student's marks: what needs a person, why tests failed, and what has been decided.

import { getHistory } from "./api.js";
import { accept, closeForAll, closeItem, sharedHold, sharing } from "./close-form.js";
import { comment } from "./comment-form.js";
import { decisionCard, earlier, wordingCards } from "./decisions.js";
import { button, count, element, find, prose } from "./dom.js";
import { changeMarks, keyOf, markCriterion } from "./marks-form.js";

/** @import {Child} from "./dom.js" */
/** @import {Context, Criterion, Detail, Item, Test} from "./types.js" */

const pane = find("#student", HTMLElement);

/**
 * @param {Context} context
 * @param {boolean} isAnother Whether it was somebody else who was shown before.
 */
export function showStudent(context, isAnother) {
  const { student, all } = context;
  const withOutcome = (/** @type {string[]} */ ...outcomes) =>
    student.decisions.filter(({ outcome }) => outcomes.includes(outcome)).map((decision) => decisionCard(context, decision));
  const withdrawn = withOutcome("withdrawn");
  const items = (/** @type {boolean} */ holds) =>
    student.items.filter((item) => item.is_open && item.holds === holds).map((item) => itemCard(context, item));
  const isHeld = student.items.some((item) => item.is_open && item.holds);
  const undecided = [...withOutcome("conflict", "unclear"), ...earlier(context).map((one) => decisionCard(context, one)), ...wordingCards(context)];
  const passed = student.tests.filter((test) => test.passed).map((test) => test.number);
  pane.replaceChildren(element("div", "",
    ...heading(context, isHeld),
    ...part("Why the mark is held", isHeld ? [...items(true), ...undecided] : []),
    ...part("Needs a person", [...items(false), ...(isHeld ? [] : undecided)]),
    ...part("Criteria", all.criteria.map((criterion) => criterionCard(context, criterion))),
    ...part("Tests", [
      ...student.tests.filter((test) => !test.passed || test.marks !== test.max || test.speed).map((test) => testCard(context, test)),
      passed.length > 0 && element("p", "good", `Passed: ${passed.join(", ")}.`),
    ]),
    ...part("What did not compile", student.errors.map((error) => element("pre", "diagnostic", error.text))),
    ...part("Style and penalties", styleAndPenalties(context)),
    ...part("Decisions", [
      ...withOutcome("applied", "no-effect", "beaten", "ended"),
      ...student.decisions.filter((one) => one.outcome === "waiting" && !one.closes && !earlier(context).includes(one)).map((one) => decisionCard(context, one)),
      withdrawn.length > 0 && element("details", "", element("summary", "", `${withdrawn.length} withdrawn`), ...withdrawn),
    ]),
    ...part("Handed in", [student.times.length > 0 && facts(student.times), ...student.notes.map((note) => element("p", "", ...prose(note)))]),
    markHistory(context),
  ));
  if (isAnother) pane.scrollTop = 0;
}

/** @param {string} message What stands in the place of a student. */
export function showNobody(message) {
  pane.replaceChildren(element("p", "card", message));
}

/**
 * @param {string} title
 * @param {Child[]} body
 * @returns {Child[]} Nothing, if there is no body.
 */
function part(title, body) {
  return body.some(Boolean) ? [element("h3", "", title), ...body] : [];
}

/**
 * @param {Context} context
 * @param {boolean} isHeld
 * @returns {Child[]}
 */
function heading(context, isHeld) {
  const { student, all, attempt } = context;
  const total = element("p", student.provisional ? "total quiet" : "total", String(student.total ?? "–"), element("small", "", `\u00a0/ ${all.max}`));
  return [
    element("div", "row", element("h2", "", student.who), total),
    element("p", "quiet", student.sum, " ", student.provisional && element("span", "tag", isHeld ? "held, not final" : "not final")),
    element("p", "buttons",
      button("Accept", () => attempt(() => accept(context)), { key: "a", className: "main" }),
      button("Change marks", () => changeMarks(context), { key: "m" }),
      button("Comment", () => comment(context), { key: "c" })),
  ];
}

/**
 * @param {Context} context
 * @param {Item} item
 * @returns {HTMLElement}
 */
function itemCard(context, item) {
  const all = item.holds && item.can_close ? sharing(context, item).length : 0;
  const key = item === sharedHold(context) ? "s" : undefined;
  return element("div", item.holds ? "hint item held" : "hint item",
    element("p", "row",
      element("span", "reason", element("span", "tag", item.title), " ", ...prose(item.message)),
      item.can_close && button(item.holds ? "Settle" : "Close", () => closeItem(context, item.key), { className: "small" })),
    all > 1 && button(`Settle for all ${all} who have this`, () => context.attempt(() => closeForAll(context, item)), { key, className: "small" }));
}

/**
 * @param {Context} context
 * @param {string} key What the button is to change.
 * @param {Child[]} label
 * @param {string} marks
 * @returns {HTMLElement}
 */
function marksRow(context, key, label, marks) {
  const change = button(key.startsWith("waive") ? "Waive" : "Change", () => changeMarks(context, key), { className: "small" });
  change.ariaLabel = `${change.textContent} ${key.replace(/^(waive|criterion) /, "")}`;
  return element("p", "row", element("b", "", ...label), element("span", "", `${marks} `, change));
}

/**
 * @param {Context} context
 * @param {Criterion} criterion
 * @returns {HTMLElement}
 */
function criterionCard(context, criterion) {
  const { name, marks: max, description, levels } = criterion;
  const { criteria } = context.student;
  const own = criteria.find((one) => one.name === name);
  const isNext = own === criteria.find((one) => one.marks === null);
  const buttons = levels.map((level) => {
    const key = isNext ? keyOf(criterion, level) : undefined;
    const made = button(`${level.marks}: ${level.text}`, () => context.attempt(() => markCriterion(context, name, level)), { key, className: "small" });
    made.ariaPressed = String(own?.marks === level.marks);
    return made;
  });
  return element("div", "card",
    marksRow(context, `criterion ${name}`, [name], `${own?.marks ?? "–"} / ${max}`),
    description && element("p", "quiet", ...prose(description)),
    element("p", "buttons levels", ...buttons),
    isNext && (!levels.length || levels.some((level) => !keyOf(criterion, level))) && element("p", "quiet", element("small", "", "Type the mark, and press Enter.")));
}

/**
 * @param {Context} context
 * @param {Test} test
 * @returns {HTMLElement}
 */
function testCard(context, test) {
  const groups = context.student.faults.filter((fault) => fault.tests.some(([number]) => number === test.number));
  const shared = groups.find((fault) => fault.count > 1);
  const detail = test.hidden ?? test.example;
  return element("div", "card",
    marksRow(context, `test ${test.number}`, [element("span", test.passed ? "good" : "bad", `Test ${test.number}: `), ...prose(test.title)], `${test.marks} / ${test.max}`),
    ...test.reason.map(({ text, is_block }) => (is_block ? element("pre", "diagnostic", text) : element("p", "reason", ...prose(text)))),
    test.speed && element("p", "", test.speed),
    ...test.mistakes.map((name) => element("p", "", "The mistake: ", ...prose(name))),
    detail && difference(detail, test.hidden ? "Hidden input" : "Example"),
    shared && element("p", "quiet", element("small", "", ...prose(`One of ${count(shared.count, "student")}, each of whom ${shared.label}.`))));
}

/**
 * @param {Detail} detail
 * @param {string} kind
 * @returns {HTMLElement}
 */
function difference({ call, expected, got, differences }, kind) {
  return facts([[kind, call], ["Expected", expected], ["Theirs", [got, ...differences].join("\n")]], "code");
}

/**
 * @param {[string, string][]} rows
 * @param {"span" | "code"} [tag]
 * @returns {HTMLElement}
 */
function facts(rows, tag = "span") {
  return element("dl", "", ...rows.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", element(tag, "", value))]));
}

/**
 * It is asked for only when it is opened.
 * @param {Context} context
 * @returns {HTMLElement}
 */
function markHistory({ student, hidesNames, attempt }) {
  const summary = element("summary", "", "History of the mark");
  const made = element("details", "history", summary);
  made.addEventListener("toggle", () => {
    if (made.open) attempt(async () => made.replaceChildren(summary, facts(await getHistory(student.key, hidesNames))));
  });
  return made;
}

/**
 * @param {Context} context
 * @returns {Child[]}
 */
function styleAndPenalties(context) {
  const { style, findings, penalties } = context.student;
  const penalty = penalties.map(({ rule, title, marks, reason }) =>
    element("div", "card", marksRow(context, `waive ${rule}`, [title], `−${marks}`), element("p", "reason", ...prose(reason))));
  const noted = findings.length > 0 && element("p", "quiet", `${count(findings.length, "finding")}, beside the code. Press n for the next.`);
  return [style.max > 0 && element("div", "card", marksRow(context, "style", ["Style"], `${style.marks} / ${style.max}`), noted), ...penalty];
}
