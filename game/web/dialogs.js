// The small questions of a turn. Each gives an empty answer if it is cancelled.

import { button, byId, count, dialog, make, makeTile, setText } from "./dom.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Advice} Advice */

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * @param {string} id
 * @returns {Promise<string>} The value of the button that closed it.
 */
export function open(id) {
  const box = dialog(id);
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => {
      // The event comes late, and may be that of the time before.
      if (!box.open) resolve(box.returnValue);
    };
  });
}

/**
 * Their questions are about a turn, and end with it.
 * @returns {void}
 */
export function closeQuestions() {
  for (const { id } of document.querySelectorAll("dialog[data-of-turn]")) dialog(id).close("");
}

/** @returns {Promise<string>} In lower case. */
export async function chooseLetter() {
  byId("alphabet").replaceChildren(...ALPHABET.map((letter) => make("button", { class: "tile", value: letter }, letter)));
  dialog("blank").onkeydown = (event) => {
    if (ALPHABET.includes(event.key.toUpperCase()) && !event.ctrlKey && !event.metaKey) dialog("blank").close(event.key);
  };
  return (await open("blank")).toLowerCase();
}

/**
 * @param {string[]} letters
 * @param {Record<string, number>} values
 * @param {string} keeps The tiles that are not chosen at first.
 * @returns {Promise<string>}
 */
export async function chooseExchange(letters, values, keeps) {
  const kept = [...keeps];
  const tiles = letters.map((letter) => makeTile("button", letter, values));
  const chosen = () => letters.filter((_, index) => tiles[index].ariaPressed === "true").join("");
  const update = () => {
    setText("swap-confirm", `Exchange ${count(chosen().length, "tile")}`);
    button("swap-confirm").disabled = !chosen();
  };
  for (const [index, tile] of tiles.entries()) {
    const place = kept.indexOf(letters[index]);
    if (place >= 0) kept.splice(place, 1);
    tile.setAttribute("type", "button");
    tile.ariaPressed = String(place < 0);
    tile.onclick = () => {
      tile.ariaPressed = String(tile.ariaPressed !== "true");
      update();
    };
  }
  byId("swap-tiles").replaceChildren(...tiles);
  update();
  const answer = open("swap");
  if (chosen()) button("swap-confirm").focus();
  return (await answer) ? chosen() : "";
}

/** @type {(tiles: string) => string} "AF?" is "AF + blank". */
const spell = (tiles) => (tiles.match(/\?|[^?]+/g) ?? []).join(" + ").replaceAll("?", "blank");

/**
 * @param {Advice[]} hints
 * @returns {Promise<Advice | undefined>}
 */
export async function chooseHint(hints) {
  const choices = hints.map(({ text, points, keeps }, index) =>
    make("button", { value: String(index + 1) }, make("strong", {}, text), make("span", { class: "faint" }, keeps && `keeps ${spell(keeps)}`), count(points, "point")),
  );
  byId("hint-list").replaceChildren(...choices);
  return hints[Number(await open("hints")) - 1];
}

/**
 * @param {Game} game
 * @returns {void}
 */
export function showUnseen({ unseen, values, in_bag }) {
  const among = (/** @type {string} */ letters) => [...unseen].filter((letter) => letters.includes(letter)).length;
  const [vowels, blanks] = [among("AEIOU"), among("?")];
  const kinds = `${count(vowels, "vowel")}, ${count(unseen.length - vowels - blanks, "consonant")} and ${count(blanks, "blank")}`;
  setText("unseen-summary", `${in_bag} in the bag and ${unseen.length - in_bag} on racks: ${kinds}.`);
  const item = (/** @type {string} */ letter) => {
    const tile = makeTile("span", letter, values);
    tile.ariaHidden = "true";
    return make("li", { class: among(letter) ? "" : "gone" }, tile, make("span", { class: "unseen" }, letter === "?" ? "blank" : letter), `×${among(letter)}`);
  };
  byId("unseen-tiles").replaceChildren(...[...ALPHABET, "?"].map(item));
  open("unseen");
}
