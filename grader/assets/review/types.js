// What the server sends and takes. `src/review` is where each is made.

/**
 * One line of the list.
 * @typedef {object} Row
 * @property {string} key
 * @property {string} submission The key of the group, for a member who has a row of their own.
 * @property {string} who
 * @property {string[]} ids
 * @property {string[]} sections
 * @property {?number} total
 * @property {boolean} provisional
 * @property {string} fingerprint
 * @property {{key: string, title: string, holds: boolean, urgency: number}[]} open
 * @property {string[]} faults
 */

/** @typedef {{who: string, ids: string[]}} Absentee */
/** @typedef {{marks: number, text: string}} Level */
/** @typedef {{name: string, marks: number, description: string, levels: Level[]}} Criterion */
/** @typedef {{id: string, name: string, text: string, deduct: number, by: ?string, uses: number, is_in_conflict: boolean}} SavedComment */

/**
 * @typedef {object} Class
 * @property {string} review The same for as long as the folder and the marker are.
 * @property {string} revision
 * @property {string} title
 * @property {number} max
 * @property {Criterion[]} criteria
 * @property {string[]} sections
 * @property {string[]} notices
 * @property {Row[]} students
 * @property {Absentee[]} absent
 * @property {{key: string, label: string, count: number}[]} faults
 * @property {SavedComment[]} comments
 * @property {{marker: ?string, user: ?string, section: ?string, share: ?[number, number], hide_names: boolean}} asked
 */

/** @typedef {{call: string, expected: string, got: string, differences: string[]}} Detail */
/** @typedef {{number: number, title: string, passed: boolean, marks: number, max: number, reason: {text: string, is_block: boolean}[], speed: ?string, mistakes: string[], hidden: ?Detail, example: ?Detail}} Test */
/** @typedef {{key: string, kind: string, title: string, message: string, is_open: boolean, holds: boolean, can_close: boolean, partner: ?[string, string]}} Item */
/** @typedef {{key: string, label: string, count: number, tests: [number, number][]}} Fault */
/** @typedef {{by: ?string, at: ?string}} Signature */

/**
 * @typedef {object} Decision
 * @property {string} id
 * @property {string} text
 * @property {string} reason
 * @property {string[]} rivals The ids of those that it is in conflict with.
 * @property {boolean} is_deduction
 * @property {Signature} signature
 * @property {?Signature} restored
 * @property {?Signature} withdrawn
 * @property {string} shared_with
 * @property {boolean} is_stale
 * @property {"applied" | "no-effect" | "beaten" | "waiting" | "ended" | "unclear" | "conflict" | "withdrawn"} outcome
 * @property {?{text: string, file: ?string, line: ?number, deduct: number}} comment
 * @property {?string} saved_comment
 * @property {?string} closes
 */

/**
 * @typedef {object} Student
 * @property {string} key
 * @property {string} who
 * @property {string} revision
 * @property {string} fingerprint
 * @property {?number} total
 * @property {boolean} provisional
 * @property {[key: string, label: string][]} audiences This student, or else their group and its members.
 * @property {string} sum
 * @property {[string, string][]} times
 * @property {string[]} notes
 * @property {Item[]} items
 * @property {Test[]} tests
 * @property {{marks: number, max: number}} style
 * @property {{name: string, marks: ?number, max: number, reason: string}[]} criteria
 * @property {{rule: string, title: string, marks: number, reason: string}[]} penalties
 * @property {{file: string, line: number, message: string}[]} findings
 * @property {{file: ?string, line: ?number, text: string}[]} errors
 * @property {Decision[]} decisions
 * @property {Fault[]} faults
 * @property {{name: string, lines: (?string)[], is_cut: boolean}[]} files A line of earlier feedback is null.
 * @property {{members: {key: ?string, who: string, handed_in: ?string}[], html: string}[]} pairs
 */

/** @typedef {Record<string, string | number | undefined>} Entry An `[[override]]`, with a key for its student. */

/**
 * @typedef {object} Action
 * @property {Entry[]} [add]
 * @property {{name: string, text: string, deduct?: number}} [save_comment]
 * @property {string[]} [seen]
 * @property {string[]} [withdraw]
 * @property {string[]} [restore]
 * @property {[id: string, rivals: string[]]} [keep]
 * @property {[string, string]} [confirm]
 */

/**
 * What the parts of the page are given to work with.
 * @typedef {object} Context
 * @property {Class} all
 * @property {Student} student
 * @property {boolean} hidesNames
 * @property {Row[]} mine The marker's section and share.
 * @property {(action: Action, said: string, options?: {goOn?: boolean, whom?: string}) => Promise<void>} decide
 *   Throws if it was not saved. `goOn` opens the next student if nothing is left to do for this one.
 * @property {(work: () => Promise<void>) => void} attempt Does `work` in its turn, and shows any failure.
 *   It does nothing if a decision has been made since the button was drawn.
 * @property {(key: string) => void} open
 * @property {(said: string) => void} say
 */

export {};
