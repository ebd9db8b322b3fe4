// Sets ten copies of django, in packages that resolve separately, against one.
import fs from 'node:fs';
import path from 'node:path';
import { cached, commit, corpusDir, loadSpec, sourceFiles } from './corpus.js';
import { DETECT, EDITS, cloneOf, editorOf } from './edits.js';
import { judged, measure, median, output, scratch } from './run.js';

const COPIES = 10;
const inCopy = (file, copy) => `p${copy}/${file.replace(/^django\//, `django${copy}/`)}`;

function tenfold() {
  const origin = corpusDir(loadSpec('django'));
  const made = cached(`${path.basename(origin)}-x${COPIES}`, (dir) => {
    for (const file of [...sourceFiles(origin), 'setup.cfg']) {
      const text = fs.readFileSync(path.join(origin, file), 'utf8');
      for (let copy = 0; copy < COPIES; copy++) {
        const target = path.join(dir, inCopy(file, copy));
        fs.mkdirSync(path.dirname(target), { recursive: true });
        fs.writeFileSync(target, text.replace(/\bdjango\b/g, `django${copy}`));
      }
    }
    commit(dir);
  });
  const repo = scratch();
  output('git', ['clone', '-q', made, '.'], repo);
  return repo;
}

/** The repositories take turns at the edits, so that a slow moment of the machine falls on both. */
function timesOf(subjects, runs) {
  const builds = subjects.map(({ repo }) => measure({ repo }, [['build']], 'indexed'));
  const editors = subjects.map(({ repo, file }) => editorOf(repo, { ...EDITS.django, file }));
  const rounds = Array.from({ length: runs + 1 }, () =>
    subjects.map(({ repo }, at) => {
      editors[at]();
      return measure({ repo }, [DETECT], EDITS.django.symbol).seconds;
    }),
  );
  // The first question also fills the caches of the analyses.
  const editOf = (at) => median(rounds.slice(1).map((round) => round[at]));
  return builds.map((build, at) => ({ build, edit: editOf(at), files: JSON.parse(build.printed).files_count }));
}

export function scale({ runs }) {
  const repo = tenfold();
  const { file } = EDITS.django;
  const [one, ten] = timesOf(
    [
      { repo: cloneOf('django'), file },
      { repo, file: inCopy(file, 0) },
    ],
    runs,
  );
  const against = (name, seconds, other, most) =>
    judged(`scale ${name}`, `${seconds.toFixed(2)} s against ${other.toFixed(2)} s`, seconds / other, { most });
  const ask = (...args) => measure({ repo }, [[...args, '--json']], 'django');
  const hubs = ask('hubs');
  const questions = {
    hubs,
    bridges: ask('bridges'),
    flows: ask('flows'),
    'depth-5 radius': ask('impact', JSON.parse(hubs.printed).hub_nodes[0].file_path, '--depth', '5'),
  };
  return [
    ...against('build', ten.build.seconds, one.build.seconds, 12),
    ...judged('scale memory, GB', `${ten.files} files`, ten.build.megabytes / 1024, { most: 2 }),
    ...against('edit', ten.edit, one.edit, 3),
    ...Object.entries(questions).flatMap(([name, { seconds }]) => against(name, seconds, ten.build.seconds, 1)),
  ];
}
