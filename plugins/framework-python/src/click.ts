import { CHANNELS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';

const CLICK = '{click,rich_click,asyncclick}';
const GROUP = `{${CLICK}.{group,Group}(),flask.cli.AppGroup(),flask.{app,part}.cli,typer.Typer()}{,.group(),.group().group()}`;
const MAKES_COMMAND = `${CLICK}.{command,group} ${GROUP}.{command,group}`;
const MAX_WORDS = 4;

/** Click 8.2 drops these endings from a function's name, and earlier versions keep them. */
function namesOf(command: Value): string[] {
  const stated = command.decorator(MAKES_COMMAND).or(command).arg(0, 'name').text;
  const name = command.name.toLowerCase().replaceAll('_', '-');
  return stated ? [stated] : [name, name.replace(/-(command|cmd|group|grp)$/, '')];
}

/** A command is known by its own name and its group's. */
function namesOfGroup(group: Value): string[] {
  if (group.is('flask.app.cli')) return ['flask'];
  if (!group.is('flask.part.cli')) return namesOf(group);
  return [group.receiver.arg('cli_group').or(group.receiver.arg(0, 'name')).text ?? 'flask'];
}

function addCommand(group: Value, names: readonly string[], command: Value, w: Wires): void {
  for (const parent of namesOfGroup(group)) {
    for (const name of names) w.provide(CHANNELS.event, `click ${parent} ${name}`, command);
  }
}

function invoke(roots: readonly string[], args: Value, w: Wires): void {
  const all = args.kind === 'text' ? args.pattern.split(/\s+/) : args.items.map(({ pattern }) => pattern);
  const words = all.filter((word) => !word.startsWith('-')).slice(0, MAX_WORDS);
  // Any word may be an option's value, so each is tried under every word before it.
  words.forEach((word, at) => {
    if (word === UNKNOWN && at > 0) return;
    for (const parent of [...roots, ...words.slice(0, at).filter((one) => one !== UNKNOWN)])
      w.use(CHANNELS.event, `click ${parent} ${word}`);
  });
}

export const click: Framework = {
  id: 'click',
  families: ['python'],
  calls: {
    [`${GROUP}.add_command`](call, w) {
      const [command, name] = [call.arg(0, 'cmd'), call.arg(1, 'name').text];
      addCommand(call.receiver, name ? [name] : namesOf(command), command, w);
    },
    '{click,typer}.testing.CliRunner().invoke': (call, w) =>
      invoke(namesOf(call.arg(0, 'cli', 'app')), call.arg(1, 'args'), w),
    'flask.app.test_cli_runner().invoke': (call, w) =>
      invoke(call.arg(0, 'cli').exists ? namesOf(call.arg(0, 'cli')) : ['flask'], call.arg(1, 'args'), w),
  },
  decorators: {
    [MAKES_COMMAND](call, command, w) {
      if (call.receiver.is(GROUP) || call.receiver.kind === 'function')
        addCommand(call.receiver, namesOf(command), command, w);
      w.entry(command);
    },
    [`${GROUP}.{result_callback,callback}`](call, hook, w) {
      if (call.receiver.file === w.file) w.edge('TRIGGERS', hook, call.receiver);
      w.entry(hook);
    },
  },
  classes: {
    'click.*': (type, w) =>
      w.edge(
        'TRIGGERS',
        type.members.filter(({ kind, name }) => kind === 'function' && !name.startsWith('_')),
      ),
  },
};
