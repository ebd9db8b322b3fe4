import { HTTP_METHODS, type Framework } from '@crg/core';

export const supertest: Framework = {
  id: 'supertest',
  families: ['typescript'],
  aliases: { 'supertest.client': 'supertest{,.agent,.SuperTest,.SuperAgentTest,.Agent}()' },
  calls: {
    [`supertest.client.{${HTTP_METHODS},del}`]: (call, w) =>
      w.request({
        method: call.method === 'del' ? 'DELETE' : call.method,
        url: call.arg(0).pattern,
        app: call.receiver.arg(0),
      }),
  },
};
