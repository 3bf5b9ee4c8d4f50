// Draws docs/dashboard.png: the league of examples/matches.csv. Run it with: npm run build && npx tsx scripts/screenshot.ts
import { readFileSync } from 'node:fs';
import { packageFile } from '../src/package-file.ts';
import { startService } from '../test/support/service.ts';
import { launchBrowser } from '../test/web/browser.ts';

const browser = await launchBrowser();
const service = await startService();
try {
  const options = 'format=csv&name=Card%20decks&seats=deck:first,second';
  const { id } = await service.post(`/v1/games/import?${options}`, readFileSync(packageFile('examples/matches.csv')));
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  await page.goto(`${service.url}/#/games/${id}`);
  await page.locator('.tile b').first().waitFor();
  await page.getByRole('region', { name: 'Answer' }).getByRole('list').waitFor();
  const { y } = (await page.locator('.readout').boundingBox()) as { y: number };
  await page.screenshot({
    path: packageFile('docs/dashboard.png'),
    fullPage: true,
    clip: { x: 0, y: 0, width: 1100, height: y - 8 },
  });
} finally {
  await browser.close();
  await service.stop();
}
