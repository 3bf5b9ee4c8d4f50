import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { recall, remember } from '../route.ts';
import { count } from '../text/numbers.ts';

interface Props<T> {
  /** Tells a list from the others on its page. Back restores the length of a list that has one. */
  name?: string;
  items: T[];
  first: number;
  children(shown: T[]): ComponentChildren;
}

/** The start of a list, with a button that lengthens it. */
export function ShowMore<T>({ name, items, first, children }: Props<T>): VNode {
  const [most, setMost] = useState(Number(name && recall(`shown ${name}`)) || first);
  function lengthen(): void {
    setMost(most * 4);
    if (name) remember(`shown ${name}`, String(most * 4));
  }
  return (
    <>
      {children(items.slice(0, most))}
      {items.length > most && (
        <button type="button" class="small more" onClick={lengthen}>
          Show more ({count(items.length - most)} left)
        </button>
      )}
    </>
  );
}
