// The form for a new game.

import { aboutFile, ask, reason } from "./api.js";
import { drawBoard } from "./board.js";
import { button, byId, dialog, field, make, setText } from "./dom.js";

/** @typedef {import("./api.js").Layout} Layout */

const KINDS = { "": "Person", easy: "Easy bot", greedy: "Greedy bot", strong: "Strong bot", expert: "Expert bot" };

/** @type {Layout[]} */
let layouts = [];

/** @returns {Layout} */
const chosenLayout = () => layouts[Number(field("layout").value)];

/**
 * @param {string} name
 * @param {string} level
 * @returns {[HTMLInputElement, HTMLSelectElement]}
 */
export function seatFields(name, level) {
  const kind = make("select", {}, ...Object.entries(KINDS).map(([value, label]) => make("option", { value }, label)));
  kind.value = level;
  return [make("input", { value: name, required: "", maxlength: "40" }), kind];
}

/** @type {(id: string) => {name?: string, level: string | null}[]} */
export const playersIn = (id) =>
  [...byId(id).children].map((seat) => ({ name: seat.querySelector("input")?.value, level: seat.querySelector("select")?.value || null }));

/**
 * @param {string} name
 * @param {string} level
 * @returns {void}
 */
function addSeat(name, level) {
  const remove = make("button", { type: "button", class: "quiet" }, "✕");
  const seat = make("div", { class: "seat" }, ...seatFields(name, level), remove);
  remove.onclick = () => {
    seat.remove();
    labelSeats();
    button("add-seat").focus();
  };
  byId("seats").append(seat);
  labelSeats();
}

/** @returns {void} */
function labelSeats() {
  const seats = [...byId("seats").children];
  seats.forEach(({ children: [name, kind, remove] }, index) => {
    name.ariaLabel = `Name of player ${index + 1}`;
    kind.ariaLabel = `Kind of player ${index + 1}`;
    remove.ariaLabel = `Remove player ${index + 1}`;
    remove.toggleAttribute("disabled", seats.length <= 2);
  });
  button("add-seat").disabled = seats.length >= 4;
}

/**
 * Offers the layouts of this one's size, with it chosen.
 * @param {Layout} layout
 * @returns {void}
 */
function offer(layout) {
  const size = layout.premiums.length;
  field("size").value = String(size);
  const options = layouts.flatMap(({ name, premiums }, index) => (premiums.length === size ? [make("option", { value: String(index) }, name)] : []));
  byId("layout").replaceChildren(...options);
  field("layout").value = String(layouts.indexOf(layout));
  drawBoard(byId("preview"), layout.premiums, [], {});
  byId("preview").ariaLabel = `Preview of ${layout.name}, ${size} by ${size}`;
  setText("setup-error", "");
}

/** @returns {Promise<void>} */
async function upload() {
  const file = field("board-file").files?.[0];
  if (!file) return;
  try {
    /** @type {Layout} */
    const layout = await ask("layouts", file);
    layouts.push(layout);
    offer(layout);
  } catch (error) {
    setText("setup-error", aboutFile(file, error));
  }
  field("board-file").value = "";
}

/**
 * Throws for the first wrong entry, and goes to it. The browser's own bubble would fade, or be cut off.
 * @returns {void}
 */
function checkFields() {
  const wrong = byId("setup-form").querySelector("input:invalid");
  if (!(wrong instanceof HTMLInputElement)) return;
  wrong.focus();
  throw new Error(`${wrong.ariaLabel ?? wrong.labels?.[0].textContent?.trim()}: ${wrong.validationMessage}`);
}

/**
 * @param {boolean} replacesAGame
 * @param {(request: object) => Promise<void>} start Closes the form, or throws if the server refuses.
 * @returns {Promise<void>}
 */
export async function showSetup(replacesAGame, start) {
  if (layouts.length === 0) {
    layouts = await ask("layouts");
    const sizes = [...new Set(layouts.map(({ premiums }) => premiums.length))].sort((one, other) => one - other);
    byId("size").replaceChildren(...sizes.map((size) => make("option", { value: String(size) }, `${size} × ${size}`)));
    offer(layouts[0]);
  }
  setText("setup-error", "");
  byId("replaces").hidden = !replacesAGame;
  byId("setup-form").onsubmit = async (event) => {
    event.preventDefault();
    const number = (/** @type {string} */ id) => (field(id).value === "" ? null : Number(field(id).value));
    try {
      checkFields();
      await start({ players: playersIn("seats"), board: chosenLayout().xml, seconds: number("seconds"), seed: number("seed"), allow_slurs: field("slurs").value === "allowed" });
    } catch (error) {
      setText("setup-error", reason(error));
    }
  };
  dialog("setup").showModal();
  // From a field, a second Enter would start the game.
  if (replacesAGame) byId("setup-title").focus();
}

addSeat("You", "");
addSeat("Computer", "easy");
button("add-seat").onclick = () => addSeat(`Player ${byId("seats").children.length + 1}`, "");
field("size").onchange = () => offer(layouts.find(({ premiums }) => premiums.length === Number(field("size").value)) ?? layouts[0]);
field("layout").onchange = () => offer(chosenLayout());
field("board-file").onchange = upload;
