// The list of what has been decided about a student, from which any of it can be undone.

import { button, element, prose } from "./dom.js";
import { changeMarks } from "./marks-form.js";

/** @import {Action, Context, Decision, Signature} from "./types.js" */

const OUTCOMES = {
  applied: "",
  "no-effect": "changes nothing",
  beaten: "another holds",
  waiting: "for earlier work, not applied",
  ended: "ended: the test is now passed",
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
 * Those that were made about earlier work, and wait to be confirmed or dropped. An item that was
 * closed is simply open again, and whoever has accepted the mark has done with them.
 * @param {Context} context
 * @returns {Decision[]}
 */
export function earlier({ student }) {
  const isAsked = student.items.some((item) => item.is_open && item.kind === "stale-override");
  return student.decisions.filter(({ outcome, closes }) => isAsked && outcome === "waiting" && !closes);
}

/**
 * @param {Context} context
 * @param {boolean} isConfirmed
 * @param {Decision} [decision]
 * @returns {Promise<void>}
 */
export function settleEarlier(context, isConfirmed, decision = earlier(context).at(0)) {
  const { student, decide } = context;
  if (!decision) return decide({}, "No decision about earlier work was waiting");
  /** @type {Action} */
  const action = isConfirmed ? { confirm: [decision.id, student.fingerprint] } : { withdraw: [decision.id] };
  return decide(action, `${isConfirmed ? "Confirmed" : "Dropped"} the earlier decision`, { goOn: true });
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
    button(label, () => attempt(() => decide(action, said, { whom: others || undefined })), { className: "small" });
  const settling = (/** @type {string} */ label, /** @type {boolean} */ isConfirmed, /** @type {string} */ key) =>
    button(label, () => attempt(() => settleEarlier(context, isConfirmed, decision)), { className: "small", key: decision === earlier(context)[0] ? key : undefined });
  const rivals = student.decisions.filter((other) => decision.rivals.includes(other.id));
  // Rules for different faults each have other students, who are in no conflict.
  const isOfOneGroup = rivals.every((other) => other.shared_with === others);
  // If two markers each undid one side, a merge would leave neither.
  const isSettledByKeeping = outcome === "conflict" && isOfOneGroup;
  const forAll = others ? " for all" : "";
  const buttons = [
    outcome === "conflict" && (isOfOneGroup
      ? offered(`Keep this one${forAll}`, { keep: [id, rivals.map((other) => other.id)] }, "Settled the conflict")
      : button("Decide for this student", () => changeMarks(context), { className: "small" })),
    decision.is_stale && outcome !== "withdrawn" && settling("Confirm for this work", true, "y"),
    outcome === "waiting" && settling("Drop it", false, "d"),
    outcome === "withdrawn"
      ? offered(`Restore${forAll}`, { restore: [id] }, "Restored the decision")
      : !isSettledByKeeping && outcome !== "waiting" && offered(`Undo${forAll}`, { withdraw: [id] }, "Withdrew the decision"),
  ];
  const closed = student.items.find((item) => item.key === decision.closes);
  const what = element("span", "what reason", ...prose(closed ? `Closed: ${closed.message}` : decision.text));
  const about = [others && `For ${others}`, signed(decision.signature),
    decision.restored && `restored by ${signed(decision.restored)}`, decision.withdrawn && `withdrawn by ${signed(decision.withdrawn)}`];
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
    const keep = () => attempt(() => decide({ keep: [saved.id, rivals.map(({ id }) => id)] }, "Settled the conflict", { whom: "all who have the comment" }));
    return element("div", "card conflict",
      element("p", "reason", ...prose(saved.text), ` (−${saved.deduct})`),
      element("p", "buttons", element("small", "quiet", saved.by ?? "typed by hand"), button("Keep this wording", keep, { className: "small" })));
  });
}
