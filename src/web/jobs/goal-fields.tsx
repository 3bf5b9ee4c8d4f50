import type { VNode } from 'preact';
import { hasBox } from '../../game/box.ts';
import { seatCount } from '../../game/game.ts';
import type { Game, GoalType } from '../api/types.ts';
import { named, Select, TextField } from '../forms/fields.tsx';
import { CHANCE, type FormReader, POSITIVE, wholeFrom } from '../forms/reader.ts';
import type { Bind } from '../forms/use-form.ts';
import { fitsTable, hasEquilibria } from '../text/games.ts';
import { CONCEPTS, hasOutcomes, outcomeNamesOf, WELFARE_MEASURES } from '../text/goals.ts';

export type GoalKey =
  | 'goal'
  | 'player'
  | 'rho'
  | 'extreme'
  | 'top'
  | 'metric'
  | 'concept'
  | 'tolerance'
  | 'challenger'
  | 'champion'
  | 'eloLow'
  | 'eloHigh'
  | 'untested';

export type GoalDraft = Record<GoalKey, string>;

/** An algorithm of the API. The empty name leaves the choice to the service. */
export type Method = '' | 'psp' | 'global' | 'no-regret';

interface GoalForm {
  /** Whether a simulated game can run the goal. */
  offered(game: Game): boolean;
  /** The methods that a user may name for it. By default, those that fill a table. */
  methods?: Method[];
  fields?(bind: Bind<GoalKey>, game: Game): VNode | false;
  /** The goal's own fields in the request. */
  read?(draft: GoalDraft, read: FormReader, game: Game): object;
}

const TABLE_METHODS: Method[] = ['psp', 'global'];

/** A goal that is met by testing one play, which needs no table. */
const CERTIFIED: GoalForm = { offered: () => true, methods: [...TABLE_METHODS, 'no-regret'] };

/** The only goals of a game with an interval or a box, and of one with distinct seats. */
const FOR_BOXES = ['equilibrium', 'best-design'];
const FOR_DISTINCT = ['utilities', 'ranking', 'challenge'];

const EXTREMES = [
  ['max', 'The highest'],
  ['min', 'The lowest'],
] as const;

function playerField(bind: Bind<GoalKey>, { players }: Game): VNode {
  return (
    <Select label="Player" field="goal.player" {...bind('player')} options={named(players.map(({ name }) => name))} />
  );
}

function untestedField(bind: Bind<GoalKey>, { players }: Game): VNode | false {
  return (
    players.some(hasBox) && (
      <TextField
        label="Share that may stay untested"
        field="goal.untested"
        placeholder="0.05"
        hint="Less than this share of an interval or a box may gain more than the regret. A smaller one costs more."
        {...bind('untested')}
      />
    )
  );
}

function readUntested({ untested }: GoalDraft, read: FormReader): object {
  return { untested: read.number('goal.untested', untested, CHANCE) };
}

const CONCEPT_HINTS: Record<string, string> = {
  found: 'Each design is searched for one equilibrium, and may have others. This costs least.',
  pure: 'Every one in which each player keeps to one strategy. Mixed ones count only where there is none.',
  correlated: 'Pure, mixed and correlated ones. No design wins if that depends on which is played.',
};

function designFields(bind: Bind<GoalKey>, game: Game): VNode {
  const concept = bind('concept');
  return (
    <>
      <Select label="Judge designs by" field="goal.metric" {...bind('metric')} options={named(outcomeNamesOf(game))} />
      <Select<string> label="Look for" {...bind('extreme')} options={EXTREMES} />
      <Select
        label="Judge them at"
        field="goal.concept"
        hint={CONCEPT_HINTS[concept.value]}
        {...concept}
        options={Object.entries(CONCEPTS).filter(([key]) => key === 'found' || fitsTable(game))}
      />
      <TextField
        label="Regret too small to matter"
        field="goal.tolerance"
        placeholder="optional"
        hint="A play counts as an equilibrium if no player can gain more than this payoff."
        {...bind('tolerance')}
      />
      {untestedField(bind, game)}
    </>
  );
}

/** The strategies that every player has, so that they can meet in either seating. */
function contenders({ players }: Game): string[] {
  const others = new Set(players.at(-1)?.strategies);
  return players[0].strategies.filter((name) => others.has(name));
}

function challengeFields(bind: Bind<GoalKey>, game: Game): VNode {
  const options = named(contenders(game));
  return (
    <>
      <Select label="Challenger" field="goal.challenger" {...bind('challenger')} options={options} />
      <Select label="Champion" field="goal.champion" {...bind('champion')} options={options} />
      {game.range && game.constantSum !== undefined && (
        <>
          <TextField
            label="To pass, lead by more than (Elo)"
            field="goal.elo[0]"
            placeholder="optional"
            hint="Two thresholds in Elo, such as 0 and 10, take the place of ε."
            {...bind('eloLow')}
          />
          <TextField
            label="To fail, lead by less than (Elo)"
            field="goal.elo[1]"
            placeholder="optional"
            hint="Between the two, either verdict may be given."
            {...bind('eloHigh')}
          />
        </>
      )}
    </>
  );
}

/** What the form of a job asks about each goal. */
const forms: Record<GoalType, GoalForm> = {
  utilities: { offered: fitsTable },
  'pure-equilibria': { offered: fitsTable },
  equilibrium: {
    ...CERTIFIED,
    fields: untestedField,
    read: readUntested,
  },
  correlated: CERTIFIED,
  'coarse-correlated': CERTIFIED,
  // It takes a mix, which the form cannot enter. A job that has one can be continued.
  regret: { ...CERTIFIED, offered: () => false },
  maximin: { offered: fitsTable, fields: playerField, read: ({ player }) => ({ player }) },
  ranking: {
    offered: ({ players }) => players.some(({ strategies }) => strategies.length > 1),
    fields: (bind, game) => (
      <>
        <TextField
          label="How many of the best"
          field="goal.top"
          placeholder="the whole order"
          hint="Finding only the best one costs least."
          {...bind('top')}
        />
        {game.players.length > 1 && playerField(bind, game)}
      </>
    ),
    read: ({ top, player }, read) => ({ player, top: read.number('goal.top', top, wholeFrom(1)) }),
  },
  challenge: {
    offered: (game) => seatCount(game.players) === 2 && contenders(game).length > 1,
    methods: [],
    fields: challengeFields,
    read: ({ challenger, champion, eloLow, eloHigh }, read) => ({
      challenger,
      champion,
      elo: read.range('goal.elo', eloLow, eloHigh),
    }),
  },
  'best-design': {
    offered: (game) => game.designs !== undefined && hasOutcomes(game),
    methods: [],
    fields: designFields,
    read: (draft, read) => ({
      metric: draft.metric,
      extreme: draft.extreme,
      concept: draft.concept,
      tolerance: read.number('goal.tolerance', draft.tolerance, POSITIVE),
      ...readUntested(draft, read),
    }),
  },
  welfare: {
    offered: fitsTable,
    fields(bind) {
      const { value } = bind('rho');
      const own = WELFARE_MEASURES.some(([rho]) => rho === value)
        ? []
        : [[value, `The power mean with ρ = ${value}`] as const];
      return (
        <>
          <Select<string>
            label="Measure welfare by"
            field="goal.rho"
            hint={`The power mean with rho = ${value}.`}
            {...bind('rho')}
            options={[...WELFARE_MEASURES, ...own]}
          />
          <Select<string> label="Look for" {...bind('extreme')} options={EXTREMES} />
        </>
      );
    },
    read: ({ rho, extreme }) => ({ rho, extreme }),
  },
};

function formOf(type: string): GoalForm {
  return Object.hasOwn(forms, type) ? forms[type as keyof typeof forms] : { offered: () => false };
}

/** The methods with which this game can meet the goal. The first is the default. Only learners run without a simulator. */
export function methodsFor(game: Game, type: string): Method[] {
  const { methods = TABLE_METHODS } = formOf(type);
  if (game.kind !== 'simulated') return methods.filter((method) => method === 'no-regret');
  if (game.players.some(hasBox)) return [''];
  return ['', ...methods.filter((method) => fitsTable(game) || !TABLE_METHODS.includes(method))];
}

export function isOffered(type: string, game: Game): boolean {
  if (game.players.some(hasBox) && !FOR_BOXES.includes(type)) return false;
  if (!hasEquilibria(game) && !FOR_DISTINCT.includes(type)) return false;
  return formOf(type).offered(game) && methodsFor(game, type).length > 0;
}

/** A goal as the form holds it. */
export function goalDraft(
  game: Game,
  goal: { type: GoalType } & Partial<Record<GoalKey, unknown>> & { elo?: number[] },
): GoalDraft {
  return {
    goal: goal.type,
    player: String(goal.player ?? game.players[0].name),
    rho: String(goal.rho ?? 1),
    top: String(goal.top ?? ''),
    metric: String(goal.metric ?? outcomeNamesOf(game)[0]),
    concept: String(goal.concept ?? 'found'),
    tolerance: String(goal.tolerance ?? ''),
    extreme: String(goal.extreme ?? 'max'),
    challenger: String(goal.challenger ?? contenders(game).at(-1) ?? ''),
    champion: String(goal.champion ?? contenders(game)[0] ?? ''),
    eloLow: String(goal.elo?.[0] ?? ''),
    eloHigh: String(goal.elo?.[1] ?? ''),
    untested: String(goal.untested ?? ''),
  };
}

/** True if the goal has thresholds of its own in place of a tolerance. */
export function hasThresholds({ goal, eloLow, eloHigh }: GoalDraft): boolean {
  return goal === 'challenge' && (eloLow + eloHigh).trim() !== '';
}

/** What a goal's tolerance is measured in. */
export function unitOf(game: Game, { goal, metric }: GoalDraft): Game['metrics'][number] {
  const measured = goal === 'best-design' ? game.metrics.find(({ name }) => name === metric) : undefined;
  return measured ?? { name: 'payoffs', range: game.range };
}

export function readGoal(read: FormReader, draft: GoalDraft, game: Game): object {
  return { type: draft.goal, ...formOf(draft.goal).read?.(draft, read, game) };
}

export function GoalFields({ bind, game }: { bind: Bind<GoalKey>; game: Game }): VNode | null {
  const fields = formOf(bind('goal').value).fields?.(bind, game);
  return fields ? <div class="fields">{fields}</div> : null;
}
