// The list of what has been decided about a student, from which any of it can be undone.

import { button, element, prose } from "./dom.js";
import { changeMarks } from "./marks-form.js";

/** @import {Action, Context, Decision, Signature} from "./types.js" */

const OUTCOMES = {
  applied: "",
  "no-effect": "changes nothing",
  beaten: "another holds",
  waiting: "for earlier work, not applied",
  unclear: "its test is gone or unclear, not applied",
  conflict: "conflict",
  withdrawn: "withdrawn",
};

/**
 * @param {Signature} signature
 * @returns {string}
 */
function signed({ by, at }) {
  const time = new Date(at ?? "");
  const when = at?.includes("T") && !isNaN(time.getTime()) ? time.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : at;
  return [by ?? "typed by hand", when].filter(Boolean).join(", ");
}

/**
 * @param {Context} context
 * @param {Decision} decision
 * @returns {HTMLElement}
 */
export function decisionCard(context, decision) {
  const { student, decide, attempt } = context;
  const { id, outcome, shared_with: others } = decision;
  const offered = (/** @type {string} */ label, /** @type {Action} */ action, /** @type {string} */ said) =>
    button(label, () => attempt(() => decide(action, said)), { className: "small" });
  const rivals = student.decisions.filter((other) =>
    other.outcome === "conflict" && other.subject === decision.subject && other.id !== id);
  // Rules for different faults each have other students, who are in no conflict.
  const isOfOneGroup = rivals.every((other) => other.shared_with === others);
  // If two markers each undid one side, a merge would leave neither.
  const isSettledByKeeping = outcome === "conflict" && isOfOneGroup;
  const forAll = others ? " for all" : "";
  const buttons = [
    outcome === "conflict" && (isOfOneGroup
      ? offered(`Keep this one${forAll}`, { keep: [id, rivals.map((other) => other.id)] }, "Settled the conflict")
      : button("Decide for this student", () => changeMarks(context), { className: "small" })),
    decision.is_stale && offered("Confirm for this work", { confirm: [id, student.fingerprint] }, "Confirmed the decision"),
    outcome === "withdrawn"
      ? offered(`Restore${forAll}`, { restore: [id] }, "Restored the decision")
      : !isSettledByKeeping && offered(`Undo${forAll}`, { withdraw: [id] }, "Withdrew the decision"),
  ];
  const closed = student.items.find((item) => item.key === decision.closes);
  const what = element("span", "what reason", ...prose(closed ? `Closed: ${closed.message}` : decision.text));
  const about = [others && `For ${others}`, signed(decision.signature), decision.withdrawn && `withdrawn by ${signed(decision.withdrawn)}`];
  return element("div", `card decision ${outcome}`,
    element("p", "", what, " ", OUTCOMES[outcome] && element("span", "tag", OUTCOMES[outcome])),
    decision.reason && element("p", "reason", "Why: ", ...prose(decision.reason)),
    element("p", "quiet", element("small", "", ...prose(about.filter(Boolean).join(" · ")))),
    element("p", "buttons", ...buttons));
}

/**
 * The wordings that markers have given one saved comment, with a way to keep each.
 * @param {Context} context
 * @returns {HTMLElement[]}
 */
export function wordingCards({ all, student, decide, attempt }) {
  const disputed = all.comments.filter((saved) => saved.is_in_conflict);
  const isTheirs = (/** @type {string} */ name) => student.decisions.some((decision) => decision.saved_comment === name);
  return disputed.filter(({ name }) => isTheirs(name)).map((saved) => {
    const rivals = disputed.filter((other) => other.name === saved.name && other !== saved);
    const keep = () => attempt(() => decide({ keep: [saved.id, rivals.map(({ id }) => id)] }, "Settled the conflict"));
    return element("div", "card conflict",
      element("p", "reason", ...prose(saved.text), ` (−${saved.deduct})`),
      element("p", "buttons", element("small", "quiet", saved.by ?? "typed by hand"), button("Keep this wording", keep, { className: "small" })));
  });
}
