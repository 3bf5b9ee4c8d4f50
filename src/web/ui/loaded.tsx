import type { ComponentChildren, VNode } from 'preact';
import { type Fault, isMissing, Refusal } from '../api/errors.ts';
import type { Reply } from '../api/use-reply.ts';
import { href } from '../route.ts';
import { inPageTerms } from '../text/service-words.ts';
import { Page } from './page.tsx';

/** These say that the question does not fit the data, not that something broke. */
const MILD = ['conflict', 'impossible'];

/** An error's causes without the names of the API's fields, which mean nothing on a page. */
export function plainDetail({ detail, fields = [] }: { detail: string; fields?: Fault[] }): string {
  return fields.map(({ message }) => asSentence(message)).join(' ') || inPageTerms(detail);
}

export function asSentence(message: string): string {
  return inPageTerms(message)
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/[^.?]$/, '$&.');
}

export function Failure({ error }: { error?: Error }): VNode | null {
  if (!error) return null;
  const mild = error instanceof Refusal && MILD.includes(error.code);
  return (
    <p class={mild ? 'notice' : 'notice bad'} role="alert">
      {isMissing(error) ? (
        <>
          This has been deleted. <a href={href()}>See all games</a>
        </>
      ) : (
        plainDetail({ detail: error.message, fields: error instanceof Refusal ? error.faults : [] })
      )}
    </p>
  );
}

interface Props<T> {
  reply: Reply<T>;
  children(data: T): ComponentChildren;
}

/** Shows a reply once it has come, or why it has not. */
export function Loaded<T>({ reply: { data, error }, children }: Props<T>): VNode {
  return (
    <>
      <Failure error={error} />
      {data && children(data)}
      {!data && !error && (
        <p class="loading" role="status">
          Working…
        </p>
      )}
    </>
  );
}

/** The page of a game or a job, or one that leads on if there is no such thing. */
export function LoadedPage<T>({ what, ...props }: Props<T> & { what: 'game' | 'job' }): VNode {
  if (!isMissing(props.reply.error)) return <Loaded {...props} />;
  return (
    <Page title={`There is no such ${what}`} under="home" about="It has been deleted, or the link is incomplete.">
      <div class="actions">
        <a class="button primary" href={href()}>
          See all games
        </a>
        <a class="button" href={href('new')}>
          New game
        </a>
      </div>
    </Page>
  );
}
