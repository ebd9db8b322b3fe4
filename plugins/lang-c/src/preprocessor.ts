import { Flag } from '@crg/core';
import { blank, each, flattenConditionals, skip, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import type { CExtractor } from './extractor.js';
import { INCLUDE } from './includes.js';

const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const SPECIFIER =
  /\b(?:[A-Z\d_]+_)?(?:API|EXPORT|EXTERN|INLINE|PUBLIC|NODISCARD|NORETURN|CONSTEXPR)\b(?=\s+[\w~])(?<!#.{0,200})/g;
const ATTRIBUTE =
  /\b__(?:(?:maybe_|always_)?unused|dead|init|exit|user|iomem|packed|noreturn|always_inline|must_check|weak)\b(?<!#.{0,200})/g;
const BEFORE_CLASS_NAME = /(?<=\b(?:class|struct)[ \t]+)[A-Z][A-Z\d_]+(?=[ \t]+\w+\s*(?:final\s*)?[:{])/g;
const AFTER_FIELD = /\b[A-Z_]*(?:GUARDED_BY|ACQUIRED_(?:AFTER|BEFORE))\([^()\n]*\)(?=\s*[;{=])/g;
const AFTER_SIGNATURE = new RegExp(
  String.raw`^([ \t]*(?!(?:if|else|for|while|return|switch|case)\b)[\w~][\w:*&<>,~ \t]*${ARGUMENTS}(?: const| override)*)` +
    String.raw`((?:\s+[A-Z][A-Z\d]*_[A-Z\d_]+(?:\([^()]*\))?)+)(?=\s*[;{:])`,
  'gm',
);
const LOOP = new RegExp(String.raw`^([ \t]+\w*(?:foreach|for_each)\w* ?${ARGUMENTS})\s(?!\s*;)`, 'gim');
const TITLED_TEST = new RegExp(
  String.raw`^([ \t]*(?:TEST_CASE|TEST_CASE_METHOD|SCENARIO|SECTION|SUBCASE)${ARGUMENTS})\s(?=\s*\{)`,
  'gm',
);
const DEFINITION = /^[ \t]*#[ \t]*define\b(?:.*\\\n)*.*/gm;
/**
 * The grammar ends a macro's body at a comment. One with more of the body after it is hidden until the body is read.
 */
const INNER_COMMENT = /\/\*(?=(?:[^*]|\*(?!\/))*\*\/[ \t]*(?!\/[/*])\S)/g;

/**
 * Rewrites the macros that the grammar does not allow: marks and annotations go, and the head of a loop or test becomes
 * a call.
 */
export function prepare(text: string): string {
  const blanked = [SPECIFIER, ATTRIBUTE, BEFORE_CLASS_NAME, AFTER_FIELD].reduce(
    (result, macro) => result.replace(macro, blank),
    text,
  );
  return flattenConditionals(blanked)
    .replace(AFTER_SIGNATURE, (all, signature: string, macros: string) =>
      /^\s*[A-Z_]+\(/.test(all) ? all : signature + blank(macros),
    )
    .replace(DEFINITION, (definition) => definition.replace(INNER_COMMENT, '/@').replace(/\/\*(?<=\s\/\/.*)/g, '/_'))
    .replace(LOOP, '$1;')
    .replace(TITLED_TEST, '$1;');
}

/** The body of a macro is read as statements, for the calls in it. */
function visitReplacement(x: CExtractor, replacement: SyntaxNode | undefined): void {
  if (!replacement || !/\b[a-zA-Z_]|\/[/@]/.test(replacement.text)) return;
  const written = replacement.text.replaceAll('/@', '/*');
  const code = written
    .replace(/\\$|\s*##\s*/gm, (mark) => (mark === '\\' ? ' ' : '_'.repeat(mark.length)))
    .replaceAll('#', ' ');
  const { root, comments } = x.reader.readFragment(x.facts.text, replacement.start, ['void f(){', code, '\n;}']);
  for (const [start, end] of comments) x.facts.ignore(start, end);
  // A macro defines nothing until it is expanded.
  const defines = (node: SyntaxNode): boolean =>
    /_definition$|^(field_declaration|enumerator)_list$/.test(node.type) || node.children.some(defines);
  const visit = (node: SyntaxNode): void => (defines(node) ? node.children.forEach(visit) : void x.visit(node));
  root.first?.all('body').forEach((body) => x.block(() => visit(body)));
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
      x.define(
        { kind: 'function', name, flags: flags | Flag.AnyArguments },
        { kind: 'Function', node, body: value },
        () => {
          for (const parameter of parameters.children) x.parameter(parameter.text, 0, Flag.Optional);
          visitReplacement(x, value);
        },
      );
    }
  });
}

export const preprocessorRules: Rules<CExtractor> = {
  preproc_include(x, node) {
    x.facts.ignore(node.start, node.end);
    const path = node.textOf('path');
    if (!/^["<]/.test(path)) return;
    const value = x.imports(x.module(path.slice(0, -1)), node);
    x.within(x.file, x.symbol, () => x.declare({ kind: 'import', name: INCLUDE, value, flags: Flag.Hidden }));
  },
  ...each('preproc_def preproc_function_def', defineMacro),
  ...each('preproc_call preproc_defined', skip),
};
