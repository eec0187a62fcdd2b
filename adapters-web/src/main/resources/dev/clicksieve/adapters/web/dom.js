// Builds elements. Text only ever goes in as text nodes, so no value can become markup.

export const byId = (id) => document.getElementById(id);

export function el(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

// Leaves the page alone when nothing has changed, so that text can be selected and copied.
export function fill(parent, ...children) {
  const next = el('div', '', ...children);
  if (next.innerHTML !== parent.innerHTML) parent.replaceChildren(...next.childNodes);
}

export const number = (value) => value.toLocaleString('en-US');

export const empty = (words) => el('p', 'empty', words);

export function bar(label, value, share, tone, note) {
  const filled = el('i', tone);
  filled.style.width = `${Math.min(100, 100 * share).toFixed(1)}%`;
  const name = el('span', 'label', label);
  name.title = label;
  return el('div', 'bar', name, el('small', '', note), el('b', '', number(value)), el('div', 'track', filled));
}

// Intl has no fixed offsets everywhere, so such a zone is UTC moved by hand.
export function clockIn(zone) {
  const fixed = /^(?:Z|([+-])(\d\d):(\d\d))/.exec(zone);
  const isFixed = fixed && (zone === 'Z' || fixed[1]);
  const shift = isFixed && fixed[1] ? Number(`${fixed[1]}1`) * (fixed[2] * 3600 + fixed[3] * 60) : 0;
  const timeZone = isFixed ? 'UTC' : zone;
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return {
    name: zone === 'Z' ? 'UTC' : zone,
    text: (seconds) => format.format((seconds + shift) * 1000),
    date: (seconds) => uPlot.tzDate(new Date((seconds + shift) * 1000), timeZone),
  };
}
