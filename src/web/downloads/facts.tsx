import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';

/** What the page says around a table or a chart, such as its game and its design. A saved file must say it too. */
export type Facts = Record<string, string | undefined>;

const Known = createContext<Facts>({});

/** Adds to the facts of every file that is saved from inside it. */
export function About({ facts, children }: { facts?: Facts; children: ComponentChildren }): VNode {
  return <Known.Provider value={{ ...useContext(Known), ...facts }}>{children}</Known.Provider>;
}

export interface FileLabel {
  /** The file's name, without its extension. */
  name: string;
  facts: [label: string, text: string][];
}

/** How to label the file of a table or chart with this title. */
export function useFileLabel(title: string, own?: Facts): FileLabel {
  const facts = { ...useContext(Known), ...own };
  return {
    name: [facts.Game, facts.Design, title].filter(Boolean).join(' - '),
    facts: Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text]] : [])),
  };
}
