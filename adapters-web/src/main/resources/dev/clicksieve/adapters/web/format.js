// Writes numbers and times. Times are in the pipeline's zone, whatever the browser's is.

import { aged, secondsOf } from './clock.js';

const DAY = 86400;
let zone = { name: '', shift: 0, format: null };

/** Intl does not take fixed offsets everywhere, so such a zone is UTC moved by hand. */
export function useZone(id) {
  const name = id === 'Z' ? 'UTC' : id;
  if (zone.name === name) return;
  const offset = /^([+-])(\d\d):(\d\d)/.exec(id);
  zone = {
    name,
    shift: offset ? Number(`${offset[1]}1`) * (offset[2] * 3600 + offset[3] * 60) : 0,
    format: new Intl.DateTimeFormat('sv-SE', { timeZone: offset ? 'UTC' : name, dateStyle: 'short', timeStyle: 'medium' }),
  };
}

/** It is empty until the server has named the zone. */
export const zoneName = () => zone.name;

/** Takes epoch seconds or ISO text, and gives text such as 2024-01-31 15:04:05. */
export function time(when) {
  const seconds = typeof when === 'string' ? secondsOf(when) : when;
  return zone.format.format((seconds + zone.shift) * 1000);
}

export const day = (when) => time(when).slice(0, 10);

/** The start or end of a range as a URL has it. A time of day is in UTC, as the clocks may show it twice. */
export const bound = (seconds) => (time(seconds).endsWith(' 00:00:00') ? day(seconds) : new Date(seconds * 1000).toISOString().replace('.000', ''));

export const dayAfter = (date) => new Date(Date.parse(date) + DAY * 1000).toISOString().slice(0, 10);

/** Whole days are named by the first and the last. Any other span is named by its start and its end. */
export function span({ from, to }) {
  if (from == null || to == null) {
    return from != null ? `since ${time(from)}` : to != null ? `before ${time(to)}` : 'all time';
  }
  const [start, end] = [time(from), time(to)];
  if ([start, end].every((text) => text.endsWith(' 00:00:00'))) {
    return day(from) === day(to - 1) ? day(from) : `${day(from)} to ${day(to - 1)}`;
  }
  const length = [start, end].every((text) => text.endsWith(':00')) ? 16 : 19;
  return `${start.slice(0, length)} to ${end.slice(day(from) === day(to) ? 11 : 0, length)}`;
}

/** The label of a bar that starts here, on an axis of bars that are this long. */
export function tick(start, length, isOneDay) {
  const text = time(start);
  return length >= DAY - 3600 ? text.slice(0, 10) : text.slice(isOneDay ? 11 : 5, length >= 60 ? 16 : 19);
}

export function age(seconds) {
  const [size, unit] = [[DAY, 'd'], [3600, 'h'], [60, 'm']].find(([least]) => seconds >= least) ?? [1, 's'];
  return `${Math.max(0, Math.floor(seconds / size))}${unit}`;
}

export const number = (whole) => whole.toLocaleString('en-US');

/** As the table of `show` has it: a sum is exact text, a ratio has four digits, and a ratio over zero is null. */
export function measure(amount, kind) {
  if (amount == null) return '–';
  if (typeof amount === 'string') return amount;
  if (kind !== 'ratio') return number(amount);
  return amount.toLocaleString('en-US', { useGrouping: false, [Math.abs(amount) < 1 ? 'maximumSignificantDigits' : 'maximumFractionDigits']: 4 });
}

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export const sum = (amounts) => Object.values(amounts).reduce((total, amount) => total + amount, 0);

export const joined = (...parts) => parts.filter(Boolean).join(' · ');

export const staleness = (part) => aged(part.age_seconds) > 4 && `read ${age(aged(part.age_seconds))} ago`;
