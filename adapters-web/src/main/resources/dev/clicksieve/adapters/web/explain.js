// The form that asks what would become of one line.

import { byId, el, fill, soft, value } from './dom.js';
import { ask } from './server.js';
import { encode } from './view.js';

export function offerSources(names) {
  byId('source').hidden = names.length < 2;
  fill(byId('source'), names.map((name) => el('option', '', name)));
}

const step = ({ stage, verdict }) => el('div', 'step', el('small', '', stage), el('code', '', value(verdict)));

byId('explain').addEventListener('submit', async (event) => {
  event.preventDefault();
  const { body } = await ask(`api/explain?${encode([['source', byId('source').value]])}`, { patience: 30, method: 'POST', body: byId('line').value });
  getSelection().removeAllRanges();
  fill(byId('steps'), body.steps ? [body.steps.map(step), soft(body.note)] : el('p', 'trouble', body.error));
});

byId('rejects').addEventListener('click', (event) => {
  if (!event.target.matches('button')) return;
  byId('line').value = event.target.closest('.reject').querySelector('code').textContent;
  byId('explain').requestSubmit();
  byId('explain').scrollIntoView({ block: 'nearest' });
});

// Shift and Enter make a second line, for a header above the line.
byId('line').addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && !event.shiftKey) {
    event.preventDefault();
    byId('explain').requestSubmit();
  }
});
