// What a count's card says of its statements: which have closed the view, what differs from them, and their downloads.

import { columnsOf } from './columns.js';
import { el, value } from './dom.js';
import { measure, number } from './format.js';
import { heading, table } from './rows.js';

/** A window's start as the count's own clocks show it. */
const start = (text) => text.slice(0, 19).replace('T', ' ').replace(' 00:00:00', '');

export function billingTags({ billing }) {
  if (!billing?.closed_by.length) return [];
  const { closed_by: numbers, statements, differing } = billing;
  const last = statements.find((statement) => statement.number === numbers.at(-1));
  return [
    el('span', 'tag', `closed${last ? ` up to ${start(last.to)}` : ''} by statement ${numbers.at(-1)}`),
    differing > 0 && el('span', 'tag warning', `${number(differing)} ${differing === 1 ? 'row differs' : 'rows differ'} from what was billed`),
  ];
}

export const billingTables = (count) => count.billing && el('div', 'bills',
  el('div', 'scroll statements', el('h4', '', 'Statements'), statementTable(count)),
  count.billing.differing > 0 && el('div', 'scroll unbilled', el('h4', '', 'Changed since it was billed'), unbilledTable(count)));

function statementTable({ name, billing }) {
  const link = (statement) => el('a', {
    href: `api/statements/${encodeURIComponent(name)}/${statement.number}?format=csv`,
    download: `${name}-statement-${statement.number}.csv`,
  }, 'CSV');
  return table([['number', 'from', 'up to'].map((text) => heading(text)), ['rows', 'corrections'].map((text) => heading(text, 'amount')), heading('download')],
    el('tbody', '', [...billing.statements].reverse().map((statement) => el('tr', '',
      el('th', { scope: 'row' }, number(statement.number)),
      el('td', '', statement.from ? start(statement.from) : 'the start'),
      el('td', '', start(statement.to)),
      [statement.rows, statement.corrections].map((lines) => el('td', 'amount', number(lines))),
      el('td', '', link(statement))))));
}

function unbilledTable(count) {
  const columns = columnsOf(count).filter(({ kind }) => ['lines', 'sum'].includes(kind));
  const signed = (amount, kind) => (Number(amount) > 0 ? '+' : '') + measure(amount, kind);
  return table([['window', ...count.fields].map((field) => heading(field)), columns.map(({ label }) => heading(label, 'amount'))],
    el('tbody', '', count.billing.unbilled.map((row) => el('tr', '',
      el('th', { scope: 'row' }, start(row.window)),
      Object.values(row.key).map((text) => el('td', '', value(text))),
      columns.map((column) => el('td', 'amount', signed(column.read(row), column.kind)))))));
}
