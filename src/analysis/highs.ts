import type { Highs } from 'highs';

let loading: Promise<Highs> | undefined;

/** The solver of linear programs, which is loaded on first use. */
export function loadHighs(): Promise<Highs> {
  // The package's types describe its CommonJS form, whose default export lies one level deeper.
  loading ??= import('highs').then((module) => (module.default as unknown as () => Promise<Highs>)());
  return loading;
}
