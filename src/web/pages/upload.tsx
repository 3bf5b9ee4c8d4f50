import type { VNode } from 'preact';
import type { Game } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { UploadForm } from '../uploads/upload-form.tsx';

export function UploadPage(): VNode {
  return (
    <Page
      title="Upload a file"
      under="home"
      about="A file of payoffs or of past matches needs no simulator and no job."
      narrow
    >
      <UploadForm />
    </Page>
  );
}

export function AppendPage({ gameId }: { gameId: string }): VNode {
  return (
    <LoadedPage what="game" reply={useReply<Game>({ path: `games/${gameId}` })}>
      {(game) => (
        <Page
          title="Add matches"
          under={game}
          about="A file’s columns are read as those of the first file were. You see what it would add before anything is stored."
          narrow
        >
          <UploadForm game={game} />
        </Page>
      )}
    </LoadedPage>
  );
}
