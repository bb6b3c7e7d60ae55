#!/usr/bin/env node
import { USER_MODEL } from '../experiment/kind-names.js';
import { forkEarly } from '../node/workers/fork-host.js';

const words = process.argv.slice(2);
// A model needs one worker to open it and one to run it. Each takes as long to start as the command, so all start together.
if (/^(run|compare|optimi[sz]e|sensitivity|validate|calibrate|app)$/.test(words[0])) forkEarly(USER_MODEL, 2);
const { execute, guardOutput } = await import('./execute.js');
guardOutput();
await execute(words);
