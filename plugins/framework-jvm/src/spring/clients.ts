import { HTTP_METHODS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { APP, SPRING } from './names.js';

const MOCK = `${SPRING}.test.web.servlet`;
const BUILDERS = `{${MOCK}.request.MockMvcRequestBuilders,${SPRING}.restdocs.mockmvc.RestDocumentationRequestBuilders}`;
const TEST_TEMPLATE = `${SPRING}.boot.{test.web.client,resttestclient}.TestRestTemplate()`;
const TEMPLATE = `${SPRING}.web.client.Rest{Template,Operations}()`;
const TEMPLATE_CALLS =
  '{{get,post}For{Object,Entity},postForLocation,patchForObject,headForHeaders,put,delete,exchange}';
const TEST_CLIENT = `{${SPRING}.test.web.reactive.server.WebTestClient,${MOCK}.client.RestTestClient,${MOCK}.assertj.MockMvcTester}`;
const CLIENT = `${SPRING}.web.{reactive.function.client.WebClient,client.RestClient}`;
const URI = `{${HTTP_METHODS},method}().uri`;

const verbOf = (method: Value): string => method.text ?? (/^[A-Z]+$/.test(method.name) ? method.name : 'ANY');
const urlOf = (url: Value): string => url.pattern.replace(/\{[^{}]*\}/g, UNKNOWN);

/** A test's client leaves out the context path. */
function sendInTest(method: string, url: Value, w: Wires): void {
  w.request({ method, url: urlOf(url), app: true, under: APP });
}

/** The base URL that a client was built with. */
function baseOf(client: Value): string {
  for (let step = client; step.exists; step = step.receiver) {
    if (step.method === 'baseUrl' || step.method === 'create') return step.arg(0).pattern || UNKNOWN;
  }
  return UNKNOWN;
}

function send(method: string, url: Value, client: Value, w: Wires): void {
  const path = urlOf(url);
  w.request({ method, url: path.startsWith('/') ? baseOf(client).replace(/\/$/, '') + path : path });
}

const verbOfTemplateCall = (call: Value): string =>
  call.method === 'exchange' ? verbOf(call.arg(1)) : call.method.replace(/For.*/, '');
const verbBefore = ({ receiver }: Value): string =>
  receiver.method === 'method' ? verbOf(receiver.arg(0)) : receiver.method;

export const clients: Framework = {
  id: 'spring-clients',
  families: ['jvm'],
  aliases: { 'spring.based': `${CLIENT}.{builder,Builder}().baseUrl()` },
  calls: {
    // REST Assured's chains have no fixed form.
    [`*.${HTTP_METHODS}`](call, w) {
      if (call.is('io.restassured.*') && /^\uE000?\/|^http/.test(call.arg(0).pattern))
        sendInTest(call.method, call.arg(0), w);
    },
    // Kotlin's DSL extends `MockMvc` itself.
    [`{${BUILDERS},${MOCK}.MockMvc()}.{${HTTP_METHODS},multipart,request}`](call, w) {
      const hasVerb = call.method === 'request' || call.arg(0).is(`${SPRING}.http.HttpMethod.{PUT,POST,PATCH}`);
      if (hasVerb) sendInTest(verbOf(call.arg(0)), call.arg(1), w);
      else sendInTest(call.method === 'multipart' ? 'POST' : call.method, call.arg(0, 'urlTemplate'), w);
    },
    [`${TEST_TEMPLATE}{,.withBasicAuth()}.${TEMPLATE_CALLS}`]: (call, w) =>
      sendInTest(verbOfTemplateCall(call), call.arg(0), w),
    [`{${TEMPLATE},${SPRING}.boot.{web.client,restclient}.RestTemplateBuilder().build()}.${TEMPLATE_CALLS}`]: (
      call,
      w,
    ) => send(verbOfTemplateCall(call), call.arg(0), call.receiver, w),
    [`${TEST_CLIENT}(){,.mutateWith()}.${URI}`]: (call, w) => sendInTest(verbBefore(call), call.arg(0), w),
    [`${CLIENT}{(),.create(),.{builder,Builder}().build()}.${URI} spring.based.build().${URI}`]: (call, w) =>
      send(verbBefore(call), call.arg(0), call.receiver.receiver, w),
  },
};
