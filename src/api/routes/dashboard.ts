import fastifyStatic from '@fastify/static';
import { packageFile } from '../../package-file.ts';
import type { App } from '../types.ts';

/** The page runs only its own files, talks only to this service, and cannot be framed. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const headers = { 'content-security-policy': POLICY, 'x-frame-options': 'DENY', 'referrer-policy': 'no-referrer' };

/** Serves the built page. It holds no user's data, so it loads without the token, and then asks for it. */
export async function dashboardRoutes(app: App): Promise<void> {
  const options = { config: { open: true }, schema: { hide: true }, logLevel: 'warn' } as const;
  await app.register(async (scope) => {
    await scope.register(fastifyStatic, { root: packageFile('dist/web'), serve: false });
    scope.get('/', options, (_request, reply) => reply.headers(headers).sendFile('index.html'));
    // An asset's name holds a hash of its content.
    scope.get<{ Params: { name: string } }>('/assets/:name(^[\\w-]+\\.\\w+$)', options, ({ params }, reply) =>
      reply.headers(headers).sendFile(`assets/${params.name}`, { maxAge: '1y', immutable: true }),
    );
  });
}
