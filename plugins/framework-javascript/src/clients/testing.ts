import { HTTP_METHODS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { FAMILIES } from '../project.js';
import { verbOf } from '../servers/routing.js';
import { methodIn, sendLikeFetch, under } from './http.js';

/** The app behind its server. */
function appOf(given: Value): Value {
  if (given.method === 'createServer') return appOf(given.arg(-1));
  return /^(listen|callback|server)$/.test(given.method) ? appOf(given.receiver) : given;
}

function sendToApp(call: Value, w: Wires): void {
  const given = call.receiver.arg(0);
  // A Nest test makes its own app, which may lack the prefix that the real one is given.
  const base = given.method === 'getHttpServer' || given.kind === 'text' ? UNKNOWN : '';
  for (const url of call.arg(0).patterns) {
    const isRoot = /^\/?$/.test(url);
    w.request({ method: verbOf(call.method), url: base && !isRoot ? under(base, url) : url, app: appOf(given) });
  }
}

export const supertest: Framework = {
  id: 'supertest',
  families: FAMILIES,
  aliases: {
    'supertest.client':
      'supertest{,.agent,.SuperTest,.SuperAgentTest,.Agent}() chai.request{,.agent}() chai-http.request.{execute,agent}()',
  },
  calls: { [`supertest.client.{${HTTP_METHODS},del}`]: sendToApp },
};

const TEST = '{@playwright/test,playwright/test}';

export const playwright: Framework = {
  id: 'playwright',
  families: FAMILIES,
  requires: ['@playwright/test', 'playwright'],
  aliases: {
    'playwright.test': `${TEST}{,.test} playwright.test.{extend(),only,skip,fail,fixme,{before,after}{Each,All}}`,
    'playwright.page': `playwright.test(0).page ${TEST}.Page()`,
    'playwright.api': `playwright.test(0).request playwright.page.request ${TEST}.APIRequestContext() ${TEST}.request.newContext()`,
  },
  calls: {
    // The page may be one that only the browser's own router knows, so it is taken as a link, which may fit nothing.
    'playwright.page.goto *page.goto': (call, w) =>
      w.request({ method: 'GET', url: call.arg(0).pattern, isLink: true }),
    [`playwright.api.${HTTP_METHODS}`]: (call, w) => w.request({ method: call.method, url: call.arg(0).pattern }),
    'playwright.api.fetch': (call, w) => sendLikeFetch(call, w),
  },
};

export const cypress: Framework = {
  id: 'cypress',
  families: FAMILIES,
  requires: ['cypress'],
  calls: {
    'cy.visit': (call, w) => w.request({ method: 'GET', url: call.arg(0).pattern, isLink: true }),
    'cy.request'(call, w) {
      const [first, second] = [call.arg(0), call.arg(1)];
      if (first.kind === 'map') w.request({ method: methodIn(first), url: first.get('url').pattern });
      else if (/^[A-Z]+$/.test(first.pattern)) w.request({ method: first.pattern, url: second.pattern });
      else w.request({ method: 'GET', url: first.pattern });
    },
  },
};
