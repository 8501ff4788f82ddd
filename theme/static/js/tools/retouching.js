// Paints over parts of a picture with the piece nearby that fits best, as a clone stamp does.
// Sliding it straight across or down carries on a grid or a wall, so that no patch shows.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box In pixels. */

const [OUTSIDE, WANTED, KNOWN] = [0, 1, 2];
const [RIM_SAMPLES, INNER_SAMPLES, FEATHER] = [2000, 14, 6];
// Differences of colour, as a sample's share. A worse fit is tried again in halves.
const [GOOD_FIT, NO_MATCH] = [24, 60];
// As shares of the picture's longer side.
const [FINEST_PIECE, FURTHEST_SLIDE] = [1 / 16, 1 / 4];

/** @param {ImageData} image Clear under the fog. @param {Box[]} boxes */
export function paintOver({ data, width, height }, boxes) {
  const longer = Math.max(width, height);
  const state = new Uint8Array(width * height);
  for (let at = 0; at < state.length; at++) state[at] = data[4 * at + 3] > 200 ? KNOWN : OUTSIDE;

  /** @param {number} x @param {number} y */
  const isKnown = (x, y) => x >= 0 && x < width && state[y * width + x] === KNOWN;

  /** @param {number} one @param {number} other */
  const difference = (one, other) =>
    Math.abs(data[4 * one] - data[4 * other]) +
    Math.abs(data[4 * one + 1] - data[4 * other + 1]) +
    Math.abs(data[4 * one + 2] - data[4 * other + 2]);

  /** @param {Box} box @param {(x: number, y: number, at: number) => void} visit */
  function each([left, top, right, bottom], visit, across = 1, down = 1) {
    for (let y = Math.max(0, top); y < Math.min(height, bottom); y += down) {
      for (let x = Math.max(0, left); x < Math.min(width, right); x += across) {
        visit(x, y, y * width + x);
      }
    }
  }

  /** @param {Box} box */
  function rimOf([left, top, right, bottom]) {
    const step = Math.ceil((2 * (right - left + bottom - top)) / RIM_SAMPLES);
    /** @type {number[][]} */
    const rim = [];
    /** @param {number} x @param {number} y @param {number} at */
    const take = (x, y, at) => isKnown(x, y) && rim.push([x, y, at]);
    for (const y of [top - 1, bottom]) each([left, y, right, y + 1], take, step);
    for (const x of [left - 1, right]) each([x, top, x + 1, bottom], take, 1, step);
    return rim;
  }

  /** The piece should meet the rim, and be plain within, so that no furniture is copied.
   * @param {Box} box */
  function bestSlide(box) {
    const [across, down, rim] = [box[2] - box[0], box[3] - box[1], rimOf(box)];
    if (!rim.length) return null;
    const plain = rim.map(([, , at]) => at).sort((a, b) => data[4 * a + 1] - data[4 * b + 1])[
      rim.length >> 1
    ];
    /** @type {number[][]} */
    const inner = [];
    const [stepX, stepY] = [across, down].map((side) => Math.ceil(side / INNER_SAMPLES));
    each(box, (x, y, at) => state[at] === WANTED && inner.push([x, y, at]), stepX, stepY);
    let [best, least] = [/** @type {number[] | null} */ (null), Infinity];
    for (let far = 0; far < longer * FURTHEST_SLIDE && least; far++) {
      for (const way of [1, -1, 2, -2]) {
        const [dx, dy] = way % 2 ? [way * (across + far), 0] : [0, (way / 2) * (down + far)];
        const by = dy * width + dx;
        let cost = 0;
        for (let i = 0; i < rim.length && cost < least; i++) {
          const [x, y, at] = rim[i];
          cost += (isKnown(x + dx, y + dy) ? difference(at, at + by) : NO_MATCH) / rim.length;
        }
        for (let i = 0; i < inner.length && cost < least; i++) {
          const [x, y, at] = inner[i];
          cost += isKnown(x + dx, y + dy)
            ? difference(plain, at + by) / 4 / inner.length
            : Infinity;
        }
        if (cost < least) [best, least] = [[dx, dy], cost];
      }
    }
    return best && { by: best, cost: least };
  }

  /** @param {Box} box @param {number[]} by @returns {boolean} Whether it painted anything. */
  function stamp([left, top, right, bottom], [dx, dy]) {
    let painted = false;
    each([left - FEATHER, top - FEATHER, right + FEATHER, bottom + FEATHER], (x, y, at) => {
      const out = Math.max(0, left - x, x + 1 - right, top - y, y + 1 - bottom);
      if (state[at] !== (out ? KNOWN : WANTED) || !isKnown(x + dx, y + dy)) return;
      const [from, share] = [4 * (dy * width + dx), 1 - out / (FEATHER + 1)];
      for (let i = 4 * at; i < 4 * at + 3; i++) data[i] += (data[i + from] - data[i]) * share;
      state[at] = KNOWN;
      painted ||= !out;
    });
    return painted;
  }

  /** @param {Box} within */
  function fill(within) {
    /** @type {Box} */
    const box = [width, height, 0, 0];
    each(within, (x, y, at) => {
      if (state[at] !== WANTED) return;
      box[0] = Math.min(box[0], x);
      box[1] = Math.min(box[1], y);
      box[2] = Math.max(box[2], x + 1);
      box[3] = y + 1;
    });
    const [left, top, right, bottom] = box;
    if (!right || !rimOf(box).length) return;
    const [size, slide] = [Math.max(right - left, bottom - top), bestSlide(box)];
    if (slide && (slide.cost < GOOD_FIT || size < longer * FINEST_PIECE) && stamp(box, slide.by)) {
      fill(box);
    } else if (size > 1) {
      const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
      /** @type {Box[]} */
      const halves = [[...box], [...box]];
      if (size === right - left) halves[0][2] = halves[1][0] = x;
      else halves[0][3] = halves[1][1] = y;
      // From the outside in.
      if (rimOf(halves[0]).length < rimOf(halves[1]).length) halves.reverse();
      halves.forEach(fill);
    }
  }

  // All that is hidden is wiped first, so nothing that follows can depend on it.
  for (const box of boxes) {
    each(box, (_x, _y, at) => {
      if (!data[4 * at + 3]) return;
      state[at] = WANTED;
      data[4 * at] = data[4 * at + 1] = data[4 * at + 2] = 0;
    });
  }
  // One that lies among others has no rim until they are done.
  for (const box of [...boxes, ...[...boxes].reverse()]) fill(box);
  for (let at = 0; at < state.length; at++) if (state[at] === WANTED) data[4 * at + 3] = 0;
}
