/** A number that cannot be passed for an id of another kind. A plain number passes for any. */
type Id<Kind extends string> = number & { readonly idKind?: Kind };

/** An index into `FileFacts.expressions`. 0 is the unknown expression. */
export type ExprId = Id<'expression'>;
/** An index into `FileFacts.declarations`. 0 is the file. */
export type DeclId = Id<'declaration'>;
/** An index into `FileFacts.symbols`. 0 is the file. */
export type SymbolId = Id<'symbol'>;

/** A file's number in the store. */
export type FileId = Id<'file'>;
/** A node's number within its file. A symbol keeps its slot for as long as it keeps its name. */
export type Slot = Id<'slot'>;
/** A node's number in the store: `file id × SLOTS_PER_FILE + slot`. */
export type Address = Id<'address'>;
