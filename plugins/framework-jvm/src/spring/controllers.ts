import { UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { useAccessors } from './bodies.js';
import { APP, methodsOf, routerOfSetting, SPRING, valuesOf, WEB } from './names.js';
import { withDefaults } from './settings.js';
import { useViews } from './views.js';

const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete'];
const annotationsFor = (verb: string): string =>
  `${WEB}.${verb}Mapping ${SPRING}.web.service.annotation.${verb}Exchange`;
const MAPPING = [
  `${WEB}.RequestMapping ${SPRING}.web.service.annotation.HttpExchange`,
  ...VERBS.map(annotationsFor),
].join(' ');
const AROUND_HANDLERS = `${WEB}.{ModelAttribute,InitBinder,ExceptionHandler}`;

/** The annotation on a method, or on the nearest one that it overrides. */
function inherited(method: Value, pattern: string, overridable: readonly Value[]): Value {
  const arity = method.parameters.length;
  return overridable
    .filter(
      (other) => other.name === method.name && other.owner.id !== method.owner.id && other.parameters.length === arity,
    )
    .reduce((found, other) => found.or(other.decorator(pattern)), method.decorator(pattern));
}

function pathsOf(mapping: Value): string[] {
  const paths = valuesOf(mapping, 'path', 'url').map(({ pattern }) => pattern);
  return paths.length > 0 ? paths : [''];
}

function verbsOf(mapping: Value): string[] {
  const verb = VERBS.find((one) => mapping.is(annotationsFor(one)));
  return verb ? [verb] : mapping.arg('method').items.map((method) => method.text ?? method.name);
}

/** One star takes one part of a path, as a parameter without a name does. */
const pathFrom = (written: string): string =>
  withDefaults(written)
    .replace(/\$\{[^}]*\}/g, UNKNOWN)
    .replace(/(?<![*{])\*(?!\*|[^{]*\})/g, '{}');

function mountController(type: Value, mapping: Value, w: Wires): void {
  for (const path of pathsOf(mapping)) {
    const [, key, rest] = /^\/?\$\{([^:}]+)\}(.*)/.exec(path) ?? [];
    if (key) w.router(routerOfSetting(key), { isPart: true });
    w.mount(key ? routerOfSetting(key) : APP, type, { prefix: pathFrom(key ? rest : path) });
  }
}

function addController(_: Value, type: Value, w: Wires): void {
  if (type.kind !== 'class' || type.modifiers.includes('abstract')) return;
  const shared = type.bases.reduce((found, base) => found.or(base.decorator(MAPPING)), type.decorator(MAPPING));
  const overridable = type.bases.flatMap(methodsOf);
  mountController(type, shared, w);
  for (const handler of methodsOf(type)) {
    const mapping = inherited(handler, MAPPING, overridable);
    if (!mapping.exists) {
      if (inherited(handler, AROUND_HANDLERS, overridable).exists) w.middleware(type, handler);
      continue;
    }
    const verbs = [...verbsOf(shared), ...verbsOf(mapping)];
    for (const method of verbs.length > 0 ? verbs : ['ANY']) {
      for (const path of pathsOf(mapping))
        w.route({ router: type, method, path: pathFrom(path), handlers: handler, at: handler });
    }
    if (handler.file === w.file && !handler.decorator(MAPPING).exists) useViews(handler, w);
    // Kotlin's properties are no nodes.
    if (w.file.endsWith('.java') && handler.file === w.file) useAccessors(handler, w);
    w.entry(handler);
  }
}

function addAdvice(advice: Value, type: Value, w: Wires): void {
  const methods = methodsOf(type).filter((method) => method.decorator(AROUND_HANDLERS).exists);
  const controllers = advice.arg('assignableTypes').items.map((one) => one.type);
  const isExact = controllers.length > 0 && controllers.every((one) => one.decorator(CONTROLLER).exists);
  for (const router of isExact ? controllers : [APP]) w.middleware(router, methods);
}

const CONTROLLER = `${SPRING}.stereotype.Controller ${WEB}.RestController`;
const FILTER_METHOD = /^(doFilter(Internal)?|filter|shouldNotFilter|preHandle|postHandle|afterCompletion)$/;

export const controllers: Framework = {
  id: 'spring-controllers',
  families: ['jvm'],
  routeOrder: 'specific',
  decorators: {
    [CONTROLLER]: addController,
    [`${WEB}.{,Rest}ControllerAdvice`]: addAdvice,
    [`${MAPPING} ${AROUND_HANDLERS}`](annotation, method, w) {
      if (method.kind !== 'function') return;
      w.entry(method);
      if (!annotation.is(`${WEB}.ModelAttribute`)) useViews(method, w);
    },
  },
  classes: {
    [`{javax,jakarta}.servlet.Filter ${SPRING}.web.filter.{OncePerRequestFilter,GenericFilterBean}
      ${SPRING}.web.{server.WebFilter,servlet.HandlerInterceptor}`](type, w) {
      const methods = methodsOf(type).filter(({ name }) => FILTER_METHOD.test(name));
      w.middleware(APP, methods);
      for (const method of methods) w.entry(method);
    },
  },
};
