import type { VNode } from 'preact';
import { isLeague, opensAsLeague } from '../../../game/constant-sum.ts';
import type { Call } from '../../api/call.ts';
import type { QueryReply } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { About } from '../../downloads/facts.tsx';
import { named, Select } from '../../forms/fields.tsx';
import { useChoice } from '../../route.ts';
import { hasBounds } from '../../text/guarantee.ts';
import { listOf } from '../../text/labels.ts';
import { restOfNote } from '../../text/service-words.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { AnswerFrame } from '../answer/frame.tsx';
import { Note, QueryCard, ServiceNote } from '../parts/query-card.tsx';
import { callOf, isSampled, type Source } from '../source.ts';
import { Standings } from './standings.tsx';

type Ratings = QueryReply<'ratings'>;

/** As many as a player can have. */
const ALL_STRATEGIES = 10_000;

const MOST_PAIRS_TO_PLAY = 3;

/** The request for the ratings, and the choice of the agent whose Elo is 0. */
function useRatings(source: Source, player?: string): { call: Call; anchor: VNode | false } {
  const { players, constantSum } = source.game;
  const hasElo = opensAsLeague(source.game) && constantSum !== undefined;
  const names = hasElo ? players[0].strategies : [];
  const anchor = useChoice('anchor', ['', ...names]);
  const options = [['', 'The average'] as const, ...named(names)];
  return {
    call: callOf(source, 'ratings', { player, anchor: anchor.value || undefined, limit: ALL_STRATEGIES }),
    anchor: hasElo && <Select<string> label="Elo 0 is" {...anchor} options={options} />,
  };
}

export function scoreNote({ game }: Source): string {
  const repeats = game.players.some(({ distinct }) => distinct) ? ', none of them twice' : '';
  const opponents = isLeague(game.players)
    ? 'each of the other strategies'
    : `opponents who are picked at random${repeats}`;
  return `A strategy's score is its average payoff against ${opponents}.`;
}

function howToRead(source: Source, { items, orderedBy }: Ratings): string {
  const elo = 'Elo assumes that one number explains every matchup, so it carries no guarantee.';
  if (orderedBy === 'elo')
    return `The list is in the order of the low end of each likely Elo, so that a lucky newcomer does not lead. The numbers before it are the ranks that Elo allows. ${elo}`;
  return [
    scoreNote(source),
    isSampled(source) && 'The number before it is its rank, or the ranks that the bounds allow.',
    items[0].elo && elo,
    orderedBy !== 'score' && 'The list is in the order of the results so far.',
  ]
    .filter(Boolean)
    .join(' ');
}

function Board({ source, ratings }: { source: Source; ratings: Ratings }): VNode {
  const { items, orderedBy, anchor, playNext = [], note } = ratings;
  const pairs = playNext.slice(0, MOST_PAIRS_TO_PLAY).map((pair) => pair.join(' against '));
  return (
    <About facts={{ 'Elo 0': anchor }}>
      <Standings source={source} items={items} by={orderedBy === 'elo' ? 'elo' : 'score'} />
      <Note>{howToRead(source, ratings)}</Note>
      <ServiceNote text={restOfNote(note, [source.game.observed?.note])} />
      {source.game.kind === 'observed' && hasBounds(source.game) && pairs.length > 0 && (
        <Note>To learn most, play {listOf(pairs)} next.</Note>
      )}
    </About>
  );
}

/** The first thing to know of a league: who is best, and whether strategies beat each other in a circle. */
export function LeagueAnswer({ source }: { source: Source }): VNode {
  const { call, anchor } = useRatings(source);
  const reply = useReply<Ratings>(call);
  return (
    <AnswerFrame source={source} headline={reply.data?.summary || 'Leaderboard'} call={call}>
      <Loaded reply={reply}>{(ratings) => <Board source={source} ratings={ratings} />}</Loaded>
      <div class="controls">{anchor}</div>
    </AnswerFrame>
  );
}

/** The leaderboard of any one player's strategies. */
export function LeaderboardView({ source }: { source: Source }): VNode {
  const names = source.game.players.map(({ name }) => name);
  const player = useChoice('player', names);
  const { call, anchor } = useRatings(source, player.value);
  const controls = names.length > 1 ? <Select label="Player" {...player} options={named(names)} /> : anchor;
  return (
    <QueryCard<Ratings>
      title="Leaderboard"
      controls={controls}
      facts={{ Player: player.value }}
      call={call}
      question={{
        source,
        asks: 'how the strategies rank',
        fields: { goal: 'ranking', player: player.value },
        isSettled: ({ items }) => items.every(({ rank }) => rank.lower === rank.upper),
      }}
    >
      {(ratings) => (
        <>
          <p>{ratings.summary}</p>
          <Board source={source} ratings={ratings} />
        </>
      )}
    </QueryCard>
  );
}
