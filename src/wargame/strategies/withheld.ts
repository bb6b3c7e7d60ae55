// This stands in for index.ts in the build of the studio that has no bundled strategies.
import { InputError } from '../../input/input-error.js';

export const DEFAULT_STRATEGY = 'champion';

const refusal: PropertyDescriptor = {
  get() {
    throw new InputError('this assignment withholds the bundled strategies; to look ahead, give a teamB of your own');
  },
};

export const strategies: object = Object.freeze(
  Object.defineProperties({}, { rush: refusal, blitz: refusal, champion: refusal, general: refusal }),
);
