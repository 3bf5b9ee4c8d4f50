import type { VNode } from 'preact';
import logo from './logo.svg';
import { GamePage } from './pages/game.tsx';
import { HomePage } from './pages/home.tsx';
import { JobPage } from './pages/job.tsx';
import { NewGamePage } from './pages/new-game.tsx';
import { ContinuePage, NewJobPage } from './pages/new-job.tsx';
import { UploadPage } from './pages/upload.tsx';
import { href, useRoute } from './route.ts';
import { TokenDialog } from './ui/token-dialog.tsx';

function pageAt([section, id, view]: string[]): VNode {
  if (section === 'new') return <NewGamePage />;
  if (section === 'upload') return <UploadPage />;
  if (section === 'games' && id)
    return view === 'new-job' ? <NewJobPage key={id} gameId={id} /> : <GamePage key={id} id={id} view={view} />;
  if (section === 'jobs' && id)
    return view === 'continue' ? <ContinuePage key={id} jobId={id} /> : <JobPage key={id} id={id} view={view} />;
  return <HomePage />;
}

export function App(): VNode {
  return (
    <>
      <header class="top">
        <a class="brand" href={href()}>
          <img src={logo} alt="" width="26" height="26" />
          Equilibrist
        </a>
        <a href="docs">API reference</a>
      </header>
      <main>{pageAt(useRoute())}</main>
      <TokenDialog />
    </>
  );
}
