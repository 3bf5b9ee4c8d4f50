import type { ComponentChildren, VNode } from 'preact';
import type { Call } from '../../api/call.ts';
import { Refusal } from '../../api/errors.ts';
import { useReply } from '../../api/use-reply.ts';
import { inPageTerms } from '../../text/service-words.ts';
import { Card, type CardProps } from '../../ui/card.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { isBesideTheGoal, type Question, Unsupported } from './unsupported.tsx';

interface Props<T> extends Omit<CardProps, 'children'> {
  call: Call;
  /** Given where the view would mislead if a job had sampled for another question. */
  question?: Question & {
    /** Whether the bounds answer it all the same. */
    isSettled(reply: T): boolean;
  };
  children(reply: T): ComponentChildren;
}

/** A card that shows the reply to one request. */
export function QueryCard<T>({ question, children, ...card }: Props<T>): VNode {
  const reply = useReply<T>(card.call);
  const { data, error } = reply;
  const lacksSamples = error instanceof Refusal && error.code === 'conflict';
  const unsupported = question && isBesideTheGoal(question) && (data ? !question.isSettled(data) : lacksSamples);
  return (
    <Card {...card}>
      {unsupported ? (
        <Unsupported {...question}>{data && children(data)}</Unsupported>
      ) : (
        <Loaded reply={reply}>{children}</Loaded>
      )}
    </Card>
  );
}

export function Note({ children }: { children: ComponentChildren }): VNode | null {
  return children ? <p class="help">{children}</p> : null;
}

/** A note of the service, in the page's terms. */
export function ServiceNote({ text = '' }: { text?: string }): VNode {
  return <Note>{inPageTerms(text)}</Note>;
}
