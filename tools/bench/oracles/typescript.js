// Call oracle for TypeScript, on the compiler's own checker. Run it through make-truth.js.
//
// Units: files; classes and interfaces; their methods, accessors and function-valued fields;
// top-level functions, including those in namespaces and object literals; and callable top-level
// variables that wrap a function, such as `const View = memo(() => ...)`.
// A call is required when the name at the site is declared as a unit. When it only gets there
// through a value (a parameter, an alias, a returned closure), the pair is neutral.
import path from 'node:path';

/** `libraries` is a folder whose node_modules holds the corpus's dependencies. */
export function analyse(ts, dir, files, libraries) {
  const modules = path.join(libraries, 'node_modules');
  const program = ts.createProgram(
    files.map((file) => path.join(dir, file)),
    {
      target: ts.ScriptTarget.ESNext,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      jsx: ts.JsxEmit.Preserve,
      strict: true,
      esModuleInterop: true,
      skipLibCheck: true,
      noEmit: true,
      typeRoots: [path.join(modules, '@types')],
      paths: { '*': [path.join(modules, '@types/*'), path.join(modules, '*')] },
    },
  );
  const checker = program.getTypeChecker();
  const sources = files.map((file) => program.getSourceFile(path.join(dir, file)));
  const out = { units: [], calls: [], neutral: [], unresolved: [] };
  const unitAt = new Map(); // declaration -> unit index
  const types = []; // class and interface declarations, nested ones too

  const walk = (node, visit) => {
    visit(node);
    ts.forEachChild(node, (child) => walk(child, visit));
  };
  const unwrap = (node) =>
    node &&
    (ts.isParenthesizedExpression(node) ||
      ts.isAssertionExpression(node) ||
      ts.isSatisfiesExpression(node) ||
      ts.isNonNullExpression(node))
      ? unwrap(node.expression)
      : node;
  const isLambda = (node) => ts.isArrowFunction(node) || ts.isFunctionExpression(node);
  const hasLambda = (node) => isLambda(node) || Boolean(ts.forEachChild(node, hasLambda));
  const isCallable = (type) => type.getCallSignatures().length + type.getConstructSignatures().length > 0;
  const enclosing = (node) => node && (unitAt.get(node) ?? enclosing(node.parent));

  // ---- Units ----

  function addUnit(node, name) {
    const source = node.getSourceFile();
    const line = (position) => source.getLineAndCharacterOfPosition(position).line + 1;
    unitAt.set(node, out.units.length);
    out.units.push([
      path.relative(dir, source.fileName),
      name,
      node === source ? 1 : line(node.getStart()),
      line(node.end),
    ]);
  }

  /** Collects the units declared by `node`, never entering a function body. */
  function collect(node, prefix) {
    const name = prefix + (node.name ? (node.name.text ?? node.name.getText()) : 'default');
    const members = (list) => list.forEach((member) => collect(member, `${name}.`));
    if (ts.isVariableStatement(node)) node.declarationList.declarations.forEach((d) => collect(d, prefix));
    else if (ts.isModuleDeclaration(node) && node.body) members(node.body.statements ?? [node.body]);
    else if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
      addUnit(node, name);
      members(node.members);
    } else if (
      ts.isFunctionDeclaration(node) ||
      ts.isMethodDeclaration(node) ||
      ts.isMethodSignature(node) ||
      ts.isAccessor(node)
    ) {
      addUnit(node, name);
    } else if (
      ts.isVariableDeclaration(node) ||
      ts.isPropertyDeclaration(node) ||
      ts.isPropertyAssignment(node) ||
      ts.isExportAssignment(node)
    ) {
      const value = unwrap(node.initializer ?? node.expression);
      if (!value || (node.name && ts.isBindingName(node.name) && !ts.isIdentifier(node.name))) return;
      const wraps = ts.isVariableDeclaration(node) && ts.isCallExpression(value) && hasLambda(value);
      if (
        isLambda(value) ||
        ts.isClassExpression(value) ||
        (wraps && isCallable(checker.getTypeAtLocation(node.name)))
      ) {
        addUnit(node, name);
        unitAt.set(value, unitAt.get(node));
      }
      if (ts.isClassExpression(value)) members(value.members);
      if (ts.isObjectLiteralExpression(value)) members(value.properties);
    }
  }

  for (const source of sources) {
    addUnit(source, '<file>');
    source.statements.forEach((statement) => collect(statement, ''));
  }

  // ---- Overriders and implementers ----

  const related = new Map(); // member declaration -> declarations that may run in its place
  const relate = (base, own) =>
    base.declarations?.forEach((d) => related.set(d, [...(related.get(d) ?? []), ...(own.declarations ?? [])]));
  const relateMembers = (base, type) =>
    checker.getPropertiesOfType(base).forEach((member) => {
      const own = checker.getPropertyOfType(type, member.name);
      if (own) relate(member, own);
    });
  const ancestors = (declaration, seen = new Set()) => {
    for (const clause of declaration.heritageClauses ?? []) {
      for (const base of clause.types.map((t) => checker.getTypeAtLocation(t))) {
        if (seen.has(base)) continue;
        seen.add(base);
        base.symbol?.declarations?.forEach((d) => ancestors(d, seen));
      }
    }
    return seen;
  };
  const shapes = []; // types that a class can satisfy without naming them
  for (const source of sources) {
    walk(source, (node) => {
      if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) types.push(node);
      if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) shapes.push(checker.getTypeAtLocation(node));
      const expected = ts.isObjectLiteralExpression(node) && checker.getContextualType(node);
      if (expected)
        for (const base of expected.types ?? [expected]) relateMembers(base, checker.getTypeAtLocation(node));
    });
  }
  for (const declaration of types) {
    const type = checker.getDeclaredTypeOfSymbol(declaration.symbol);
    const satisfied = ts.isClassLike(declaration)
      ? shapes.filter((shape) => checker.isTypeAssignableTo(type, shape))
      : [];
    for (const base of [...ancestors(declaration), ...satisfied]) {
      relateMembers(base, type);
      if (base.symbol) relateMembers(checker.getTypeOfSymbol(base.symbol), checker.getTypeOfSymbol(declaration.symbol)); // statics
    }
  }

  // ---- Call sites and references ----

  function declarationsOf(node) {
    let symbol = ts.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    const declarations = symbol?.declarations ?? [];
    // A name can be both a type and a value; only the value is called.
    const values = declarations.filter(
      (d) => !ts.isInterfaceDeclaration(d) && !ts.isTypeAliasDeclaration(d) && !ts.isModuleDeclaration(d),
    );
    return values.length ? values : declarations;
  }

  /** For `const { f } = object`, the declarations of object's `f`. */
  function destructuredFrom(declaration) {
    if (!ts.isBindingElement(declaration)) return [];
    const { text = '' } = declaration.propertyName ?? declaration.name;
    return checker.getPropertyOfType(checker.getTypeAtLocation(declaration.parent), text)?.declarations ?? [];
  }

  /** Marks a declaration, and everything that may run in its place, as neutral for `caller`. */
  function allow(caller, declaration) {
    for (const d of [declaration, ...(related.get(declaration) ?? [])]) {
      const unit = enclosing(d);
      if (unit !== undefined) out.neutral.push([caller, unit]);
    }
  }

  function callSite(site, expression) {
    const caller = enclosing(site);
    let callee = unwrap(expression);
    // `f.call(...)` and `f.apply(...)` call f.
    if (
      ts.isPropertyAccessExpression(callee) &&
      /^(call|apply)$/.test(callee.name.text) &&
      isCallable(checker.getTypeAtLocation(callee.expression))
    )
      callee = unwrap(callee.expression);
    const name = ts.isPropertyAccessExpression(callee) ? callee.name : (callee.argumentExpression ?? callee);
    const declarations = declarationsOf(name);
    const targets = declarations.filter((d) => unitAt.has(d) && !ts.isAccessor(d) && !ts.isSourceFile(d));
    // A union receiver has several targets; none of them is certain.
    const certain = new Set(declarations.map((d) => d.parent)).size === 1 && !ts.isElementAccessExpression(callee);
    if (certain) targets.forEach((d) => out.calls.push([caller, unitAt.get(d)]));
    for (const d of declarations.flatMap((d) => [d, ...destructuredFrom(d)])) allow(caller, d);
    const type = checker.getTypeAtLocation(callee).getNonNullableType();
    const signature = checker.getResolvedSignature(site)?.declaration;
    for (const d of [signature, ...(targets.length ? [] : (type.symbol?.declarations ?? []))]) if (d) allow(caller, d);
    // Behind an untyped name or a function-typed value, the compiler cannot tell what runs.
    const opaque = (d) =>
      enclosing(d) !== undefined &&
      (ts.isBindingElement(d) ||
        ts.isPropertySignature(d) ||
        ts.isShorthandPropertyAssignment(d) ||
        ts.isPropertyAssignment(d) ||
        ts.isMethodSignature(d)) &&
      !unitAt.has(d);
    const intrinsic = ts.isJsxOpeningLikeElement(site) && /^[a-z]/.test(name.text ?? '');
    if (name.text && !intrinsic && (!declarations.length || declarations.some(opaque)))
      out.unresolved.push([caller, name.text]);
  }

  /** A function used as a value, an accessor, or a base class. */
  function reference(name) {
    const use = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name;
    if (use.parent.name === use && !ts.isShorthandPropertyAssignment(use.parent)) return;
    const receiver = ts.isPropertyAccessExpression(use.parent) && !/^(bind|call|apply)$/.test(use.parent.name.text);
    for (const d of declarationsOf(name).filter((d) => unitAt.has(d) && !ts.isSourceFile(d))) {
      if (!receiver || ts.isAccessor(d)) allow(enclosing(name), d);
    }
  }

  function visit(node) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return;
    if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) callSite(node, node.expression);
    else if (ts.isTaggedTemplateExpression(node)) callSite(node, node.tag);
    else if (ts.isJsxOpeningLikeElement(node)) callSite(node, node.tagName);
    else if (ts.isMemberName(node)) reference(node);
    ts.forEachChild(node, visit);
  }
  sources.forEach(visit);
  // Some tools draw dynamic dispatch as a call from a method to its overriders.
  for (const member of related.keys()) if (unitAt.has(member)) allow(unitAt.get(member), member);
  return out;
}
