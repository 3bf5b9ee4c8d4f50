import { expect, test } from 'vitest';
import { proxyFor } from '../../src/simulators/http/proxy.ts';

const proxyOf = (url, env) => proxyFor(new URL(url), env)?.href;

test.each([
  ['corp.test', 'http://sim.corp.test', true],
  ['corp.test', 'http://corp.test:9000', true],
  ['.corp.test', 'http://corp.test', true],
  ['*.corp.test', 'http://a.b.corp.test', true],
  ['other.test, CORP.test.', 'http://Sim.Corp.test.', true],
  ['corp.test', 'http://notcorp.test', false],
  ['corp.test', 'http://corp.test.example', false],
  ['corp.test:9000', 'http://sim.corp.test:9000', true],
  ['corp.test:9000', 'http://sim.corp.test', false],
  ['corp.test:443', 'https://corp.test', true],
  ['*', 'http://sim.corp.test', true],
  [',, ', 'http://sim.corp.test', false],
  ['192.0.2.0/24', 'http://192.0.2.7', true],
  ['192.0.2.0/30', 'http://192.0.2.7', false],
  ['192.0.2.7', 'http://192.0.2.7:9000', true],
  ['2.7', 'http://192.0.2.7', false],
  ['2001:db8::/32', 'http://[2001:db8::1]', true],
  ['2001:db8:0::1', 'http://[2001:db8::1]', true],
  ['[2001:db8::1]:80', 'http://[2001:db8::1]', true],
  ['192.0.2.0/24,nonsense/99', 'http://[2001:db8::1]', false],
])('NO_PROXY=%s exempts %s: %s', (NO_PROXY, url, isExempt) => {
  expect(proxyOf(url, { NO_PROXY, ALL_PROXY: 'http://proxy.test' })).toBe(isExempt ? undefined : 'http://proxy.test/');
});

test.each([
  [{ HTTPS_PROXY: 'proxy.test:3128' }, 'http://proxy.test:3128/'],
  [{ HTTPS_PROXY: 'me:pw@proxy.test:3128' }, 'http://me:pw@proxy.test:3128/'],
  [{ https_proxy: 'https://lower.test', HTTPS_PROXY: 'upper.test', ALL_PROXY: 'all.test' }, 'https://lower.test/'],
  [{ HTTP_PROXY: 'proxy.test' }, undefined],
])('%j sends https to %s', (env, proxy) => {
  expect(proxyOf('https://sim.test', env)).toBe(proxy);
});

test('a proxy of another kind is refused without being quoted', () => {
  expect(() => proxyOf('http://sim.test', { ALL_PROXY: 'socks5://me:hunter2@proxy.test' })).toThrow(
    /^(?!.*hunter2).*not an http/,
  );
});
