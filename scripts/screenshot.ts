// Draws docs/dashboard.png: the result of the dashboard's example. Run it with: npm run build && npx tsx scripts/screenshot.ts
import { packageFile } from '../src/package-file.ts';
import { startService } from '../test/support/service.ts';
import { launchBrowser } from '../test/web/browser.ts';

const browser = await launchBrowser();
const service = await startService();
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  await page.goto(service.url);
  await page.getByRole('button', { name: 'Run an example' }).click();
  await page.mouse.move(0, 0);
  await page.locator('.tile b').first().waitFor();
  await page.getByRole('region', { name: 'Answer' }).getByRole('list').waitFor();
  const { y, height } = (await page.locator('.maps .legend').boundingBox()) as { y: number; height: number };
  const clip = { x: 0, y: 0, width: 1100, height: y + height + 12 };
  await page.screenshot({ path: packageFile('docs/dashboard.png'), fullPage: true, clip });
} finally {
  await browser.close();
  await service.stop();
}
