/** Routes and events of a made-up package, `tinyweb`. */
const signal = { name: 'PLUGIN_NAME signal', kind: 'TRIGGERS' };

const tinyweb = {
  id: 'PLUGIN_NAME',
  families: ['typescript'],
  // An origin is a module, then `.name` for each member and `()` for each call.
  aliases: { 'tinyweb.app': 'tinyweb.createApp()' },
  calls: {
    'tinyweb.app.{get,post}': (call, wires) =>
      wires.route({ router: call.receiver, method: call.method, path: call.arg(0).pattern, handlers: call.arg(1) }),
    'tinyweb.app.mount': (call, wires) => wires.mount(call.receiver, call.arg(1), { prefix: call.arg(0).pattern }),
    'tinyweb.listen': (call, wires) => wires.provide(signal, call.arg(0).text, call.arg(1)),
    'tinyweb.send': (call, wires) => wires.use(signal, call.arg(0).text),
  },
};

export default { name: 'PLUGIN_NAME', apiVersion: 1, frameworks: [tinyweb] };
