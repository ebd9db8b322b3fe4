import type { Framework } from '@crg/core';

/** Frameworks of which only this is known: they run what has one of these annotations. */
export const entryPoints: Framework = {
  id: 'jvm-entry-points',
  families: ['jvm'],
  decorators: {
    [`{javax,jakarta}.ws.rs.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}
      {javax,jakarta}.annotation.{PostConstruct,PreDestroy}
      {javax,jakarta}.persistence.{{Pre,Post}{Persist,Update,Remove},PostLoad}
      {javax,jakarta}.servlet.annotation.Web{Listener,Filter,Servlet}
      io.{quarkus.scheduler,micronaut.scheduling.annotation}.Scheduled
      io.micronaut.{context.annotation.Bean,runtime.event.annotation.EventListener}
      org.aspectj.lang.annotation.{Before,After,AfterReturning,AfterThrowing,Around,Pointcut}`]: (_, target, w) =>
      w.entry(target),
  },
};
