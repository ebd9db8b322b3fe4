import { CrgError } from '@crg/core';
import { printable } from '@crg/review';
import { EXIT } from './command.js';
import { findCommand } from './commands.js';
import { parseArguments } from './flags.js';
import { extendsOclif, listInstalled } from './plugins/installed.js';
import { tuneForShortRuns } from './tuning.js';

function asksForHelp(argv: string[]): boolean {
  const flags = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  return flags.includes('--help') || flags.includes('-h');
}

function report(error: unknown): number {
  const {
    message = String(error),
    stack,
    code,
    oclif,
  } = (error ?? {}) as Partial<NodeJS.ErrnoException> & { oclif?: { exit?: number } };
  // A command or hook that calls oclif's `exit` has said what it had to.
  if (oclif?.exit === EXIT.done || (oclif && code === 'EEXIT')) return oclif.exit ?? EXIT.failed;
  const isExpected = error instanceof CrgError || oclif !== undefined;
  const advice = isExpected || process.env.CRG_DEBUG ? '' : ' (Set CRG_DEBUG=1 to see where.)';
  process.stderr.write(
    `crg: ${printable(message.replace(/\s*\n\s*/g, ' '))}${advice}\n${process.env.CRG_DEBUG ? `${stack}\n` : ''}`,
  );
  return error instanceof CrgError ? EXIT[error.code] : (oclif?.exit ?? EXIT.failed);
}

/** Runs one command line, and sets the exit status. */
export async function run(argv: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? process.exitCode : report(error)),
  );
  try {
    // A broken plugin must not stop its own removal.
    const userPlugins = argv[0] !== 'plugins' && listInstalled().some(extendsOclif);
    const found = userPlugins || asksForHelp(argv) ? undefined : findCommand(argv);
    // Loading oclif takes longer than most questions, so crg's own commands start without it if they can.
    if (found) process.exitCode = await found.command.run(parseArguments(found.command.params, found.rest));
    else await (await import('./oclif.js')).runOclif(argv, { userPlugins });
  } catch (error) {
    process.exitCode = report(error);
  }
}

/** Like `run`, in a process that does nothing else. */
export function main(argv: string[]): Promise<void> {
  tuneForShortRuns();
  return run(argv);
}
