import { afterEach, describe, expect, it, vi } from 'vitest';
import * as consistency from '../../engine/cluster/consistency.ts';
import * as replicate from '../../engine/cluster/replicate.ts';
import { ClusterState } from '../../engine/cluster/state.ts';
import { SSTableWriter } from '../../engine/storage/lsm/sstable-writer.ts';
import { NodeSet } from '../../engine/storage/node-set.ts';
import { simulate } from './history.ts';
import { RegisterModel } from './register.ts';

it('random histories keep every promise', () => {
  for (const answers of Object.values(simulate(1, 100))) expect(answers).toBeGreaterThan(200);
});

it('the register model lets a write of unknown outcome happen late, but only once', () => {
  const register = new RegisterModel();
  register.unknown({ expected: null, next: 1 });
  expect([register.saw(null), register.saw(1), register.applied({ expected: 1, next: null })]).toEqual([
    true,
    true,
    true,
  ]);
  expect(register.saw(1)).toBe(false);
});

describe('a planted fault fails its check, and the failure gives the seed', () => {
  afterEach(() => vi.restoreAllMocks());

  /** A fault may break several promises, so this looks for a history in which the check in question is the first to notice. */
  const caughtBy = (check) => {
    for (let seed = 1; seed <= 50; seed++) {
      try {
        simulate(seed, 1);
      } catch ({ cause, message }) {
        if (cause.check === check) return expect(message).toContain(`Seed ${seed} failed`);
      }
    }
    expect.unreachable(`the check of ${check} noticed nothing`);
  };

  it('a quorum that is one replica short', () => {
    const { quotasFor } = consistency;
    vi.spyOn(consistency, 'quotasFor').mockImplementation((level, ...rest) =>
      quotasFor(level, ...rest).map((quota) => ({ ...quota, required: quota.required - Number(level === 'QUORUM') })),
    );
    caughtBy('quorum reads');
  });

  it('a repair that leaves one replica out', () => {
    const { apply } = ClusterState.prototype;
    vi.spyOn(ClusterState.prototype, 'apply').mockImplementation(function (effect) {
      apply.call(this, effect.reason === 'Repair' ? { ...effect, transfers: effect.transfers.slice(1) } : effect);
    });
    caughtBy('repair');
  });

  it('a flush that forgets range tombstones', () => {
    const { write } = SSTableWriter.prototype;
    vi.spyOn(SSTableWriter.prototype, 'write').mockImplementation(function (...given) {
      const fragment = write.apply(this, given);
      if (fragment && this.origin === 'flush') fragment.header = { ...fragment.header, ranges: [] };
      return fragment;
    });
    caughtBy('flush and compaction');
  });

  it('a Paxos commit that reaches only one replica', () => {
    const { replicate: send, applyOn } = replicate;
    vi.spyOn(replicate, 'replicate').mockImplementation((cluster, router, partition, update, message, trace) => {
      const first = NodeSet.of(router.route(partition.range).writers.ids.slice(0, 1));
      if (message === 'commit') applyOn(cluster, router, partition, first, update, trace);
      else send(cluster, router, partition, update, message, trace);
    });
    caughtBy('linearizability');
  });
});
