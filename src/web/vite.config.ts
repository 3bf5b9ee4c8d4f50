import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  logLevel: 'warn',
  resolve: { alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' } },
  // The page's Content-Security-Policy admits no data: URL.
  build: { outDir: '../../dist/web', emptyOutDir: true, assetsInlineLimit: 0, license: { fileName: 'LICENSES.md' } },
});
