import type { Channel, PackageOffer, RouteFilter } from './framework.js';
import type { EdgeKind } from './graph.js';

/** A node, by its file and its qualified name after `path::`. The File's is ''. */
export interface End {
  readonly file: string;
  readonly name: string;
}

/** The lines of a lambda, whose code belongs to `owner`. */
export interface Span {
  readonly owner: End;
  readonly line: number;
  readonly lastLine: number;
}

/** What runs when a framework calls some handlers. */
export interface Code {
  readonly ends: readonly End[];
  readonly lambdas?: readonly Span[];
  /** What the lambdas use. */
  readonly uses?: readonly { readonly kind: EdgeKind; readonly target: End; readonly line: number }[];
  readonly possibleCalls?: readonly string[];
}

interface Placed {
  readonly file: string;
  readonly line: number;
  /** See `Framework.requires`. */
  readonly requires?: readonly string[];
}

/** A router is the id of a value, or `SHARED_ROUTER` and a name that holds for one project. */
export const SHARED_ROUTER = '@';

export interface RouteWire extends Placed {
  readonly type: 'route';
  readonly lastLine: number;
  readonly router: string;
  readonly method: string;
  readonly path: string;
  readonly name?: string;
  readonly handlers: Code;
  readonly middleware?: Code;
  readonly uses?: readonly (readonly [channel: Channel, key: string])[];
  readonly order: 'first' | 'specific';
}

export interface RouterWire extends Placed {
  readonly type: 'router';
  readonly router: string;
  readonly prefix?: string;
  readonly namePrefix?: string;
  readonly isPart?: boolean;
  readonly isRoot?: boolean;
  readonly needsMount?: boolean;
  readonly except?: readonly RouteFilter[];
}

export interface MountWire extends Placed {
  readonly type: 'mount';
  readonly parent: string;
  readonly child: string;
  readonly prefix?: string;
  readonly namePrefix?: string;
  readonly replaces?: boolean;
  readonly sharesMiddleware?: boolean;
  readonly middleware?: Code;
}

export interface MiddlewareWire extends Placed {
  readonly type: 'middleware';
  readonly router: string;
  readonly path?: string;
  readonly method?: string;
  readonly except?: readonly RouteFilter[];
  readonly isOrdered?: boolean;
  readonly code: Code;
}

export interface ProvideWire extends Placed {
  readonly type: 'provide';
  readonly channel: string;
  readonly key: string;
  readonly ends: readonly End[];
}

export interface PackageWire extends Placed, PackageOffer {
  readonly type: 'package';
}

/** What other files can be linked to. */
export type Offer = RouteWire | RouterWire | MountWire | MiddlewareWire | ProvideWire | PackageWire;

/** What one symbol asks for. */
export type Need = { readonly source: End; readonly line: number; readonly requires?: readonly string[] } & (
  | {
      readonly type: 'request';
      readonly method: string;
      readonly url: string;
      /** '' for an app that is not known. */
      readonly app?: string;
      readonly under?: string;
      readonly isLink?: boolean;
    }
  | { readonly type: 'use'; readonly channel: Channel; readonly key: string }
  | { readonly type: 'file'; readonly paths: readonly string[]; readonly isCertain?: boolean }
  /** A guess counts only where it fits a declared package. */
  | { readonly type: 'import'; readonly family: string; readonly specifier: string; readonly isGuess?: true }
  /** Whether something that the code says holds. `subject` and `fault` make a sentence. It gives no edge. */
  | { readonly type: 'check'; readonly subject: string; readonly target?: End; readonly fault?: string }
  | { readonly type: 'call'; readonly name: string }
  | { readonly type: 'edge'; readonly kind: EdgeKind; readonly target: End }
);

/** What the frameworks found in one file. Plain data. */
export interface FileWires {
  readonly offers: readonly Offer[];
  readonly needs: readonly Need[];
  /** The names in some `Framework.requires` that it imports. */
  readonly imported?: readonly string[];
  /** Why some may be missing. */
  readonly fault?: string;
}
