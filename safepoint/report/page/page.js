"use strict";
// Draws the report. Names come from logs, so they enter the page only as text nodes.

const logs = JSON.parse(document.getElementById("logs").textContent);
const palette = ["#3b7dd8", "#e0782a", "#2f9e6e", "#c94a6d", "#8763c9", "#8a8f98"];
const [blue, orange, green, red, , grey] = palette;
const logColour = (index) => palette[index % palette.length];
const theme = (name) => () => getComputedStyle(document.body).getPropertyValue(name);
const mostRows = 10;

const brief = (number) => String(Number(number.toPrecision(3)));
function time(ns) {
  if (ns >= 1e9) return `${brief(ns / 1e9)} s`;
  return ns >= 1e6 ? `${brief(ns / 1e6)} ms` : `${brief(ns / 1e3)} µs`;
}
const size = (megabytes) => (megabytes >= 1024 ? `${brief(megabytes / 1024)} GB` : `${brief(megabytes)} MB`);
const count = (number) => number.toLocaleString("en");
const isTimed = (log) => log.stopped_percent !== undefined;
const moment = (log, seconds) => (isTimed(log) ? `${Number(seconds.toFixed(3))} s` : `#${seconds}`);
const percentile = (nines) => `p${Number((100 - 100 * 10 ** -nines).toFixed(Math.max(Math.ceil(nines) - 1, 0)))}`;

function culprit(pause) {
  if (!pause.last_thread && !pause.last_frame) return "";
  return `last to stop: "${pause.last_thread ?? ""}"${pause.last_frame ? ` at ${pause.last_frame}` : ""}`;
}

function element(tag, ...children) {
  const [name, className] = tag.split(".");
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const card = (title, ...children) => element("section", element("h3", title), ...children);

function table(headings, rows) {
  const cell = (content) => (content instanceof HTMLTableCellElement ? content : element("td", content));
  return element("table", element("tr", ...headings.map((heading) => element("th", heading))),
    ...rows.map((row) => element("tr", ...row.map(cell))));
}

function bar(part, ...children) {
  const cell = element("td.bar", ...children);
  cell.style.setProperty("--part", `${100 * part}%`);
  return cell;
}

function logName(log, index) {
  const swatch = element("span.swatch");
  swatch.style.background = logColour(index);
  return element("span", swatch, log.name + (log.collector ? ` (${log.collector})` : ""));
}

// Charts are drawn once their holders are in the page and have a width.
const drawings = [];

function chart(options, data) {
  const holder = element("div");
  drawings.push(() => {
    const plot = new uPlot({ width: holder.clientWidth, height: 190, ...options }, data, holder);
    new ResizeObserver(() => plot.setSize({ width: holder.clientWidth, height: plot.height })).observe(holder);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  });
  return holder;
}

function axis(label, more) {
  const rule = { stroke: theme("--rule"), width: 1 };
  const values = (_, ticks) => ticks.map((tick) => (tick === null ? "" : label(tick)));
  return { stroke: theme("--faint"), font: "11px system-ui, sans-serif", grid: rule, ticks: { show: false }, size: 26, values, ...more };
}

// All logs share one logarithmic scale of lengths, so that their charts compare at a glance.
const shortest = 100;
const plotted = (ns) => Math.max(ns, shortest);
const decades = (() => {
  const lengths = logs.flatMap((log) => (log.count ? [plotted(log.curve[0].length_ns), plotted(log.max_ns)] : []));
  const low = Math.floor(Math.log10(Math.min(...lengths, 1e6))), high = Math.floor(Math.log10(Math.max(...lengths, 1e5))) + 1;
  return Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i));
})();
const lengthScale = { distr: 3, range: [decades[0], decades.at(-1)] };
const lengthAxis = axis(time, { size: 60, splits: () => decades, filter: (_, ticks) => ticks });

function overview() {
  const rows = logs.map((log, index) => [
    logName(log, index), count(log.count), time(log.p50_ns), time(log.p99_ns), time(log.max_ns),
    isTimed(log) ? `${brief(log.stopped_percent)}%` : "–",
  ]);
  const notes = logs.filter((log) => log.count > 0 && log.count_without_wait === log.count).map((log) =>
    element("p", `${log.name} has no safepoint lines, so its lengths leave out the wait for threads to stop.`));
  const waits = logs.flatMap(({ time_to_stop: wait }, index) =>
    (wait ? [[logName(logs[index], index), time(wait.p50_ns), time(wait.p99_ns), time(wait.max_ns)]] : []));
  return card("Summary", table(["log", "pauses", "p50", "p99", "max", "stopped"], rows), ...notes,
    ...(waits.length ? [element("br"), element("h3", "Wait for threads to stop"), table(["log", "p50", "p99", "max"], waits)] : []));
}

function percentiles() {
  const steps = logs.reduce((longest, log) => (log.curve.length > longest.length ? log.curve : longest), []);
  if (steps.length === 0) return card("Percentiles", element("p", "No pauses."));
  const ticks = [0, Math.log10(2), ...Array.from({ length: Math.floor(steps.at(-1).nines) }, (_, i) => i + 1)];
  return card("Percentiles", chart({
    scales: { x: { time: false }, y: lengthScale },
    axes: [axis(percentile, { splits: () => ticks }), lengthAxis],
    series: [
      { label: "percentile", value: (_, nines) => (nines === null ? "–" : percentile(nines)) },
      ...logs.map((log, index) => ({
        label: log.name, stroke: logColour(index), width: 2, points: { show: false }, value: (_, ns) => (ns === null ? "–" : time(ns)),
      })),
    ],
  }, [steps.map((step) => step.nines), ...logs.map((log) => steps.map((_, i) => (log.curve[i] ? plotted(log.curve[i].length_ns) : null)))]));
}

// overTime charts some of a log's pauses. The charts of one log zoom together.
function overTime(log, pauses, { scale, valueAxis, series, describe, hint }) {
  const readout = element("p.readout", hint);
  const [first, last] = [log.timeline[0].at_ns / 1e9, log.timeline.at(-1).at_ns / 1e9];
  const margin = (last - first) / 50 || 0.001;
  const seconds = pauses.map((pause) => pause.at_ns / 1e9);
  const whole = (min, max) => min === max || (min === seconds[0] && max === seconds.at(-1));
  const show = ({ cursor: { idx } }) => {
    readout.textContent = pauses[idx] ? `${moment(log, seconds[idx])}: ${describe(pauses[idx])}` : hint;
  };
  return [chart({
    scales: { x: { time: false, range: (_, min, max) => (whole(min, max) ? [first - margin, last + margin] : [min, max]) }, y: scale },
    axes: [axis((tick) => moment(log, tick), { space: 70 }), valueAxis],
    legend: { live: false, markers: { width: 0, fill: (plot, i) => plot.series[i].stroke(plot, i) } },
    cursor: { sync: { key: `log ${logs.indexOf(log)}` }, y: false },
    series: [{}, ...series],
    hooks: { setCursor: [show] },
  }, [seconds, ...series.map((one) => pauses.map(one.of))]), readout];
}

function family(log, pause) {
  if (pause.collections === 0) return log.collections ? "no collection" : "safepoint";
  if (/^(Full|Degenerated)/.test(pause.cause)) return "full";
  if (pause.cause.startsWith("Young (Mixed)")) return "mixed";
  return pause.cause.startsWith("Young") ? "young" : "concurrent cycle";
}

function timeline(log) {
  if (log.count === 0) return card("Pause timeline", element("p", "No pauses."));
  const colours = { safepoint: blue, young: blue, mixed: green, full: red, "concurrent cycle": orange, "no collection": grey };
  const present = new Set(log.timeline.map((pause) => family(log, pause)));
  const series = Object.entries(colours).filter(([label]) => present.has(label)).map(([label, colour]) => ({
    label, stroke: colour, paths: () => null, points: { show: true, size: log.timeline.length > 500 ? 3 : 5, fill: colour },
    of: (pause) => (family(log, pause) === label ? plotted(pause.total_ns) : null),
  }));
  const thinned = log.timeline.length < log.count ? " The longest pause of each interval is shown." : "";
  return card("Pause timeline", ...overTime(log, log.timeline, {
    scale: lengthScale, valueAxis: lengthAxis, series,
    describe: (pause) => [time(pause.total_ns), pause.cause, culprit(pause)].filter(Boolean).join(", "),
    hint: `Point at a pause for its cause. Drag to zoom, double-click to go back.${thinned}`,
  }));
}

function heap(log) {
  const sized = log.timeline.filter((pause) => pause.heap);
  const split = sized.filter((pause) => pause.heap.split);
  if (sized.length === 0) return card("Heap", element("p", "The log has no heap sizes for its pauses."));
  const megabytes = (pause, field) => (pause.heap[field] ?? 0) / 2 ** 20;
  const line = (label, field, stroke, more) => ({ label, stroke, points: { show: sized.length < 3 }, of: (pause) => megabytes(pause, field), ...more });
  const series = [
    line("capacity", "capacity", grey, { dash: [4, 4] }),
    line("before collection", "before", orange, { paths: () => null, points: { show: true, size: 3, fill: orange } }),
    line(split.length ? "young after" : "after collection", "after", blue, { fill: "#9ec1f0" }),
    ...(split.length ? [line("old after", "old", green, { fill: "#a3d9c0" })] : []),
  ];
  const describe = (pause) => `${size(megabytes(pause, "before"))} → ${size(megabytes(pause, "after"))} of ${size(megabytes(pause, "capacity"))}` +
    (pause.heap.split ? `, old ${size(megabytes(pause, "old"))}` : "");
  return card("Heap", ...overTime(log, split.length ? split : sized, {
    scale: { range: (_, __, max) => [0, (max || 1) * 1.05] }, valueAxis: axis(size, { size: 60 }), series, describe,
    hint: split.length ? "The young generation is stacked on the old." : "-Xlog:gc* would show the generations.",
  }));
}

function tally(title, heading, rows) {
  if (rows.length === 0) return card(title, element("p", "None in the log."));
  const more = rows.length > mostRows ? [element("p", `And ${count(rows.length - mostRows)} more.`)] : [];
  return card(title, table([heading, "count", "total", "max"], rows.slice(0, mostRows).map((row) =>
    [bar(row.total_ns / rows[0].total_ns, row.name), count(row.count), time(row.total_ns), time(row.max_ns)])), ...more);
}

function worst(log) {
  return card("Worst pauses", table(["cause", "at", "to stop", "length"], log.worst.map((pause) => [
    bar(pause.total_ns / log.max_ns, pause.cause, element("small", culprit(pause))),
    moment(log, pause.at_ns / 1e9), pause.whole ? time(pause.time_to_stop_ns) : "–", time(pause.total_ns),
  ])));
}

const column = (log, index) => element("div.log",
  element("h2", logName(log, index)), timeline(log), heap(log),
  tally("Causes", "cause", log.causes), worst(log),
  tally("Threads that stopped last", "thread and frame", log.late_threads),
  tally("Phases of pauses", "phase", log.phases),
  tally("Concurrent phases, during which the program runs", "phase", log.concurrent),
  tally("Allocation stalls", "thread", log.stalls));

document.title = `Pauses: ${logs.map((log) => log.name).join(", ")}`;
document.querySelector("main").append(element("div.columns", overview(), percentiles()), element("div.columns", ...logs.map(column)));
drawings.forEach((draw) => draw());
