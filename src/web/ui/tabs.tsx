import type { VNode } from 'preact';
import { href, useParams, withParams } from '../route.ts';

export interface Tab {
  id: string;
  title: string;
  view: VNode;
}

/** The views of a page, each with its own link under `base`. Only the open one asks the service for anything. */
export function Tabs({ base, open, tabs }: { base: string[]; open?: string; tabs: Tab[] }): VNode {
  const current = tabs.find(({ id }) => id === open) ?? tabs[0];
  const params = useParams();
  return (
    <>
      {tabs.length > 1 && (
        <nav class="tabs" aria-label="Views">
          {tabs.map(({ id, title }) => (
            <a
              key={id}
              href={withParams(href(...base, id), params)}
              aria-current={id === current.id ? 'page' : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
      )}
      <div class="stack" key={current.id}>
        {current.view}
      </div>
    </>
  );
}
