import * as base from './index.js';
import * as wargame from './wargame/index.js';
import * as zombies from './zombies/index.js';

/** What a user's file can import where there is no Node: in a contestant's realm, and in a page. */
export const LIBRARY: Readonly<Record<string, Readonly<Record<string, unknown>>>> = {
  sandtable: base,
  'sandtable/wargame': wargame,
  'sandtable/zombies': zombies,
  'sandtable/experiment': { defineModel: base.defineModel },
};
