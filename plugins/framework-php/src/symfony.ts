import type { Framework } from '@crg/core';

export const symfony: Framework = {
  id: 'symfony',
  families: ['php'],
  requires: ['symfony/framework-bundle', 'symfony/routing', 'Symfony.Component.Routing'],
  decorators: { 'Symfony.Component.Routing.{Attribute,Annotation}.Route': (_, handler, w) => w.entry(handler) },
};
