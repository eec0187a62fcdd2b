// The two kinds of chart, on uPlot. Colours come from the style sheet, so both follow light and dark.

const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });

export const LINES_SHOWN = 5;

function axis(more) {
  const font = `${Math.round(0.8 * parseFloat(getComputedStyle(document.body).fontSize))}px system-ui, sans-serif`;
  return { stroke: colour('soft'), font, ticks: { show: false }, grid: { stroke: colour('rule'), width: 1 }, ...more };
}

function mount(holder, options) {
  const size = () => ({ width: holder.clientWidth, height: holder.clientHeight });
  const data = options.series.map(() => []);
  const chart = new uPlot({ ...size(), legend: { show: false }, cursor: { show: false }, ...options }, data, holder);
  new ResizeObserver(() => chart.setSize(size())).observe(holder);
  return chart;
}

const fromZero = (chart, min, max) => [0, (max || 1) * 1.08];

// The window that is still filling is veiled, so that it does not look like a fall in traffic.
function veilOpenWindow(chart) {
  const [previous, newest] = chart.data[0].slice(-2);
  if (newest == null || 2 * newest - previous < Date.now() / 1000) return;
  const { ctx, bbox } = chart;
  const left = chart.valToPos(previous, 'x', true) + 1;
  ctx.save();
  ctx.globalAlpha = 0.8;
  ctx.fillStyle = colour('card')();
  ctx.fillRect(left, bbox.top, bbox.left + bbox.width - left + 3, bbox.height + 2);
  ctx.restore();
}

// Returns a function that draws a count's trend: all clicks as an area, and its top keys as lines.
export function trendChart(holder, clock) {
  const label = (chart, ticks, index, space, step) => ticks.map((tick) => {
    const text = clock.text(tick);
    return step >= 86400 ? text.slice(5, 10) : step >= 3600 ? text.slice(5, 16) : text.slice(11, step >= 60 ? 16 : 19);
  });
  const line = (name, more) => ({ stroke: colour(name), width: 2, points: { show: false }, ...more });
  const chart = mount(holder, {
    tzDate: clock.date,
    hooks: { draw: [veilOpenWindow] },
    scales: { y: { range: fromZero } },
    axes: [
      axis({ values: label, space: 95, size: 30, grid: { show: false } }),
      axis({ values: (self, ticks) => ticks.map(compact.format), size: 48 }),
    ],
    series: [{}, line('soft', { fill: colour('wash'), width: 1 }), ...[...Array(LINES_SHOWN).keys()].map((i) => line(`c${i}`))],
  });
  return (trend, lines) => {
    const first = Math.max(0, Math.min(trend.totals.findIndex((total) => total > 0), trend.windows.length - 10));
    const none = trend.windows.map(() => null);
    chart.setData([trend.windows, trend.totals, ...lines.map((values) => values ?? none)].map((all) => all.slice(first)));
  };
}

// Returns a function that draws recent batches as stacked bars. The tallest is drawn first, and the others over it.
export function batchChart(holder) {
  const bars = (name) => ({ fill: colour(name), width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.75] }) });
  const chart = mount(holder, {
    scales: { x: { time: false, range: () => [-59.6, 0.6] }, y: { range: fromZero } },
    axes: [{ show: false }, axis({ values: (self, ticks) => ticks.map((ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`)), size: 62 })],
    padding: [8, 0, 8, 0],
    series: [{}, bars('waiting'), bars('sieving'), bars('committing')],
  });
  return (batches) => {
    const work = batches.map((batch) => batch.committing_ms + batch.sieving_ms);
    // One long quiet spell would flatten every other bar.
    const longestWait = Math.max(1000, 3 * Math.max(...work));
    chart.setData([
      batches.map((batch, i) => i + 1 - batches.length),
      batches.map((batch, i) => work[i] + Math.min(batch.waiting_ms, longestWait)),
      work,
      batches.map((batch) => batch.committing_ms),
    ]);
  };
}
