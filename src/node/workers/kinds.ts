import { ARENA_GAME, USER_MODEL, ZOMBIE_GAME } from '../../experiment/kind-names.js';
import type { Trial } from '../../experiment/trial.js';
import type { Outcome } from '../../model/measures.js';

export interface Trials {
  /** Makes the runs of an experiment. */
  readonly trial: Trial<Outcome>;
  /** Single runs, by name, that also need a worker's protection. The queue cannot ask for these. */
  readonly probes: Readonly<Record<string, Trial<unknown>>>;
}

/** All that the workers and the queue know of one kind of model. */
export interface Kind {
  readonly name: string;
  /** The memory that a worker may use for a user's file. */
  readonly megabytes: number;
  /** Its files are entries of a contest, and each is kept in a realm of its own. */
  readonly enclosed?: boolean;
  /** Only a worker calls this, so it loads no other kind's code, and the command loads none. */
  load(): Promise<Trials>;
}

const KINDS: readonly Kind[] = [
  {
    name: ARENA_GAME,
    megabytes: 768,
    enclosed: true,
    async load() {
      const [{ arenaTrial }, { guardedTrial }, { entryTrial }] = await Promise.all([
        import('../../wargame/contest/arena-game.js'),
        import('../../wargame/contest/guarded-game.js'),
        import('../../wargame/contest/match.js'),
      ]);
      return { trial: arenaTrial, probes: { game: guardedTrial, entry: entryTrial } };
    },
  },
  {
    name: ZOMBIE_GAME,
    megabytes: 4096,
    async load() {
      const { zombieTrial, looksTrial } = await import('../../zombies/studies/trial.js');
      return { trial: zombieTrial, probes: { looks: looksTrial } };
    },
  },
  {
    name: USER_MODEL,
    megabytes: 4096,
    async load() {
      const { modelTrial, outlineTrial, recordedTrial, columnsTrial } = await import(
        '../../experiment/model-trials.js'
      );
      return { trial: modelTrial, probes: { outline: outlineTrial, log: recordedTrial, columns: columnsTrial } };
    },
  },
];

export function kindNamed(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}
