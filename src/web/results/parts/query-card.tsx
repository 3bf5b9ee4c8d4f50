import type { ComponentChildren, VNode } from 'preact';
import type { Call } from '../../api/call.ts';
import { useReply } from '../../api/use-reply.ts';
import { Card } from '../../ui/card.tsx';
import { Loaded } from '../../ui/loaded.tsx';

interface Props<T> {
  title: string;
  help?: ComponentChildren;
  controls?: ComponentChildren;
  call: Call;
  children(reply: T): ComponentChildren;
}

/** A card that shows the reply to one request. */
export function QueryCard<T>({ children, ...card }: Props<T>): VNode {
  return (
    <Card {...card}>
      <Loaded reply={useReply<T>(card.call)}>{children}</Loaded>
    </Card>
  );
}

export function Note({ children }: { children: ComponentChildren }): VNode | null {
  return children ? <p class="help">{children}</p> : null;
}
