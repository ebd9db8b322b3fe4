import { UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { methodsOf, VERBS } from '../common.js';
import { nameOf } from './models.js';
import { ACTION, actionOf, modelOf } from './views.js';

const READS = 'viewsets.{,ReadOnly}ModelViewSet';
const WRITES = 'viewsets.ModelViewSet';

/** Each standard action, and the bases that bring it. */
const ACTIONS = [
  { name: 'list', method: 'GET', isDetail: false, bases: `${READS},mixins.ListModelMixin` },
  { name: 'create', method: 'POST', isDetail: false, bases: `${WRITES},mixins.CreateModelMixin` },
  { name: 'retrieve', method: 'GET', isDetail: true, bases: `${READS},mixins.RetrieveModelMixin` },
  { name: 'update', method: 'PUT', isDetail: true, bases: `${WRITES},mixins.UpdateModelMixin` },
  { name: 'partial_update', method: 'PATCH', isDetail: true, bases: `${WRITES},mixins.UpdateModelMixin` },
  { name: 'destroy', method: 'DELETE', isDetail: true, bases: `${WRITES},mixins.DestroyModelMixin` },
];

interface Action {
  name: string;
  method: string;
  isDetail: boolean;
  path?: string;
  routeName?: string;
}

function extraActionsOf(viewset: Value): Action[] {
  const methods = methodsOf(viewset);
  return methods.flatMap((handler) => {
    const action = handler.decorator(ACTION);
    if (!action.exists) return [];
    const { name } = handler;
    const shared = {
      isDetail: action.arg(1, 'detail').text === 'true',
      path: action.arg(2, 'url_path').pattern.replace(/\(\?P<(\w+)>[^)]*\)/g, '{$1}') || name,
      routeName: action.arg(3, 'url_name').text ?? name.replaceAll('_', '-'),
    };
    const listed = action.arg(0, 'methods').items.map(({ pattern }) => pattern);
    const mapped = methods.flatMap((other) =>
      other.decorators
        .filter(({ method, receiver }) => VERBS.includes(method) && receiver.receiver.id === handler.id)
        .map(({ method }) => ({ ...shared, name: other.name, method })),
    );
    return [...(listed.length > 0 ? listed : ['GET']).map((method) => ({ ...shared, name, method })), ...mapped];
  });
}

function register(call: Value, w: Wires): void {
  const [router, viewset] = [call.receiver, call.arg(1, 'viewset')];
  const prefix = call
    .arg(0, 'prefix')
    .pattern.replace(/\(\?P<(\w+)>[^)]*\)/g, '{$1}')
    .replace(/^\^/, '');
  const model = modelOf(viewset);
  const basename =
    call.arg(2, 'basename', 'base_name').text ??
    (model.kind === 'class' ? nameOf(model) : model.name.toLowerCase() || UNKNOWN);
  const lookup = viewset.get('lookup_url_kwarg').text ?? viewset.get('lookup_field').text ?? 'pk';
  const slash = router.arg('trailing_slash').text === 'false' ? '' : '/';
  const standard = ACTIONS.filter(
    ({ name, bases }) => viewset.get(name).kind === 'function' || viewset.is(`rest_framework.{${bases}}`),
  );
  const allowed = viewset.get('http_method_names');
  const isAllowed = ({ method }: Action): boolean =>
    allowed.kind !== 'list' || allowed.items.some(({ text }) => text === method.toLowerCase());
  // An extra action on the list comes before the detail, whose parameter would take its name.
  const actions: Action[] = [...extraActionsOf(viewset), ...standard];
  w.router(router, { isPart: true });
  for (const { name, method, isDetail, path, routeName = isDetail ? 'detail' : 'list' } of actions.filter(isAllowed)) {
    const parts = [prefix, isDetail && `{${lookup}}`, path].filter(Boolean);
    w.route({
      router,
      method,
      path: parts.join('/') + (parts.length > 0 ? slash : ''),
      name: `${basename}-${routeName}`,
      ...actionOf(viewset, name),
    });
  }
}

export const restFramework: Framework = {
  id: 'django-rest-framework',
  families: ['python'],
  aliases: { 'drf.router': 'rest_framework.routers.{Default,Simple}Router()' },
  calls: { 'drf.router.register': register },
};
