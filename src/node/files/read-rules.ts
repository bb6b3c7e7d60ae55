import { MAX_RULES_BYTES, parseRules, type Rulebook } from '../../wargame/rulebook.js';
import { readText } from './read-text.js';

export const readRules = (path: string): Rulebook => parseRules(readText(path, 'a rules file', MAX_RULES_BYTES), path);
