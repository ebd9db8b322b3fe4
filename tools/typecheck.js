// Type-checks one workspace's source. What it imports is read for its types only: that has a check of its own.
import ts from 'typescript';
import { ROOT, readJson, sourcesOf } from './workspaces.js';

const { options } = ts.parseJsonConfigFileContent(readJson('tsconfig.json'), ts.sys, ROOT);
const files = sourcesOf(process.argv[2]);
const host = ts.createCompilerHost(options);
const program = ts.createProgram(files, options, host);
const diagnostics = files.flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)));
process.stdout.write(ts.formatDiagnostics(diagnostics, host));
process.exitCode = diagnostics.length > 0 ? 1 : 0;
