import { Command, Option } from 'commander';
import {
  ARENA_GAMES,
  CALIBRATION_BUDGET,
  MODEL_RUNS,
  PAGE_TIMEOUT,
  PRECISION_CAP,
  SEARCH_BUDGET,
  TIMEOUTS,
  TOLERANCE,
  TOURNAMENT_GAMES,
  VALIDATION_RUNS,
  ZOMBIE_RUNS,
} from '../experiment/defaults.js';
import { VERSION } from '../node/installation.js';
import { notice } from './terminal.js';

const SEED = ['--seed <number>', 'makes the run repeatable (default: drawn, and printed)'] as const;
const JSON_OUTPUT = ['--json', 'print one JSON object'] as const;
const LOG = ['--log <file>', 'write the event log'] as const;
const EXPORT = ['--export <file>', 'write one HTML file that works offline, instead'] as const;
const VIEW = ['--view', 'replay it in the browser'] as const;
const COMMON_SEEDS = ['--common-seeds', 'give every setting the same seeds, and so the same luck'] as const;
const SCENARIO = ['--scenario <name>', "start from one of the model's scenarios"] as const;
const STRATEGIES = 'rush, blitz, champion, general, or a .ts or .js file';
const AGAINST = ['--against <name|file>', 'another strategy to play Team A, in place of its fixed plan'] as const;
const KINDS = ['--kinds <file>', 'a .ts or .js file with your own kinds of zombie and plant'] as const;
const DATA = ['--data <name=file>', "a file to use in place of one of the model's data files"] as const;
const START_DATE = ['--start-date <date>', "the day on which the clock begins, in place of the model's own"] as const;
const WORKERS = ['--workers <count>', 'how many runs at once (default: one for each core)'] as const;
const SHEET = ['--sheet <name>', 'which sheet of a workbook'] as const;
const HEADER = ['--header <line|false>', 'the line that names the columns, or false if none does'] as const;
const ZONE = [
  '--zone <name>',
  'the time zone by whose clock timestamps with offsets are read, such as Europe/Paris',
] as const;
const BOARD = ['--board <file>', 'a board file, or seed:N for a random one (default: the classic 8x8 board)'] as const;

/** Its default is text, as a typed value is, but the help shows it without quotes. */
function numberOption(flags: string, description: string, preset: number): Option {
  return new Option(flags, description).default(String(preset), String(preset));
}

function asExperiment(command: Command, timeout: number): Command {
  return command
    .option('--out <dir>', 'save results as they come, and write CSV, JSON and a report; the same command resumes')
    .option(...WORKERS)
    .option('--queue <url>', 'run on other machines, through the Redis at this redis:// URL')
    .addOption(numberOption('--timeout <seconds>', 'the longest that one run may take', timeout))
    .option(...SEED)
    .option(...JSON_OUTPUT);
}

const collect = (text: string, all: string[] = []): string[] => [...all, text];

function withRules(command: Command): Command {
  return command
    .option('--rules <file>', 'a JSON file of what differs from the classic rules')
    .option('--no-bundled', "withhold the bundled strategies from students' code");
}

function asContest(command: Command): Command {
  withRules(command)
    .argument('<strategies...>', `${STRATEGIES}, or a folder of submissions`)
    .option(BOARD[0], `${BOARD[1]}; repeat it for several`, collect)
    .option('--boards <count>', 'this many random boards, made from the seed');
  return asExperiment(command, TIMEOUTS.war);
}

function addWar(war: Command): void {
  withRules(war.command('play'))
    .description('play one game')
    .option('--strategy <name|file>', `Team B: ${STRATEGIES}`, 'champion')
    .option(...AGAINST)
    .option('--folder <dir>', 'a folder above a strategy file, from all of which it may import', collect)
    .option('--position <file>', 'start from these pieces, cells and time')
    .option('--trace', 'print every event, notes included')
    .addOption(numberOption('--timeout <seconds>', 'the longest that the game may take', TIMEOUTS.war))
    .option(...BOARD)
    .option(...SEED)
    .option(...LOG)
    .option(...VIEW)
    .option(...JSON_OUTPUT)
    .allowExcessArguments()
    .action(async (flags, command: Command) => {
      if (command.args.length > 0) command.error(`error: write --strategy in front of ${command.args[0]}`);
      await (await import('./commands/war-play.js')).warPlay(flags);
    });
  war
    .command('new')
    .description('write a starter strategy')
    .argument('<file>', 'a new .ts or .js file')
    .action(async (file) => (await import('./commands/war-new.js')).warNew(file));
  withRules(war.command('studio'))
    .description('write, watch and score a strategy in the browser')
    .argument('[file]', 'a .ts or .js file to edit; with --export, the code that the page begins with')
    .option(...AGAINST)
    .option(BOARD[0], 'a board file, or seed:N, on which Score plays; repeat it for several', collect)
    .option(...EXPORT)
    .action(async (file, flags) => (await import('./commands/war-studio.js')).warStudio(file, flags));
  const arena = war
    .command('arena')
    .description('rank strategies by playing each against Team A on the same seeds')
    .option(...AGAINST)
    .addOption(numberOption('--games <count>', 'games for each strategy on each board', ARENA_GAMES))
    .addOption(
      new Option('--rank-by <measure>', 'most wins, or fewest time steps').choices(['wins', 'steps']).default('wins'),
    )
    .option('--min-wins <chance>', 'the win rate that qualifies (default: 50% with --rank-by steps)');
  asContest(arena).action(async (names, flags) => (await import('./commands/war-arena.js')).warArena(names, flags));
  const tournament = war
    .command('tournament')
    .description('rate strategies by playing each against every other')
    .addOption(numberOption('--games <count>', 'games for each pair on each board, from each side', TOURNAMENT_GAMES));
  asContest(tournament).action(async (names, flags) =>
    (await import('./commands/war-arena.js')).warTournament(names, flags),
  );
  war
    .command('board')
    .description('make a random board')
    .option('--size <width>x<height>', 'each side from 4 to 64', '8x8')
    .option('--save <file>', 'write it as a board file')
    .option(...SEED)
    .option(...JSON_OUTPUT)
    .action(async (flags) => (await import('./commands/war-board.js')).warBoard(flags));
}

function withMapFlags(command: Command): Command {
  return command
    .option('--size <rows>x<columns>', 'from 1x4 to 1000x1000 (default: 6x12)')
    .option('--blocks <count>', 'how many blocks (default: 10, or fewer on a tiny map)');
}

function withSettings(command: Command): Command {
  return withMapFlags(command)
    .option('--k <turns>', 'a plant shoots every K turns (default: 4)')
    .option('--pp <chance>', 'of a new plant each turn, as 0.02 or 2% (default: 2%)')
    .option('--pz <chance>', 'of a new Z (default: 10%)')
    .option('--py <chance>', 'of a new Y (default: 5%)')
    .option('--pr <chance>', 'of a new runner (default: 0)')
    .option('--hold-out <turns>', 'the plants win if a goal stands after this turn (default: 10,000)')
    .option(...KINDS)
    .option('--cautious', 'runners avoid plants')
    .option('--start <zombies>', 'zombies to begin with, such as 3Z,3Y');
}

function addZombies(zombies: Command): void {
  withSettings(zombies.command('play').description('play one game'))
    .option('--load <file>', 'go on from a scenario file')
    .option('--turns <count>', 'play at most this many more turns')
    .option('--step', 'play a turn for each key; s saves, q quits')
    .option('--trace', 'print every event')
    .option('--save <file>', 'write a scenario file at the end')
    .option(...SEED)
    .option(...LOG)
    .option(...VIEW)
    .option(...JSON_OUTPUT)
    .action(async (flags) => (await import('./commands/zombies-play.js')).zombiesPlay(flags));
  withMapFlags(zombies.command('map').description('generate a map, and show a path across it'))
    .option('--show-attempts', 'also show each impassable attempt')
    .option('--save <file>', 'write it as a scenario file')
    .option('--allow-impassable', 'keep the first map, passable or not')
    .option(...SEED)
    .option(...JSON_OUTPUT)
    .action(async (flags) => (await import('./commands/zombies-map.js')).zombiesMap(flags));
  zombies
    .command('distances')
    .description("show the runners' distance map of a scenario")
    .argument('<file>', 'a scenario file')
    .option(...KINDS)
    .option(...JSON_OUTPUT)
    .action(async (file, flags) => (await import('./commands/zombies-distances.js')).zombiesDistances(file, flags));
  const sweep = withSettings(zombies.command('sweep').description('play many games for each of many settings'))
    .option('--load <file>', "play on a scenario file's map, from its state")
    .option('--paired <names>', 'settings that advance together, such as k,pp')
    .option(...COMMON_SEEDS)
    .addOption(numberOption('--runs <count>', 'games for each setting', ZOMBIE_RUNS))
    .addHelpText(
      'after',
      '\nFrom --size to --hold-out, each takes a value or a list (1,2,4), and all but --size a range (0..20, 1%..9%:2%).',
    );
  asExperiment(sweep, TIMEOUTS.zombies).action(async (flags) =>
    (await import('./commands/zombies-sweep.js')).zombiesSweep(flags),
  );
  const study = zombies
    .command('study')
    .description('run the four studies, and answer their questions')
    .argument('[studies...]', 'any of 1 2 3 4 (default: all)')
    .addOption(numberOption('--runs <count>', 'games for each setting', ZOMBIE_RUNS))
    .option('--pz <chance>', 'of a new Z (default: 10% in studies 1 and 4, 1% in 2 and 3)');
  asExperiment(study, TIMEOUTS.zombies).action(async (numbers, flags) =>
    (await import('./commands/zombies-study.js')).zombiesStudy(numbers, flags),
  );
}

function withModel(command: Command): Command {
  return command
    .argument('<model>', 'a .ts or .js file')
    .option('--set <name=values>', "a parameter's value, list or range; repeat it for others", collect)
    .option('--paired <names>', 'parameters that advance together')
    .option(...START_DATE)
    .option(...DATA, collect);
}

function withPrecision(command: Command, figure: string): Command {
  return command
    .option(
      '--precision <measure=width>',
      `add runs until ${figure} is known to within this: wait=5% or wait=0.5`,
      collect,
    )
    .option('--max-runs <count>', `with --precision, the most runs for a setting (default: ${PRECISION_CAP})`);
}

function addFit(root: Command): void {
  root
    .command('fit')
    .description('find the distribution that fits a column of data, or the times in a log')
    .argument('<file>', 'a CSV, TSV or .xlsx file')
    .option('--column <name>', 'which column (default: the only one with numbers)')
    .option('--from <column>', 'fit the time from this column of timestamps')
    .option('--to <column>', 'to this one')
    .option('--gaps <column>', 'fit the gaps between these timestamps, and show the arrivals by hour and weekday')
    .option('--where <column=value>', 'use only these rows; repeat it for other columns, or for other values', collect)
    .option('--by <column>', 'make a fit for each value of this column')
    .option(
      '--censored <column=value>',
      'in these rows the true value is greater than the one recorded; repeat it for others',
      collect,
    )
    .option('--unit <unit>', 'what times such as 1:05:20 are turned into', 'minutes')
    .option(...SHEET)
    .option(...HEADER)
    .option('--decimal <mark>', 'the decimal mark: . or ,')
    .option(
      '--dates <order>',
      'the order in a date such as 3/4/2031: dmy, mdy or ymd; or false if all times are of one day',
    )
    .option('--durations <form>', 'what 03:25 stands for: mm:ss or hh:mm')
    .option('--start <date>', 'the date or timestamp that is time 0')
    .option(...ZONE)
    .option('--totals <false>', 'false says that no row is a total or an average')
    .addOption(numberOption('--seed <number>', 'for the tests of fit', 1))
    .option('--out <dir>', 'write a report with plots, and the JSON')
    .option(...JSON_OUTPUT)
    .action(async (file, flags) => (await import('./commands/fit.js')).fit(file, flags));
}

function addDiscover(root: Command): void {
  root
    .command('discover')
    .description('write a model from an event log, which has a row for each step of each case')
    .argument('<log>', 'a CSV, TSV, .xlsx or XES file; it can be gzipped')
    .requiredOption('--out <dir>', 'the folder for model.ts, its data and a report')
    .option('--case <column>', 'which case a row is of (default: case)')
    .option('--activity <column>', 'what was done (default: activity)')
    .option('--resource <column>', 'who did it (default: resource)')
    .option('--began <column>', 'when the work began (default: start)')
    .option('--ended <column>', 'when it ended, or the only timestamp (default: end)')
    .option(...SHEET)
    .option(...HEADER)
    .option('--dates <order>', 'the order in a date such as 3/4/2031: dmy, mdy or ymd')
    .option(...ZONE)
    .option(...WORKERS)
    .addOption(numberOption('--seed <number>', 'for the check on the last fifth of the log', 1))
    .option(...JSON_OUTPUT)
    .action(async (file, flags) => (await import('./commands/discover.js')).discover(file, flags));
}

function addChecks(root: Command): void {
  const withLog = (name: string, description: string): Command =>
    root
      .command(name)
      .description(description)
      .argument('<model>', 'a .ts or .js file')
      .option(...START_DATE)
      .option(...DATA, collect)
      .option(...SCENARIO);
  const validate = withLog('validate', 'check a model against its observed log; exits with 1 if they differ')
    .option('--set <name=value>', "a parameter's value; repeat it for others", collect)
    .option(
      '--split <date|share>',
      'show the model only the rows before a date or a share such as 80%, and judge it on the rest',
    )
    .option('--tolerance <share>', `the gap that does not matter (default: ${100 * TOLERANCE}%)`)
    .option('--runs <count>', `how many times the model imitates the log (default: ${VALIDATION_RUNS})`);
  asExperiment(validate, TIMEOUTS.model).action(async (file, flags) =>
    (await import('./commands/validate.js')).validate(file, flags),
  );
  const calibrate = withLog('calibrate', 'find the inputs with which a model matches some figures, or its observed log')
    .option('--set <name=range>', 'an input to find, such as patience=1..20; repeat it for others', collect)
    .option('--match <measure=value>', 'a figure to match; repeat it for others (default: the observed log)', collect)
    .addOption(numberOption('--budget <runs>', 'the runs in all', CALIBRATION_BUDGET));
  asExperiment(calibrate, TIMEOUTS.model).action(async (file, flags) =>
    (await import('./commands/calibrate.js')).calibrate(file, flags),
  );
}

function addModelCommands(root: Command): void {
  const run = withModel(root.command('run').description('run a model of your own, with replications and sweeps'))
    .option(...SCENARIO)
    .option(...COMMON_SEEDS)
    .option('--runs <count>', `runs for each setting (default: ${MODEL_RUNS}, or 1 with --trace, --log or --view)`)
    .option('--trace', 'print what happens, a line an event')
    .option('--resampled <sample>', 'use one bootstrap sample of the data, as the replay commands of sensitivity do')
    .option(...LOG)
    .option(...VIEW);
  asExperiment(withPrecision(run, 'a figure'), TIMEOUTS.model).action(async (file, flags) =>
    (await import('./commands/run.js')).run(file, flags),
  );
  const compare = withModel(
    root.command('compare').description("compare a model's scenarios, or --set values, on common seeds"),
  )
    .option(
      '--scenario <name>',
      'a scenario to include; repeat it for others (default: all, unless --set lists values)',
      collect,
    )
    .option('--baseline <name|name=value>', 'what the others are compared with (default: the first)')
    .option('--runs <count>', `runs for each scenario (default: ${MODEL_RUNS})`);
  asExperiment(withPrecision(compare, 'a difference'), TIMEOUTS.model).action(async (file, flags) =>
    (await import('./commands/compare.js')).compare(file, flags),
  );
  const optimise = withModel(
    root.command('optimise').alias('optimize').description('find the best setting within --set ranges'),
  )
    .option(...SCENARIO)
    .option('--from <scenario>', 'a scenario to start the search from, such as the present rota')
    .option('--minimise <name>', 'the measure or parameter to make least')
    .option('--maximise <name>', 'the measure or parameter to make greatest')
    .addOption(new Option('--minimize <name>').hideHelp())
    .addOption(new Option('--maximize <name>').hideHelp())
    .option('--require <limit>', "a limit on a mean, in quotes, such as 'served>=85%'; repeat it for others", collect)
    .addOption(numberOption('--budget <runs>', 'the most runs in all', SEARCH_BUDGET));
  asExperiment(optimise, TIMEOUTS.model).action(async (file, flags) =>
    (await import('./commands/optimise.js')).optimise(file, flags),
  );
  const sensitivity = root
    .command('sensitivity')
    .description('find which inputs matter, and how much the data leaves in doubt')
    .argument('<model>', 'a .ts or .js file')
    .option(
      '--vary <name=how>',
      'an input to move, by 10% or as low..high; repeat it for others (default: every number, by 10%)',
      collect,
    )
    .option(
      '--resample <data[:column]>',
      "bootstrap a data file's days (its rows, if it has no dates), or the groups of a column; repeat it for others",
      collect,
    )
    .option('--set <name=value>', 'a value for the baseline; repeat it for others', collect)
    .option(...START_DATE)
    .option(...DATA, collect)
    .option(...SCENARIO)
    .option('--runs <count>', `runs at each value (default: ${MODEL_RUNS})`);
  asExperiment(sensitivity, TIMEOUTS.model).action(async (file, flags) =>
    (await import('./commands/sensitivity.js')).sensitivity(file, flags),
  );
  addChecks(root);
  root
    .command('app')
    .description('open a model as a page, on which anyone can try it')
    .argument('<model>', 'a .ts or .js file; the page follows each save')
    .option(...EXPORT)
    .addOption(numberOption('--runs <count>', 'the number of runs that the page starts with', MODEL_RUNS))
    .addOption(numberOption('--seed <number>', 'the seed that it starts with', 1))
    .addOption(numberOption('--timeout <seconds>', 'and the longest that one run may take', PAGE_TIMEOUT))
    .action(async (file, flags) => (await import('./commands/app.js')).app(file, flags));
  addFit(root);
  addDiscover(root);
}

/** A flag that takes a value either adds up when it is repeated, or is refused. */
function refuseRepeats(command: Command): void {
  for (const option of command.options.filter(({ required, parseArg }) => required && parseArg !== collect)) {
    let given = false;
    command.on(`option:${option.name()}`, () => {
      if (given) command.error(`error: ${option.long} can be given only once`);
      given = true;
    });
  }
  command.commands.forEach(refuseRepeats);
}

/** The commands and their flags. Each command's code is loaded only when it runs, to start quickly. */
export function program(): Command {
  const root = new Command('sandtable')
    .description('Discrete-event simulation: a war game, zombies, and models of your own')
    .version(VERSION)
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(notice).join('\n')) })
    .exitOverride();
  root
    .command('repl')
    .description('a Node prompt with the library loaded: try WarGame.begin()')
    .action(async () => (await import('./commands/repl.js')).repl());
  addWar(root.command('war').description('the war game'));
  addZombies(root.command('zombies').description('plants against zombies'));
  addModelCommands(root);
  root
    .command('view')
    .description('replay a log in the browser')
    .argument('[log]', 'an event log (default: a page that opens one, or plays a new game)')
    .option(...EXPORT)
    .action(async (file, flags) => (await import('./commands/view.js')).view(file, flags));
  root
    .command('worker')
    .description('lend this machine to experiments that run with --queue')
    .argument(
      '[files...]',
      'the strategy and model files, and folders of submissions, that it may run, besides the bundled ones',
    )
    .requiredOption('--queue <url>', 'the redis:// URL that the experiments use')
    .option(...WORKERS)
    .action(async (files, flags) => (await import('./commands/worker.js')).worker(files, flags));
  refuseRepeats(root);
  return root;
}
