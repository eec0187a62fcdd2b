// Each function here draws one panel from its part of /api/overview.

import { LINES_SHOWN, trendChart } from './charts.js';
import { bar, el, empty, fill, number } from './dom.js';

/** A sum is exact text, and a ratio over zero is null. */
const measure = (value) => (Number.isInteger(value) ? number(value) : typeof value === 'number' ? Number(value.toPrecision(4)) : value ?? '–');

const sum = (byName) => Object.values(byName).reduce((total, lines) => total + lines, 0);
const keyOf = (row) => Object.values(row.key).map((value) => value || '(empty)').join(' · ') || 'all clicks';
const pair = (name, value, tone = '') => el('div', `pair ${tone}`, el('span', '', name), el('small', '', value));

function age(seconds) {
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'm'], [1, 's']].find(([least]) => seconds >= least) ?? [1, 's'];
  return `${Math.floor(seconds / size)}${unit}`;
}

export function totals(status) {
  return Object.entries({ read: status.read, counted: status.counted, blocked: sum(status.blocked), rejected: sum(status.rejected) })
    .map(([name, lines]) => el('div', '', el('dt', '', name), el('dd', '', number(lines))));
}

export function ledger(status) {
  if (status.read === 0) return empty('Each line will be accounted for here.');
  const step = (label, lines, tone) => bar(label, lines, lines / status.read, tone, `${(100 * lines / status.read).toFixed(1)}%`);
  const each = (byName, words, tone) => Object.entries(byName).map(([name, lines]) => step(`${words} ${name}`, lines, tone));
  const apart = [
    ...each(status.observed, 'would be blocked by', 'observed'),
    ...each(status.expired, 'too old for', 'observed'),
    ...each(status.unsummed, 'unsummed in', 'observed'),
  ];
  return [
    step('read', status.read, 'plain'),
    ...each(status.rejected, '− rejected as', 'rejected'),
    status.skipped > 0 && step('− skipped', status.skipped, 'plain'),
    ...each(status.blocked, '− blocked by', 'blocked'),
    step('= counted', status.counted, 'counted'),
    apart.length > 0 && el('div', 'apart', apart),
  ];
}

export function references(status) {
  const each = (byName, one, many) => Object.entries(byName).flatMap(([name, it]) => [
    pair(name, `${number(it.size)} ${it.size === 1 ? one : many} · changed ${age(it.age_seconds)} ago`),
    it.trouble && el('p', 'trouble', `Last good version in force: ${it.trouble}`),
  ]);
  const all = [...each(status.lists, 'entry', 'entries'), ...each(status.tables, 'row', 'rows')];
  return all.length ? all : empty('None is loaded.');
}

export function rejects(latest) {
  if (latest.length === 0) return empty('No line has been rejected.');
  return latest.slice(0, 5).map((reject) => el('div', 'reject',
    pair(reject.reason, reject.line ? `${reject.origin}, line ${number(reject.line)}` : `${reject.origin}, offset ${reject.offset}`),
    el('code', '', reject.text),
    el('small', '', reject.detail)));
}

export function bans(byLimit, clock) {
  const all = Object.entries(byLimit).flatMap(([limit, it]) => [
    ...it.latest.slice(0, 4).map((ban) => pair(ban.value, `${limit} · until ${clock.text(Date.parse(ban.until) / 1000).slice(0, 16)}`, 'ban')),
    it.count > 4 && empty(`and ${number(it.count - 4)} more by ${limit}`),
  ]).filter(Boolean);
  return all.length ? all : empty('Nobody is banned.');
}

export const steps = (all) => all.map((step) => el('div', 'step', el('small', '', step.stage), el('code', '', step.verdict)));

// A count's card lives on between refreshes, as its chart does. Returns a function that updates it.
export function countCard(parent, shape, clock) {
  const note = el('small', '');
  const ranked = el('div', 'ranked');
  const holder = shape.window && el('div', 'chart');
  parent.append(el('section', shape.window ? 'wide' : '', el('h2', '', shape.name, ' ', note), el('div', 'count', holder, ranked)));
  const draw = holder && trendChart(holder, clock);
  let lineKeys = [];

  return (count) => {
    const top = count.top ?? [];
    const newest = count.trend?.windows.at(-1);
    note.textContent = [
      count.by.length > 0 && `by ${count.by.join(', ')}`,
      count.window && `per ${count.window}`,
      newest != null && `to ${clock.text(newest)}`,
      count.keys > top.length && `top ${top.length} of ${number(count.keys)}`,
      count.age_seconds > 3 && `read ${age(count.age_seconds)} ago`,
    ].filter(Boolean).join(' · ');

    // A key keeps its colour for as long as it stays among the lines.
    const leading = draw ? top.slice(0, LINES_SHOWN).map(keyOf) : [];
    const newcomers = leading.filter((key) => !lineKeys.includes(key));
    lineKeys = [...Array(LINES_SHOWN).keys()].map((i) => (leading.includes(lineKeys[i]) ? lineKeys[i] : newcomers.shift()));
    if (draw && count.trend) draw(count.trend, lineKeys.map((key) => count.trend.series[leading.indexOf(key)]));

    const tone = (row) => (!draw ? 'c0' : lineKeys.includes(keyOf(row)) ? `c${lineKeys.indexOf(keyOf(row))}` : 'plain');
    const extras = (row) => [
      row.sum != null && `${count.sum} ${row.sum}`,
      row.distinct != null && `≈ ${number(row.distinct)} distinct ${count.distinct}`,
      ...Object.entries(row.measures ?? {}).map(([name, value]) => `${name}\u00a0${measure(value)}`),
      row.partial && 'partial',
    ];
    const rank = (row) => bar(keyOf(row), row.clicks, row.clicks / Math.max(1, draw ? count.clicks : top[0].clicks), tone(row), extras(row).filter(Boolean).join(' · '));
    fill(ranked, top.length
      ? [...(draw && count.keys > 1 ? [bar('all clicks', count.clicks, 1, 'plain', '')] : []), ...top.map(rank)]
      : empty(count.error ?? (count.top ? 'No click has been counted yet.' : 'Reading…')));
  };
}
