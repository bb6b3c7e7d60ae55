#!/usr/bin/env node
import { joined } from '../node/joined.js';

await import(joined('start'));
