export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Median milliseconds of each job. They take turns, so that a busy machine slows them alike. */
export async function race(jobs, rounds) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) times[index].push(await elapsed(job));
  }
  return times.map(median);
}

const figure = (value) => Number(value.toPrecision(3));

function print(name, shown, met) {
  console.log(`${met ? "ok    " : "MISSED"} ${name}: ${shown}`);
  if (!met) process.exitCode = 1;
}

export function reportRatio(name, { ours, baseline, against, atMost, unit = "ms" }) {
  const ratio = ours / baseline;
  const shown = `${figure(ratio)}x ${against} (${figure(ours)} / ${figure(baseline)} ${unit}; at most ${atMost}x)`;
  print(name, shown, ratio <= atMost);
}

export function reportValue(name, { value, unit, atMost = Number.POSITIVE_INFINITY }) {
  print(name, `${figure(value)} ${unit}${Number.isFinite(atMost) ? ` (at most ${atMost})` : ""}`, value <= atMost);
}
