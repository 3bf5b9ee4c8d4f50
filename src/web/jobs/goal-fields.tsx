import type { VNode } from 'preact';
import type { Game, GoalType } from '../api/types.ts';
import { Select, TextField } from '../forms/fields.tsx';
import { type FormReader, POSITIVE, wholeFrom } from '../forms/reader.ts';
import type { Bind } from '../forms/use-form.ts';
import { CONCEPTS, outcomeNamesOf, WELFARE_MEASURES } from '../text/goals.ts';

export type GoalKey = 'goal' | 'player' | 'rho' | 'extreme' | 'top' | 'metric' | 'concept' | 'tolerance';

type GoalDraft = Record<GoalKey, string>;

interface GoalForm {
  /** Whether a new job of this game is offered the goal. By default it is. */
  offered?(game: Game): boolean;
  fields?(bind: Bind<GoalKey>, game: Game): VNode;
  /** The goal's own fields in the request. */
  read?(draft: GoalDraft, read: FormReader, game: Game): object;
}

const EXTREMES = [
  ['max', 'The highest'],
  ['min', 'The lowest'],
] as const;

function playerField(bind: Bind<GoalKey>, { players }: Game): VNode {
  return (
    <Select label="Player" field="goal.player" {...bind('player')} options={players.map(({ name }) => [name, name])} />
  );
}

/** What the form of a job asks about each goal. */
const forms: Record<GoalType, GoalForm> = {
  utilities: {},
  'pure-equilibria': {},
  equilibrium: {},
  correlated: {},
  'coarse-correlated': {},
  // It takes a mix, which the form cannot enter. A job that has one can be continued.
  regret: { offered: () => false },
  maximin: { fields: playerField, read: ({ player }) => ({ player }) },
  ranking: {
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
  'best-design': {
    offered: ({ designs }) => designs !== undefined,
    fields: (bind, game) => (
      <>
        <Select
          label="Judge designs by"
          field="goal.metric"
          {...bind('metric')}
          options={outcomeNamesOf(game).map((name) => [name, name])}
        />
        <Select<string> label="Look for" {...bind('extreme')} options={EXTREMES} />
        <Select<string> label="Over" {...bind('concept')} options={CONCEPTS} />
        <TextField
          label="Regret too small to matter"
          field="goal.tolerance"
          placeholder={game.range && 'a thousandth of the range'}
          {...bind('tolerance')}
        />
      </>
    ),
    read: ({ metric, extreme, concept, tolerance }, read) => ({
      metric,
      extreme,
      concept,
      tolerance: read.number('goal.tolerance', tolerance, POSITIVE),
    }),
  },
  welfare: {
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
  return Object.hasOwn(forms, type) ? forms[type as keyof typeof forms] : {};
}

export function isOffered(type: string, game: Game): boolean {
  return formOf(type).offered?.(game) ?? true;
}

/** A goal as the form holds it. */
export function goalDraft(game: Game, goal: { type: GoalType } & Partial<Record<GoalKey, unknown>>): GoalDraft {
  return {
    goal: goal.type,
    player: String(goal.player ?? game.players[0].name),
    rho: String(goal.rho ?? 1),
    top: String(goal.top ?? ''),
    metric: String(goal.metric ?? outcomeNamesOf(game)[0]),
    concept: String(goal.concept ?? 'pure'),
    tolerance: String(goal.tolerance ?? ''),
    extreme: String(goal.extreme ?? 'max'),
  };
}

/** The metric in whose units the tolerance is, unless it is in payoffs. */
export function measuredMetric({ metrics }: Game, { goal, metric }: GoalDraft): Game['metrics'][number] | undefined {
  return goal === 'best-design' ? metrics.find(({ name }) => name === metric) : undefined;
}

export function readGoal(read: FormReader, draft: GoalDraft, game: Game): object {
  return { type: draft.goal, ...formOf(draft.goal).read?.(draft, read, game) };
}

export function GoalFields({ bind, game }: { bind: Bind<GoalKey>; game: Game }): VNode | null {
  const fields = formOf(bind('goal').value).fields?.(bind, game);
  return fields ? <div class="fields">{fields}</div> : null;
}
