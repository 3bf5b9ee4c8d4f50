import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, cp, mkdir, mkdtemp, readdir, realpath, rm, stat, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';

export const BATCH_SCRIPT = 'script/batch';

/** Of a folder that is not a simulator's own, only files up to this size are copied. */
const SMALL_FILE_BYTES = 2 ** 20;

/** One slot's copy of the folder that a script runs in, so that runs at the same time share no scratch file. */
export interface PrivateFolder {
  /** Where the script runs. */
  cwd: string;
  /** An empty place for the files of its runs. */
  runs: string;
  remove(): Promise<void>;
}

export async function createPrivateFolder(original: string): Promise<PrivateFolder> {
  const source = await realpath(original);
  const root = await mkdtemp(join(tmpdir(), 'equilibrist-slot-'));
  const remove = (): Promise<void> => rm(root, { recursive: true, force: true });
  const [parent, runs] = [join(root, 'parent'), join(root, 'runs')];
  const cwd = join(parent, basename(source));
  try {
    await Promise.all([mkdir(cwd, { recursive: true }), mkdir(runs)]);
    // Paths that begin with ../ lead where they did.
    for (const name of await readdir(dirname(source)).catch(() => []))
      if (name !== basename(source)) await symlink(join(dirname(source), name), join(parent, name));
    await (existsSync(join(source, BATCH_SCRIPT)) ? copySimulator(source, cwd) : mirror(source, cwd));
  } catch (error) {
    await remove();
    throw error;
  }
  return { cwd, runs, remove };
}

async function copySimulator(source: string, copy: string): Promise<void> {
  await cp(source, copy, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE });
  // Many zip files lose the execute bit, and EGTAOnline sets it too.
  await chmod(join(copy, BATCH_SCRIPT), 0o755);
}

/** A command may run in any folder, such as a home folder, so this copies its small files and links to the rest. */
async function mirror(source: string, copy: string): Promise<void> {
  for (const entry of await readdir(source, { withFileTypes: true })) {
    const [from, to] = [join(source, entry.name), join(copy, entry.name)];
    const small = entry.isFile() && (await stat(from)).size <= SMALL_FILE_BYTES;
    await (small ? copyFile(from, to).catch(() => symlink(from, to)) : symlink(from, to));
  }
}
