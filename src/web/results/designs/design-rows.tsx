import type { VNode } from 'preact';
import { nameStrategy } from '../../../game/box.ts';
import type { NamedMix } from '../../../game/mix.ts';
import type { ListedPlay } from '../../../game/play.ts';
import type { Concept } from '../../../schemas/concept.ts';
import type { Answer, Player } from '../../api/types.ts';
import { href, withParams } from '../../route.ts';
import { CONCEPTS } from '../../text/goals.ts';
import { counted, digits } from '../../text/numbers.ts';
import { type IntervalRow, IntervalRows } from '../parts/interval-rows.tsx';
import { Mix } from '../parts/mix.tsx';
import { playText } from '../parts/play.tsx';
import { Profile } from '../parts/profile.tsx';
import { Value } from '../parts/value.tsx';
import { hasTable, type Source } from '../source.ts';

type Item = Answer<'best-design'>['items'][number];

type DesignValue = Pick<Item, 'design' | 'value'> & Partial<Item>;

interface Props {
  source: Source;
  metric: string;
  /** The equilibria that were asked for. A design that lacks them is judged at others, and its row says so. */
  concept: Concept;
  items: DesignValue[];
  /** The design that a job has proved to be the best. */
  chosen?: string;
}

const FIRST_ROWS = 30;

function mixOf(players: Player[], play: ListedPlay): NamedMix {
  return play.map((own, p) =>
    Object.fromEntries(own.map(({ strategy, probability }) => [nameStrategy(players[p], strategy, ''), probability])),
  );
}

function designRow({ source, metric, concept: asked, chosen }: Props, item: DesignValue): IntervalRow {
  const { players } = source.game;
  const { design, value, concept = asked, ruledOut, queries, play, regret, otherPlay, equilibria = [] } = item;
  const [mix, otherMix] = [play, otherPlay?.play].map((listed) => listed && mixOf(players, listed));
  const verdict = design === chosen ? 'chosen' : ruledOut ? 'ruled out' : undefined;
  const name = <strong>{design}</strong>;
  const label = (
    <div class="play">
      <div class="profile">
        {hasTable(source) ? <a href={withParams(href(...source.base, 'payoffs'), { design })}>{name}</a> : name}
        {verdict && <span class={ruledOut ? 'badge' : 'badge succeeded'}>{verdict}</span>}
        {queries !== undefined && <span class="help">{counted(queries, 'query', 'queries')}</span>}
        {concept !== asked && <span class="help">at all equilibria, as no pure one is proved</span>}
      </div>
      {mix && <Mix players={players} mix={mix} />}
      {regret && (
        <p class="earnings">
          <span>
            Regret <Value of={regret} />
          </span>
        </p>
      )}
      {equilibria.map(({ profile, value: there }, k) => (
        <p key={k} class="earnings">
          <Profile players={players} profile={profile} />
          <span>
            seems an equilibrium, with {metric} <Value of={there} />
          </span>
        </p>
      ))}
      {otherPlay && otherMix && (
        <>
          <p class="help">
            A second search ended here, where {metric} seems to be {digits(otherPlay.value)} (no bounds):
          </p>
          <Mix players={players} mix={otherMix} />
        </>
      )}
    </div>
  );
  return {
    name: design,
    label,
    value,
    tone: design === chosen ? 'accent' : ruledOut ? 'quiet' : undefined,
    verdict,
    cells: [
      ['Judged at', CONCEPTS[concept]],
      ['Play', mix && playText(players, { mix })],
      ['Regret', regret],
      ['Play of a second search', otherMix && playText(players, { mix: otherMix })],
      ['Queries', queries],
    ],
  };
}

/** One outcome at equilibrium, design by design. */
export function DesignRows(props: Props): VNode {
  const head = `${props.metric} at ${CONCEPTS[props.concept].toLowerCase()}`;
  const rows = props.items.map((item) => designRow(props, item));
  return <IntervalRows title={head} heads={['Design', head]} rows={rows} first={FIRST_ROWS} />;
}
