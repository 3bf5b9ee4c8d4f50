import type { VNode } from 'preact';
import type { SimulatorListing } from '../../schemas/simulator.ts';
import type { Game, Page } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { Choices, Select, TextArea, TextField } from '../forms/fields.tsx';
import { Form } from '../forms/form.tsx';
import { useForm } from '../forms/use-form.ts';
import { draftOf, EMPTY_GAME, gameRequest, paramsText, placeFault, UNSHARED } from './draft.ts';
import { RangeFields } from './range-fields.tsx';
import { DesignFields, MetricFields, PlayerFields } from './shape-fields.tsx';
import { TrySimulator } from './try-simulator.tsx';

const OWN_TYPES = [
  ['http', 'My simulator, over HTTP', 'A program of yours that answers at a URL.'],
  ['external', 'My simulator, from Python', 'Your script fetches the work, so it needs no open port.'],
  ['local', 'A simulator on this service', 'One that was installed with the service.'],
] as const;

const OTHER_TYPES = [
  ['builtin', 'A built-in game', 'It supplies its own players.'],
  ['json', 'JSON', 'Known payoffs, or any other field of the API.'],
] as const;

const FAILURES = [
  ['', 'Whether a query fails may depend on its outcome'],
  ['independent', 'Independent: it does not depend on the outcome'],
] as const;

const SAMPLES = [
  ['keep', 'Keep them', 'The simulator behaves as before. You may move it, widen a range or add strategies.'],
  ['afresh', 'Start afresh', 'For any other change. Enter any password or key again.'],
] as const;

/** Creates a game, or a new version of `old`. */
export function GameForm({ old, onDone }: { old?: Game; onDone(game: Game): void }): VNode {
  const { draft, bind, update } = useForm(old ? draftOf(old) : EMPTY_GAME, UNSHARED);
  const simulators = useReply<Page<SimulatorListing>>({ path: 'simulators', query: { limit: 1000 } }).data?.items ?? [];
  const { type } = draft;
  const listed = simulators.filter((listing) => listing.type === type);
  const chosen = listed.find(({ name }) => name === draft.simulator);
  const types = [...OWN_TYPES, ...(old ? [] : OTHER_TYPES)].filter(
    ([kind]) => kind !== 'local' || simulators.some((listing) => listing.type === kind),
  );
  const choose = (next: string, listing = simulators.find((other) => other.type === next)): void =>
    update({
      type: next,
      simulator: listing?.name ?? '',
      ...([type, next].includes('builtin') && { params: paramsText(listing?.params) }),
    });

  const request = gameRequest(draft, old);
  const params = (
    <TextArea label="Parameters" hint="JSON, for the simulator." field="simulator.params" {...bind('params')} />
  );
  return (
    <Form<Game>
      {...request}
      submit={old ? 'Save the game' : 'Create the game'}
      reword={(fault, refusal) => placeFault(draft, fault, refusal)}
      onDone={onDone}
    >
      <TextField label="Name of the game" field="name" {...bind('name')} />
      {old && <Choices<string> label="The samples so far" {...bind('samples')} options={SAMPLES} />}
      <Choices<string> label="Where do the payoffs come from?" value={type} onChange={choose} options={types} />
      {type === 'http' && (
        <TextField
          label="Simulator URL"
          type="url"
          field="simulator.url"
          placeholder="http://127.0.0.1:9000/simulate"
          hint="The service posts profiles and seeds to it, and reads back one payoff per seat."
          {...bind('url')}
        />
      )}
      {chosen && (
        <Select
          label="Simulator"
          hint={chosen.description}
          value={chosen}
          onChange={(listing) => choose(type, listing)}
          options={listed.map((listing) => [listing, listing.name])}
        />
      )}
      {type === 'builtin' && (
        <>
          {params}
          <DesignFields bind={bind} />
        </>
      )}
      {type === 'json' && (
        <TextArea label="Game" hint="As the API reference describes it." field="json" {...bind('json')} />
      )}
      {type !== 'builtin' && type !== 'json' && (
        <>
          <PlayerFields bind={bind} />
          <RangeFields bind={bind} otherwise="Without one, bounds are only approximate." />
          <details open={old !== undefined}>
            <summary>More settings</summary>
            <div class="stack">
              {type === 'http' && (
                <TextField
                  label="Authorization header"
                  type="password"
                  field="simulator.headers"
                  placeholder={
                    old?.simulator?.headers && draft.samples === 'keep' && draft.url === old.simulator.url
                      ? 'unchanged'
                      : undefined
                  }
                  hint="Sent to the simulator, and never shown again. A new address needs it entered again."
                  {...bind('authorization')}
                />
              )}
              {type === 'http' && (
                <TextField
                  label="Timeout, in seconds"
                  field="simulator.timeoutMs"
                  placeholder="follows the measured speed"
                  hint="How long one request may take before it is retried."
                  {...bind('timeoutSeconds')}
                />
              )}
              {params}
              <Select<string> label="Failures" field="simulator.failures" {...bind('failures')} options={FAILURES} />
              <TextField
                label="Constant sum"
                field="constantSum"
                hint="If all payoffs of a run always add up to one number: 1 for win and loss, 0 for zero-sum."
                {...bind('constantSum')}
              />
              <MetricFields bind={bind} />
              <DesignFields bind={bind} />
            </div>
          </details>
          {type !== 'external' && <TrySimulator key={JSON.stringify(request.call)} {...request} />}
        </>
      )}
    </Form>
  );
}
