import { Flag } from '@crg/core';
import { blank, each, skip, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import type { CExtractor } from './extractor.js';

const SPECIFIER_MACRO =
  /(?<!#\s*\w+[ \t]+|defined\W*)\b(?:[A-Z\d_]+_)?(?:API|EXPORT|EXTERN|INLINE|PUBLIC|NODISCARD|NORETURN|CONSTEXPR)\b(?=\s+[\w~])/g;
const CLASS_MACRO = /(?<=\b(?:class|struct)[ \t]+)[A-Z][A-Z\d_]+(?=[ \t]+\w+\s*(?:final\s*)?[:{])/g;
const ANNOTATION_MACRO = /\b[A-Z_]*(?:GUARDED_BY|LOCKS?_(?:REQUIRED|EXCLUDED|FUNCTION)|ACQUIRED_(?:AFTER|BEFORE))\([^()\n]*\)(?=\s*[;{=])/g;
const C_LINKAGE = /^#\s*if(?:def\s+|\s+defined\W*)__cplusplus\W*\n(?:extern\s+"C"\s*\{|\}).*\n+#\s*endif.*$/gm;

/** Blanks out the macros that stand where the grammar allows no name: export marks and annotations. */
export const prepare = (text: string): string =>
  [SPECIFIER_MACRO, CLASS_MACRO, ANNOTATION_MACRO, C_LINKAGE].reduce((result, macro) => result.replace(macro, blank), text);

/** The body of a macro is read as statements, for the calls in it. */
function visitReplacement(x: CExtractor, replacement: SyntaxNode | undefined): void {
  if (!replacement || !/[a-zA-Z_]/.test(replacement.text)) return;
  const { text } = x.facts;
  const joined = text.slice(0, replacement.start) + replacement.text.replace(/\\$|#+\s*\w+/gm, blank);
  const { root } = x.reader.readFragment(joined, [replacement.start, replacement.end], 'void f(){', '\n;}');
  const holdsDefinition = (node: SyntaxNode): boolean =>
    (/_definition$|_list$/.test(node.type) && !/argument|parameter|initializer/.test(node.type)) || node.children.some(holdsDefinition);
  const body = root.first?.get('body');
  if (body && !holdsDefinition(body)) x.visit(body);
}

function defineMacro(x: CExtractor, node: SyntaxNode): void {
  const [name, value, parameters] = [node.textOf('name'), node.get('value'), node.get('parameters')];
  // An include guard or a switch: there is nothing to depend on.
  if (!value && !parameters) return;
  // The node takes in its line end.
  node.end = node.start + node.text.trimEnd().length;
  const flags = x.ownFlag | Flag.Conditional;
  x.within(x.file, x.symbol, () => {
    if (!parameters) {
      x.global(name, node, flags, () => {
        x.lambda(() => visitReplacement(x, value));
        return [0, 0];
      });
    } else {
      x.define({ kind: 'function', name, flags: flags | Flag.AnyArguments }, { kind: 'Function', node, body: value }, () => {
        for (const parameter of parameters.children) x.parameter(parameter.text, 0, Flag.Optional);
        visitReplacement(x, value);
      });
    }
  });
}

export const preprocessorRules: Rules<CExtractor> = {
  preproc_include(x, node) {
    x.facts.ignore(node.start, node.end);
    const path = node.textOf('path');
    if (/^["<]/.test(path)) x.imports(x.module(path.slice(0, -1)), node);
  },
  ...each('preproc_def preproc_function_def', defineMacro),
  ...each('preproc_call preproc_defined', skip),
};
