// The columns of a count: what each one is, and how its numbers are written.

import { measure } from './format.js';

/** A sketch counts exactly up to this many values. */
const MOST_EXACT = 2048;

const KINDS = {
  lines: ({ takes }) => `${takes.outcomes.join(' or ')} lines`,
  sum: ({ of }) => `sum of ${of[0]}`,
  distinct: ({ of }) => `≈ distinct ${of[0]}`,
  ratio: ({ of }) => `${of[0]} ÷ ${of[1]}`,
};

function meaningOf(column) {
  const { kind, takes, of } = column;
  if (kind === 'ratio') return `${of[0]} divided by ${of[1]}`;
  const lines = `the ${takes.outcomes.join(' or ')} lines${takes.only.length > 0 ? ` where ${takes.only.join(' and ')}` : ''}`;
  if (kind === 'distinct') return `the distinct values of ${of[0]} in ${lines}; over ${measure(MOST_EXACT)} it is an estimate, marked ≈, with a standard error of 0.6%`;
  return kind === 'sum' ? `the sum of ${of[0]} over ${lines}` : lines;
}

/** The column that is asked for as `clicks` may be headed `lines`. */
export const labelOf = (name, columns) => columns.find(({ sort }) => sort === name)?.label ?? name;

/** The columns in the order of `show`. A column has no `sort` if a measure has taken its name. */
export function columnsOf(count) {
  const isTaken = (name) => count.measures.some((other) => other.name === name);
  const own = (name, label, kind, field) => ({ sort: isTaken(name) ? null : name, label, kind, of: [field], takes: count.takes, read: (row) => row[name] });
  const all = [
    own('clicks', count.heading, 'lines'),
    count.sum && own('sum', 'sum', 'sum', count.sum),
    count.distinct && own('distinct', 'distinct', 'distinct', count.distinct),
    ...count.measures.map((it) => ({ ...it, sort: it.name, label: it.name, read: (row) => row.measures[it.name] })),
  ].filter(Boolean);
  const isEstimate = (column, row) => (column.kind === 'ratio'
    ? all.some((other) => other.kind === 'distinct' && column.of.includes(other.sort) && isEstimate(other, row))
    : column.kind === 'distinct' && column.read(row) > MOST_EXACT);
  const inWords = (column) => (column.kind === 'ratio' ? { ...column, of: column.of.map((name) => labelOf(name, all)) } : column);
  return all.map((column) => ({
    ...column,
    about: KINDS[column.kind](inWords(column)),
    meaning: meaningOf(inWords(column)),
    textOf: (row) => (isEstimate(column, row) ? '≈' : '') + measure(column.read(row), column.kind),
    textOfAmount: (amount) => (column.kind === 'distinct' && amount > MOST_EXACT ? '≈' : '') + measure(amount, column.kind),
  }));
}

export const sortColumnOf = (count) => columnsOf(count).find((column) => column.sort === count.question.sort) ?? columnsOf(count)[0];
