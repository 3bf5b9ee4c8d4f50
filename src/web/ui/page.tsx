import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Game } from '../api/types.ts';
import { About } from '../downloads/facts.tsx';
import { href } from '../route.ts';
import { restoreScroll } from './scrolling.ts';

interface Props {
  title: string;
  /** The pages above this one: the first page, then perhaps a game's. */
  under?: 'home' | Game;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  narrow?: boolean;
  children: ComponentChildren;
}

/** A page's heading and body. It takes the focus, as a newly loaded page would. */
export function Page({ title, under, about, actions, narrow, children }: Props): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Equilibrist`;
    heading.current?.focus({ preventScroll: true });
    restoreScroll();
  }, [title]);
  return (
    <div class={narrow ? 'page narrow' : 'page'}>
      <div class="page-head">
        <div>
          {under && (
            <nav class="crumbs" aria-label="Breadcrumb">
              <a href={href()}>Games</a>
              {under !== 'home' && <a href={href('games', under.id)}>{under.name || under.id}</a>}
            </nav>
          )}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {about && <p class="about">{about}</p>}
        </div>
        <div class="actions">{actions}</div>
      </div>
      <About facts={typeof under === 'object' ? { Game: under.name, Job: title } : { Game: title }}>{children}</About>
    </div>
  );
}
