import type { Service } from '../../service/service.ts';
import type { App } from '../types.ts';

export function dashboardRoutes(_app: App, _service: Service): void {}
