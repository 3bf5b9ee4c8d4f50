/** A local simulator's environment: ours without the token and the Redis URL, and with Python's replies flushed. */
export function simulatorEnv(): NodeJS.ProcessEnv {
  const { EQUILIBRIST_TOKEN: _token, EQUILIBRIST_REDIS: _redis, ...env } = process.env;
  return { PYTHONUNBUFFERED: '1', ...env };
}
