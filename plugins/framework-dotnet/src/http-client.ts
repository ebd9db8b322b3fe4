import { UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';

/** Outside tests, a path is under a `BaseAddress` that may be anywhere. */
function send(method: string, { pattern }: Value, w: Wires): void {
  w.request({ method, url: pattern.startsWith('/') && !w.isTest ? UNKNOWN + pattern : pattern || UNKNOWN });
}

function format({ args }: Value): string | undefined {
  return args[0]?.pattern.replace(
    /\{(\d+)[^{}]*\}/g,
    (_, position: string) => args[Number(position) + 1]?.pattern || UNKNOWN,
  );
}

export const httpClient: Framework = {
  id: 'dotnet-http-client',
  families: ['csharp'],
  aliases: {
    'dotnet.client': `{,System.Net.Http.}HttpClient()
      {IHttpClientFactory(),TestServer(),WebApplicationFactory\`1(){,.WithWebHostBuilder(),.Server}}.Create{,Default}Client()`,
  },
  texts: {
    'Uri()': (call) => (call.arg(0).is('Uri') ? call.arg(0).pattern + call.arg(1).pattern : call.arg(0).pattern),
    'String.Format()': format,
    'HttpMethod.{Get,Post,Put,Patch,Delete,Head,Options}': ({ method }) => method,
  },
  calls: {
    'dotnet.client.{Get{,String,Stream,ByteArray,FromJson},{Post,Put,Patch}{,AsJson},Delete{,FromJson}}Async': (
      call,
      w,
    ) => send(/^[A-Z][a-z]+/.exec(call.method)![0], call.arg(0, 'requestUri'), w),
    HttpRequestMessage: (call, w) =>
      send(call.arg(0, 'method', 'Method').pattern || 'GET', call.arg(1, 'requestUri', 'RequestUri'), w),
  },
};
