#!/usr/bin/env node
import { Command, Option } from 'commander';
import { Problem } from '../problem.ts';

// Each command imports its own code when it runs, so that --help loads none of it.
const program = new Command('equilibrist').description('Equilibria of simulation-based games, with guaranteed bounds.');

program
  .command('serve')
  .description('run the HTTP service and its jobs')
  .addOption(new Option('--port <port>', 'the port').env('EQUILIBRIST_PORT').default(8080).argParser(Number))
  .addOption(
    new Option('--host <host>', 'the address; any but loopback needs --token')
      .env('EQUILIBRIST_HOST')
      .default('127.0.0.1'),
  )
  .addOption(new Option('--db <file>', 'the SQLite database').env('EQUILIBRIST_DB').default('equilibrist.db'))
  .addOption(new Option('--simulators <dir>', 'the folder of local simulators').env('EQUILIBRIST_SIMULATORS'))
  .addOption(new Option('--token <token>', 'the bearer token that requests must carry').env('EQUILIBRIST_TOKEN'))
  .addOption(new Option('--redis <url>', 'hand simulation to workers through this server').env('EQUILIBRIST_REDIS'))
  .addOption(new Option('--log-level <level>', 'the least level to log').env('EQUILIBRIST_LOG_LEVEL').default('info'))
  .action(async (options) => (await import('./serve.ts')).serve(options));

program
  .command('worker')
  .description('run the simulations of a service that was started with --redis')
  .addOption(
    new Option('--redis <url>', "the service's Redis or Valkey server").env('EQUILIBRIST_REDIS').makeOptionMandatory(),
  )
  .addOption(new Option('--simulators <dir>', 'the folder of local simulators').env('EQUILIBRIST_SIMULATORS'))
  .addOption(
    new Option('--concurrency <batches>', 'the batches to run at once')
      .env('EQUILIBRIST_CONCURRENCY')
      .argParser(Number),
  )
  .addOption(new Option('--log-level <level>', 'the least level to log').env('EQUILIBRIST_LOG_LEVEL').default('info'))
  .action(async (options) => (await import('./worker.ts')).worker(options));

program
  .command('demo')
  .description('estimate an example game through an HTTP simulator, and print its equilibria')
  .action(async () => (await import('./demo.ts')).demo());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
