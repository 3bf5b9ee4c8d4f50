import { readFileSync } from 'node:fs';
import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { packageFile } from '../package-file.ts';
import { nameOperations, type Paths, tuplesAsLists } from './openapi-clients.ts';
import type { App } from './types.ts';

/** Keeps the named schemas that are referred to. They are sorted, since they register in the order that modules load. */
const finishDocument: typeof jsonSchemaTransformObject = (input) => {
  const document = jsonSchemaTransformObject(input) as { components: { schemas: object }; paths: Paths };
  nameOperations(document.paths);
  tuplesAsLists(document);
  const text = JSON.stringify(document);
  const used = Object.entries(document.components.schemas).filter(([name]) => text.includes(`/schemas/${name}"`));
  document.components.schemas = Object.fromEntries(used.sort(([a], [b]) => (a < b ? -1 : 1)));
  return document as ReturnType<typeof jsonSchemaTransformObject>;
};

/** Describes the routes that are added after it, at `/openapi.yaml`, with an explorer at `/docs`. */
export async function describeApi(app: App): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Equilibrist', version, description, license: { name: 'MIT', identifier: 'MIT' } },
      servers: [{ url: '/' }],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{}, { token: [] }],
    },
    transform: jsonSchemaTransform,
    transformObject: finishDocument,
  });
  await app.register(swaggerUi, { routePrefix: '/docs' });
  app.get('/openapi.yaml', { schema: { hide: true }, config: { open: true } }, (_request, reply) =>
    reply.type('application/yaml').send(app.swagger({ yaml: true })),
  );
}
