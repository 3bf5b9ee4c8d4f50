import type { Service } from '../../service/service.ts';
import type { App } from '../types.ts';

export function fileRoutes(_app: App, _service: Service): void {}
