import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { jvmLanguage } from '@crg/jvm';

const scala: Language = {
  id: 'scala',
  family: jvmLanguage.family,
  extensions: ['.scala'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-scala.wasm', import.meta.url),
      queries: [new URL('../grammars/scala.scm', import.meta.url)],
      selfName: 'this',
      superName: 'super',
      word: /[\p{L}_$][\p{L}\p{N}_$]*|`[^`]+`/u,
      repairs: [
        // Soft keywords as names, and a comma after the last argument.
        [
          /\b(?:extension|end|using|inline|opaque|open|transparent|infix|derives)(?= *(?:=>|[,.:)}=]))/g,
          (word) => '_'.repeat(word.length),
        ],
        [/,(?=[ \t]*\n\s*[)\]}])/g, () => ' '],
      ],
      typePrefix: /=>\s*/,
    }),
  semantics: {
    commonMethods: /^(toString|hashCode|equals|clone|copy|canEqual|unapply)$/,
    implicitThis: true,
    separateTypes: true,
    separateMethods: true,
    namesakesOverload: true,
    convertsFreely: true,
    ownConstructors: true,
    callMethod: 'apply',
    delegateField: '[self]',
  },
  isTestFile: (path) => /(^|\/)(src\/(test|it)|test\/src)[\w-]*\/|\.test\.scala$/.test(path),
};

const plugin: Plugin = { name: '@crg/lang-scala', apiVersion: PLUGIN_API_VERSION, languages: [scala] };
export default plugin;
