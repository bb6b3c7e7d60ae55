#!/usr/bin/env node
import { USER_MODEL } from '../experiment/kind-names.js';
import { forkEarly } from '../node/workers/fork-host.js';

const words = process.argv.slice(2);
// A model's worker takes as long to start as the command does, so the two start side by side.
if (/^(run|compare|optimi[sz]e|sensitivity|app)$/.test(words[0])) forkEarly(USER_MODEL);
const { execute, guardOutput } = await import('./execute.js');
guardOutput();
await execute(words);
