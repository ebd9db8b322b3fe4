import { pathOfRoute, UNKNOWN, type Value, type Wires } from '@crg/core';

const CONTROLLER_TEST = /(?:^|\/)(?:controllers|functional)\/(.+?)_controller\w*\.rb$/;
/** Any path may end in a format. */
const FORMAT = /\.(json|xml|js|html|csv|atom|rss|pdf|turbo_stream|\uE000)(?=$|\?)/;

/** The route that a call such as `edit_user_path` names. Other objects than the routes have methods that end so too. */
export function routeOfHelper({ method, receiver }: Value): string | undefined {
  const isHelper = receiver.kind !== 'outside' || /^(url_helpers|helpers|main_app|view_context)$/.test(receiver.method);
  return isHelper ? pathOfRoute(method.replace(/_(path|url)$/, '')) : undefined;
}

export function readHelper(call: Value, w: Wires): void {
  const url = routeOfHelper(call);
  if (url) w.request({ method: w.isTest ? 'GET' : 'ANY', url, isLink: true });
}

export function readTestRequest(call: Value, w: Wires): void {
  if (!w.isTest || !call.arg(0).exists || isInRoutes(call)) return;
  const method = call.method === 'visit' ? 'GET' : call.method;
  for (const target of call.arg(0).patterns) {
    const isAction = /^\w+$/.test(target);
    const url = isAction
      ? pathOfRoute(`${CONTROLLER_TEST.exec(w.file)?.[1] ?? UNKNOWN}#${target}`)
      : target.replace(FORMAT, '');
    w.request({ method, url, app: true });
  }
}

const isInRoutes = ({ around }: Value): boolean => around.exists && (around.method === 'draw' || isInRoutes(around));
