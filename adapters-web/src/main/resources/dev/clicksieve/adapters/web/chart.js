// A chart of stacked bars, on uPlot. A pointer or the arrow keys move a cursor, and the readout gives that bar's exact values.

import { el, fill, swatch } from './dom.js';
import { day, span, tick } from './format.js';

export const TONES = ['c0', 'c1', 'c2', 'c3', 'c4', 'rest'];

/** Few bars are drawn as if there were this many, so that one bar does not fill the chart. */
const FEWEST_SLOTS = 7;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });
const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const fontSize = () => Math.round(0.8 * parseFloat(getComputedStyle(document.body).fontSize));

/** The room of each axis follows the size of its text, which grows with the screen. */
function options(holder, model, onCursor) {
  const size = fontSize();
  const axis = { stroke: colour('soft'), font: `${size}px system-ui, sans-serif`, ticks: { show: false }, gap: size / 2 };
  const bars = (tone) => ({ fill: colour(tone), width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.8, 6 * size] }) });
  const margin = () => 0.5 + Math.max(0, FEWEST_SLOTS - model().totals.length) / 2;
  const longest = (labels) => Math.max(1, ...(labels ?? []).map((label) => label.length));
  // The label of the first or the last bar reaches beyond the plot by half its width.
  const overhang = () => (model().totals.length > 0 ? 0.33 * model().label(0).length * size : 0);
  return {
    width: holder.clientWidth,
    height: holder.clientHeight,
    padding: [size, overhang, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, setScale: false } },
    scales: {
      x: { time: false, range: () => [-margin(), model().totals.length - 1 + margin()] },
      y: { range: (chart, min, max) => [Math.min(0, min ?? 0), Math.max(0, max ?? 0) * 1.05 || 1] },
    },
    axes: [
      { ...axis, size: 2.2 * size, space: 7.5 * size, incrs: [1, 2, 3, 5, 6, 10, 12, 15, 20, 30, 60, 120], grid: { show: false },
        values: (chart, slots) => slots.map((slot) => (slot in model().totals ? model().label(slot) : '')) },
      { ...axis, size: (chart, labels) => Math.max(overhang(), (1 + 0.7 * longest(labels)) * size), space: 2.8 * size, grid: { stroke: colour('rule'), width: 1 },
        values: (chart, amounts) => amounts.map(compact.format) },
    ],
    series: [{}, ...TONES.toReversed().map(bars)],
    hooks: { setCursor: [(chart) => onCursor(chart.cursor.idx)] },
  };
}

/** The whole bar is drawn first, and each lower stack over it. */
function dataOf({ totals, layers }) {
  const stacks = TONES.slice(0, -1).map((tone, top) =>
    totals.map((total, i) => (top < layers.length ? layers.slice(0, top + 1).reduce((height, layer) => height + Number(layer[i]), 0) : null)));
  return [totals.map((total, i) => i), totals.map(Number), ...stacks.toReversed()];
}

/** The parts of a model whose bars are spans of time. */
export const overTime = ({ windows, ends }) => ({
  label: (i) => tick(windows[i], Math.max(...[0, 1].map((j) => ends[j] - windows[j] || 0)), day(windows[0]) === day(windows.at(-1))),
  title: (i) => span({ from: windows[i], to: ends[i] }),
});

export const reading = (tone, name, amount) => el('div', '', swatch(tone), el('span', '', name), el('b', '', amount));

/**
 * Returns a function that draws a model: the `totals` of the bars and up to five `layers` within them, and for the index
 * of a bar its `label` on the axis, its `title`, its `readings`, and what to do to `choose` it.
 */
export function barChart(parent, name) {
  const plot = el('div', { 'class': 'plot', 'tabindex': 0, 'role': 'group', 'aria-label': `${name}. The arrow keys move through the bars.` });
  const readout = el('div', { class: 'readout', role: 'status', hidden: true });
  parent.classList.add('chart');
  parent.append(plot, readout);
  let model = { totals: [], layers: [] };
  let chart;
  let drawnAt;
  let cursor = null;

  function read(index) {
    cursor = index in model.totals ? index : null;
    readout.hidden = cursor == null;
    if (cursor == null) return;
    readout.classList.toggle('left', cursor >= model.totals.length / 2);
    fill(readout, el('strong', '', model.title(cursor)), model.readings(cursor));
  }

  function moveTo(index) {
    const bounded = Math.max(0, Math.min(model.totals.length - 1, index));
    chart.setCursor({ left: chart.valToPos(bounded, 'x'), top: 1 });
    read(bounded);
  }

  function resize() {
    if (drawnAt !== fontSize()) {
      chart?.destroy();
      drawnAt = fontSize();
      chart = new uPlot(options(plot, () => model, read), dataOf(model), plot);
    }
    chart.setSize({ width: plot.clientWidth, height: plot.clientHeight });
  }

  plot.addEventListener('focus', () => moveTo(cursor ?? model.totals.findLastIndex((total) => Number(total) !== 0)));
  plot.addEventListener('blur', () => chart.setCursor({ left: -10, top: -10 }));
  plot.addEventListener('click', () => cursor != null && model.choose?.(cursor));
  plot.addEventListener('keydown', (event) => {
    const at = cursor ?? model.totals.length;
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity }[event.key];
    if (next != null) moveTo(next);
    else if (event.key === 'Enter' && cursor != null) model.choose?.(cursor);
    else return;
    event.preventDefault();
  });
  new ResizeObserver(resize).observe(plot);
  resize();

  return (next) => {
    model = next ?? { totals: [], layers: [] };
    parent.hidden = model.totals.length === 0;
    plot.classList.toggle('choosable', Boolean(model.choose));
    chart.setData(dataOf(model));
    // uPlot labels its axes again only if a scale has changed, but the same slots may stand for other times now.
    chart.redraw(false, true);
    read(cursor);
  };
}
