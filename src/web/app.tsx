import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import logo from './logo.svg';
import { EditGamePage } from './pages/edit-game.tsx';
import { GamePage } from './pages/game.tsx';
import { HomePage } from './pages/home.tsx';
import { JobPage } from './pages/job.tsx';
import { NewGamePage } from './pages/new-game.tsx';
import { ContinuePage, NewJobPage } from './pages/new-job.tsx';
import { AppendPage, UploadPage } from './pages/upload.tsx';
import { href, useRoute } from './route.ts';
import { TokenDialog } from './ui/token-dialog.tsx';

function pageAt([section, id, view]: string[]): VNode {
  if (section === 'new') return <NewGamePage />;
  if (section === 'upload') return <UploadPage />;
  if (section === 'games' && id) {
    if (view === 'new-job') return <NewJobPage key={id} gameId={id} />;
    if (view === 'edit') return <EditGamePage key={id} id={id} />;
    if (view === 'append') return <AppendPage key={id} gameId={id} />;
    return <GamePage key={id} id={id} view={view} />;
  }
  if (section === 'jobs' && id) {
    if (view === 'continue') return <ContinuePage key={id} jobId={id} />;
    return <JobPage key={id} id={id} view={view} />;
  }
  return <HomePage />;
}

export function App(): VNode {
  const route = useRoute();
  // A change of one control redraws only the views that read it.
  const page = useMemo(() => pageAt(route), [route.join('/')]);
  return (
    <>
      <header class="top">
        <a class="brand" href={href()}>
          <img src={logo} alt="" width="26" height="26" />
          Equilibrist
        </a>
        <a href="docs">API reference</a>
      </header>
      <main>{page}</main>
      <TokenDialog />
    </>
  );
}
