import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from '../../src/schemas/common.ts';
import { simulatorSpec } from '../../src/schemas/simulator.ts';
import { checkName, checkUrl, guardedLookup } from '../../src/simulators/http/address.ts';
import { publicUrl } from '../../src/simulators/http/secrets.ts';
import { retryAfterMs } from '../../src/simulators/http/status.ts';
import { redisAddress } from '../../src/simulators/queue/url.ts';

// These are pure functions: no test in this file opens a socket or looks up a name.

test.each([
  '169.254.169.254',
  '169.254.169.254.',
  '2852039166',
  '0xa9fea9fe',
  '0251.0376.0251.0376',
  '169.254.43518',
  'user@169.254.0.1:80',
  '[::ffff:169.254.169.254]',
  '[::a9fe:a9fe]',
  '[64:ff9b::a9fe:a9fe]',
  '[2002:a9fe:a9fe::1]',
  '[FE80::1]',
  '[fd00:ec2::254]',
  '100.100.100.200',
  'Metadata.Google.Internal.',
])('refuses %s', (host) => expect(() => checkUrl(`http://${host}/`)).toThrow(/link-local/));

test.each(['127.0.0.1', 'localhost', '[::1]', '[::ffff:127.0.0.1]', '10.0.0.7', '169.253.1.1', 'example.com'])(
  'allows %s',
  (host) => expect(() => checkUrl(`http://${host}/`)).not.toThrow(),
);

test('refuses a name if any of its addresses is forbidden', async () => {
  const lookUp = (found) =>
    new Promise((resolve) => guardedLookup((_name, _options, done) => done(null, found, 4))('sim.test', {}, resolve));
  expect((await lookUp('169.254.1.1')).message).toMatch(/sim.test.*link-local/);
  expect((await lookUp([{ address: '10.0.0.1' }, { address: 'fe80::1%eth0' }])).message).toMatch(/link-local/);
  expect(await lookUp([{ address: '10.0.0.1' }])).toBeNull();
});

test.each([
  ['http://127.0.0.1:9000', 'http://127.0.0.1:9000'],
  ['https://me:secret@sim.test/run?key=secret&secret#secret', 'https://sim.test/run?key=[hidden]&[hidden]'],
  ['http://secret@sim.test/?c2VjcmV0==', 'http://sim.test/?[hidden]'],
])('shows %s without its secrets', (url, shown) => expect(publicUrl(url)).toBe(shown));

test.each([
  [{ headers: { Host: 'x' } }, /headers: "Host" is set by the service/],
  [{ headers: { 'transfer-encoding': 'chunked' } }, /is set by the service/],
  [{ headers: { 'Authorization: Bearer secret': '' } }, /^headers: has a key that is not a header name$/],
  [{ headers: { a: 'x\r\nb: y' } }, /one line/],
  [{ params: JSON.parse(`${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`) }, /params: must be nested at most/],
  [{ params: { a: 'x'.repeat(2 ** 20) } }, /params: must be at most 1 MiB/],
])('refuses a wrong setting (%#)', (fields, cause) => {
  expect(() => parse(simulatorSpec, { type: 'http', url: 'http://sim.test', ...fields }, 'simulator')).toThrow(cause);
});

test('reads Retry-After in seconds and as a date', () => {
  const now = Date.parse('2026-01-01T00:00:00Z');
  const waits = ['2', 'Thu, 01 Jan 2026 00:00:30 GMT', 'Thu, 01 Jan 2020 00:00:00 GMT', 'soon', undefined];
  expect(waits.map((header) => retryAfterMs(header, now))).toEqual([2000, 30_000, 0, 0, 0]);
});

test('reads the older forms of a date as GMT, whatever the time zone', () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => vi.unstubAllEnvs());
  const now = Date.parse('2026-01-01T00:00:00Z');
  for (const date of ['Thu Jan  1 00:00:30 2026', 'Thursday, 01-Jan-26 00:00:30 GMT'])
    expect(retryAfterMs(date, now)).toBe(30_000);
});

test('refuses a forbidden name behind a proxy too, but not an unknown one', async () => {
  const forbidden = (_name, _options, done) => done(null, [{ address: '169.254.1.1' }]);
  await expect(checkName('sim.test', forbidden)).rejects.toThrow(/link-local/);
  await expect(checkName('sim.test', (_name, _options, done) => done(new Error('ENOTFOUND')))).resolves.toBeUndefined();
});

test('never shows the password of a Redis URL', () => {
  expect(redisAddress('rediss://me:hunter2@queue.test:6380/2')).toBe('queue.test:6380');
  for (const url of ['queue.test:6379', 'redis://:hunter2#@queue.test', 'redis://me:12/hunter2@queue.test'])
    expect(() => redisAddress(url)).toThrow(/^--redis(?!.*hunter2)/);
});
