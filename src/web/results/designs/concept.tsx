import type { VNode } from 'preact';
import type { Concept } from '../../../schemas/concept.ts';
import { Select } from '../../forms/fields.tsx';
import { useChoice } from '../../route.ts';
import { CONCEPTS } from '../../text/goals.ts';
import type { Source } from '../source.ts';

/** The equilibria at which a view judges designs, and their control. At first they are the job's own, or else all. */
export function useConcept({ job }: Source): { concept: Concept; control: VNode } {
  const options = Object.entries(CONCEPTS) as [Concept, string][];
  const usual = job?.goal.type === 'best-design' ? job.goal.concept : 'correlated';
  const choice = useChoice('over', [usual, ...options.map(([key]) => key)]);
  return { concept: choice.value, control: <Select label="Judge them at" {...choice} options={options} /> };
}
