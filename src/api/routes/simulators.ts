import { z } from 'zod';
import { list, pageOf, paging } from '../../schemas/common.ts';
import { simulatorListing } from '../../schemas/simulator.ts';
import type { Service } from '../../service/service.ts';
import { listSimulators } from '../../simulators/specs.ts';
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
}
