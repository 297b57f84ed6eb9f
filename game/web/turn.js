// A person's turn: laying tiles on the board, and what the server says they would score.

import { ask, reason } from "./api.js";
import { cellAt, drawBoard } from "./board.js";
import { chooseLetter } from "./dialogs.js";
import { button, byId, count, make, makeTile, setText } from "./dom.js";
import { Draft } from "./draft.js";
import { rescueFocus } from "./focus.js";
import { remember, remembered } from "./memory.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Square} Square */

/**
 * @param {string} text
 * @param {string} [look]
 * @returns {void}
 */
export function say(text, look = "") {
  setText("message", text);
  byId("message").className = look;
}

export class Turn {
  draft = new Draft();
  /** @type {number | null} The rack's tile that the next chosen square gets. */
  selected = null;
  /** @type {Square} */
  cursor;
  isDown = false;
  /** @type {{cursor: Square, isDown: boolean, from: Square} | null} Where the tiles start that the arrow has just jumped. */
  jumped = null;
  /** Counts previews, so that a slow answer to an old one is dropped. */
  asked = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.cursor = { row: game.board.length >> 1, column: game.board.length >> 1 };
  }

  /** @returns {boolean} */
  get isOurs() {
    return this.game.viewer !== null && this.game.viewer === this.game.on_turn;
  }

  /**
   * @param {Game} game A later state of the same game.
   * @returns {void}
   */
  begin(game) {
    this.game = game;
    const { order, tiles } = remembered(game);
    if (this.draft.rack.length === 0) this.draft.deal(order);
    this.draft.deal(game.rack ?? "");
    if (!this.draft.rack.some(({ id }) => id === this.selected)) this.selected = null;
    this.edit((draft) => draft.layOut(tiles));
  }

  /**
   * Changes the draft, and the arrow follows: back to the first square that was emptied, or else on past the last tile.
   * @param {(draft: Draft) => void} change
   * @returns {Promise<void>}
   */
  edit(change) {
    const before = this.draft.placed;
    change(this.draft);
    const { placed } = this.draft;
    const emptied = before.find((tile) => !this.draft.at(tile));
    const added = placed.findLast((tile) => !before.includes(tile));
    if (added) this.stepPast(added);
    else if (emptied) this.cursor = { row: emptied.row, column: emptied.column };
    return this.changed();
  }

  /**
   * Moves the arrow on, in the line that this tile makes with the one laid before it.
   * @param {import("./draft.js").Placement} tile
   * @returns {void}
   */
  stepPast({ id, row, column }) {
    const previous = this.draft.placed.findLast((laid) => laid.id !== id);
    if (previous && (previous.row === row) !== (previous.column === column)) this.isDown = previous.column === column;
    this.jumpPast({ row, column });
  }

  /**
   * @param {Square} square
   * @returns {void}
   */
  jumpPast(square) {
    this.cursor = this.nextOpen(square) ?? square;
    this.jumped = { cursor: this.cursor, isDown: this.isDown, from: this.after(square) };
  }

  /**
   * Passes over a letter that is typed for a tile on the board, so that a word can be typed whole.
   * @param {string} letter
   * @returns {boolean} Whether it was one.
   */
  passOver(letter) {
    const { jumped, cursor, isDown } = this;
    const square = jumped?.cursor === cursor && jumped.isDown === isDown ? jumped.from : cursor;
    const isThere = this.game.board[square.row]?.[square.column]?.toUpperCase() === letter;
    if (isThere) this.jumpPast(square);
    return isThere;
  }

  /**
   * @param {Square} square
   * @returns {Square} The next one in the direction of typing.
   */
  after({ row, column }) {
    return this.isDown ? { row: row + 1, column } : { row, column: column + 1 };
  }

  /**
   * @param {Square} square
   * @returns {boolean} Whether it is on the board, with no tile from an earlier turn.
   */
  isOpen({ row, column }) {
    return this.game.board[row]?.[column] === ".";
  }

  /**
   * @param {number} id
   * @param {Square} square
   * @param {string} [blankAs]
   * @returns {Promise<void>}
   */
  async lay(id, square, blankAs) {
    const tile = this.draft.rack.find((held) => held.id === id);
    if (!tile || !this.isOurs || !this.isOpen(square)) return;
    const known = tile.letter === "?" ? (blankAs ?? this.draft.placed.find((laid) => laid.id === id)?.letter) : tile.letter;
    const letter = known ?? (await chooseLetter());
    if (!letter) return;
    this.selected = null;
    this.edit((draft) => draft.place({ id, letter, ...square }));
  }

  /**
   * @param {Square} from
   * @returns {Square | null} The first empty square from here on, in the direction of typing.
   */
  nextOpen({ row, column }) {
    if (Math.max(row, column) >= this.game.board.length) return null;
    if (this.isOpen({ row, column }) && !this.draft.at({ row, column })) return { row, column };
    return this.nextOpen(this.after({ row, column }));
  }

  /**
   * A click on a square.
   * @param {Square} square
   * @returns {void}
   */
  choose(square) {
    const pending = this.draft.at(square);
    if (this.selected !== null && this.isOpen(square)) return void this.lay(this.selected, square);
    const isAgain = "arrow" in cellAt(byId("board"), square).dataset;
    if (pending) this.draft.takeBack(pending.id);
    else if (isAgain) this.isDown = !this.isDown;
    this.cursor = square;
    if (pending) this.changed();
    this.draw(true);
  }

  /**
   * A click on a tile of the rack.
   * @param {number} id
   * @param {boolean} isByKeyboard If so, the next thing to choose is a square.
   * @returns {void}
   */
  select(id, isByKeyboard) {
    this.selected = this.selected === id ? null : id;
    this.draw(isByKeyboard && this.selected !== null);
  }

  /**
   * After the draft has changed.
   * @returns {Promise<void>}
   */
  async changed() {
    remember(this.game, this.draft);
    this.draw();
    const asked = ++this.asked;
    setText("play", "Play");
    if (this.draft.placed.length === 0) return say(this.isOurs ? "Drag tiles, or choose a square and type." : "", "faint");
    try {
      /** @type {import("./api.js").Preview} */
      const { words, score, doubt } = await ask("try", { turn: this.game.turn, tiles: this.draft.placed });
      if (asked !== this.asked) return;
      const bonus = score - words.reduce((sum, word) => sum + word.score, 0);
      const parts = [...words.map((word) => `${word.text} ${word.score}`), ...(bonus ? [`bonus ${bonus}`] : [])];
      const sum = parts.length > 1 ? `${parts.join(" + ")} = ${count(score, "point")}` : `${words[0].text}: ${count(score, "point")}`;
      say(doubt ? `${sum}, but ${doubt}` : `✓ ${sum}`, doubt ? "bad" : "good");
      if (!doubt) setText("play", `Play ${score}`);
    } catch (error) {
      if (asked === this.asked) say(reason(error), "faint");
    }
  }

  /**
   * @param {boolean} [takesFocus]
   * @returns {void}
   */
  draw(takesFocus = false) {
    const { game, draft } = this;
    const board = byId("board");
    const last = game.history.filter(({ kind }) => kind === "play").at(-1);
    const played = game.history.flatMap((turn) => turn.tiles.map((tile) => ({ ...tile, look: turn === last ? "last arriving" : "" })));
    drawBoard(board, game.layout.premiums, [...played, ...draft.placed.map((tile) => ({ ...tile, look: "pending" }))], game.values);

    const [old, current] = [board.querySelector('[tabindex="0"]'), cellAt(board, this.cursor)];
    old?.setAttribute("tabindex", "-1");
    old?.removeAttribute("data-arrow");
    current.tabIndex = 0;
    if (takesFocus || board.contains(document.activeElement)) current.focus({ preventScroll: true });

    this.drawRack();
    this.enableActions();
    rescueFocus();
    const isTyping = current === document.activeElement && this.isOurs && this.isOpen(this.cursor) && !draft.at(this.cursor);
    if (isTyping) current.dataset.arrow = this.isDown ? "↓" : "→";
  }

  /** @returns {void} */
  enableActions() {
    const { game, draft } = this;
    const isLaid = draft.placed.length > 0;
    const allowed = { undo: draft.past.length > 0, redo: draft.future.length > 0, recall: isLaid, play: isLaid, hint: true, pass: true, exchange: game.in_bag >= 7 };
    for (const [id, isAllowed] of Object.entries(allowed)) button(id).disabled = !(this.isOurs && isAllowed);
    button("exchange").title = game.in_bag >= 7 ? "" : "An exchange needs seven tiles in the bag.";
    button("shuffle").disabled = game.rack === null;
  }

  /**
   * A tile keeps its element, so that a press or a drag outlasts another player's move.
   * @returns {void}
   */
  drawRack() {
    const rack = byId("rack");
    const old = /** @type {HTMLElement[]} */ ([...rack.children]);
    const focused = old.findIndex((place) => place === document.activeElement);
    const places = this.draft.rack.map(({ id, letter }) => {
      if (this.draft.placed.some((laid) => laid.id === id)) return make("span", { class: "gap" });
      const tile = old.find(({ dataset }) => dataset.id === String(id)) ?? makeTile("button", letter, this.game.values);
      tile.dataset.id = String(id);
      tile.ariaPressed = String(id === this.selected);
      return tile;
    });
    if (places.length === old.length && places.every((place, index) => place === old[index])) return;
    rack.replaceChildren(...places);
    places[focused]?.focus();
  }
}
