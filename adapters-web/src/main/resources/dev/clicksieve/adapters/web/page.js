// Asks for the overview of the present view once a second, and at once when the view changes.

import { drawCounts } from './counts.js';
import { byId, fill } from './dom.js';
import { offerSources } from './explain.js';
import { time, useZone, zoneName } from './format.js';
import { headline, headlineOf, headlineWithoutServer } from './headline.js';
import { drawOperations } from './operations.js';
import { drawRules } from './rules.js';
import { ask } from './server.js';
import { drawToolbar } from './toolbar.js';
import * as view from './view.js';

let requests = 0;
let timer;

function draw(overview) {
  useZone(overview.zone);
  const now = time(Date.now() / 1000).slice(11);
  fill(byId('pipeline'), overview.pipeline);
  fill(byId('clock'), `· ${now} ${zoneName()}`);
  byId('held').hidden = getSelection().isCollapsed;
  headlineOf(overview, now);
  if (!overview.status) return;
  drawToolbar(overview.range);
  drawCounts(overview.counts);
  drawRules(overview);
  drawOperations(overview);
  offerSources(overview.inputs);
}

async function refresh() {
  const request = ++requests;
  const started = Date.now();
  clearTimeout(timer);
  const { status, body } = await ask(`api/overview?${view.query()}`);
  if (request !== requests) return;
  timer = setTimeout(refresh, Math.max(100, 1000 - (Date.now() - started)));
  if (status === 200) draw(body);
  else if (status === 401) headline('locked', '');
  else if (status >= 400 && status < 500) headline('refused', body.error);
  else headlineWithoutServer();
}

byId('login').addEventListener('submit', async (event) => {
  event.preventDefault();
  const { status, body } = await ask(`health?${view.encode([['token', byId('token').value]])}`);
  byId('token').value = '';
  // Only an answer to the right token has the details.
  fill(byId('login-error'), status === 0 ? body.error : !('detail' in body) && 'That is not the token.');
  refresh();
});

view.watch(() => {
  getSelection().removeAllRanges();
  refresh();
});
refresh();
