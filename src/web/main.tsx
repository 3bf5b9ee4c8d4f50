import { render } from 'preact';
import { App } from './app.tsx';
import { keepScrollPositions } from './ui/scrolling.ts';

keepScrollPositions();
render(<App />, document.body);
