import { messageOf, Problem } from '../problem.ts';
import type { App } from './types.ts';

/** Reads JSON bodies. An empty body is no body, and any other content type is told how to send JSON. */
export function acceptJson(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    '*',
    { parseAs: 'buffer' },
    async (request: { headers: { 'content-type'?: string } }, body: Buffer) => {
      if (body.length === 0) return undefined;
      const type = request.headers['content-type'] ?? 'missing';
      if (!/^application\/json\s*(;|$)/i.test(type)) {
        throw new Problem(
          415,
          `Content-Type: it is ${type}, and must be application/json. With curl, add -H 'Content-Type: application/json', or use --json in place of -d.`,
        );
      }
      try {
        return JSON.parse(new TextDecoder().decode(body));
      } catch (error) {
        // The parser's message may quote the body, and with it a secret.
        throw new Problem(400, `body: it is not valid JSON. ${messageOf(error).replace(/, (\.\.\.)?".*$/s, '')}.`);
      }
    },
  );
}
