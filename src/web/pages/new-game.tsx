import type { VNode } from 'preact';
import type { SimulatorListing } from '../../schemas/simulator.ts';
import { ask } from '../api/client.ts';
import type { Game, Page as List } from '../api/types.ts';
import { useAction } from '../api/use-action.ts';
import { useReply } from '../api/use-reply.ts';
import { type Draft, EMPTY_GAME, gameRequest } from '../games/draft.ts';
import { PlayersEditor } from '../games/players-editor.tsx';
import { RangeFields } from '../games/range-fields.tsx';
import { go } from '../route.ts';
import { Curl } from '../ui/curl.tsx';
import { Choices, Select, TextArea, TextField } from '../ui/fields.tsx';
import { Failure } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { useForm } from '../ui/use-form.ts';

const TYPES = [
  ['http', 'My simulator, over HTTP', 'A program of yours that answers at a URL.'],
  ['local', 'A simulator on this service', 'One from its --simulators folder.'],
  ['builtin', 'A built-in game', 'It supplies its own players.'],
  ['json', 'JSON', 'Known payoffs, or any other field of the API.'],
] as const;

/** There is none while the form's JSON is half typed. */
function Command({ draft }: { draft: Draft }): VNode | null {
  try {
    const json = gameRequest({ ...draft, authorization: draft.authorization && 'SECRET' });
    return <Curl call={{ path: 'games', json }} />;
  } catch {
    return null;
  }
}

export function NewGamePage(): VNode {
  const [draft, bind, update] = useForm(EMPTY_GAME);
  const simulators = useReply<List<SimulatorListing>>({ path: 'simulators', query: { limit: 1000 } }).data?.items ?? [];
  const create = useAction(async () => {
    const { id, kind } = await ask<Game>({ path: 'games', json: gameRequest(draft) });
    go('games', id, ...(kind === 'simulated' ? ['new-job'] : []));
  });
  const choose = (type: Draft['type'], listing = simulators.find((other) => other.type === type)): void =>
    update({
      type,
      simulator: listing?.name ?? '',
      params: listing?.params ? JSON.stringify(listing.params, null, 2) : '',
    });

  const { type } = draft;
  const listed = simulators.filter((listing) => listing.type === type);
  const chosen = listed.find(({ name }) => name === draft.simulator);
  const params = (
    <TextArea
      label="Parameters"
      hint="JSON, for the simulator."
      rows={Math.max(3, draft.params.split('\n').length)}
      {...bind('params')}
    />
  );
  return (
    <Page title="New game" under="home" narrow>
      <form class="card" onSubmit={create.run}>
        <TextField label="Name of the game" {...bind('name')} />
        <Choices<Draft['type']>
          label="Where do the payoffs come from?"
          value={type}
          onChange={choose}
          options={TYPES.filter(
            ([kind]) => kind === 'http' || kind === 'json' || simulators.some((listing) => listing.type === kind),
          )}
        />
        {type === 'http' && (
          <TextField
            label="Simulator URL"
            type="url"
            required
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
        {type === 'builtin' && params}
        {type === 'json' && <TextArea label="Game" hint="The body of POST /v1/games." rows={10} {...bind('json')} />}
        {(type === 'http' || type === 'local') && (
          <>
            <PlayersEditor {...bind('players')} />
            <RangeFields bind={bind} otherwise="Without one, bounds are only approximate." />
            <details>
              <summary>More settings</summary>
              <div class="stack">
                {params}
                {type === 'http' && (
                  <TextField
                    label="Authorization header"
                    type="password"
                    hint="Sent to the simulator, and never shown again."
                    {...bind('authorization')}
                  />
                )}
              </div>
            </details>
          </>
        )}
        <Failure error={create.error} />
        <div class="actions">
          <button type="submit" class="primary" aria-busy={create.busy}>
            Create the game
          </button>
        </div>
        <Command draft={draft} />
      </form>
    </Page>
  );
}
