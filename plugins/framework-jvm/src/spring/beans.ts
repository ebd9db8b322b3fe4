import type { Channel, Framework, Value, Wires } from '@crg/core';
import { runWithOwner } from '../entry-points.js';
import { dependOnResource } from '../standard-library.js';
import { APP, CONTEXT, SPRING, valuesOf, WEB } from './names.js';

/** By the `id` of a type in the repository, to the method that makes its bean. */
const BEAN: Channel = { name: 'spring bean', kind: 'DEPENDS_ON' };
const CONFIGURATION = `${SPRING}.context.annotation.Configuration
  ${SPRING}.boot.{SpringBootConfiguration,autoconfigure.{SpringBootApplication,AutoConfiguration}}`;
const INJECTED = `${SPRING}.beans.factory.annotation.Autowired {javax,jakarta}.{inject.Inject,annotation.Resource}`;

function useBeans(wanted: readonly Value[], w: Wires): void {
  for (const { type } of wanted) if (type.kind === 'class') w.use(BEAN, type.id);
}

function addComponent(_: Value, type: Value, w: Wires): void {
  w.entry(type);
  // Its fields stand for the parameters of its constructor, which Lombok may write.
  useBeans(
    type.members.filter(({ kind, modifiers }) => kind === 'instance' && !modifiers.includes('static')),
    w,
  );
}

function addBean(_: Value, method: Value, w: Wires): void {
  const { type } = method;
  w.entry(method);
  useBeans(method.parameters, w);
  for (const one of [type, ...type.bases]) if (one.kind === 'class') w.provide(BEAN, one.id, method);
  if (!w.isTest) w.provide(CONTEXT, APP, method);
}

export const beans: Framework = {
  id: 'spring-beans',
  families: ['jvm'],
  decorators: {
    [`${SPRING}.stereotype.{Component,Service,Repository,Controller} ${WEB}.{RestController,{,Rest}ControllerAdvice}
      ${SPRING}.boot.context.properties.ConfigurationProperties`]: addComponent,
    [CONFIGURATION](annotation, type, w) {
      addComponent(annotation, type, w);
      if (!w.isTest) w.provide(CONTEXT, APP, type);
    },
    [`${SPRING}.context.annotation.Bean`]: addBean,
    [INJECTED](_, target, w) {
      if (target.kind === 'function') runWithOwner(target, w);
      useBeans(target.kind === 'function' ? target.parameters : [target], w);
    },
    [`${SPRING}.scheduling.annotation.{Scheduled,Schedules}
      ${SPRING}.boot.actuate.endpoint.annotation.{Read,Write,Delete}Operation`]: (_, method, w) => w.entry(method),
    [`${SPRING}.boot.test.context.SpringBootTest`]: (_, __, w) => w.use(CONTEXT, APP),
    [`${SPRING}.beans.factory.annotation.Value`](annotation, _, w) {
      for (const { pattern } of valuesOf(annotation)) if (pattern.startsWith('classpath')) dependOnResource(pattern, w);
    },
    [`${SPRING}.{context.annotation.{PropertySource,ImportResource},test.context.{TestPropertySource,jdbc.Sql}}`]: (
      annotation,
      _,
      w,
    ) => valuesOf(annotation, 'scripts', 'locations').forEach(({ pattern }) => dependOnResource(pattern, w)),
  },
  calls: {
    [`${SPRING}.core.io.{ClassPathResource,ResourceLoader().getResource} ${SPRING}.util.ResourceUtils.getFile`]: (
      call,
      w,
    ) => dependOnResource(call.arg(0).pattern, w),
  },
};
