import { recall, remember } from '../route.ts';

/** What shows that the user has taken over the scrolling. */
const INPUTS = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

/** Where the page should be scrolled to, as long as it is still too short for that. */
let wanted: number | undefined;

function scrollToWanted(): void {
  if (wanted === undefined) return;
  scrollTo(0, wanted);
  if (Math.abs(scrollY - wanted) < 1) wanted = undefined;
}

/** Scrolls a page that has just opened to where it was left, or else to its top. */
export function restoreScroll(): void {
  wanted = Number(recall('scroll') ?? 0);
  scrollToWanted();
}

/** Lets Back return to the same place. The browser cannot, as a page fills only once its replies have come. */
export function keepScrollPositions(): void {
  history.scrollRestoration = 'manual';
  const save = (): void => remember('scroll', String(wanted ?? scrollY));
  addEventListener('click', save, { capture: true });
  addEventListener('pagehide', save);
  for (const input of INPUTS)
    addEventListener(
      input,
      () => {
        wanted = undefined;
      },
      { capture: true, passive: true },
    );
  new ResizeObserver(scrollToWanted).observe(document.body);
}
