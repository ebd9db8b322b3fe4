// The calls in a Kotlin corpus, from its bytecode. Bytecode has lines and no extents, so the units come from the
// source's indentation. It holds no call of what is `inline` or `expect`, so those are neither right nor wrong.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { sourceFiles } from '../corpus.js';
import { output, scratch } from '../run.js';

const DECLARATION = /^( *)(?:[\w@]+ )*?(?:(fun) (?:<.*?> )?(?:[^(=]*\.)?|(?:class|interface|object) )(\w+|`[^`]+`)/;

function unitsIn(file, lines) {
  return lines.flatMap((text, row) => {
    const [, indent, isFunction, name] = DECLARATION.exec(text.replace('fun interface', 'interface')) ?? [];
    if (!name) return [];
    const goesOn = new RegExp(`^($|${indent}( |[)}>]|(\\w+ )?constructor)| *(//|\\w+@))`);
    let end = row;
    while (end + 1 < lines.length && goesOn.test(lines[end + 1])) end++;
    while (/^\s*(\/\/|$)/.test(lines[end])) end--;
    return [[file, name.replaceAll('`', ''), row + 1, end + 1, Boolean(isFunction)]];
  });
}

/** One class, from what `javap -c -l -p -s` prints. */
function classOf(listing) {
  const [, source, head] = /"(.*)"\n(.*)/.exec(listing);
  const [name, ...supertypes] = head
    .replace(/<.*?>+(?=[ ,])/g, '')
    .replace(/^.*?(class|interface) /, '')
    .match(/[\w.$]+/g);
  const methods = listing.split(/\n(?= {2}\S)/).flatMap((member) => {
    const [, written, descriptor] = /^.*?([\w$.-]+)(?:\(| \{\}).*\n\s+descriptor: (.*)/.exec(member) ?? [];
    if (!written) return [];
    const table = [...member.matchAll(/line (\d+): (\d+)/g)]
      .map(([, line, offset]) => [Number(offset), Number(line)])
      .sort(([a], [b]) => a - b);
    const calls = [...member.matchAll(/(\d+): invoke\w+ .*Method (?:([\w/$]+)\.)?"?([\w$<>-]+)"?:(.*)/g)].map(
      (call) => ({
        line: table.findLast(([offset]) => offset <= Number(call[1]))?.[1],
        owner: call[2]?.replaceAll('/', '.') ?? name,
        name: call[3],
        descriptor: call[4],
      }),
    );
    return [{ name: written, descriptor, line: table[0]?.[1], calls }];
  });
  return { source, name, supertypes, methods };
}

function compile(dir, files, flags) {
  const out = scratch();
  execFileSync('kotlinc', ['-nowarn', ...flags, '-d', out, ...files], { cwd: dir, stdio: 'inherit' });
  const classes = fs.readdirSync(out, { recursive: true }).filter((file) => file.endsWith('.class'));
  const listings = output('javap', ['-c', '-l', '-p', '-s', ...classes], out).split(/^\}\n/m);
  return listings.flatMap((listing) => (listing.startsWith('Compiled from ') ? classOf(listing) : []));
}

export function analyseKotlin(dir, { flags = [] }) {
  const files = sourceFiles(dir).filter((file) => file.endsWith('.kt'));
  const lines = new Map(files.map((file) => [file, fs.readFileSync(path.join(dir, file), 'utf8').split('\n')]));
  const units = files.flatMap((file) => unitsIn(file, lines.get(file)));
  const classes = new Map(compile(dir, files, flags).map((one) => [one.name, one]));
  const fileOf = ({ source, name }) =>
    files.find(
      (file) => path.basename(file) === source && lines.get(file).includes(`package ${name.replace(/\.[^.]*$/, '')}`),
    );
  const declaring = (owner, call) => {
    const type = classes.get(owner);
    const method = type?.methods.find(({ name, descriptor }) => name === call.name && descriptor === call.descriptor);
    // A class of `@JvmMultifileClass` has no source, and stands for its parts.
    const further = type?.supertypes ?? [...classes.keys()].filter((name) => name.startsWith(`${owner}__`));
    return method ? { type, method } : further.map((base) => declaring(base, call)).find(Boolean);
  };

  /** The units that a call may mean. A default argument's stub and an abstract method have no line of their own. */
  function targetsOf(call) {
    const { type, method } =
      call.name === '<init>' ? { type: classes.get(call.owner) } : (declaring(call.owner, call) ?? {});
    if (!type) return [];
    const typeName = type.name
      .replace(/\$(DefaultImpls|Companion)$/, '')
      .split(/[.$]/)
      .at(-1);
    const name = method ? call.name.replace(/^access\$/, '').split(/[$-]/)[0] : typeName;
    const own = units.filter(([file]) => file === fileOf(type));
    const holders = own.filter((unit) => unit[1] === typeName && !unit[4]);
    const namesakes = own.filter((unit) => unit[1] === name && unit[4] === Boolean(method));
    const within = (line, [, , start, end]) => start <= line && line <= end;
    const narrowed = [
      namesakes.filter((unit) => within(method?.line, unit)),
      namesakes.filter((unit) => holders.some((holder) => within(unit[2], holder))),
    ];
    return narrowed.find(({ length }) => length > 0) ?? namesakes;
  }

  const sites = [...classes.values()].flatMap((type) =>
    type.methods.flatMap(({ calls }) =>
      calls.flatMap((call) => {
        const [file, targets] = [fileOf(type), call.line ? targetsOf(call) : []];
        // What the compiler adds, such as an operator or a bridge, is not spelled there.
        const text = lines.get(file)?.[call.line - 1] ?? '';
        const isWritten = (name) => new RegExp(`(?<!::|fun |fun .*\\.|class )\\b${name}\\b(?! *=|[.,)]|$)`).test(text);
        return targets.map(([there, name, line]) => [
          file,
          call.line,
          targets.length === 1 && isWritten(name) ? 'call' : 'neutral',
          [there, line],
        ]);
      }),
    ),
  );
  const marked = units.filter(([file, , line]) => /\b(inline\b.*\bfun|expect)\b/.test(lines.get(file)[line - 1]));
  const absent = new Set(
    units.flatMap(([file, name, line]) =>
      marked.some(([there, , start, end]) => there === file && start <= line && line <= end) ? name : [],
    ),
  );
  const unseen = files.flatMap((file) =>
    lines
      .get(file)
      .flatMap((text, row) =>
        (text.match(/\w+/g) ?? []).flatMap((word) => (absent.has(word) ? [[file, row + 1, 'unresolved', word]] : [])),
      ),
  );
  return { units, sites: [...sites, ...unseen] };
}
