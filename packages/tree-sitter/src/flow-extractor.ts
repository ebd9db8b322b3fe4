import type { ExprId } from '@crg/core';
import { Extractor, type Rule } from './extractor.js';
import { Flow } from './flow.js';

/** For languages whose locals need no declaration, and hold whatever was last assigned. */
export class FlowExtractor extends Extractor {
  readonly flow = new Flow(this.facts);

  assign(name: string, value: ExprId): void {
    this.declare({ kind: 'variable', name, value: value || undefined }, this.scope.owner);
    this.rebound(name);
  }

  /** Makes the latest declaration of a name what later code reads. */
  rebound(name: string): void {
    this.flow.set(name, this.facts.name(name, this.scope.owner.id));
  }
}

/** Visits the children in these fields as alternatives, after the others. It has the value of any of them. */
export const branching =
  (...fields: string[]): Rule<FlowExtractor> =>
  (x, node) => {
    const branches = node.children.filter((child) => fields.includes(child.field ?? child.type));
    x.sequence(node.children.filter((child) => !branches.includes(child)));
    const isComplete =
      branches.length > 1 && /else|alternative|default/.test(`${branches.at(-1)!.type} ${branches.at(-1)!.field}`);
    return x.facts.union(
      x.flow.branch(...branches.map((branch) => () => x.visit(branch)), ...(isComplete ? [] : [() => 0])),
    );
  };
