import { matcherOf } from '@crg/indexer';

/** Files that no program of the repository runs on, in gitignore syntax and lower case. */
const INERT = {
  prose: `*.md *.markdown *.rst *.adoc *.asciidoc *.textile *.rdoc *.pdf readme* changelog* changes
    changes.txt history.txt news news.txt authors* contributors* maintainers citation.cff .changeset/
    funding.json changelog.d/ newsfragments/`,
  licences: 'license* licence* copying* copyright* notice notice.txt patents',
  docs: 'docs/ doc/ /*.png /*.jpg /*.gif /*.svg /img/ /screenshots/ mkdocs.yml .readthedocs.y*ml',
  editors: `.editorconfig .vscode/ .idea/ .devcontainer/ .cursor/ .zed/ *.code-workspace .prettier* .eslint*
    .markdownlint* .stylelint* .golangci.* .rubocop*.yml .flake8 .pylintrc biome.json* .oxlintrc.json
    .oxfmtrc.json .clang-format rustfmt.toml`,
  developmentTools: '.mvn/wrapper/ mvnw.cmd gradle-wrapper.* gradlew.bat .codesandbox/ .gitpod.yml',
  git: `.gitignore .gitattributes .gitmodules .gitkeep .keep .mailmap .git-blame-ignore-revs codeowners
    .pre-commit-config.yaml .husky/`,
  ci: `.github/ .gitlab/ .gitlab-ci.yml .circleci/ .buildkite/ .travis.yml appveyor.yml azure-pipelines.yml
    jenkinsfile renovate.json* codecov.y*ml .codecov.y*ml .goreleaser.y*ml`,
};

/** Tells the files whose change has no effect on a run, unless code is known to use them. */
export function inertTest(more: readonly string[]): (path: string) => boolean {
  const isKnown = matcherOf(Object.values(INERT).join(' ').replace(/\s+/g, '\n'));
  const isSet = matcherOf(more.join('\n'));
  return (path) => isKnown(path.toLowerCase()) || isSet(path);
}
