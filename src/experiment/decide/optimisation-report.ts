import { counted, grouped, show } from '../../input/show.js';
import { labelOf, labelWarnings } from '../../model/labels.js';
import { type Setting, valueText } from '../../model/parameters.js';
import { type ModelSource, modelReplay, modelView } from '../model-source.js';
import { differenceText, measureText } from '../report/figures.js';
import type { Block, Table } from '../report/report.js';
import { sweepWarnings } from '../report/sweep-warnings.js';
import { isShare, measureOf, type SettingSummary, type Summary } from '../summary.js';
import type { OptimisationResult } from './optimisation.js';
import type { Criterion } from './problem.js';
import { type Space, varyingIn } from './space.js';

const SHOWN_RIVALS = 10;
const SURPRISE =
  "The winner's fresh runs were far worse than those that chose it, so a rare event matters here; raise --budget.";
const LUCKY_RIVALS =
  'Among many settings, some look good by luck. So a rival needs more than its own interval to be shown to meet a requirement.';

/** Everything that the report needs to know about a finished optimisation. */
export interface Facts {
  readonly file: ModelSource;
  readonly timeout: number;
  readonly result: Omit<OptimisationResult, 'warnings'>;
  readonly criteria: readonly Criterion[];
  readonly space: Space;
  /** The requirements that the chosen setting missed on fresh seeds, so that there is no winner. */
  readonly missed: readonly Criterion[];
  /** Whether the winner's fresh runs were so much worse than its earlier ones that another setting may be better. */
  readonly surprised: boolean;
  /** Whether the selection finished within the budget. */
  readonly finished: boolean;
  /** Whether some of the winner's runs failed or had no value. */
  readonly patchy: boolean;
  /** Whether the model drew no random number, so that each setting was run once. */
  readonly isExact: boolean;
  /** How many settings had too few runs with values to be judged. */
  readonly unusable: number;
  /** Summaries of the runs that chose the winner, and of its runs on fresh seeds. */
  readonly winner: Summary | undefined;
  readonly fresh: Summary | undefined;
  readonly tried: readonly Summary[];
  /** Every task's summary: those in `tried`, and the further ones of settings that ran on several sets of seeds. */
  readonly all: readonly Summary[];
  /** Where the search began, if the scenario named by `from` lies outside the ranges. */
  readonly movedStart: Setting | undefined;
  /** The settings that gave figures, the most promising first. */
  readonly order: readonly Summary[];
}

const label = ({ file }: Facts, name: string): string => labelOf(file.outline, name);
/** A criterion, in the model's words. */
const wordsOf = (facts: Facts, { name, text }: Criterion): string => text(label(facts, name));
const nameOf = (facts: Facts, setting: Setting): string =>
  varyingIn(facts.space)
    .map((name) => `${label(facts, name)} ${valueText(setting[name])}`)
    .join(', ');
const needsOf = (facts: Facts): string =>
  facts.criteria
    .slice(1)
    .map((one) => wordsOf(facts, one))
    .join(' and ');

/** The names of the criteria that are measures, as opposed to parameters. */
function measuresOf({ criteria, tried }: Facts): string[] {
  return [...new Set(criteria.map(({ name }) => name))].filter((name) =>
    tried.some((summary) => measureOf(summary, name)),
  );
}

function figuresOf(facts: Facts, summary: SettingSummary): string {
  return measuresOf(facts)
    .map((name) => `${label(facts, name)} ${measureText(measureOf(summary, name), summary.runs)}`)
    .join(', ');
}

function noWinner(facts: Facts): string[] {
  const {
    result,
    order: [nearest],
    criteria,
  } = facts;
  if (nearest === undefined && facts.unusable > 0)
    return ['No setting that was tried can be judged: most of its runs failed or had no value.'];
  if (nearest === undefined) return [`No setting meets ${needsOf(facts)}.`];
  const percents = criteria.filter(({ name, limit }) => limit > 1 && isShare(measureOf(nearest, name)));
  const scope = result.searched ? `Of ${counted(result.tried, 'setting')} tried, none` : 'No setting';
  return [
    result.verdict === 'infeasible'
      ? `${scope} meets ${needsOf(facts)}.`
      : `${scope} ${result.searched ? 'was' : 'could be'} shown to meet ${needsOf(facts)}${facts.missed.length > 0 ? ': the likeliest missed on fresh seeds' : ' within the budget'}.`,
    `The nearest is ${nameOf(facts, nearest.setting)}, with ${figuresOf(facts, nearest)} in ${counted(nearest.runs, 'run')}.`,
    ...percents.map(({ name, limit }) => `A share such as ${name} is at most 1; did you mean ${limit}%?`),
  ];
}

function sureness({ result, surprised, finished, patchy, isExact }: Facts): string[] {
  const level = isExact ? '' : ', at 95%';
  const { verdict, rivalCount, searched, tried, settingCount } = result;
  const others = counted(rivalCount, 'other setting');
  const doubts = [
    surprised && SURPRISE,
    patchy && 'Some of its runs failed or had no value, and leaving those out may be why it won.',
    !finished && rivalCount > 0 && `The budget was too small to rule out ${others}.`,
    verdict === 'tied' && `${others} ${rivalCount > 1 ? 'are' : 'is'} just as good.`,
    verdict === 'clear' &&
      (searched
        ? `It beats its neighbours and the other finalists${level}.`
        : `Every other setting is ruled out${level}.`),
    searched &&
      tried < settingCount &&
      `The search tried ${grouped(tried)} of the ${settingCount < 1e15 ? grouped(settingCount) : settingCount.toPrecision(2)} settings, so a better one may lie elsewhere.`,
  ];
  return doubts.filter((doubt) => typeof doubt === 'string');
}

/** A sentence on how the starting scenario performs on the winner's fresh seeds. */
function originSentences(facts: Facts): string[] {
  const { from } = facts.result;
  const figures = from && figuresOf(facts, from);
  if (from === undefined) return [];
  return [
    `The scenario ${show(from.scenario)} is ${nameOf(facts, from.setting)}${figures ? `, and has ${figures}` : ''}.`,
  ];
}

function answer(facts: Facts): string[] {
  const { fresh, winner, criteria, result } = facts;
  if (fresh === undefined || winner === undefined) return noWinner(facts);
  const [aim, figures] = [
    `the ${wordsOf(facts, criteria[0])}${criteria.length > 1 ? ` with ${needsOf(facts)}` : ''}`,
    figuresOf(facts, fresh),
  ];
  const isTotal = Array.isArray(fresh.setting[criteria[0].name]) && !measureOf(fresh, criteria[0].name);
  const total = isTotal && (({ objective }: { objective: number | null }): string => String(objective));
  return [
    `For ${aim}, the best setting${result.verdict === 'undecided' ? ' so far' : ''} is ${nameOf(facts, fresh.setting)}.`,
    ...(total
      ? [
          `Its total is ${total(result)}${result.from ? `, against ${total(result.from)} for ${show(result.from.scenario)}` : ''}.`,
        ]
      : []),
    ...(figures ? [`${facts.isExact ? 'It' : `On ${counted(fresh.runs, 'fresh seed')} it`} has ${figures}.`] : []),
    ...(!facts.isExact && criteria.slice(1).some(({ name }) => measureOf(fresh, name))
      ? [
          `It was shown to meet the requirements in ${counted(winner.runs, 'earlier run')}, with ${figuresOf(facts, winner)}.`,
        ]
      : []),
    ...originSentences(facts),
    ...sureness(facts),
  ];
}

function rivalTable(facts: Facts): Table {
  const { result, space, criteria } = facts;
  const [varying, measures] = [varyingIn(space), measuresOf(facts)];
  const heading = (name: string): string => label(facts, name);
  return {
    columns: [
      ...varying.map(heading),
      'Runs',
      ...measures.map(heading),
      ...(result.best ? [`${heading(criteria[0].name)} less the winner's`] : []),
    ],
    rows: result.rivals
      .slice(0, SHOWN_RIVALS)
      .map(({ setting, runs, measures: own, difference }) => [
        ...varying.map((name) => valueText(setting[name])),
        grouped(runs),
        ...measures.map((name) => measureText(own[name], runs)),
        ...(result.best
          ? [difference ? differenceText(difference.mean, difference.interval, isShare(own[criteria[0].name])) : '–']
          : []),
      ]),
    words: [],
  };
}

export function optimisationBlocks(facts: Facts): Block[] {
  const { file, timeout, result, fresh, tried, order } = facts;
  const view = modelView(file, [...new Set([...order, ...tried])], timeout, {
    winner: facts.winner,
    limits: (measure) =>
      facts.criteria
        .slice(1)
        .filter(({ name }) => name === measure)
        .map((one) => ({ value: one.limit, sign: one.sign, text: wordsOf(facts, one) })),
  }).only(measuresOf(facts));
  const shown = result.rivalCount > SHOWN_RIVALS ? `The likeliest ${SHOWN_RIVALS} rivals` : 'Rivals';
  const luckyRivals: Block[] = fresh && facts.criteria.length > 1 && !facts.isExact ? [{ text: LUCKY_RIVALS }] : [];
  const winner: Block[] = fresh
    ? [
        { heading: facts.isExact ? 'The winner' : 'The winner, on fresh seeds' },
        ...modelView(file, [fresh], timeout).figures(),
        ...modelView(file, [fresh], timeout).notes(),
        { label: 'To replay its first run:', command: modelReplay(file, fresh.setting, fresh.firstSeed, timeout) },
      ]
    : [];
  return [
    { answer: answer(facts) },
    {
      text: `${grouped(result.runs)} runs of a budget of ${grouped(result.budget)}, over ${counted(result.tried, 'setting')}${facts.isExact ? '' : ' on common seeds'}${view.fixed()}. Seed ${result.seed}. ${facts.isExact ? 'The model draws no random number, so each setting needs only one run.' : 'Intervals are at 95%.'}`,
    },
    ...winner,
    ...(result.rivalCount > 0
      ? [{ heading: `${shown}, which could not be ruled out` }, { table: rivalTable(facts) }, ...luckyRivals]
      : []),
    { heading: 'The settings that were tried', pageOnly: true },
    {
      text: 'These figures are from the runs that chose the winner, and so flatter it. A setting that was dropped early has few runs.',
      pageOnly: true,
    },
    ...view.charts(),
    { table: view.table(), details: 'every setting that was tried' },
  ];
}

export function optimisationWarnings(facts: Facts): string[] {
  const { result, all, missed, movedStart } = facts;
  const unjudged = facts.unusable;
  return [
    ...(!facts.finished
      ? [`The budget of ${grouped(result.budget)} runs was too small to settle this; raise --budget.`]
      : []),
    ...(movedStart
      ? [`The scenario to start from lies outside the ranges, so the search began at ${nameOf(facts, movedStart)}.`]
      : []),
    ...missed.map((one) => `On fresh seeds, the setting that was chosen misses ${wordsOf(facts, one)}.`),
    ...(facts.surprised ? [SURPRISE] : []),
    ...(result.verdict === 'infeasible' ? [noWinner(facts)[0]] : []),
    ...(unjudged > 0 && facts.order.length > 0
      ? [`${counted(unjudged, 'setting')} could not win, because most runs failed or had no value.`]
      : []),
    ...sweepWarnings(all, ({ setting }) => nameOf(facts, setting)),
    ...labelWarnings(
      facts.file.outline,
      all.flatMap(({ measures }) => Object.keys(measures)),
    ),
  ];
}
