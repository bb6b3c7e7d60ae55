// Writes the generated pages of the reference: the library's names from their doc comments, and the commands from the program.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Application } from 'typedoc';
import transpile from '../scripts/transpile.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const NOTICE = '<!-- `npm run site` writes this page from the source. Do not edit it here. -->\n\n';

/** TypeDoc repeats each signature as a list of parameters and a result. Only their links are kept. @param {string} page */
function withoutRepeats(page) {
  const repeats =
    /(?:^#{4,} (?:Parameters|Returns|Type Parameters|Overrides|Inherited from|Implementation of)\n\n(?:[^#*\n].*\n|\n)*)+/gm;
  return page
    .replace(repeats, (sections) => {
      const links = new Set(sections.match(/\[`[A-Z]\w*`\]\([\w.]*#(?!type-parameter)[\w-]+\)/g));
      return links.size > 0 ? `See ${[...links].join(', ')}.\n\n` : '';
    })
    .replace(/\[(`\w+`)\]\(#type-parameter[\w-]*\)/g, '$1');
}

/** An exported name's anchor is that name. A member's heading has its owner too, so that the search finds it and leads to it. @param {string} page */
function withPlainAnchors(page) {
  let owner = '';
  return page
    .replace(
      /^#{4,} (Get Signature|Call Signature|Constructors?|Accessors|Methods|Properties|Type Declaration)\n\n/gm,
      '',
    )
    .replace(/^#{4,} Extend(s|ed by)\n\n(- .*\n)+\n/gm, '')
    .replace(/^(#{3,}) (.*)/gm, (heading, marks, name) => {
      if (marks === '###') owner = name;
      if (marks === '###') return heading;
      return /^[a-z]\w*(\(\))?\??$/.test(name) ? `#### ${owner}.${name}` : `**${name}**`;
    })
    .replace(/(\]\([\w.]*#\w+)-\d+\)/g, '$1)');
}

async function writeNames() {
  const app = await Application.bootstrapWithPlugins({ options: 'site/typedoc.json' });
  const project = await app.convert();
  if (project) app.validate(project);
  if (!project || app.logger.hasErrors() || app.logger.hasWarnings()) process.exit(1);
  await app.generateOutputs(project);
  rmSync('docs/reference/api/README.md');
  for (const { name } of project.children ?? []) {
    const page = `docs/reference/api/${name.replace('/', '.')}.md`;
    writeFileSync(page, NOTICE + withPlainAnchors(withoutRepeats(readFileSync(page, 'utf8'))));
  }
}

/** @param {string} text */
const cell = (text) => text.replace(/[|<*_]/g, '\\$&').replace(/\s+/g, ' ');

/** @param {import('commander').Command} command @returns {string[]} */
function sectionsOf(command) {
  const help = command.createHelp();
  const inner = help.visibleCommands(command).filter((one) => one.name() !== 'help');
  if (inner.length > 0) return inner.flatMap(sectionsOf);
  const usage = help.commandUsage(command);
  const flags = help.visibleOptions(command).filter(({ long }) => long !== '--help');
  const rows = [
    ...help.visibleArguments(command).map((one) => [help.argumentTerm(one), help.argumentDescription(one)]),
    ...flags.map((one) => [help.optionTerm(one), help.optionDescription(one)]),
  ].map(([term, meaning]) => `| \`${term.replaceAll('|', '\\|')}\` | ${cell(meaning)} |`);
  const summary = command.description().replace(/^./, (first) => first.toUpperCase());
  const table = rows.length > 0 ? ['| Argument or flag | Meaning |', '| --- | --- |', ...rows].join('\n') : '';
  return [
    `## ${usage.replace(/ [[<].*/, '')}\n\n${cell(summary)}.\n\n\`\`\`text\n${usage}\n\`\`\`\n\n${table}`.trimEnd(),
  ];
}

async function writeCommands() {
  await transpile();
  const { program } = await import(new URL('../build/cli/program.js', import.meta.url).href);
  const head = readFileSync('site/commands-head.md', 'utf8');
  writeFileSync('docs/reference/commands.md', `${NOTICE}${head}\n${sectionsOf(program()).join('\n\n')}\n`);
}

await writeNames();
await writeCommands();
