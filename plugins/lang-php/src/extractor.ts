import { Flag, type ExprId } from '@crg/core';
import { FlowExtractor, type SyntaxNode } from '@crg/tree-sitter';

export type NameKind = 'class' | 'function' | 'const';

const SCALAR =
  /^(int|integer|float|double|string|bool|boolean|true|false|null|void|never|mixed|object|callable|resource|scalar)$/;
const COLLECTION = /^(array|list|iterable|non-empty-(array|list)|Generator|Iterator|Traversable)$/;

export class PhpExtractor extends FlowExtractor {
  /** By symbol and variable, what that was last given. It may be called as a method's name. */
  readonly heldNames = new Map<string, SyntaxNode>();
  namespace: string[] = [];
  /** What `use` has imported, by kind and name. Class and function names ignore letter case. */
  readonly aliases = new Map<string, string[]>();
  /** The class around the code, and the one that it extends. */
  owner: { type: ExprId; parent: ExprId } | undefined;

  inPackage(path: readonly string[]): ExprId {
    return this.member(this.package(path.slice(0, -1).join('.')), path.at(-1) ?? '');
  }

  /** A name in full. PHP settles that from the file's header alone. Empty where it depends on what is declared. */
  pathOf(written: string, kind: NameKind): string[] {
    const [head, ...rest] = written.split('\\');
    if (head === '') return rest;
    if (head === 'namespace') return [...this.namespace, ...rest];
    const imported = this.aliases.get(`${rest.length > 0 ? 'class' : kind} ${head.toLowerCase()}`);
    if (imported) return [...imported, ...rest];
    return kind === 'class' || rest.length > 0 ? [...this.namespace, head, ...rest] : [];
  }

  resolve(written: string, kind: NameKind): ExprId {
    const path = this.pathOf(written, kind);
    if (path.length > 0) return this.inPackage(path);
    // A function or constant is looked for in the namespace and then globally, and never among locals or members.
    let scope = this.scope.owner;
    while (scope.declaration.package === undefined) scope = scope.parent!.owner;
    return this.facts.name(written, scope.id);
  }

  get isStatic(): boolean {
    return ((this.scope.namedOwner.declaration.flags ?? 0) & Flag.Static) !== 0;
  }

  /** A class as code names it. */
  classNamed(written: string): ExprId {
    if (written === 'static' || written === '$this') return this.isStatic ? this.self() : this.classOf(this.self());
    if (written === 'self' || written === 'parent')
      return (written === 'self' ? this.owner?.type : this.owner?.parent) ?? 0;
    return this.resolve(written, 'class');
  }

  instanceNamed(written: string, at: SyntaxNode): ExprId {
    const type = this.classNamed(written);
    return /^(self|static|\$this)$/.test(written) ? this.facts.instance(type) : this.typed(type, at);
  }

  arrayOf(element: ExprId): ExprId {
    return this.facts.builtin('_array', [element]);
  }

  docComment(node: SyntaxNode): string {
    const { text } = this.facts;
    let end = node.start;
    while (end > 0 && text.charCodeAt(end - 1) <= 32) end--;
    return text.startsWith('*/', end - 2) ? text.slice(text.lastIndexOf('/*', end - 3), end) : '';
  }

  /** Declares the `@template` types of a class or function. */
  templates(node: SyntaxNode): void {
    const written = [...this.docComment(node).matchAll(/@template[ \t]+(\w+)(?:[ \t]+of[ \t]+([\w\\]+))?/g)];
    this.typeParameters(
      written.map(([, name]) => name),
      (index) => this.#documentedType(written[index][2] ?? ''),
    );
  }

  /** Declares the `@property` fields of a class, which its `__get` serves. */
  documentedProperties(node: SyntaxNode): void {
    const tags = this.docComment(node).matchAll(/@property(?:-read)?[ \t]+((?:<[^\n>]*>+|[^\s<*])+)[ \t]+(\$\w+)/g);
    for (const [, written, name] of tags) {
      const type = this.#documentedType(written);
      if (type && !this.scope.names.has(name)) this.variable(name, type);
    }
  }

  /** The type that a doc comment's tag gives: for a variable, or else its first. */
  documented(node: SyntaxNode, tag: 'var' | 'param' | 'return', variable?: string): ExprId {
    const tags = [...this.docComment(node).matchAll(/@(\w+)[ \t]+((?:<[^\n>]*>+|[^\s<*])+)(?:[ \t]+[.&]*(\$\w+))?/g)];
    const written = tags.find(
      ([, name, , subject]) => name === tag && (subject === variable || (tag !== 'param' && (!subject || !variable))),
    )?.[2];
    return written ? this.#documentedType(written) : 0;
  }

  #documentedType(written: string): ExprId {
    return this.facts.union(
      (written.match(/(?:<.*>|[^|<])+/g) ?? []).map((option) => {
        if (option.endsWith('[]'))
          return this.arrayOf(this.#documentedType(option.slice(0, -2).replace(/^\(|\)$/g, '')));
        const [, name = '', args] = /^\??([\w\\$-]+)(?:<(.*)>)?$/.exec(option) ?? [];
        if (COLLECTION.test(name.replace(/^\\/, '')))
          return args ? this.arrayOf(this.#documentedType(args.replace(/^[^<,]*,\s*/, ''))) : 0;
        if (!name || SCALAR.test(name) || name.includes('-')) return 0;
        const isTemplate = [this.scope.owner, this.scope.enclosingType].some(
          (scope) => scope?.names.get(name)?.kind === 'typeParameter',
        );
        const typeArgs = args?.match(/(?:<.*>|[^,<])+/g)?.map((argument) => this.#documentedType(argument.trim()));
        return this.facts.instance(isTemplate ? this.name(name) : this.classNamed(name), typeArgs);
      }),
    );
  }
}
