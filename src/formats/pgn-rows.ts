import { Problem } from '../problem.ts';
import { MAX_ROW_BYTES } from './limits.ts';
import { type FileSource, type Log, PREVIEW_ROWS } from './logs/log.ts';
import { linesOf, located, quote, SAVE_AS_UTF8 } from './text.ts';

/** A game of Portable Game Notation is a row, and its tags are the columns. The moves are not read. */

const TAG_LINE = /^\[\s*(\w+)\s*"/;
const SEVERAL_TAGS = /(?<="\s*\])\s*(?=\[\s*\w+\s*"|\d+\.)/;
const ENDING = /(1-0|0-1|1\/2-1\/2|\*)$/;
const ESSENTIAL = ['White', 'Black', 'Result'];
const MOST_COLUMNS = 200;
/** Tags whose values are remembered, since the same names recur and parsing one takes 40 µs. */
const MOST_REMEMBERED = 50_000;

interface PgnGame {
  line: number;
  /** The text of each tag, by its name in lower case. */
  tags: Map<string, string>;
  /** The last line of the moves. */
  ending: string;
}

/** Visits each game until `visit` returns false. A game ends where a tag follows its moves, or is repeated. */
async function eachGame(file: FileSource, visit: (game: PgnGame) => unknown): Promise<void> {
  let game: PgnGame | undefined;
  let line = 0;
  function visitLocated(found: PgnGame): unknown {
    try {
      return visit(found);
    } catch (error) {
      throw located(error, `line ${found.line}`);
    }
  }
  for await (const lines of linesOf(file(), MAX_ROW_BYTES)) {
    for (const raw of lines) {
      line++;
      const whole = raw.trim();
      const hasSeveral = whole[0] === '[' && whole.indexOf(']') < whole.length - 1;
      for (const text of hasSeveral ? whole.split(SEVERAL_TAGS) : [whole]) {
        const name = TAG_LINE.exec(text)?.[1].toLowerCase();
        if (name === undefined) {
          if (game && text !== '' && !/^[%;]/.test(text)) game.ending = text;
          continue;
        }
        if (game && (game.ending !== '' || game.tags.has(name))) {
          if (visitLocated(game) === false) return;
          game = undefined;
        }
        game ??= { line, tags: new Map(), ending: '' };
        if (game.tags.size < MOST_COLUMNS) game.tags.set(name, text);
      }
    }
  }
  if (game) visitLocated(game);
}

/** Returns the function that gives a tag's value, or undefined if the tag is malformed. */
async function tagParser(): Promise<(text: string) => string | undefined> {
  const { default: library } = await import('@mliebelt/pgn-parser');
  const remembered = new Map<string, string | undefined>();
  function parse(text: string): string | undefined {
    try {
      const tag = text.slice(0, text.lastIndexOf(']') + 1);
      // Under the name of a tag that is plain text, the library gives every value as it was written.
      return library.parseGame(tag.replace(TAG_LINE, '[Event "'), { startRule: 'tags' }).tags?.Event?.trim();
    } catch {
      return undefined;
    }
  }
  return (text) => {
    const value = remembered.get(text) ?? parse(text);
    // A copy, since a slice would keep its whole chunk of the file alive.
    if (remembered.size < MOST_REMEMBERED && !remembered.has(text)) remembered.set(structuredClone(text), value);
    return value;
  };
}

export async function pgnLog(file: FileSource): Promise<Log> {
  const parseTag = await tagParser();
  const first: PgnGame[] = [];
  await eachGame(file, (game) => first.push(game) < PREVIEW_ROWS / 10);
  if (first.length === 0) {
    throw new Problem(
      'invalid',
      `line 1: no game begins with tags such as [White "name"]. If the file is PGN, ${SAVE_AS_UTF8}`,
    );
  }
  const spelt = first.flatMap(({ tags }) => [...tags.values()].map((text) => TAG_LINE.exec(text)?.[1] as string));
  const names = new Map([...ESSENTIAL, ...spelt, ...ESSENTIAL].map((name) => [name.toLowerCase(), name]));
  const keys = [...names.keys()].slice(0, MOST_COLUMNS);

  function cellOf({ tags, ending }: PgnGame, key: string): string | undefined {
    const text = tags.get(key);
    const value = text === undefined ? '' : parseTag(text);
    if (key !== 'result') return value;
    // A game that both sides forfeited has the result 0-0, and was never played.
    return value === '0-0' ? '*' : value === '' ? (ENDING.exec(ending)?.[0] ?? '*') : value;
  }
  function checkedCell(game: PgnGame, key: string): string {
    const cell = cellOf(game, key);
    if (cell !== undefined) return cell;
    const tag = quote(game.tags.get(key) as string);
    throw new Problem(
      'invalid',
      `the tag ${tag} is malformed. Put a backslash before each quote or backslash in its value.`,
    );
  }
  return {
    header: keys.map((key) => names.get(key) as string),
    preview: first.map((game) => keys.map((key) => cellOf(game, key) ?? '')),
    usualMark: 'point',
    read(columns, take) {
      const cells = keys.map(() => '');
      return eachGame(file, (game) => {
        for (const column of columns) cells[column] = checkedCell(game, keys[column]);
        take(cells, game.line);
      });
    },
  };
}
