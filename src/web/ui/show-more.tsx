import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../text/numbers.ts';

interface Props<T> {
  items: T[];
  first: number;
  children(shown: T[]): ComponentChildren;
}

/** The start of a list, with a button that lengthens it. */
export function ShowMore<T>({ items, first, children }: Props<T>): VNode {
  const [most, setMost] = useState(first);
  return (
    <>
      {children(items.slice(0, most))}
      {items.length > most && (
        <button type="button" class="small more" onClick={() => setMost(most * 4)}>
          Show more ({count(items.length - most)} left)
        </button>
      )}
    </>
  );
}
