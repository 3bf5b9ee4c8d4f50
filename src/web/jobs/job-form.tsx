import type { VNode } from 'preact';
import type { Game, GoalListing, Job, Page } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { Choices, Select, TextField } from '../forms/fields.tsx';
import { Form } from '../forms/form.tsx';
import { isEditable } from '../games/draft.ts';
import { go, href, withParams } from '../route.ts';
import { exact } from '../text/numbers.ts';
import { boundsFor, lacksRange } from './draft.ts';
import { FirstRun } from './first-run.tsx';
import { Cost } from './forecast.tsx';
import { GoalFields, hasThresholds, isOffered, type Method, methodsFor, unitOf } from './goal-fields.tsx';
import { canBuildOn } from './state.ts';
import { useJobForm } from './use-job-form.ts';

const SAMPLES = [
  ['keep', 'Take them over', 'The new job pays only for new samples.'],
  ['afresh', 'Start afresh', 'The new job starts without samples.'],
] as const;

const VOUCH = [
  'vouch',
  'Take them over on my word',
  'Seeds give other answers now, but the simulator plays the same game. If it does not, the bounds are wrong.',
] as const;

const METHODS: Record<Method, string> = {
  '': 'The best for the goal',
  psp: 'Adaptive: sample where it is needed (psp)',
  global: 'Even: sample every profile alike (global)',
  'no-regret': 'Learners: build no table (no-regret)',
};

const BOUNDS: Record<Job['bound'], string> = {
  betting: 'Betting: the tightest guarantee',
  bennett: 'Bennett',
  hoeffding: 'Hoeffding',
  normal: 'Normal: approximate, needs no range',
};

const APPROXIMATE = [
  ['normal', 'Accept approximate bounds', 'They assume normal errors, and can be wrong if rare payoffs matter.'],
] as const;

/** Starts a job on `game`, or continues `old`. */
export function JobForm({ game, old }: { game: Game; old?: Job }): VNode {
  const { draft, bind, request, forecast } = useJobForm(game, old);
  const keeps = old !== undefined && draft.samples !== 'afresh';
  const methods = methodsFor(game, draft.goal);
  const listed = useReply<Page<GoalListing>>({ path: 'goals' }).data?.items ?? [];
  const goals = listed.filter(({ type }) => type === old?.goal.type || isOffered(type, game));
  const { name: unit, range } = unitOf(game, draft);
  const span = range ? ` (from ${exact(range[0])} to ${exact(range[1])})` : '';
  return (
    <Form<Job> {...request} submit="Start the job" onDone={({ id }) => go(href('jobs', id))}>
      {old && canBuildOn(old) && (
        <Choices<string>
          label="The samples so far"
          field="continueFrom"
          {...bind('samples')}
          options={old.error?.remedy === 'assume-unchanged' ? [...SAMPLES, VOUCH] : SAMPLES}
        />
      )}
      <Choices
        label="What do you want to know?"
        field="goal.type"
        {...bind('goal')}
        options={goals.map(({ type, title, hint }) => [type, title, hint])}
      />
      <GoalFields bind={bind} game={game} />
      <div class="fields">
        {!hasThresholds(draft) && (
          <TextField
            label="Tolerance ε"
            field="epsilon"
            placeholder="the least that the budget buys"
            hint={`How far off the answer may be, in ${unit}${span}. Half of it costs up to four times the queries. Clear it to spend the whole budget.`}
            {...bind('epsilon')}
          />
        )}
        <TextField
          label="Budget of queries"
          field="maxQueries"
          placeholder="no limit"
          hint="The job stops here at the latest, and says which tolerance it has reached."
          {...bind('maxQueries')}
        />
      </div>
      {lacksRange(game) && (
        <div class="stack tight">
          <Choices<string>
            label="This game lacks a range, so nothing can be guaranteed"
            field="bound"
            {...bind('bound')}
            options={APPROXIMATE}
          />
          {isEditable(game) && (
            <a href={withParams(href('games', game.id, 'edit'), { samples: 'afresh' })}>
              Or edit the game, and give it a range
            </a>
          )}
        </div>
      )}
      <details>
        <summary>More settings</summary>
        <div class="fields">
          <TextField label="Name" field="name" placeholder="optional" {...bind('name')} />
          <TextField
            label="Chance of error δ"
            field="delta"
            hint="0.05 makes the answer 95% sure. Being surer costs little."
            {...bind('delta')}
          />
          {methods.length > 1 && (
            <Select<string>
              label="Method"
              field="algorithm"
              {...bind('algorithm')}
              options={methods.map((method) => [method, METHODS[method]])}
            />
          )}
          {!lacksRange(game) && (
            <Select<string>
              label="Bounds"
              field="bound"
              {...bind('bound')}
              options={boundsFor(game, draft).map((bound) => [bound, BOUNDS[bound]])}
            />
          )}
          {!keeps && <TextField label="Seed" field="seed" placeholder="random" {...bind('seed')} />}
        </div>
      </details>
      <Cost
        request={request}
        reply={forecast}
        budget={(request.call.json as Partial<Job>).maxQueries}
        onBudget={(budget) => bind('maxQueries').onChange(String(budget))}
      >
        {!keeps && <FirstRun game={game} request={request} />}
      </Cost>
    </Form>
  );
}
