// Going back to a game that another has replaced.

import { open } from "./dialogs.js";
import { byId, count, make } from "./dom.js";
import { shortName } from "./panel.js";

/** @type {import("./api.js").Earlier[]} */
let games = [];

/**
 * @param {import("./api.js").State} state
 * @returns {void}
 */
export function offerEarlier({ earlier, offers_to_go_back }) {
  games = earlier;
  byId("go-back").hidden = !offers_to_go_back || games.length === 0;
  byId("show-earlier").hidden = games.length === 0;
}

/** @returns {Promise<number | undefined>} The chosen game's number. */
export async function chooseEarlier() {
  const choices = games.map(({ number, players, last_word, in_bag, is_over }) => {
    const scores = players.flatMap(({ name, score }, seat) => [seat > 0 ? ", " : "", make("bdi", {}, shortName(name)), ` ${score}`]);
    const stage = is_over ? "finished" : `${last_word ? `after ${last_word}, ` : ""}${count(in_bag, "tile")} left`;
    return make("button", { value: String(number) }, make("strong", {}, ...scores), make("span", { class: "faint" }, stage));
  });
  byId("earlier-list").replaceChildren(...choices);
  return Number(await open("earlier")) || undefined;
}
