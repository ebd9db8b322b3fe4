import type { Framework, Value, Wires } from '@crg/core';

function readMigration(revision: Value, w: Wires): void {
  for (const member of revision.owner.members) if (/^(up|down)grade(_\w+)?$/.test(member.name)) w.entry(member);
}

/** What the usual companions of a web framework call back: migrations, listeners and checks of who is logged in. */
export const callbacks: Framework = {
  id: 'python-callbacks',
  families: ['python'],
  variables: { down_revision: readMigration },
  decorators: {
    [`flask_login.LoginManager().{user_loader,request_loader,unauthorized_handler}
      flask_httpauth.HTTP{Basic,Token,Digest}Auth().{verify_{password,token},error_handler,get_{password,user_roles}}`](
      call,
      hook,
      w,
    ) {
      if (call.receiver.file === w.file) w.edge('TRIGGERS', hook, call.receiver);
      w.entry(hook);
    },
    'sqlalchemy.event.listens_for'(call, listener, w) {
      const target = call.arg(0, 'target');
      const model = target.kind === 'class' ? target : target.owner;
      if (model.kind === 'class' && model.file === w.file) w.edge('TRIGGERS', listener, model);
      w.entry(listener);
    },
  },
};
