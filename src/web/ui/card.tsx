import type { ComponentChildren, VNode } from 'preact';
import type { Call } from '../api/call.ts';
import { Curl } from './curl.tsx';

interface Props {
  title: string;
  /** How to read the view. */
  help?: ComponentChildren;
  controls?: ComponentChildren;
  /** The request behind the view. */
  call?: Call;
  children: ComponentChildren;
}

export function Card({ title, help, controls, call, children }: Props): VNode {
  return (
    <section class="card" aria-label={title}>
      <div>
        <h2>{title}</h2>
        {help && <p class="help">{help}</p>}
      </div>
      {controls && <div class="controls">{controls}</div>}
      {children}
      {call && <Curl call={call} />}
    </section>
  );
}
