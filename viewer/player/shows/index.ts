import type { AnyLog } from '../../../src/catalogue.js';
import { refuse } from '../../../src/input/checks.js';
import { Painter } from '../board/painter.js';
import type { Host, Show } from '../show.js';
import { openProcessShow } from './processes/process-show.js';
import { warShow } from './war/war-show.js';
import { zombieShow } from './zombies/zombie-show.js';

/** Loads what a show needs, and gives the function that makes it. */
type Opener<Log> = (log: Log) => Promise<(host: Host) => Show>;

function painted<Log>(show: (log: Log, painter: Painter, host: Host) => Show): Opener<Log> {
  return async (log) => {
    const painter = await Painter.create();
    return (host) => show(log, painter, host);
  };
}

/** A show for each kind of model in the catalogue. The types notice one that is missing. */
const SHOWS: { [Log in AnyLog as Log['header']['model']]: Opener<Log> } = {
  wargame: painted(warShow),
  zombies: painted(zombieShow),
  simulation: openProcessShow,
};

export const openShow: Opener<AnyLog> = (log) => {
  if (!Object.hasOwn(SHOWS, log?.header?.model) || log.events?.at(-1)?.type !== 'result')
    refuse('The log', "a whole log, such as sim.log() or a game's log, or the text of a log file", log);
  return (SHOWS[log.header.model] as Opener<AnyLog>)(log);
};
