import type { ComponentChildren, VNode } from 'preact';
import type { Call } from '../api/call.ts';
import { About, type Facts } from '../downloads/facts.tsx';
import { Curl } from './curl.tsx';

export interface CardProps {
  title: string;
  /** How to read the view. */
  help?: ComponentChildren;
  controls?: ComponentChildren;
  /** What the controls have chosen, for the files that are saved from the view. */
  facts?: Facts;
  /** The request behind the view. */
  call?: Call;
  children: ComponentChildren;
}

export function Card({ title, help, controls, facts, call, children }: CardProps): VNode {
  return (
    <section class="card" aria-label={title}>
      <div>
        <h2>{title}</h2>
        {help && <p class="help">{help}</p>}
      </div>
      {controls && <div class="controls">{controls}</div>}
      <About facts={facts}>{children}</About>
      {call && <Curl call={call} />}
    </section>
  );
}
