// The tiles of a turn that is not yet played: their order on the rack, and where they lie.

/** @typedef {import("./api.js").Laid} Laid */
/** @typedef {import("./api.js").Square} Square */
/** @typedef {Laid & {id: number}} Placement */

/** No id is used twice, so one that is held through a drag can never come to mean another tile. */
let lastId = 0;

export class Draft {
  /** @type {{id: number, letter: string}[]} */
  rack = [];
  /** @type {Placement[]} */
  placed = [];
  /** @type {Placement[][]} */
  past = [];
  /** @type {Placement[][]} */
  future = [];

  /**
   * Starts afresh. Tiles that are still on the rack keep their ids, and the order that the player gave them.
   * @param {string} letters
   * @returns {void}
   */
  deal(letters) {
    const drawn = [...letters];
    const kept = this.rack.filter(({ letter }) => drawn.includes(letter) && drawn.splice(drawn.indexOf(letter), 1));
    this.rack = [...kept, ...drawn.map((letter) => ({ id: ++lastId, letter }))];
    [this.placed, this.past, this.future] = [[], [], []];
  }

  /** @returns {string} The whole rack in its order, with the tiles that are laid. */
  get letters() {
    return this.rack.map(({ letter }) => letter).join("");
  }

  /**
   * @param {Square} square
   * @returns {Placement | undefined}
   */
  at({ row, column }) {
    return this.placed.find((tile) => tile.row === row && tile.column === column);
  }

  /**
   * @param {string} letter
   * @returns {number | undefined} The id of such a tile that is still on the rack.
   */
  free(letter) {
    return this.rack.find((tile) => tile.letter === letter && !this.placed.some(({ id }) => id === tile.id))?.id;
  }

  /**
   * Every change goes through here, and so can be undone.
   * @param {Placement[]} placed
   * @returns {void}
   */
  change(placed) {
    if (JSON.stringify(placed) === JSON.stringify(this.placed)) return;
    this.past.push(this.placed);
    [this.placed, this.future] = [placed, []];
  }

  /**
   * A tile that was on that square goes back to the rack.
   * @param {Placement} placement
   * @returns {void}
   */
  place(placement) {
    const displaced = this.at(placement);
    this.change([...this.placed.filter((tile) => tile.id !== placement.id && tile !== displaced), placement]);
  }

  /**
   * @param {number} id
   * @returns {void}
   */
  takeBack(id) {
    this.change(this.placed.filter((tile) => tile.id !== id));
  }

  /**
   * @param {Laid[]} tiles
   * @returns {void}
   */
  layOut(tiles) {
    const left = [...this.rack];
    const take = (/** @type {Laid} */ tile) => {
      const wanted = tile.letter === tile.letter.toUpperCase() ? tile.letter : "?";
      const [{ id }] = left.splice(left.findIndex(({ letter }) => letter === wanted), 1);
      return { ...tile, id };
    };
    this.change(tiles.map(take));
  }

  /**
   * @param {"undo" | "redo"} way
   * @returns {void}
   */
  travel(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const placed = from.pop();
    if (!placed) return;
    to.push(this.placed);
    this.placed = placed;
  }

  /**
   * @param {number} id
   * @param {number} position
   * @returns {void}
   */
  reorder(id, position) {
    const from = this.rack.findIndex((tile) => tile.id === id);
    if (from >= 0) this.rack.splice(position, 0, ...this.rack.splice(from, 1));
  }

  /** @returns {void} */
  shuffle() {
    for (let last = this.rack.length - 1; last > 0; last--) {
      const other = Math.floor(Math.random() * (last + 1));
      [this.rack[last], this.rack[other]] = [this.rack[other], this.rack[last]];
    }
  }
}
