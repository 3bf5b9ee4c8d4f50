const NUMBERS = [
  0,
  1,
  1,
  2,
  2,
  3,
  5,
  0.5,
  0.5,
  0.1,
  0.25,
  0.99,
  40,
  1000,
  -1,
  1e-9,
  1e-300,
  1e9,
  2 ** 31,
  1e100,
  -1e100,
  1e308,
];
const NAMES = ['seller', 'buyer', 'low', 'higher', 'in', 'wait', 'price', 'row', 'column', 'r1', 'c1', 'a', 'b'];
const ODD_TEXTS = [
  '',
  ' ',
  '0',
  '1',
  '0,1',
  'seller;buyer',
  'seller,buyer',
  '__proto__',
  'constructor',
  'toString',
  '\0',
  '\ud800',
  '=1+1',
  'é"\n',
  'inf',
  'NaN',
  'x'.repeat(600),
];
const JUNK = [
  null,
  true,
  -1,
  1.5,
  1e308,
  '',
  'x',
  [],
  [[]],
  [null],
  {},
  { toString: 1 },
  JSON.parse('{"__proto__": {"type": 1}}'),
];

/** Draws values from the JSON Schemas of an OpenAPI description. `hints` gives likelier values for fields, by name. */
export function generator(description, { random, pick }, hints) {
  const text = () => pick(random() < 0.8 ? NAMES : ODD_TEXTS);

  function number({ type, minimum, maximum, exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity }) {
    const fits = (x) =>
      x >= (minimum ?? x) &&
      x <= (maximum ?? x) &&
      x > exclusiveMinimum &&
      x < exclusiveMaximum &&
      (type === 'number' || Number.isInteger(x));
    return pick([...NUMBERS, minimum, maximum].filter(fits));
  }

  function object({ properties, required = [], additionalProperties }) {
    if (!properties) return Object.fromEntries(list(0, () => [text(), valid(additionalProperties ?? {})]));
    const fields = Object.entries(properties);
    const chosen = fields.filter(([name]) => required.includes(name) || random() < 2 / (fields.length + 3));
    return Object.fromEntries(chosen.map(([name, schema]) => [name, valid(schema, name)]));
  }

  const list = (least, item) => Array.from({ length: least + Math.floor(3 * random()) }, item);

  function valid(schema, field) {
    if (Object.hasOwn(hints, field) && random() < 0.85) return structuredClone(hints[field]());
    if (schema.$ref) return valid(description.components.schemas[schema.$ref.split('/').pop()]);
    if (schema.anyOf ?? schema.oneOf) return valid(pick(schema.anyOf ?? schema.oneOf));
    if (schema.const ?? schema.enum) return schema.const ?? pick(schema.enum);
    if (schema.type === 'object') return object(schema);
    if (schema.type === 'array')
      return list(schema.minItems ?? 0, () => valid(schema.items ?? {})).slice(0, schema.maxItems);
    if (schema.type === 'number' || schema.type === 'integer') return number(schema);
    if (schema.type === 'boolean') return random() < 0.5;
    return schema.type === 'string' ? text() : pick(JUNK);
  }

  /** The value with one part of it replaced or left out. */
  function damaged(value) {
    const keys = Object.keys(typeof value === 'object' && value ? value : {});
    if (keys.length === 0 || random() < 0.15) return pick([...JUNK, ...ODD_TEXTS, ...NUMBERS, undefined]);
    const key = pick(keys);
    return Array.isArray(value) ? value.with(key, damaged(value[key])) : { ...value, [key]: damaged(value[key]) };
  }

  return { valid, damaged };
}
