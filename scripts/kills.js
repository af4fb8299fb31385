// node scripts/kills.js [KILLS [SEED]]: the browser suite's kill test, at length.
const [kills = '200', seed = '1'] = process.argv.splice(2, Infinity, 'kills.spec.ts');
Object.assign(process.env, { RINGSIDE_KILLS: kills, RINGSIDE_KILL_SEED: seed });
await import('./e2e.js');
