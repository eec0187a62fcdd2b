// Gives each key one colour, in all cards and for as long as the page is open.

const PALETTE = ['c0', 'c1', 'c2', 'c3', 'c4', 'c5', 'c6', 'c7', 'c8', 'c9'];
const MOST_REMEMBERED = 1000;

let present = new Map();
let remembered = new Map();

/** Two counts may have the same values under different names, such as `campaign` and `ad.campaign`. */
const idOf = (key) => JSON.stringify(Object.values(key));

/** Each key prefers another colour, so that it mostly has the same for every viewer. */
function paletteFor(id) {
  const first = [...id].reduce((hash, letter) => (31 * hash + letter.codePointAt(0)) % 9973, 0);
  return PALETTE.map((tone, i) => PALETTE[(first + i) % PALETTE.length]);
}

/** Takes the keys of each chart. A key changes its colour only if it meets another of the same colour in a chart. */
export function assignTones(charts) {
  const groups = charts.map((keys) => keys.map(idOf));
  const ids = [...new Set(groups.flat())].sort((some, other) => remembered.has(other) - remembered.has(some));
  present = new Map();
  for (const id of ids) {
    const taken = groups.filter((group) => group.includes(id)).flat().map((other) => present.get(other));
    const free = paletteFor(id).filter((tone) => !taken.includes(tone));
    const uses = (tone) => [...present.values()].filter((other) => other === tone).length;
    present.set(id, free.includes(remembered.get(id)) ? remembered.get(id) : free.sort((some, other) => uses(some) - uses(other))[0] ?? 'rest');
  }
  remembered = new Map([...[...remembered].slice(-MOST_REMEMBERED), ...present]);
}

/** It is undefined for a key that no chart draws. */
export const toneOf = (key) => present.get(idOf(key));
