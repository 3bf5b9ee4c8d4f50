import type { VNode } from 'preact';
import { GameForm } from '../games/game-form.tsx';
import { go, href } from '../route.ts';
import { Page } from '../ui/page.tsx';

export function NewGamePage(): VNode {
  return (
    <Page title="New game" under="home" narrow>
      <GameForm
        onDone={({ id, kind }) => go(kind === 'simulated' ? href('games', id, 'new-job') : href('games', id))}
      />
    </Page>
  );
}
