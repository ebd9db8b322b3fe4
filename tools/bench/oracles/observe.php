<?php
// A bootstrap file for PHPUnit: writes the calls between a corpus's methods that a run makes to OBSERVED.
// It needs the tideways_xhprof extension, which names each caller and callee and gives no line.

$root = getcwd() . '/';
$files = [];
foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($root)) as $path => $_) {
    $text = str_ends_with($path, '.php') ? file_get_contents($path) : '';
    $namespace = preg_match('/^(?:<\?php.*)?namespace ([\w\\\\]+);/m', $text, $found) ? "$found[1]\\" : '';
    $files[$namespace . basename($path, '.php')] = $path;
}
// PHPUnit serialises the globals.
unset($_);
spl_autoload_register(function ($class) use ($files) {
    // Debian's packages lie on the include path, by their namespaces.
    $file = $files[$class] ?? stream_resolve_include_path(strtr($class, '\\', '/') . '.php');
    if ($file) require_once $file;
}, prepend: true);
if (is_file('test/bootstrap.php')) require 'test/bootstrap.php';

register_shutdown_function(function () use ($root) {
    $placeOf = function ($name) use ($root) {
        $name = preg_replace('/@\d+$/', '', $name);
        try {
            $code = str_contains($name, '::') ? new ReflectionMethod($name) : new ReflectionFunction($name);
        } catch (Throwable) {
            return null;
        }
        $file = (string) $code->getFileName();
        return str_starts_with($file, $root) ? [substr($file, strlen($root)), $code->getStartLine(), $code->name] : null;
    };
    $calls = [];
    foreach (array_keys(tideways_xhprof_disable()) as $pair) {
        [$from, $to] = array_map($placeOf, explode('==>', "$pair==>"));
        if ($from && $to) $calls[] = [$from[0], $from[1], $to[2], [$to[0], $to[1]]];
    }
    file_put_contents(getenv('OBSERVED'), json_encode($calls));
});
tideways_xhprof_enable();
