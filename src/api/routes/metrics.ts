import type { Service } from '../../service/service.ts';
import type { App } from '../types.ts';

export function metricRoutes(_app: App, _service: Service): void {}
