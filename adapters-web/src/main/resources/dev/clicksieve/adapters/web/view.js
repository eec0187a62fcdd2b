// The range, the filters and each card's options. They live only in the URL, and every choice is a link.

/** The server takes a plus for itself, so a space must not become one. */
export const encode = (pairs) => pairs.map((pair) => pair.map(encodeURIComponent).join('=')).join('&');

const pairs = () => [...new URLSearchParams(location.search.replaceAll('+', '%2B'))].filter(([name]) => name !== 'token');

export const query = () => encode(pairs());

export const option = (name) => pairs().findLast(([other]) => other === name)?.[1] ?? '';

/** The link to this view with some options changed. A list sets several values, and an empty value removes the option. */
export function link(changes) {
  const added = Object.entries(changes).flatMap(([name, values]) => [values].flat().filter(Boolean).map((one) => [name, one]));
  return `?${encode([...pairs().filter(([name]) => !(name in changes)), ...added])}`;
}

/** A chosen window belongs to the range that it was chosen in. */
export function linkToRange(range) {
  const windows = pairs().filter(([name]) => name.startsWith('window.')).map(([name]) => [name, '']);
  return link({ ...Object.fromEntries(windows), range: '', from: '', to: '', ...range });
}

export const filters = () => pairs().filter(([name]) => name === 'where').map(([, text]) => {
  const equals = text.indexOf('=');
  return { field: text.slice(0, equals), value: text.slice(equals + 1), text };
});

/** The link that filters by these values of these fields, in place of any earlier filter on them. */
export const linkToKey = (key) => link({
  where: [
    ...filters().filter(({ field }) => !Object.hasOwn(key, field)).map(({ text }) => text),
    ...Object.entries(key).map((pair) => pair.join('=')),
  ],
});

export const linkWithout = (filter) => link({ where: filters().map(({ text }) => text).filter((text) => text !== filter.text) });

let onChange = () => {};

export function go(href, { replace = false } = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', href === '?' ? location.pathname : href);
  onChange();
}

/** Follows the page's own links without loading it again. A click beside the links of a row follows the row's. */
export function watch(listener) {
  // The token has become a cookie, and need not stay on the screen.
  go(link({}), { replace: true });
  onChange = listener;
  addEventListener('popstate', listener);
  document.addEventListener('click', (event) => {
    const target = event.target.closest('a, [data-href]');
    const href = target?.getAttribute('href') ?? (getSelection().isCollapsed ? target?.dataset.href : null);
    if (href?.startsWith('?') && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      go(href);
    }
  });
}
