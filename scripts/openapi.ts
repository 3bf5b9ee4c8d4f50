import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildApp } from '../src/api/app.ts';
import { packageFile } from '../src/package-file.ts';
import { Service } from '../src/service/service.ts';

// Writes openapi.yaml from the routes' schemas.
const folder = mkdtempSync(join(tmpdir(), 'equilibrist-'));
const service = new Service({ db: join(folder, 'openapi.db') });
const app = await buildApp(service);
writeFileSync(packageFile('openapi.yaml'), (await app.inject('/openapi.yaml')).body);
await app.close();
await service.close();
rmSync(folder, { recursive: true });
