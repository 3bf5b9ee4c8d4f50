import { z } from 'zod';
import { postedGame } from '../../core/new-game.ts';
import { Problem } from '../../problem.ts';
import { list, numeric, pageOf, paging } from '../../schemas/common.ts';
import { gameRequest } from '../../schemas/game.ts';
import { simulatorListing } from '../../schemas/simulator.ts';
import { simulatorReport } from '../../schemas/simulator-report.ts';
import type { Service } from '../../service/service.ts';
import { checkSimulator, listSimulators } from '../../simulators/specs.ts';
import { type App, problems } from '../types.ts';

export function simulatorRoutes(app: App, service: Service): void {
  app.get(
    '/v1/simulators',
    {
      schema: {
        summary: 'List the builtin simulators with their parameters, then the local ones',
        tags: ['games'],
        querystring: z.strictObject(paging),
        response: { 200: list(simulatorListing), ...problems },
      },
    },
    (request) => {
      const all = listSimulators(service.options);
      return pageOf(all.length, request.query, (position) => all[position]);
    },
  );

  app.post(
    '/v1/simulators/check',
    {
      schema: {
        summary: "Try a game's simulator, and store nothing",
        tags: ['games'],
        querystring: z.strictObject({
          seconds: numeric(z.number().min(0).max(30)).default(1).describe('About how long to put queries to it.'),
        }),
        body: gameRequest,
        response: { 200: simulatorReport, ...problems },
      },
    },
    ({ body, query: { seconds } }) => {
      const { game } = postedGame(body, service.store);
      if (!game.simulator || game.simulator.type === 'external') {
        throw new Problem('impossible', 'simulator: only one that the service calls can be tried.');
      }
      checkSimulator(game.simulator, service.options);
      return service.engine.run('trySimulator', { game, seconds });
    },
  );
}
