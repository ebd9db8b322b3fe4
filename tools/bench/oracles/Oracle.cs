// dotnet Oracle.dll DIR SYMBOL...: the calls in a C# corpus, by Roslyn, in the form that places.js reads.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: args.Skip(1));
var trees = Directory.GetFiles(args[0], "*.cs", SearchOption.AllDirectories).Order(StringComparer.Ordinal)
    .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), options, Path.GetRelativePath(args[0], file)))
    .ToList();
var runtime = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "*.dll")
    .Select(file => MetadataReference.CreateFromFile(file));
var compilation = CSharpCompilation.Create(
    "corpus", trees, runtime, new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
var (units, sites) = (new List<object[]>(), new List<object[]>());

static int LineOf(SyntaxTree tree, int offset) => tree.GetText().Lines.GetLinePosition(offset).Line + 1;

foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    void Unit(SyntaxNode node, string name, bool isFunction) =>
        units.Add([tree.FilePath, name, LineOf(tree, node.SpanStart), LineOf(tree, node.Span.End), isFunction]);
    void Site(int offset, string how, object target) => sites.Add([tree.FilePath, LineOf(tree, offset), how, target]);
    void Use(SyntaxNode node, bool isCall)
    {
        var symbol = model.GetSymbolInfo(node).Symbol;
        if (symbol is null)
        {
            var written = (node as InvocationExpressionSyntax)?.Expression ?? (node as ObjectCreationExpressionSyntax)?.Type ?? node;
            foreach (var name in written.DescendantNodesAndSelf().OfType<SimpleNameSyntax>())
                Site(node.SpanStart, "unresolved", name.Identifier.Text);
        }
        if (symbol is not IMethodSymbol { MethodKind: not MethodKind.DelegateInvoke } method) return;
        // A constructor stands for its class, each part of which is as good as another.
        var places = (method.MethodKind == MethodKind.Constructor ? method.ContainingType : (ISymbol)method).Locations
            .Where(place => place.IsInSource).ToList();
        foreach (var place in places)
            Site(node.SpanStart, isCall && places.Count == 1 ? "call" : "neutral",
                new object[] { place.SourceTree.FilePath, LineOf(place.SourceTree, place.SourceSpan.Start) });
    }

    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (node is BaseTypeDeclarationSyntax type) Unit(type, type.Identifier.Text, false);
        else if (node is MethodDeclarationSyntax method) Unit(method, method.Identifier.Text, true);
        else if (node is InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax) Use(node, true);
        else if (node is SimpleNameSyntax or AttributeSyntax && model.GetSymbolInfo(node).Symbol is IMethodSymbol) Use(node, false);
    }
    // A branch of `#if` that is off.
    foreach (var text in tree.GetRoot().DescendantTrivia().Where(one => one.IsKind(SyntaxKind.DisabledTextTrivia)))
        foreach (System.Text.RegularExpressions.Match name in System.Text.RegularExpressions.Regex.Matches(text.ToString(), @"\w+(?=\s*[(<])"))
            Site(text.SpanStart + name.Index, "unresolved", name.Value);
}
Console.WriteLine(JsonSerializer.Serialize(new { units, sites }));
