import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

/**
 * Call oracle for Java, on javac's Tree API. Run it through make-truth.js.
 *
 * <p>Units: files, top-level and member types, and their methods. Constructors, initialisers and
 * enum constant bodies belong to their type; local and anonymous classes to the unit around them.
 */
public class Oracle {
    final JavacTask task;
    final Trees trees;
    final List<String> units = new ArrayList<>();
    final Set<String> calls = new LinkedHashSet<>(), neutral = new LinkedHashSet<>();
    final List<String> unresolved = new ArrayList<>();
    final Map<Tree, Integer> unitOf = new HashMap<>();
    /** The unit that each type and method of the corpus is, or lies in. */
    final Map<Element, Integer> home = new HashMap<>();
    final Set<Element> isUnit = new HashSet<>();
    final List<TypeElement> types = new ArrayList<>();
    final Map<Element, Set<Element>> overriders = new HashMap<>();

    Oracle(JavacTask task) {
        this.task = task;
        this.trees = Trees.instance(task);
    }

    public static void main(String[] args) throws Exception {
        Path root = Path.of(args[0]);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var sources = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)
            .getJavaFileObjectsFromPaths(Files.walk(root).filter(p -> p.toString().endsWith(".java")).sorted().toList());
        var options = List.of("-proc:none", "-encoding", "UTF-8", "-cp", args[1], "-XDshould-stop.ifError=FLOW");
        DiagnosticListener<JavaFileObject> errors = d -> {
            if (d.getKind() == Diagnostic.Kind.ERROR) System.err.println(d);
        };
        Oracle oracle = new Oracle((JavacTask) compiler.getTask(null, null, errors, options, null, sources));
        var files = oracle.task.parse();
        // Before analysis, so that members which javac generates do not become units.
        for (var file : files) oracle.collectUnits(file, root.relativize(Path.of(file.getSourceFile().toUri())).toString());
        oracle.task.analyze();
        files.forEach(oracle::collectElements);
        files.forEach(oracle::collectCalls);
        System.out.printf("{\"units\":%s,\"calls\":%s,\"neutral\":%s,\"unresolved\":%s}%n",
            oracle.units, oracle.calls, oracle.neutral, oracle.unresolved);
    }

    void collectUnits(CompilationUnitTree file, String path) {
        addUnit(file, file, path, "<file>");
        for (Tree type : file.getTypeDecls()) collectMember(file, type, path, "");
    }

    void collectMember(CompilationUnitTree file, Tree tree, String path, String prefix) {
        if (tree instanceof ClassTree type) {
            addUnit(file, type, path, prefix + type.getSimpleName());
            for (Tree member : type.getMembers()) collectMember(file, member, path, prefix + type.getSimpleName() + ".");
        } else if (tree instanceof MethodTree method && method.getReturnType() != null) {
            addUnit(file, method, path, prefix + method.getName());
        }
    }

    void addUnit(CompilationUnitTree file, Tree tree, String path, String name) {
        SourcePositions positions = trees.getSourcePositions();
        long start = tree == file ? 1 : file.getLineMap().getLineNumber(positions.getStartPosition(file, tree));
        long end = file.getLineMap().getLineNumber(Math.max(0, positions.getEndPosition(file, tree) - 1));
        unitOf.put(tree, units.size());
        units.add("[\"%s\",\"%s\",%d,%d]".formatted(path, name, start, end));
    }

    int enclosing(TreePath path) {
        while (!unitOf.containsKey(path.getLeaf())) path = path.getParentPath();
        return unitOf.get(path.getLeaf());
    }

    void collectElements(CompilationUnitTree file) {
        new TreePathScanner<Void, Void>() {
            @Override public Void visitClass(ClassTree tree, Void unused) {
                if (record() instanceof TypeElement type) types.add(type);
                return super.visitClass(tree, unused);
            }

            @Override public Void visitMethod(MethodTree tree, Void unused) {
                record();
                return super.visitMethod(tree, unused);
            }

            Element record() {
                Element element = trees.getElement(getCurrentPath());
                home.put(element, enclosing(getCurrentPath()));
                if (unitOf.containsKey(getCurrentPath().getLeaf())) isUnit.add(element);
                return element;
            }
        }.scan(file, null);
    }

    /** Methods that override or implement `method` in some type of the corpus, inherited ones too. */
    Set<Element> overridersOf(ExecutableElement method) {
        return overriders.computeIfAbsent(method, key -> {
            Set<Element> found = new HashSet<>();
            TypeMirror owner = task.getTypes().erasure(method.getEnclosingElement().asType());
            for (TypeElement type : types) {
                if (!task.getTypes().isSubtype(task.getTypes().erasure(type.asType()), owner)) continue;
                for (var own : ElementFilter.methodsIn(task.getElements().getAllMembers(type))) {
                    if (task.getElements().overrides(own, method, type)) found.add(own);
                }
            }
            return found;
        });
    }

    /** Records a use of `target` at `site`; it is required if `called` and the target is a unit. */
    void use(TreePath site, Element target, CharSequence name, boolean called) {
        int caller = enclosing(site);
        if (target == null || target.asType().getKind() == TypeKind.ERROR) {
            unresolved.add("[%d,\"%s\"]".formatted(caller, name));
            return;
        }
        if (target.getKind() == ElementKind.CONSTRUCTOR) target = target.getEnclosingElement();
        link(called && isUnit.contains(target) ? calls : neutral, caller, target);
        if (target instanceof ExecutableElement method) {
            for (Element overrider : overridersOf(method)) link(neutral, caller, overrider);
            // Generated methods, such as an enum's values(), stand for their type.
            if (!home.containsKey(method)) link(neutral, caller, method.getEnclosingElement());
        }
    }

    void link(Set<String> pairs, int caller, Element target) {
        if (home.containsKey(target)) pairs.add("[%d,%d]".formatted(caller, home.get(target)));
    }

    /** `a.b.C<T>` becomes `C`. */
    static String lastName(Tree tree) {
        if (tree instanceof ParameterizedTypeTree generic) return lastName(generic.getType());
        if (tree instanceof AnnotatedTypeTree annotated) return lastName(annotated.getUnderlyingType());
        return tree instanceof MemberSelectTree select ? select.getIdentifier().toString() : tree.toString();
    }

    void collectCalls(CompilationUnitTree file) {
        new TreePathScanner<Void, Void>() {
            // Some tools draw dynamic dispatch as a call from a method to its overriders.
            @Override public Void visitMethod(MethodTree tree, Void unused) {
                use(getCurrentPath(), trees.getElement(getCurrentPath()), tree.getName(), false);
                return super.visitMethod(tree, unused);
            }

            @Override public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
                boolean written = trees.getSourcePositions().getEndPosition(file, tree) >= 0; // not an implicit super()
                use(getCurrentPath(), element(tree.getMethodSelect()), lastName(tree.getMethodSelect()), written);
                return super.visitMethodInvocation(tree, unused);
            }

            @Override public Void visitNewClass(NewClassTree tree, Void unused) {
                Element type = element(tree.getIdentifier());
                // `new Runnable() {...}` runs no code of the interface.
                use(getCurrentPath(), type, lastName(tree.getIdentifier()), type != null && type.getKind().isClass());
                return super.visitNewClass(tree, unused);
            }

            @Override public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
                use(getCurrentPath(), trees.getElement(getCurrentPath()), tree.getName(), false);
                return super.visitMemberReference(tree, unused);
            }

            Element element(Tree child) {
                return trees.getElement(new TreePath(getCurrentPath(), child));
            }
        }.scan(file, null);
    }
}
