import { pathsOfRegex } from '../src/django/patterns.js';

test.each([
  ['^$', ['']],
  ['^robots\\.txt$', ['robots.txt']],
  ['^(?P<year>[0-9]{4})/(\\w+)/?$', ['{year:int}/{arg}/']],
  ['^files/(?P<rest>.*)$', ['files/{rest:path}']],
  ['^(?P<kind>(a|b)[)]+)/x$', ['{kind}/x']],
  ['^(?:new|add)/$', ['new/', 'add/']],
  ['^pages/(?P<pk>[^/]+)?/edit$', ['pages/{pk}/edit']],
])('reads the regular expression %s', (regex, paths) => expect(pathsOfRegex(regex)).toEqual(paths));
