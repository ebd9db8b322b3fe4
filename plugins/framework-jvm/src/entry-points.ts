import type { Framework, Value, Wires } from '@crg/core';

/** For a method that a framework runs wherever its class is used. */
export function runWithOwner(method: Value, w: Wires): void {
  w.entry(method);
  if (!method.modifiers.includes('constructor')) w.edge('REFERENCES', method, method.owner);
}

/** Frameworks of which only this is known: they run what has one of these annotations. */
export const entryPoints: Framework = {
  id: 'jvm-entry-points',
  families: ['jvm'],
  classes: {
    // What overrides none of the repository's methods overrides the framework's.
    'org.{springframework,flywaydb}.* com.fasterxml.jackson.* jakarta.* javax.{servlet,validation,persistence}.*'(
      type,
      w,
    ) {
      const own = new Set(type.bases.flatMap(({ members }) => members.map(({ name }) => name)));
      for (const method of type.members)
        if (method.modifiers.includes('override') && !own.has(method.name)) w.entry(method);
    },
  },
  decorators: {
    [`{javax,jakarta}.annotation.{PostConstruct,PreDestroy} com.fasterxml.jackson.annotation.Json{Creator,Value}
      {javax,jakarta}.validation.constraints.Assert{True,False}
      {javax,jakarta}.persistence.{{Pre,Post}{Persist,Update,Remove},PostLoad}`]: (_, target, w) =>
      target.kind === 'function' && runWithOwner(target, w),
    [`{javax,jakarta}.ws.rs.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}
      {javax,jakarta}.servlet.annotation.Web{Listener,Filter,Servlet}
      io.{quarkus.scheduler,micronaut.scheduling.annotation}.Scheduled
      io.micronaut.{context.annotation.Bean,runtime.event.annotation.EventListener}
      org.springframework.ai.tool.annotation.Tool
      org.openjdk.jmh.annotations.{Benchmark,Setup,TearDown}
      org.aspectj.lang.annotation.{Before,After,AfterReturning,AfterThrowing,Around,Pointcut}`]: (_, target, w) =>
      w.entry(target),
  },
};
