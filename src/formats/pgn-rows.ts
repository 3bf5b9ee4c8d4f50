import { Problem } from '../problem.ts';
import { MAX_ROW_BYTES } from './limits.ts';
import { type FileSource, type Log, PREVIEW_ROWS } from './logs/log.ts';
import { linesOf, located, notUtf8, quote } from './text.ts';

/** A game of Portable Game Notation is a row. Its tags are the columns, and its moves one more, which shows replays. */

/** A comment, which may go on to the next line; a tag; a tag that is malformed; or a stretch of moves. */
const TOKEN = /\{[^}]*\}?|;.*|\[\s*(\w+)\s*"([^"\\]*(?:\\.[^"\\]*)*)"\s*\]|\[\s*(\w+)\s*".*|\[?[^{;[]*/g;
const ENDING = /(1-0|0-1|1\/2-1\/2|\*)\s*$/;
const ESSENTIAL = ['White', 'Black', 'Result'];
const MOVES = 'Moves';
const MOST_COLUMNS = 200;

interface Tag {
  name: string;
  /** As it is written. A malformed tag has none. */
  value?: string;
  text: string;
}

interface PgnGame {
  line: number;
  /** By their names in lower case. */
  tags: Map<string, Tag>;
  /** Without comments. */
  moves: string;
}

/** Visits each game until `visit` returns false. A game ends where a tag follows its moves, or is repeated. */
async function eachGame(file: FileSource, visit: (game: PgnGame) => unknown): Promise<void> {
  let game: PgnGame | undefined;
  let line = 0;
  /** The line on which the open comment began, or 0. */
  let commentFrom = 0;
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
      if (raw[0] === '%' && !commentFrom) continue;
      for (const [text, wellFormed, value, malformed] of (commentFrom ? `{${raw}` : raw).matchAll(TOKEN)) {
        const name = wellFormed ?? malformed;
        if (text[0] === '{') commentFrom = text.endsWith('}') ? 0 : commentFrom || line;
        else if (name !== undefined) {
          if (game && (game.moves !== '' || game.tags.has(name.toLowerCase()))) {
            if (visitLocated(game) === false) return;
            game = undefined;
          }
          game ??= { line, tags: new Map(), moves: '' };
          if (game.tags.size < MOST_COLUMNS) game.tags.set(name.toLowerCase(), { name, value, text });
        } else if (game && text[0] !== ';' && text.trim() !== '' && game.moves.length < MAX_ROW_BYTES)
          game.moves += `${text} `;
      }
    }
  }
  if (commentFrom) throw new Problem('invalid', `line ${commentFrom}: this comment is never closed. End it with }.`);
  if (game) visitLocated(game);
}

/** A tag's value, or undefined if the tag is malformed. PGN writes ? for what is not known. */
function tagOf({ tags }: PgnGame, key: string): string | undefined {
  const tag = tags.get(key);
  const value = tag ? tag.value?.replace(/\\(["\\])/g, '$1').trim() : '';
  return value === '?' ? '' : value;
}

function cellOf(game: PgnGame, key: string): string | undefined {
  if (key === MOVES) {
    const moves = game.moves.replace(ENDING, '').replace(/\d+\.+|\s/g, '');
    return moves && `${tagOf(game, 'fen')}${moves}`;
  }
  const value = tagOf(game, key);
  if (key !== 'result') return value;
  // A game that both sides forfeited has the result 0-0, and one of an unknown player belongs to no pairing.
  if (value === '0-0' || ['white', 'black'].some((side) => game.tags.get(side)?.value === '?')) return '*';
  return value === '' ? (ENDING.exec(game.moves)?.[1] ?? '*') : value;
}

function checkedCell(game: PgnGame, key: string): string {
  const cell = cellOf(game, key);
  if (cell !== undefined || !ESSENTIAL.some((name) => name.toLowerCase() === key))
    return cell ?? (game.tags.get(key) as Tag).text;
  const tag = quote((game.tags.get(key) as Tag).text);
  throw new Problem(
    'invalid',
    `the tag ${tag} is malformed. Put a backslash before each quote or backslash in its value.`,
  );
}

export async function pgnLog(file: FileSource, start: Buffer): Promise<Log> {
  const first: PgnGame[] = [];
  await eachGame(file, (game) => first.push(game) < PREVIEW_ROWS / 10);
  if (first.length === 0) {
    throw start.includes(0)
      ? notUtf8()
      : new Problem('invalid', 'line 1: no game begins with tags such as [White "name"].');
  }
  const spelt = first.flatMap(({ tags }) => [...tags.values()].map(({ name }) => name));
  const names = new Map([...ESSENTIAL, ...spelt, ...ESSENTIAL].map((name) => [name.toLowerCase(), name]));
  names.delete(MOVES.toLowerCase());
  const keys = [...[...names.keys()].slice(0, MOST_COLUMNS), MOVES];
  return {
    header: keys.map((key) => names.get(key) ?? key),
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
