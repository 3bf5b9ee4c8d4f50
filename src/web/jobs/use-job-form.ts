import type { Forecast, Game, Job } from '../api/types.ts';
import type { Reply } from '../api/use-reply.ts';
import type { Request } from '../forms/form.tsx';
import { type Bind, useForm } from '../forms/use-form.ts';
import { askedBudget, type Draft, firstGoal, firstSettings, jobRequest, type SettingKey } from './draft.ts';
import { ampleBudget, useForecast } from './forecast.tsx';
import { type GoalKey, hasThresholds, unitOf } from './goal-fields.tsx';
import { isDone, isFirstRun } from './state.ts';

interface JobFormState {
  draft: Draft;
  bind: Bind<keyof Draft>;
  request: Request;
  /** What the tolerance needs, whatever the budget. Without a tolerance, what the budget allows. */
  forecast: Reply<Forecast>;
}

/** Half the tolerance costs up to this many times the queries. It stands in for a need that is not known. */
const HALVING_COST = 4;

/**
 * A job that was interrupted goes on with the budget that was asked for. One that has used it up, or is tightened,
 * gets a budget that can meet the `need` of its tolerance.
 */
function proposedBudget(old: Job | undefined, hasTolerance: boolean, need?: Forecast): number | undefined {
  const asked = old && askedBudget(old);
  if (!old || asked === undefined) return undefined;
  const wasInterrupted = !isDone(old) && (isFirstRun(old) || old.status !== 'exhausted');
  if (wasInterrupted || !hasTolerance) return asked;
  const ample = need && ampleBudget(need);
  return Math.max(asked, ample ?? HALVING_COST * asked);
}

/** The form of a job. What it proposes follows from what is chosen: the tolerance from the goal, the budget from both. */
export function useJobForm(game: Game, old?: Job): JobFormState {
  const goal = useForm(firstGoal(game, old));
  const settings = useForm(firstSettings(game, goal.draft, old));
  const hasTolerance = hasThresholds(goal.draft) || settings.draft.epsilon.trim() !== '';
  const need = useForecast(jobRequest(game, { ...goal.draft, ...settings.draft, maxQueries: '' }, old));
  const budget = useForm({ maxQueries: String(proposedBudget(old, hasTolerance, need.data) ?? '') });
  const draft = { ...goal.draft, ...settings.draft, ...budget.draft };
  const request = jobRequest(game, draft, old);
  // A tolerance that is out of reach is refused without a budget, and may be tried with one.
  const budgetDecides = draft.maxQueries.trim() !== '' && (!hasTolerance || need.error !== undefined);
  const capped = useForecast(budgetDecides ? request : undefined);

  function changeGoal(key: GoalKey, value: string): void {
    goal.update({ [key]: value });
    const keepsUnit = unitOf(game, { ...goal.draft, [key]: value }).name === unitOf(game, goal.draft).name;
    if (hasTolerance && !keepsUnit) settings.update({ epsilon: undefined });
  }
  const bind: Bind<keyof Draft> = (key) => {
    if (key === 'maxQueries') return budget.bind(key);
    if (key in settings.draft) return settings.bind(key as SettingKey);
    return { value: draft[key], onChange: (value) => changeGoal(key as GoalKey, value) };
  };
  return { draft, bind, request, forecast: budgetDecides ? capped : need };
}
