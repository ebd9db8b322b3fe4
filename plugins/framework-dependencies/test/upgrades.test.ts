import { withRepository } from '../../../packages/preset/src/testkit.js';

const pom = (body) => `<?xml version="1.0"?>\n<project>${body}</project>`;
const gson = (version) => `<groupId>com.google.code.gson</groupId><artifactId>gson</artifactId>${version}`;
const USERS = {
  js: {
    'a.js':
      "import ms from 'ms/min';\nexport function uses() { return ms(1); }\nexport function other(ms) { return ms(1); }",
  },
  py: { 'a.py': 'from yaml import load\nimport os\ndef uses(): load()\ndef other(): os.getcwd()' },
  go: { 'a.go': 'package a\nimport "example.com/ms/v2/min"\nfunc uses() { min.Do() }\nfunc other() {}' },
  rs: {
    'src/lib.rs':
      'use serde_json::Value;\nfn uses() -> Value { todo!() }\nfn direct() { serde_json::to_string(1); }\nfn other() {}',
  },
  java: {
    'app/A.java':
      'import com.google.gson.*;\nclass A { void uses() { new Gson(); } void other() { uses2(1); } void uses2(int a) {} }',
  },
  cs: { 'app/A.cs': 'using Newtonsoft.Json.Linq;\nclass A { void uses() { JObject.Parse(""); } void other() { } }' },
  rb: { 'a.rb': 'def uses\n  FactoryBot.build(:a)\nend\ndef other\n  String.new\nend' },
  php: { 'a.php': '<?php\nuse GuzzleHttp\\Client;\nfunction uses() { new Client(); }\nfunction other() {}' },
};
const MS = { 'package.json': '{ "dependencies": { "ms": "^1" } }' };
const YAML = { 'pyproject.toml': '[project]\nname = "a"\ndependencies = ["PyYAML>=1"]' };

/** `$V` is the version that changes. */
const UPGRADES = {
  'package.json': [
    'js',
    'ms',
    { 'package.json': '\uFEFF{\r\n // pinned\r\n "dependencies": { "ms": "$V", "own": "workspace:*" } }' },
  ],
  'a pnpm catalog': [
    'js',
    'ms',
    { 'package.json': '{ "dependencies": { "ms": "catalog:" } }', 'pnpm-workspace.yaml': 'catalog:\n  ms: $V\n' },
  ],
  'package-lock.json': [
    'js',
    'ms',
    { ...MS, 'package-lock.json': '{ "packages": { "": {}, "node_modules/ms": { "version": "$V" } } }' },
  ],
  'an old package-lock.json': [
    'js',
    'ms',
    { ...MS, 'package-lock.json': '{ "dependencies": { "ms": { "version": "$V" } } }' },
  ],
  'pnpm-lock.yaml': ['js', 'ms', { ...MS, 'pnpm-lock.yaml': 'snapshots:\n  ms@$V(peer@1): {}\n' }],
  'an old pnpm-lock.yaml': ['js', 'ms', { ...MS, 'pnpm-lock.yaml': 'packages:\n  /ms/$V_peer@1:\n    dev: false\n' }],
  'yarn.lock 1': [
    'js',
    'ms',
    {
      ...MS,
      'yarn.lock': '# yarn lockfile v1\n\n"ms@^1", ms@^1.1:\n  version "$V"\n  dependencies:\n    "@a/b" "^1 || ^2"\n',
    },
  ],
  'yarn.lock 4': ['js', 'ms', { ...MS, 'yarn.lock': '# a\n__metadata:\n  version: 8\n"ms@npm:^1":\n  version: $V\n' }],
  'bun.lock': ['js', 'ms', { ...MS, 'bun.lock': '{ "packages": { "ms": ["ms@$V", "", {}, "sha"], }, }' }],
  'requirements/base.txt': [
    'py',
    'pyyaml',
    { 'requirements/base.txt': '-r other.txt\n# why\nPyYAML[c] @$V ; os_name == "posix"\n' },
    '@',
  ],
  'pyproject.toml': ['py', 'pyyaml', { 'pyproject.toml': '[project]\ndependencies = ["PyYAML == $V"]' }, '=='],
  poetry: [
    'py',
    'pyyaml',
    { 'pyproject.toml': '[tool.poetry.dependencies]\npython = "3"\npyyaml = { version = "$V" }' },
  ],
  'setup.cfg': ['py', 'pyyaml', { 'setup.cfg': '[options]\ninstall_requires =\n  six\n  pyyaml==$V\n[other]\n' }, '=='],
  'setup.py': [
    'py',
    'pyyaml',
    { 'setup.py': 'from setuptools import setup\nNEEDS = ["pyyaml==$V"]\nsetup(install_requires=NEEDS)' },
    '==',
  ],
  'uv.lock': ['py', 'pyyaml', { ...YAML, 'uv.lock': '[[package]]\nname = "pyyaml"\nversion = "$V"\n' }],
  'go.mod': [
    'go',
    'example.com/ms/v2',
    { 'go.mod': 'module a\nrequire (\n\texample.com/ms/v2 $V // indirect\n\texample.com/ms v1\n)\n' },
  ],
  'Cargo.toml': [
    'rs',
    'serde-json',
    { 'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nserde-json = { version = "$V" }\n' },
  ],
  'Cargo.lock': [
    'rs',
    'serde_json',
    {
      'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nserde_json = "1"',
      'Cargo.lock': '[[package]]\nname = "serde_json"\nversion = "$V"',
    },
  ],
  'a parent pom': [
    'java',
    'com.google.code.gson:gson',
    {
      'pom.xml': pom('<artifactId>top</artifactId><properties><gson>$V</gson></properties>'),
      'app/pom.xml': pom(
        '<parent><artifactId>top</artifactId></parent>' +
          `<dependencies><dependency>${gson('<version>${gson}</version>')}</dependency></dependencies>`,
      ),
    },
  ],
  'gradle.properties': [
    'java',
    'com.google.code.gson:gson',
    {
      'gradle.properties': 'gsonVersion=$V',
      'app/build.gradle.kts': 'dependencies {\n  implementation("com.google.code.gson:gson:${gsonVersion}")\n}',
    },
  ],
  'a Gradle catalog': [
    'java',
    'com.google.code.gson:gson',
    {
      'gradle/libs.versions.toml':
        '[versions]\ng = "$V"\n[libraries]\ngson = { module = "com.google.code.gson:gson", version.ref = "g" }',
    },
  ],
  'central NuGet versions': [
    'cs',
    'Newtonsoft.Json',
    {
      'app/A.csproj': '<Project><ItemGroup><PackageReference Include="Newtonsoft.Json" /></ItemGroup></Project>',
      'Directory.Packages.props':
        '<Project><ItemGroup><PackageVersion Include="Newtonsoft.Json" Version="$V" /></ItemGroup></Project>',
    },
  ],
  Gemfile: [
    'rb',
    'factory_bot_rails',
    { Gemfile: 'group :test do\n  gem "factory_bot_rails", "$V", require: false\nend\n' },
  ],
  'Gemfile.lock': [
    'rb',
    'factory_bot',
    { Gemfile: "gem 'factory_bot'", 'Gemfile.lock': 'GEM\n  specs:\n    factory_bot ($V)\n      i18n (>= 1)\n' },
  ],
  'composer.lock': [
    'php',
    'guzzlehttp/guzzle',
    {
      'composer.json': '{ "require": { "php": "8", "guzzlehttp/guzzle": "^1" } }',
      'composer.lock': '{ "packages": [{ "name": "guzzlehttp/guzzle", "version": "$V" }] }',
    },
  ],
};

function upgrade(files, use) {
  const at = (version) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('$V', version)]));
  return withRepository([], { files: at('1.9'), change: at('1.10') }, use);
}

test.each(Object.entries(UPGRADES))(
  'an upgrade in %s reaches the users of the package',
  (_, [language, name, files, sign = '']) =>
    upgrade({ ...USERS[language], ...files }, async (repository) => {
      const report = await repository.detectChanges({ base: 'HEAD' });
      expect(report.changed_dependencies).toMatchObject([{ name, before: `${sign}1.9`, after: `${sign}1.10` }]);
      expect([...report.warnings, ...report.unanalysed_files]).toEqual([]);
      const impacted = (await repository.impact()).impacted_nodes.map((node) => node.name).sort();
      expect(impacted).toEqual(language === 'rs' ? ['direct', 'uses'] : ['uses']);
    }),
);

test('a package changes with what it pulls in', () => {
  const packages = {
    'node_modules/ms': { version: '1', dependencies: { tick: '1' } },
    'node_modules/tick': { version: '$V' },
  };
  return upgrade({ ...USERS.js, ...MS, 'package-lock.json': JSON.stringify({ packages }) }, async (repository) => {
    expect((await repository.detectChanges()).changed_dependencies).toEqual([
      { name: 'ms', file_path: 'package.json', before: '1', after: '1', through: ['tick'] },
    ]);
  });
});

test('wildcards that start with a name do not look for that name in each other', () => {
  const files = {
    'Cargo.toml': '[package]\nname = "a"\n[dependencies]\none = "1"\ntwo = "1"\nthree = "$V"\n',
    'src/lib.rs': 'use one::prelude::*;\nuse two::prelude::*;\nuse three::Clock;\nfn uses() { Clock::new(); }',
  };
  return upgrade(files, async (repository) => {
    expect((await repository.impact()).impacted_nodes.map(({ name }) => name)).toEqual(['uses']);
  });
});

test('a removed package reaches those that still import it', () =>
  withRepository([], { files: { ...USERS.js, ...MS }, change: { 'package.json': '{}' } }, async (repository) => {
    expect((await repository.detectChanges()).changed_dependencies).toMatchObject([{ name: 'ms', after: null }]);
    expect((await repository.impact()).impacted_nodes.map(({ name }) => name)).toEqual(['uses']);
  }));

test.each(['package.json', 'package-lock.json', 'pom.xml', 'pyproject.toml', 'pnpm-lock.yaml'])(
  'a broken %s is named, and loses no package',
  (path) =>
    withRepository([], { files: { ...USERS.js, ...MS }, change: { [path]: '{ "a": [' } }, async (repository) => {
      const report = await repository.detectChanges({ base: 'HEAD' });
      expect(report.warnings).toEqual([expect.stringMatching(new RegExp(`^${path}.* cannot be parsed`))]);
      expect(report.changed_dependencies).toEqual([]);
      expect(report.unanalysed_files).toMatchObject([{ file_path: path }]);
    }),
);
