// Gives the TypeScript plugin, under test, the shaken parser that ships and not the whole compiler.
const PLUGIN = /[\\/]lang-typescript[\\/]src\b/;

module.exports = (request, options) =>
  request === 'typescript' && PLUGIN.test(options.basedir)
    ? require.resolve('./shipped-typescript.cjs')
    : options.defaultResolver(request, options);
