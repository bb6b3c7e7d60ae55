import type { Checkpoint } from './checkpoint.js';
import { csv } from './csv.js';
import type { Presentation } from './experiment.js';
import type { Lab } from './lab.js';
import { reportHtml } from './report/html.js';
import { runsCsv } from './runs-csv.js';

/** Writes the CSV files, the JSON and the report of a finished experiment. */
export function writeOutputs(checkpoint: Checkpoint, lab: Lab, { rows, json, report }: Presentation<unknown>): void {
  checkpoint.write('runs', runsCsv(lab));
  checkpoint.write('summary', csv(rows));
  checkpoint.write('json', `${JSON.stringify(json, null, 2)}\n`);
  checkpoint.write('report', reportHtml(report));
}
