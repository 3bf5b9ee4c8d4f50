/** What makes the API's description fit for client generators, beyond what the routes' schemas say. */

type JsonSchema = { type?: string; items?: JsonSchema | false; prefixItems?: JsonSchema[]; anyOf?: JsonSchema[] };

interface Parameter {
  in: string;
  schema: JsonSchema;
  explode?: boolean;
}

export type Paths = Record<string, Record<string, { operationId?: string; parameters?: Parameter[] }>>;

/** Those that the rule of `operationIdOf` would name badly. */
const OPERATION_IDS: Record<string, string> = {
  'get /health': 'getHealth',
  'get /metrics': 'getMetrics',
  'post /v1/games/import': 'importGame',
  'get /v1/games/{id}/export': 'exportGame',
  'post /v1/games/{id}/observations': 'addObservations',
  'post /v1/jobs/{id}/cancel': 'cancelJob',
};

const VERBS: Record<string, string> = { get: 'get', post: 'create', patch: 'update', delete: 'delete' };

function capitalised(words: string): string {
  return words.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** For example listGames, createGame, deleteGame and getGameRegret. A query is a "get" even if it has a body. */
function operationIdOf(method: string, path: string): string {
  const [collection, ...rest] = path.split('/').slice(2);
  if (method === 'get' && rest.length === 0) return `list${capitalised(collection)}`;
  const parts = rest.filter((part) => part !== '{id}').map(capitalised);
  return (parts.length > 0 ? 'get' : VERBS[method]) + capitalised(collection).replace(/s$/, '') + parts.join('');
}

/** A query string holds text. A flat list is separated by commas, and anything deeper has a syntax of its own. */
function describeAsSent(parameter: Parameter): void {
  const { type, items, anyOf } = parameter.schema;
  const isFlatList = type === 'array' && items && ['string', 'number', 'integer'].includes(items.type ?? '');
  if (isFlatList) parameter.explode = false;
  else if (type === 'array' || anyOf?.some((choice) => choice.type === 'array')) parameter.schema = { type: 'string' };
}

export function nameOperations(paths: Paths): void {
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      operation.operationId ??= OPERATION_IDS[`${method} ${path}`] ?? operationIdOf(method, path);
      for (const parameter of operation.parameters ?? []) if (parameter.in === 'query') describeAsSent(parameter);
    }
  }
}

/** Our tuples have items of one type. Many generators cannot read `prefixItems`, so they become lists of a fixed length. */
export function tuplesAsLists(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  const schema = value as JsonSchema;
  if (schema.prefixItems) {
    schema.items = schema.prefixItems[0];
    delete schema.prefixItems;
  }
  for (const inner of Object.values(value)) tuplesAsLists(inner);
}
