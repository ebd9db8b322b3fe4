const NO_CHILDREN: SyntaxNode[] = [];

/** A node of a syntax tree, copied out of WebAssembly. Comments and punctuation are left out. */
export class SyntaxNode {
  /** The expression that its rule gave. */
  value = 0;

  constructor(
    readonly type: string,
    /** Its role in its parent, where the grammar names one. */
    public field: string | null,
    readonly start: number,
    public end: number,
    private readonly source: string,
    public children = NO_CHILDREN,
    private spelling?: string,
  ) {}

  get text(): string {
    return (this.spelling ??= this.source.slice(this.start, this.end));
  }

  get first(): SyntaxNode | undefined {
    return this.children.length > 0 ? this.children[0] : undefined;
  }

  get last(): SyntaxNode | undefined {
    const { children } = this;
    return children.length > 0 ? children[children.length - 1] : undefined;
  }

  get(field: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  all(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The text of a field, or ''. */
  textOf(field: string): string {
    return this.get(field)?.text ?? '';
  }

  /** The children of a field. */
  under(field: string): SyntaxNode[] {
    return this.get(field)?.children ?? NO_CHILDREN;
  }

  find(...types: string[]): SyntaxNode | undefined {
    for (const child of this.children) if (types.includes(child.type)) return child;
    return undefined;
  }

  filter(...types: string[]): SyntaxNode[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  /** The children of the first child of a type. */
  inside(type: string): SyntaxNode[] {
    return this.find(type)?.children ?? NO_CHILDREN;
  }

  add(child: SyntaxNode): void {
    if (this.children === NO_CHILDREN) this.children = [child];
    else this.children.push(child);
  }
}
