import type { ComponentChildren, VNode } from 'preact';
import type { GoalType } from '../../api/types.ts';
import { About } from '../../downloads/facts.tsx';
import { href, useChoice, withParams } from '../../route.ts';
import { asksForTable, type Source } from '../source.ts';

/** What a view asks of a job's samples. */
export interface Question {
  source: Source;
  /** Completes "They cannot tell …". */
  asks: string;
  /** The goal that samples for it, with its fields as the form of a job holds them. */
  fields: { goal: GoalType } & Record<string, string | undefined>;
}

/** True if the job sampled for a narrower question, and not for this one. */
export function isBesideTheGoal({ source, fields }: Pick<Question, 'source' | 'fields'>): boolean {
  if (!source.job || asksForTable(source)) return false;
  const { type, ...own }: Record<string, unknown> = source.job.goal;
  const { goal, ...wanted } = fields;
  return type !== goal || Object.entries(wanted).some(([key, value]) => key in own && String(own[key]) !== value);
}

/** The form that continues a job for another goal, at the same tolerance if that is in payoffs too. */
export function continuationLink({ source: { job }, fields }: Pick<Question, 'source' | 'fields'>): string {
  const epsilon = job?.goal.type === 'best-design' ? undefined : job?.epsilon?.toString();
  return withParams(href('jobs', job?.id ?? '', 'continue'), { ...fields, epsilon });
}

/** Stands in for a view that the samples cannot support. Its rough estimates, the `children`, are shown on request. */
export function Unsupported({ children, ...question }: Question & { children?: ComponentChildren }): VNode {
  const rough = useChoice('rough', [false, true]);
  const caveat = `The job sampled only what its own question needed, so its samples cannot tell ${question.asks}.`;
  return (
    <>
      <p class="notice">{caveat}</p>
      <div class="actions">
        <a class="button" href={continuationLink(question)}>
          Continue the job to find out
        </a>
        {children && (
          <button type="button" onClick={() => rough.onChange(!rough.value)}>
            {rough.value ? 'Hide' : 'Show'} the rough estimates
          </button>
        )}
      </div>
      {rough.value && <About facts={{ Caveat: caveat }}>{children}</About>}
    </>
  );
}
