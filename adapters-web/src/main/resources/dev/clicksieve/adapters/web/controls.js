// What stands below a count's table: its search, its pages, the questions of `show`, and its download.

import { columnsOf, labelOf } from './columns.js';
import { el, fill } from './dom.js';
import { number } from './format.js';
import * as view from './view.js';

const TOPS = ['3', '10', '100'];
const COMPARISONS = ['>', '>=', '=', '<=', '<'];

const choices = (count, all) => el('span', 'choices', all.map(([label, changes, isChosen]) =>
  el('a', { ...view.link({ count: { name: count.name, ...changes } }), 'aria-current': isChosen }, label)));

function pages(count) {
  const { name, keys, skipped, top, question } = count;
  const page = Number(view.option(`page.${name}`) || 1);
  const turn = (label, to) => el('a', view.link({ count: { name, page: to > 1 ? String(to) : '' } }), label);
  const shown = question.per || top.length === 0 || top.length === keys ? number(top.length) : `${number(skipped + 1)} to ${number(skipped + top.length)}`;
  return el('span', 'pages',
    skipped > 0 && turn('Previous', top.length > 0 ? page - 1 : 1),
    el('span', '', `${shown} of ${number(keys)} ${keys === 1 ? 'row' : 'rows'}`),
    !question.per && top.length > 0 && skipped + top.length < keys && turn('Next', page + 1));
}

/** The first click adds the rows up by one field, and each further one adds or removes a field. */
function fields(count) {
  const isWhole = count.by.length === count.fields.length;
  const toggled = (field) => (isWhole ? [field] : count.fields.filter((other) => count.by.includes(other) !== (other === field)));
  return el('span', 'by', 'Add up by ', choices(count, [
    ['all fields', { by: '', per: '' }, isWhole],
    ...count.fields.map((field) => [field, { by: toggled(field), per: '' }, !isWhole && count.by.includes(field)]),
  ]));
}

function download(count) {
  const { top, per, last, ...rest } = count.question;
  const question = view.pairsOf({ ...rest, ...count.period, ...(per && { top, per }), format: 'spreadsheet' });
  return el('a', { class: 'download', href: `api/counts/${encodeURIComponent(count.name)}?${view.encode(question)}` }, 'Download CSV');
}

function options(count) {
  const { top, per } = count.question;
  return [
    count.by.length > 0 && [
      el('span', '', 'Top ', choices(count, TOPS.map((rows) => [rows, { top: rows }, rows === top]))),
      count.fields.length > 1 && fields(count),
      count.by.length > 1 && choices(count, ['', ...count.by].map((field) => [field ? `for each ${field}` : 'overall', { per: field }, field === per])),
      count.keys > 0 && pages(count),
    ],
    count.period && download(count),
  ];
}

/** Returns a function that draws the controls of a count. The fields are made once, so that no drawing disturbs the typing. */
export function controls(name, above, below) {
  const search = el('input', { 'type': 'search', 'class': 'search', 'placeholder': 'Search the keys', 'aria-label': `Search the keys of ${name}`, 'spellcheck': 'false' });
  const [column, comparison] = ['The column to test', 'The comparison'].map((label) => el('select', { 'aria-label': label }));
  const limit = el('input', { 'type': 'number', 'step': 'any', 'required': true, 'aria-label': 'The number to compare with' });
  const having = el('form', 'having', 'Only rows with', column, comparison, limit, el('button', 'quiet', 'Add'));
  const [tests, links, meanings] = ['tests', 'options', 'meanings'].map((className) => el('div', className));
  above.append(tests, search);
  below.append(links, el('details', '', el('summary', '', 'Filter by a number, and what the columns mean'), having, meanings));
  fill(comparison, COMPARISONS.map((sign) => el('option', '', sign)));
  const showSearch = view.followTyping(search, (text) => ({ count: { name, search: text } }));
  const tested = () => view.options(`having.${name}`);

  having.addEventListener('submit', (event) => {
    event.preventDefault();
    view.choose({ count: { name, having: [...new Set([...tested(), column.value + comparison.value + limit.value])] } });
    limit.value = '';
  });

  return (count) => {
    const columns = columnsOf(count);
    search.hidden = having.hidden = count.fields.length === 0;
    showSearch(view.option(`search.${name}`));
    fill(tests, [
      count.by.length < count.fields.length && el('a', { class: 'filter', ...view.link({ count: { name, by: '', per: '' } }), title: 'Show all fields' }, `added up by ${count.by.join(' and ')} ×`),
      tested().map((test) => el('a', { class: 'filter', ...view.link({ count: { name, having: tested().filter((other) => other !== test) } }), title: 'Remove this test' }, `${test.replace(/^[^<=>]+/, (own) => labelOf(own, columns))} ×`)),
    ]);
    fill(links, options(count));
    fill(column, columns.filter(({ sort }) => sort).map(({ sort, label }) => el('option', { value: sort }, label)));
    fill(meanings, columns.map(({ label, meaning }) => el('p', '', el('b', '', label), ` is ${meaning}.`)));
  };
}
