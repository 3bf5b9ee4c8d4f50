#!/usr/bin/env node
import { Command, Option } from 'commander';
import { hintFor, Problem } from '../problem.ts';
import { EXIT, exitCodeOf } from './exit.ts';
import { integer, json, number, repeated, setting } from './flags.ts';
import { COMMAND_HINTS } from './hints.ts';
import { printable } from './text.ts';
import { version } from './version.ts';

const db = setting('--db <file>', 'the SQLite database').default('equilibrist.db');
/** A new option each time, since an option keeps the help heading of the first command that takes it. */
const simulators = (): Option => setting('--simulators <dir>', 'the folder of local simulators');
const logLevel = setting('--log-level <level>', 'the least level to log')
  .choices(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'])
  .default('info');

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  equilibrist ${line}`).join('\n')}`;
}

// Each command imports its own code when it runs, so that --help loads none of it.
const program = new Command('equilibrist')
  .description('Equilibria of simulation-based games, with guaranteed bounds.')
  .version(version)
  .showHelpAfterError('Add --help for the flags and some examples.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.badInput))
  .addHelpText(
    'after',
    examples('demo', 'run game.json --simulator market.mjs --goal pure-equilibria --epsilon 0.05', 'serve'),
  );

/** A command that takes a game file and its simulator. */
function gameCommand(name: string): Command {
  return program
    .command(name)
    .argument('<game-file>', 'a game as .json or .nfg, or a log or matrix as .csv, .jsonl or .pgn')
    .option('--json', 'print JSON')
    .optionsGroup('The simulator, by default the one in the file:')
    .option('-s, --simulator <url|file|command>', 'an HTTP URL, a module or a script, or a command in quotes')
    .option('--protocol <name>', 'for a command: lines (the default), quiesce or egtaonline')
    .option('--failures <independent>', 'state that whether a query fails does not depend on its outcome')
    .option('--concurrency <batches>', 'the most batches at once', integer(1, 1024))
    .addOption(simulators())
    .option('--params <json>', "the simulator's parameters", json)
    .option('--range <low,high>', 'the bounds on every single utility');
}

program
  .command('demo')
  .description('find the equilibrium of an example game through an HTTP simulator')
  .action(async () => (await import('./demo.ts')).demo());

gameCommand('run')
  .summary('estimate a game and print the answer, without a server')
  .description(
    'Estimate a game and print the answer, without a server. After Ctrl-C, the same command resumes.\n' +
      'A known game or a file of samples needs no simulator, and is answered at once.',
  )
  .optionsGroup('The question:')
  .option(
    '-g, --goal <type|json>',
    'utilities (the default), pure-equilibria, equilibrium, correlated, coarse-correlated, regret, welfare, maximin, ranking, challenge or best-design',
  )
  .option('--mix <json>', 'for regret: an object per player, from strategy to probability', json)
  .option('--start <json>', 'for equilibrium: a mix or a play to begin from; a good one is only certified', json)
  .option('--untested <share>', 'for intervals and boxes: the share of each that the bound may leave out', number)
  .option('--player <name>', 'for maximin and ranking: whose value or strategies')
  .option('--top <count>', 'for ranking: how many of the best to find (default: the whole order)', number)
  .option('--challenger <name>', 'for challenge: the new strategy')
  .option('--champion <name>', 'for challenge: the one that it must beat')
  .option('--elo <low,high>', 'for challenge, in place of --epsilon: the two thresholds in Elo points', (text) =>
    text.split(',').map(number),
  )
  .option('--kind <kind>', 'for welfare: power (the default) or gini')
  .option('--rho <exponent>', 'for welfare: that of the power mean, by default 1')
  .option('--weights <a,b,…>', 'for welfare: one per seat')
  .option('--extreme <max|min>', 'for welfare and best-design: the highest (the default) or the lowest')
  .option(
    '--metric <name=tolerance>',
    'also bound this metric at the answer; repeatable. For best-design: just the name',
    repeated,
  )
  .option('--concept <name>', 'for best-design: found (the default), pure or correlated')
  .option('--tolerance <regret>', 'for best-design: the regret that still counts as an equilibrium', number)
  .option('--design <name>', 'in a game with designs: the one that the answer and the queries are about')
  .option(
    '-q, --query <query>',
    "also print a query of the API, such as 'equilibria?concept=nash'; repeatable",
    repeated,
  )
  .option('--limit <items>', 'the most items of a list (default: 20, or 100000 with --json)', integer(1, 100_000))
  .optionsGroup('The job:')
  .option('-e, --epsilon <tolerance>', 'the tolerance, in units of utility', number)
  .option('--delta <chance>', 'the chance that any bound fails (default: 0.05)', number)
  .option('--max-queries <count>', 'a budget of simulator queries', number)
  .option('--seed <integer>', 'the same seed gives the same result (default: random)', number)
  .option('--algorithm <name>', 'search, psp, global, no-regret or race; by default the best for the goal')
  .option('--bound <name>', 'betting (the default), bennett, hoeffding or normal')
  .option('--beta <ratio>', "for bennett and hoeffding: the schedule's ratio (default: 1.1)", number)
  .option('--samples <count>', 'for global: the samples of every profile', number)
  .option('--learner <name>', 'for no-regret: the learning rule')
  .optionsGroup('Reading the file:')
  .option('--format <format>', 'json, csv, jsonl, pgn, nfg or gameanalysis (default: by the name and the content)')
  .option('--seats <player:a,b>', "for a log: the columns that are one player's seats")
  .option('--count <column>', 'for a log: the column that says how many matches a row stands for')
  .option('--by <column>', 'for a log: make a design of each value in this column')
  .option('--append <file>', 'for a log: a further file of matches, which needs --rows; repeatable', repeated)
  .option('--rows <new|whole|replace>', 'what an appended file holds: new matches, all so far, or any in their place')
  .option('--exact', 'the file holds true payoffs, and not samples')
  .option('--import <name=value>', 'any other parameter of an import; repeatable', repeated)
  .optionsGroup('Resuming:')
  .option('--continue', "build on this game file's saved samples, with another ε, goal or budget, or a wider range")
  .addOption(new Option('--fresh', 'ignore what earlier runs saved').conflicts(['resume', 'continue']))
  .option('--resume', 'keep the saved samples even though the simulator failed or its file has changed')
  .option('--assume-unchanged', 'go on from saved samples even if their seeds now give other answers')
  .addOption(setting('--state <dir>', 'where runs are saved (default: ~/.local/state/equilibrist)'))
  .addHelpText(
    'after',
    `${examples(
      'run game.json -s http://127.0.0.1:9000 --goal pure-equilibria --epsilon 0.05',
      "run game.json -s 'python3 market.py' --goal equilibrium --epsilon 0.05 --json",
      'run game.json -s market.mjs --goal maximin --player row --max-queries 1e5',
      'run game.json -s market.mjs --goal equilibrium --epsilon 0.01 --continue',
      "run known.nfg --query 'equilibria?concept=nash'",
      'run matches.csv --range 0,1 --seats deck:first,second --query rankings',
    )}

Exit codes: 0 answered, ${EXIT.failed} the simulator failed, ${EXIT.badInput} bad input, ${EXIT.exhausted} stopped short of ε, ${EXIT.interrupted} interrupted.`,
  )
  .action(async (file, flags) => (await import('./run.ts')).run(file, flags));

gameCommand('check-simulator')
  .description('try a simulator: its shape, speed, range and seeds')
  .optionsGroup('The trial:')
  .option('--seconds <seconds>', 'about how long to sample', integer(0, 3600), 2)
  .addHelpText(
    'after',
    examples('check-simulator game.json -s http://127.0.0.1:9000', "check-simulator game.json -s 'python3 market.py'"),
  )
  .action(async (file, flags) => (await import('./check-simulator.ts')).checkSimulator(file, flags));

program
  .command('serve')
  .description('run the HTTP service, its jobs and its dashboard')
  .addOption(setting('--port <port>', 'the port; 0 takes a free one').default(8080).argParser(integer(0, 65535)))
  .addOption(setting('--host <host>', 'the address; any but loopback needs --token').default('127.0.0.1'))
  .addOption(db)
  .addOption(simulators())
  .addOption(setting('--token <token>', 'the bearer token that requests must carry'))
  .addOption(setting('--worker-token <token>', 'a bearer token that is good only for taking and answering leases'))
  .option('--attached', 'for a program that starts the service: print its URL, and stop when standard input closes')
  .addOption(setting('--redis <url>', 'hand simulation to workers through this server'))
  .addOption(logLevel)
  .addHelpText('after', examples('serve --simulators ./simulators', 'serve --host 0.0.0.0 --token "$(cat token.txt)"'))
  .action(async (flags) => (await import('./serve.ts')).serve(flags));

program
  .command('worker')
  .description('run the simulations of a service that was started with --redis')
  .addOption(setting('--redis <url>', "the service's Redis or Valkey server").makeOptionMandatory())
  .addOption(simulators())
  .addOption(setting('--concurrency <batches>', 'the batches to run at once').argParser(integer(1, 1024)))
  .addOption(logLevel)
  .addHelpText('after', examples('worker --redis redis://queue:6379 --simulators ./simulators'))
  .action(async (flags) => (await import('./worker.ts')).worker(flags));

program
  .command('backup')
  .description('copy the database to a new file, even while the service runs')
  .argument('<file>', 'the file to write')
  .addOption(db)
  .addHelpText('after', examples('backup monday.db', 'serve --db monday.db   # restores it'))
  .action(async (file, flags) => (await import('./backup.ts')).backup(file, flags));

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  console.error(`error: ${error.message.split('\n').map(printable).join('\n')}`);
  const hint = error.hint ?? hintFor(error.toJSON(), COMMAND_HINTS);
  if (hint) console.error(`hint: ${hint}`);
  process.exitCode = exitCodeOf(error.code);
}
