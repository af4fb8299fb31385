const figure = (number) => (number === undefined ? '' : Number(number.toPrecision(3)).toLocaleString('en'));
const line = (first, others) => console.log(first.padEnd(46) + others.map((cell) => cell.padStart(14)).join(''));

/** Prints measurements as they come, in tables, and keeps a row for each of our own. */
export class Report {
  rows = [];

  /** Starts a table in which each of `ours` is set against the best of `peers`. */
  begin(dataset, ours, peers) {
    Object.assign(this, { dataset, ours, peers });
    console.log();
    line(dataset, [...ours, ...peers, 'ratio']);
  }

  /** A ratio above 1 means that we are ahead. */
  add({ workload, unit, medians }) {
    const { dataset, ours, peers } = this;
    const lead = (a, b) => (unit === 'per second' ? medians[a] / medians[b] : medians[b] / medians[a]);
    const [bestPeer] = peers.filter((peer) => peer in medians).sort((a, b) => lead(b, a) - lead(a, b));
    const rows = ours.map((own) => ({
      workload: ours.length > 1 ? `${workload}: ${own}` : workload,
      dataset,
      unit,
      ringside: medians[own],
      best: medians[bestPeer] ?? null,
      bestPeer: bestPeer ?? null,
      ratio: bestPeer ? lead(own, bestPeer) : null,
    }));
    this.rows.push(...rows);
    const ratios = rows.map(({ ratio }) => (ratio === null ? '' : ` ${ratio.toFixed(2)}×`)).join('');
    line(`${workload} (${unit})`, [...[...ours, ...peers].map((name) => figure(medians[name])), ratios]);
  }
}
