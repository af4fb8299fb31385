import { Refusal } from '../errors.ts';

/** Whatever was thrown, as an answer for the user. Anything but a refusal is a fault, which Cassandra calls `server`. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal('server', `Ringside failed, through no fault of yours: ${String(error)}`);
}
