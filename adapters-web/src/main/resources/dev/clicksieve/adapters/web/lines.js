// The lines behind a row of a count. Finding them reads the output, so they are fetched when asked for, and not every second.

import { columnsOf, sortColumnOf } from './columns.js';
import { el, fill, soft, value } from './dom.js';
import { time } from './format.js';
import { ask } from './server.js';
import * as view from './view.js';

/** It stands for the row without a key. */
const TOTAL = 'total';

/** The total of a search or a test is of rows that the output cannot be asked for. */
export function linkToLines(count, row) {
  const filters = Object.entries(row.key).map((pair) => pair.join('='));
  if (filters.length === 0 && (count.question.search || count.question.having.length > 0)) return null;
  const choice = { options: { [`lines.${count.name}`]: filters.length > 0 ? filters : TOTAL, [`measure.${count.name}`]: '' } };
  return el('a', { ...view.link(choice), 'class': 'lines', 'aria-label': 'The lines behind this row' });
}

function table({ fields, lines }) {
  const cell = (content) => el('td', '', content);
  return el('table', '',
    el('thead', '', el('tr', '', ['time', 'verdict', ...fields, '_id'].map((name) => el('th', { scope: 'col' }, name)))),
    el('tbody', '', lines.map((line) => el('tr', '',
      cell(el('time', '', time(line.time))),
      cell(line.rule ? el('span', 'tag warning', `blocked by ${line.rule}`) : el('span', 'tag', 'counted')),
      [...line.values, line.id].map(value).map(cell)))));
}

function contentOf(answer) {
  if (!answer) return soft('Searching the output…');
  if (answer.error) return el('p', 'trouble', answer.error);
  return [
    answer.notes.map((note) => el('p', 'trouble', note)),
    answer.lines.length === 0 ? soft('The output has no such line.') : el('div', { class: 'scroll list', tabindex: 0 }, table(answer)),
    answer.more && soft(`These are the latest ${answer.lines.length}. clicksieve lines prints them all.`),
  ];
}

/** Returns a function that draws the lines that the view asks of a count, if it asks for any. */
export function linesPanel(parent) {
  let asked = { path: null, answer: null };
  let draw = () => {};

  async function search(path) {
    const question = asked = { path, answer: null };
    draw();
    parent.scrollIntoView({ block: 'nearest' });
    // The server makes one search at a time.
    for (let status = 429; status === 429 && asked === question;) {
      const reply = await ask(path, { patience: 300 });
      status = reply.status;
      if (status === 429) await new Promise((wake) => { setTimeout(wake, 500); });
      else question.answer = reply.body;
    }
    draw();
    if (asked === question) parent.scrollIntoView({ block: 'nearest' });
  }

  parent.addEventListener('click', (event) => event.target.matches('button') && search(asked.path));

  return (count) => {
    const chosen = view.options(`lines.${count.name}`);
    if (chosen.length === 0 || !count.period) {
      if (chosen.length === 0) asked = { path: null };
      draw = () => {};
      fill(parent);
      return;
    }
    const key = chosen.filter((text) => text !== TOTAL).map(view.filterOf);
    const others = count.question.where.filter((text) => !key.some(({ field }) => field.toLowerCase() === view.filterOf(text).field.toLowerCase()));
    const measure = view.option(`measure.${count.name}`) || sortColumnOf(count).sort;
    const measures = columnsOf(count).filter(({ sort, kind }) => sort && (kind !== 'ratio' || sort === measure));
    const choice = (own, text) => view.link({ options: { [`${own}.${count.name}`]: text } });
    draw = () => fill(parent, el('div', 'chosen lines-of',
      el('div', 'heading',
        el('h3', '', 'The lines behind ', key.length > 0 ? key.map((filter, i) => [i > 0 && ' · ', value(filter.value)]) : 'the total'),
        el('span', '', el('button', 'quiet', 'Search again'), ' ', el('a', choice('lines', ''), 'Close'))),
      measures.length > 1 && el('span', 'choices', measures.map(({ sort, label }) => el('a', { ...choice('measure', sort), 'aria-current': sort === measure }, label))),
      contentOf(asked.answer)));
    const question = view.pairsOf({ measure, where: [...key.map(({ text }) => text), ...others], ...count.period });
    const path = `api/lines/${encodeURIComponent(count.name)}?${view.encode(question)}`;
    // A moving range has another period every moment, which is no reason to search again.
    const identity = JSON.stringify([chosen, others, measure, count.question.last || count.period]);
    if (parent.dataset.identity !== identity || !asked.path) search(path);
    asked.path = path;
    parent.dataset.identity = identity;
    draw();
  };
}
