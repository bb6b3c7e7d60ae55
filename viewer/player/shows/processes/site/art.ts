import { layers, memo } from '../../../board/art.js';
import { CAST_COLOURS, INK } from '../flow/art.js';

export const PATH = '#b9c3d3';
export const BELT = '#566174';
/** From the least traffic to the most. */
export const HEAT = ['#ffe9a8', '#fdbb5a', '#f47c2c', '#d7301f', '#8c0a12'];

const FLEET_COLOURS = ['#f5c400', '#59d0c5', '#d9a6ff', '#a8d96a'];
const BODY = 'M10 22H72L94 38V62L72 78H10Z';
const BED = 'M18 30H60V70H18Z';

/** The key is the number of its fleet, and then `empty`, `down` or the colour number of its load. It points to the right. */
export const vehicleArt = memo((key) => {
  const [fleet, state] = key.split(' ');
  if (state === 'down')
    return layers([BODY, '#ffd3cd', '#cf3423', 12], ['M28 36L58 64M58 36L28 64', '', '#cf3423', 10]);
  return layers(
    [BODY, FLEET_COLOURS[Number(fleet) % FLEET_COLOURS.length], INK, 10],
    [BED, CAST_COLOURS[Number(state)] ?? '#ffffff', INK, 4],
  );
});

export const PATH_ART = layers(['M4 50H96', '', PATH, 26]);
export const BELT_ART = layers(['M0 28H100V72H0Z', BELT], ['M24 38L38 50L24 62M62 38L76 50L62 62', '', '#dfe5ee', 8]);
