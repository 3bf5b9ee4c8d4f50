const KEY = 'equilibrist-token';

/** Dispatches 'wanted' when the service refuses a request, and 'given' when the user has typed a token. */
export const tokenEvents = new EventTarget();

/** The token lasts as long as the browser's tab. */
export function currentToken(): string | null {
  return sessionStorage.getItem(KEY);
}

export function giveToken(token: string): void {
  sessionStorage.setItem(KEY, token);
  tokenEvents.dispatchEvent(new Event('given'));
}

/** Asks the user for the token, and resolves once one is given. */
export function askToken(): Promise<unknown> {
  tokenEvents.dispatchEvent(new Event('wanted'));
  return new Promise((resolve) => tokenEvents.addEventListener('given', resolve, { once: true }));
}
