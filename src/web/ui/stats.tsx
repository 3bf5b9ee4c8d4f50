import type { ComponentChildren, VNode } from 'preact';

type Stat = [label: string, value: ComponentChildren, note?: string];

/** A row of labelled figures. */
export function Stats({ items }: { items: Stat[] }): VNode {
  return (
    <dl class="stats">
      {items.map(([label, value, note]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {value}
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
