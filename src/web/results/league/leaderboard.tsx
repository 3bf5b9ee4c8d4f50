import type { VNode } from 'preact';
import { isLeague } from '../../../game/constant-sum.ts';
import type { Call } from '../../api/call.ts';
import type { QueryReply } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { Select } from '../../forms/fields.tsx';
import { useChoice } from '../../route.ts';
import { hasBounds } from '../../text/guarantee.ts';
import { listOf } from '../../text/labels.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { AnswerFrame } from '../answer/frame.tsx';
import { Note, QueryCard } from '../parts/query-card.tsx';
import { callOf, isSampled, type Source } from '../source.ts';
import { Standings } from './standings.tsx';

type Ratings = QueryReply<'ratings'>;

/** As many as a player can have. */
const ALL_STRATEGIES = 10_000;

const MOST_PAIRS_TO_PLAY = 3;

function ratingsCall(source: Source, player?: string): Call {
  return callOf(source, 'ratings', { player, limit: ALL_STRATEGIES });
}

export function scoreNote(source: Source): string {
  const opponents = isLeague(source.game.players) ? 'each of the other strategies' : 'opponents who pick at random';
  const ranks = isSampled(source) ? ' The number before it is its rank, or the ranks that the bounds allow.' : '';
  return `A strategy's score is its average payoff against ${opponents}.${ranks}`;
}

function Board({ source, ratings }: { source: Source; ratings: Ratings }): VNode {
  const { items, orderedBy, playNext = [], note } = ratings;
  // The guarantee already says what is known of the game's file.
  const ownNote = note?.replace(source.game.observed?.note ?? '', '');
  const pairs = playNext.slice(0, MOST_PAIRS_TO_PLAY).map((pair) => pair.join(' against '));
  return (
    <>
      <Standings source={source} items={items} />
      <Note>
        {scoreNote(source)}{' '}
        {items[0].elo && 'Elo assumes that one number explains every matchup, so it carries no guarantee. '}
        {orderedBy !== 'score' && `The list is in the order of ${orderedBy === 'elo' ? 'Elo' : 'the results so far'}. `}
        {ownNote}
      </Note>
      {source.game.kind === 'observed' && hasBounds(source.game) && pairs.length > 0 && (
        <Note>To learn most, play {listOf(pairs)} next.</Note>
      )}
    </>
  );
}

/** The first thing to know of a league: who is best, and whether strategies beat each other in a circle. */
export function LeagueAnswer({ source }: { source: Source }): VNode {
  const call = ratingsCall(source);
  const reply = useReply<Ratings>(call);
  return (
    <AnswerFrame source={source} headline={reply.data?.summary || 'Leaderboard'} call={call}>
      <Loaded reply={reply}>{(ratings) => <Board source={source} ratings={ratings} />}</Loaded>
    </AnswerFrame>
  );
}

/** The leaderboard of any one player's strategies. */
export function LeaderboardView({ source }: { source: Source }): VNode {
  const names = source.game.players.map(({ name }) => name);
  const player = useChoice('player', names);
  const controls = names.length > 1 && (
    <Select label="Player" {...player} options={names.map((name) => [name, name])} />
  );
  return (
    <QueryCard<Ratings>
      title="Leaderboard"
      controls={controls}
      facts={{ Player: player.value }}
      call={ratingsCall(source, player.value)}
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
