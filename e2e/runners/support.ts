// Runs the command that crg prints, with the real runner: it must pass at the base, and fail once the code is wrong.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { edited } from '../../packages/review/test/support.js';

const shell = (command, cwd?) =>
  spawnSync('sh', ['-c', command], {
    cwd,
    encoding: 'utf8',
    env: {
      ...process.env,
      JEST_WORKER_ID: undefined,
      NODE_OPTIONS: '',
      PYTHONDONTWRITEBYTECODE: '1',
      // Terraform would ask its makers for a newer version.
      CHECKPOINT_DISABLE: '1',
      PATH: `${process.env.PATH}:${cwd}/node_modules/.bin`,
    },
  });

function expectToPass(command, cwd) {
  const { status, stdout, stderr } = shell(command, cwd);
  expect(status === 0 ? '' : `${command}\n${stdout}${stderr}`).toBe('');
}

/** The first file holds the code, whose `41` the test expects. `setUp` stands for the project's own installation. */
export async function expectToCatch(files, setUp = 'true') {
  const [[path, code]] = Object.entries<string>(files);
  const wrong = code.replace('41', '142');
  const repository = await edited({ ...files, '.gitignore': 'node_modules\n' }, { [path]: wrong });
  const { commands } = await repository.tests();
  expect(commands).toHaveLength(1);
  fs.writeFileSync(`${repository.root}/${path}`, code);
  expectToPass(setUp, repository.root);
  expectToPass(commands[0], repository.root);
  // Some builds tell an edit by the second of its time.
  const later = new Date(Date.now() + 2000);
  fs.writeFileSync(`${repository.root}/${path}`, wrong);
  fs.utimesSync(`${repository.root}/${path}`, later, later);
  expect(shell(commands[0], repository.root).status).toBeGreaterThan(0);
}

/** Each case is a command that shows whether its runner is there, the files, and any set-up. */
export function testRunners(cases) {
  for (const [name, [probe, files, setUp]] of Object.entries<[string, object, string?]>(cases)) {
    const isThere = shell(probe).status === 0;
    (isThere ? test : test.skip)(isThere ? name : `${name} (\`${probe}\` fails)`, () => expectToCatch(files, setUp));
  }
}
