import { posix } from 'node:path';
import type { TestRunner } from '@crg/core';
import { asArgument, classesOf, folderOf, namesOf, nearest } from './places.js';

export const dotnet: TestRunner = {
  id: 'dotnet',
  launchFor({ file }, files) {
    const project = file.endsWith('.cs') ? nearest(/\.csproj$/i, file, files) : undefined;
    if (!project) return undefined;
    return {
      cwd: folderOf(project),
      argv: ['dotnet', 'test', asArgument(posix.basename(project))],
      select: (selection) =>
        namesOf(selection)
          ? [
              '--filter',
              classesOf(selection)
                .map((name) => `FullyQualifiedName~${name}`)
                .join('|'),
            ]
          : [],
    };
  },
};
