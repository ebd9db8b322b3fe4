// Both builds work offline, from the libraries that Debian's packages install.
import fs from 'node:fs';
import { testRunners } from './support.js';

const REPOSITORY = '/usr/share/maven-repo';
const PLUGINS = `${REPOSITORY}/org/apache/maven/plugins`;

const SOURCES = {
  'java/lib/src/main/java/p/Lib.java': 'package p;\npublic class Lib { public static int answer() { return 41; } }\n',
  'java/app/src/test/java/p/AppTest.java': `package p;
public class AppTest {
  @org.junit.Test public void answers() { org.junit.Assert.assertEquals(41, Lib.answer()); }
}`,
  'java/app/src/test/java/p/OtherTest.java':
    'package p;\npublic class OtherTest { @org.junit.Test public void isNotSelected() { org.junit.Assert.fail(); } }\n',
};

const named = (group, artifact, version) =>
  `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
const module = (name, body = '') => pom(`<parent>${named('p', 'all', 1)}</parent>${named('p', name, 1)}${body}`);

function plugin(name) {
  const folder = `${PLUGINS}/maven-${name}-plugin`;
  const version = fs.existsSync(folder) && fs.readdirSync(folder).find((one) => /^\d[\d.]*$/.test(one));
  return `<plugin>${named('org.apache.maven.plugins', `maven-${name}-plugin`, version)}</plugin>`;
}

testRunners({
  'a Maven reactor below the root': [
    `mvn --version && ls ${PLUGINS}/maven-surefire-plugin`,
    {
      ...SOURCES,
      'java/pom.xml': pom(`${named('p', 'all', 1)}<packaging>pom</packaging>
        <modules><module>lib</module><module>app</module></modules>
        <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
        <dependencies><dependency>${named('junit', 'junit', '4.x')}</dependency></dependencies>
        <build><plugins>${['resources', 'compiler', 'surefire'].map(plugin).join('')}</plugins></build>`),
      'java/lib/pom.xml': module('lib'),
      'java/app/pom.xml': module(
        'app',
        `<dependencies><dependency>${named('p', 'lib', 1)}</dependency></dependencies>`,
      ),
      'java/.mvn/maven.config': `--offline\n-Dmaven.repo.local=${REPOSITORY}\n`,
    },
  ],
  'a Gradle subproject': [
    'command -v gradle && ls /usr/share/java/junit4.jar',
    {
      ...SOURCES,
      'java/settings.gradle': "include 'lib', 'app'\n",
      'java/gradle.properties': 'org.gradle.daemon=false\n',
      'java/lib/build.gradle': "apply plugin: 'java'\n",
      'java/app/build.gradle': `apply plugin: 'java'
dependencies { testImplementation project(':lib'), files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }`,
    },
  ],
});
